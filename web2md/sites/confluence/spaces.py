"""Every page of a space, for a crawl. Its page tree loads only on clicks, so links would not find them."""

from __future__ import annotations

import re
from typing import NamedTuple
from urllib.parse import quote, unquote_plus, urlencode

from ...core.document import NOT_READ, Link
from ..kit.atlassian import is_cloud
from ..kit.paging import PAGE_SIZE, Item, read_pages
from ..kit.site import Address
from ..kit.steps import FAILURES, Steps, ends_reading, get_json, optional, reason
from .results import split_results

_BY_QUERY = re.compile(r"(.*?)/(?:pages/viewpage|spaces/viewspace|collector/pages)\.action")
_BY_KEY = re.compile(r"(.*?)/(?:spaces|display)/([^/]+)(?:/.*)?")


class Space(NamedTuple):
    base: str
    url: str
    pages: list[Link]
    notes: list[str]


def list_space(url: str) -> Steps[Space | None]:
    """The space that the URL, or its page, is in. None if the site is not Confluence."""
    address = Address(url)
    parts = _BY_QUERY.fullmatch(address.path) or _BY_KEY.fullmatch(address.path)
    if not parts:
        return None
    base, query = address.origin + parts[1], address.query
    key = unquote_plus(parts[2]) if parts.re is _BY_KEY else query.get("spaceKey") or query.get("key")
    notes: list[str] = []
    try:
        if not key:
            page = yield from get_json(f"{base}/rest/api/content/{int(query['pageId'])}?expand=space")
            key = str(page["space"]["key"])
        items = yield from _list(address, base, key, notes)
        home = f"{base}/{'spaces' if is_cloud(address) else 'display'}/{quote(key, '~')}/"
        pages = [
            Link(_address_of(item, address, base, home), str(item["title"]), "", False) for item in items
        ]
        return Space(base, home, pages, notes)
    except FAILURES as failure:
        if ends_reading(failure):
            raise
        if not is_cloud(address) and parts.re is _BY_KEY and not parts[2].isupper():
            return None  # other sites have /spaces/ and /display/ too
        note = f"{NOT_READ}the space's list of pages ({reason(failure)}). Only links were followed."
        return Space(base, url, [], [note])


def _list(address: Address, base: str, key: str, notes: list[str]) -> Steps[list[Item]]:
    def read(url: str) -> Steps[list[Item]]:
        return read_pages(url, lambda reply: split_results(base, reply), "pages of the space", notes)

    listing = f"{base}/rest/api/content?{urlencode({'spaceKey': key, 'limit': PAGE_SIZE})}&type="
    try:
        pages, posts = (yield from read(listing + "page")), listing + "blogpost"
    except FAILURES as failure:  # Cloud is retiring version 1
        if not is_cloud(address) or ends_reading(failure):
            raise
        spaces = yield from get_json(f"{base}/api/v2/spaces?{urlencode({'keys': key})}")
        listing = f"{base}/api/v2/spaces/{int(spaces['results'][0]['id'])}"
        pages = yield from read(f"{listing}/pages?status=current&limit={PAGE_SIZE}")
        posts = f"{listing}/blogposts?status=current&limit={PAGE_SIZE}"
    return pages + ((yield from optional(read(posts), "The space's blog posts", notes)) or [])


def _address_of(item: Item, address: Address, base: str, home: str) -> str:
    """By id, since a title can change, and takes another request."""
    number = int(item["id"])
    return f"{home}pages/{number}" if is_cloud(address) else f"{base}/pages/viewpage.action?pageId={number}"
