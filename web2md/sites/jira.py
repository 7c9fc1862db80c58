from .site import Site

SITE = Site("Jira", {}, lambda address: False)
