from .site import Site

SITE = Site("X", {}, lambda address: False)
