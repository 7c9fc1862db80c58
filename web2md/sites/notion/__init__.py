"""Notion: the page with its toggles opened and its databases as tables."""

from __future__ import annotations

from ..kit.site import Address, Site
from .api import from_api, page_id
from .page import from_page


def _owns(address: Address) -> bool:
    is_notion = address.is_on("notion.so", "notion.site") or address.host == "app.notion.com"
    return is_notion and bool(page_id(address))


SITE = Site("Notion", {"API": from_api, "page": from_page}, _owns)
