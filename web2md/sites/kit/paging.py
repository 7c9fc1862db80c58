"""Reading a list that a site hands out in pages."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any
from urllib.parse import parse_qsl, urlencode, urljoin, urlsplit

from ...core.document import NOT_READ
from ...core.http import Response
from .site import Address
from .steps import RouteFailed, Steps, json_of, json_request, optional, send, together
from .thread import MAX_COMMENTS, shortfall

Item = dict[str, Any]
# From a reply: its items, and the URLs of as many of the later pages as it makes known.
Split = Callable[[Response], tuple[list[Item], list[str]]]

PAGE_SIZE = 100
_MOST_PAGES = 100
_PAGES_AT_ONCE = 5
_STOPPED = re.compile(rf"{NOT_READ}the rest, as reading (stopped after [\d,]+ (.+))\.")
_LINK = re.compile(r'<([^<>]+)>\s*;\s*rel="?(next|last)\b')


def read_pages(
    url: str, split: Split, what: str, notes: list[str], *, cookies: bool = True
) -> Steps[list[Item]]:
    """Every item once, in order. Only the first page must succeed; a later failure is noted."""
    origin = Address(url).origin

    def read(page: str) -> Steps[tuple[list[Item], list[str]]]:
        if Address(page).origin != origin:
            raise RouteFailed("the next page is on another site")
        items, later = split((yield from send(json_request(page, cookies=cookies))))
        if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
            raise RouteFailed("the reply was not a list")
        return items, later

    found: dict[object, Item] = {}
    known = {_page_key(url)}
    waiting: list[str] = []
    replies = [(yield from read(url))]
    pages_read = 1
    while True:
        before = len(found)
        for items, later in filter(None, replies):
            for item in items:
                found.setdefault(item.get("id") or repr(item), item)
            waiting += [page for page in later if _page_key(page) not in known]
            known.update(map(_page_key, later))
        is_repeating = len(found) == before and any(reply and reply[0] for reply in replies)
        if not waiting or is_repeating or not any(replies):
            break
        if len(found) >= MAX_COMMENTS or pages_read >= _MOST_PAGES:
            notes.append(f"{NOT_READ}the rest, as reading stopped after {len(found):,} {what}.")
            break
        batch, waiting = waiting[:_PAGES_AT_ONCE], waiting[_PAGES_AT_ONCE:]
        pages_read += len(batch)
        replies = yield from together(optional(read(page), f"Some {what}", notes) for page in batch)
    return list(found.values())


def note_shortfall(notes: list[str], read: int, stated: int | None, *names: str) -> None:
    """Say how many of the stated number were not read, in place of `read_pages`' note that it stopped.

    `names` are what the list was read as; the first is the word for the reader.
    """
    stop = next((found for found in map(_STOPPED.fullmatch, notes) if found and found[2] in names), None)
    gap = shortfall(read, stated, names[0], f"reading {stop[1]}" if stop else "")
    if gap and stop:
        notes.remove(stop[0])
    notes += gap


def split_by_headers(response: Response) -> tuple[list[Item], list[str]]:
    """A JSON array whose headers name the next page and perhaps the last, as on GitHub and GitLab."""
    headers, items = response.headers, json_of(response)
    links = {rel: urljoin(response.url, target) for target, rel in _LINK.findall(headers.get("link", ""))}
    if number := headers.get("x-next-page"):
        following = with_query(response.url, page=number)
    elif cursor := headers.get("x-next-page-cursor"):
        return items, [with_query(response.url, cursor=cursor)]
    elif not (following := links.get("next", "")):
        return items, []
    first = Address(following).query.get("page", "")
    last = headers.get("x-total-pages") or Address(links.get("last", "")).query.get("page", "")
    rest = (
        range(int(first) + 1, min(int(last), _MOST_PAGES) + 1) if first.isdigit() and last.isdigit() else ()
    )
    return items, [following, *(with_query(following, page=page) for page in rest)]


def with_query(url: str, **values: object) -> str:
    parts = urlsplit(url)
    return parts._replace(query=urlencode({**dict(parse_qsl(parts.query)), **values})).geturl()


def _page_key(url: str) -> tuple[str, frozenset[tuple[str, str]]]:
    parts = urlsplit(url)
    return parts.path, frozenset(parse_qsl(parts.query))
