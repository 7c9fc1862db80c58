from .site import Site

SITE = Site("Discourse", {}, lambda address: False)
