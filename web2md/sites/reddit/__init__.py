"""Reddit: threads and listings from the JSON API, else from the page."""

from ..kit.site import Site
from .addresses import is_handled
from .api import read_api
from .page import read_page

SITE = Site("Reddit", {"API": read_api, "page": read_page}, owns=is_handled)
