from .site import Site

SITE = Site("Stack Exchange", {}, lambda address: False)
