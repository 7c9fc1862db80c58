from .site import Site

SITE = Site("Reddit", {}, lambda address: False)
