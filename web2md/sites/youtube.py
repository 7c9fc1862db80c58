from .site import Site

SITE = Site("YouTube", {}, lambda address: False)
