from .site import Site

SITE = Site("Notion", {}, lambda address: False)
