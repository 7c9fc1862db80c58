"""GitHub issues and pull requests: the REST API, then the page for what the API will not show."""

from ..kit.site import Site
from .api import read_api
from .links import locate
from .page import read_page

SITE = Site("GitHub", {"API": read_api, "page": read_page}, lambda address: bool(locate(address)))
