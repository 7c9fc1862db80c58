from .site import Site

SITE = Site("GitLab", {}, lambda address: False)
