from .site import Site

SITE = Site("Confluence", {}, lambda address: False)
