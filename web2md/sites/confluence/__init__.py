"""Confluence pages and blog posts with their comments, on Cloud and Data Center."""

from __future__ import annotations

import re
from typing import NamedTuple, TypeVar
from urllib.parse import unquote_plus, urlencode

from ...convert.html import Element
from ...core.document import Document
from ..kit.atlassian import is_cloud
from ..kit.markup import attribute_at
from ..kit.paging import PAGE_SIZE, Item, read_pages
from ..kit.site import Address, Site, Visit
from ..kit.steps import FAILURES, RouteFailed, Steps, ends_reading, get_json, get_page, optional
from ..kit.thread import Post, format_date, join_blocks, write_comments, write_facts
from . import version2
from .macros import body_to_markdown
from .results import split_results

T = TypeVar("T")

_BY_ID = re.compile(r"(.*?)/spaces/[^/]+/(?:pages|blog(?:/\d{4}/\d\d/\d\d)?)/([0-9]+)(?:/[^/]*)?/?")
_BY_QUERY = re.compile(r"(.*?)/pages/viewpage\.action")
_BY_TITLE = re.compile(r"(.*?)/display/([^/]+)/([^/]+)/?")
_SHORT = re.compile(r"(?:/[\w-]+)?/x/[\w-]{2,12}/?")
# Editors and histories carry a page's id too, but are not that page.
_VIEW = re.compile(r"/display/|/spaces/[^/]+/overview|/x/|/pages/(?:viewpage|tinyurl)\.action")
_EXPAND = "body.view,body.export_view,version,space,history"
_EXPAND_COMMENTS = "body.view,history.createdBy,ancestors,extensions.inlineProperties,extensions.resolution"


class _Place(NamedTuple):
    base: str
    id: str = ""
    space: str = ""
    title: str = ""


def _locate(address: Address) -> _Place | None:
    query = address.query
    if "pageVersion" in query:  # the API would give the newest version in its place
        return None
    if parts := _BY_ID.fullmatch(address.path):
        return _Place(address.origin + parts[1], parts[2])
    if parts := _BY_QUERY.fullmatch(address.path):
        if re.fullmatch("[0-9]+", query.get("pageId", "")):
            return _Place(address.origin + parts[1], query["pageId"])
        if "spaceKey" in query and "title" in query:
            return _Place(address.origin + parts[1], "", query["spaceKey"], query["title"])
    if parts := _BY_TITLE.fullmatch(address.path):
        return _Place(address.origin + parts[1], "", unquote_plus(parts[2]), unquote_plus(parts[3]))
    return None


def _locate_in_markup(address: Address, root: Element) -> _Place | None:
    page_id = attribute_at(root, "meta[name=ajs-page-id]", "content")
    prefix = attribute_at(root, "meta[name=ajs-context-path]", "content")
    prefix = prefix or ("/wiki" if is_cloud(address) else "")
    is_sound = re.fullmatch("[0-9]+", page_id) and re.fullmatch(r"(?:/[\w.~-]+)*", prefix)
    return _Place(address.origin + prefix, page_id) if is_sound else None


def _find(visit: Visit) -> Steps[_Place]:
    place = _locate(visit)
    if place and (place.id or not visit.loaded):
        return place
    page = yield from (visit.rendered() if visit.loaded else get_page(visit.url))
    arrived = Address(page.response.url)
    if arrived.host == visit.host and (place := _locate_in_markup(arrived, page.root) or _locate(arrived)):
        return place
    raise RouteFailed("the link led to no page")


