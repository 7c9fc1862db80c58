from .site import Site

SITE = Site("Wikipedia", {}, lambda address: False)
