"""Stack Overflow and the other Stack Exchange sites: a question from the API, else from its page."""

from ..kit.site import Site
from .api import read_api
from .page import read_page
from .question import target_of

SITE = Site(
    "Stack Exchange", {"API": read_api, "page": read_page}, owns=lambda address: bool(target_of(address))
)
