from .site import Site

SITE = Site("GitHub", {}, lambda address: False)
