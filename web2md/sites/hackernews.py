from .site import Site

SITE = Site("Hacker News", {}, lambda address: False)