def read_api(visit: Visit) -> Steps[Document]:
    place = yield from _find(visit)
    notes: list[str] = []
    base, content_id = place.base, place.id
    content: Item = {}
    if not content_id:
        found = yield from _either(
            visit, _find_pages(place), version2.find_pages(base, place.space, place.title)
        )
        if not found:
            raise RouteFailed("no page that you may see has this title")
        content, content_id = found[0], str(int(found[0]["id"]))
    if not content.get("body"):
        content = yield from _either(
            visit, _read_content(base, content_id), version2.read_content(base, content_id, notes)
        )

    def read_posts() -> Steps[list[Post]]:
        newer = version2.read_comments(base, content_id, content.get("type", ""), notes)
        comments = yield from _either(visit, _read_comments(base, content_id, notes), newer)
        return _thread(comments, visit.url, notes)

    posts = yield from optional(read_posts(), "The comments", notes)
    text = body_to_markdown(content["body"], visit.url, notes)
    if not text and not posts:
        raise RouteFailed("the page's body was empty")
    history, version = content.get("history") or {}, content.get("version") or {}
    updated, editor = format_date(version.get("when")), _name(version.get("by"))
    facts = {
        "Space": (content.get("space") or {}).get("name"),
        "Updated": " by ".join(filter(None, (updated, editor))),
    }
    return Document(
        join_blocks(write_facts(facts), text, write_comments(posts)),
        content["title"],
        author=_name(history.get("createdBy")),
        date=format_date(history.get("createdDate")),
        notes=notes,
    )


def _either(visit: Visit, older: Steps[T], newer: Steps[T]) -> Steps[T]:
    """Version 1 takes fewer requests and fills in more macros, but Cloud is retiring it for version 2."""
    try:
        return (yield from older)
    except FAILURES as failure:
        if not is_cloud(visit) or ends_reading(failure):
            raise
        return (yield from newer)


def _find_pages(place: _Place) -> Steps[list[Item]]:
    query = urlencode({"spaceKey": place.space, "title": place.title, "expand": _EXPAND}, safe=",")
    return list((yield from get_json(f"{place.base}/rest/api/content?{query}"))["results"])


def _read_content(base: str, content_id: str) -> Steps[Item]:
    content: Item = yield from get_json(f"{base}/rest/api/content/{content_id}?expand={_EXPAND}")
    if not content["body"]:
        raise RouteFailed("the reply had no body")
    return content


def _read_comments(base: str, content_id: str, notes: list[str]) -> Steps[list[Item]]:
    query = f"expand={_EXPAND_COMMENTS}&depth=all&limit={PAGE_SIZE}"
    url = f"{base}/rest/api/content/{content_id}/child/comment?{query}"
    return read_pages(url, lambda reply: split_results(base, reply), "comments", notes)


def _thread(comments: list[Item], page_url: str, notes: list[str]) -> list[Post]:
    posts = {comment.get("id", n): _post(comment, page_url, notes) for n, comment in enumerate(comments)}
    depths = {comment.get("id"): len(comment.get("ancestors") or ()) for comment in comments}
    top: list[Post] = []
    for comment, post in zip(comments, posts.values()):
        ids = [ancestor.get("id") for ancestor in comment.get("ancestors") or ()]
        # The parent is the deepest ancestor, in whichever order a server lists them.
        above = [each for each in ids if each in posts and depths[each] < len(ids)]
        (posts[max(above, key=depths.__getitem__)].replies if above else top).append(post)
    return top


def _post(comment: Item, page_url: str, notes: list[str]) -> Post:
    history, extensions = comment.get("history") or {}, comment.get("extensions") or {}
    selection = (extensions.get("inlineProperties") or {}).get("originalSelection")
    is_resolved = (extensions.get("resolution") or {}).get("status") == "resolved"
    return Post(
        _name(history.get("createdBy")),
        body_to_markdown(comment["body"], page_url, notes),
        format_date(history.get("createdDate")),
        labels=[f'on "{selection}"' if selection else "", "resolved" if is_resolved else ""],
    )


def _name(user: Item | None) -> str:
    return (user.get("displayName") or user.get("publicName") or user.get("username") or "") if user else ""


def _resembles(address: Address) -> bool:
    return bool(_locate(address) or _SHORT.fullmatch(address.path))


def _recognises(address: Address, root: Element) -> bool:
    is_view = _locate(address) or (_VIEW.search(address.path) and "pageVersion" not in address.query)
    return bool(is_view and _locate_in_markup(address, root))


SITE = Site(
    "Confluence",
    {"API": read_api},
    lambda address: is_cloud(address) and _resembles(address),
    _resembles,
    _recognises,
)
