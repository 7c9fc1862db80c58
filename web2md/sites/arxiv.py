from .site import Site

SITE = Site("arXiv", {}, lambda address: False)
