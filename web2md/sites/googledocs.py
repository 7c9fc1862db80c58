from .site import Site

SITE = Site("Google Docs", {}, lambda address: False)
