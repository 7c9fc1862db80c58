from .site import Site

SITE = Site("Medium", {}, lambda address: False)
