from .site import Site

SITE = Site("Substack", {}, lambda address: False)
