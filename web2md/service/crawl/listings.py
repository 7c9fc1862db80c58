"""What a site says of itself: robots.txt, sitemaps and llms.txt."""

from __future__ import annotations

import asyncio
import html
import posixpath
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from urllib.parse import urljoin, urlsplit

from ...core.background import in_thread
from ...core.document import NOT_READ, Link
from ...core.errors import BridgeError
from ...core.http import Request, Response
from ...core.limits import MAX_CRAWL_ADDRESSES, MAX_PAGE_BYTES
from ...core.urls import host_of, normalize_url
from ...sites.kit.steps import ends_reading
from ...sources import Source
from .robots import Robots
from .scope import Scope, folders_of
from .traps import ACTS, TOKEN, reason_to_skip

_MOST_LISTS = 40
_LISTS_AT_ONCE = 4
_LOCATION = re.compile(r"<(?:sm:)?loc>\s*(?:<!\[CDATA\[)?([^<>\s]{1,2000}?)(?:\]\]>)?\s*</")
_MARKDOWN_LINK = re.compile(
    r"(?<!!)\[([^\[\]\n]{0,300})\]\(<?((?:[^\s()<>]|\([^\s()]*\)){1,2000})>?[ )](:.{0,200})?"
)


def links_in_markdown(text: str, base: str) -> Iterator[Link]:
    """For llms.txt, and for pages that came as Markdown or from an API."""
    for words, target, about in _MARKDOWN_LINK.findall(text):
        with suppress(ValueError):
            yield Link(urljoin(base, target), words + about, "", False)


async def read_robots(source: Source, origin: str, is_lifted: bool) -> Robots:
    """If the user has lifted its rules, it still names the sitemaps."""
    try:
        response = await source.send(Request(f"{origin}/robots.txt"))
    except BridgeError as error:
        # It leads to a sign-in host, or round in circles. If the site is down, its first page says so.
        if error.code in ("blocked", "network_error"):
            return Robots()
        raise
    if (response.status >= 500 or response.status == 429) and not is_lifted:
        raise BridgeError(
            "rate_limited" if response.status == 429 else "http_error",
            f"robots.txt on {host_of(origin)} answered HTTP {response.status}, so what it allows is unknown",
            'Try again later. Only the user can crawl without it, by adding the host to "ignore_robots" in '
            "config.json.",
        )
    return Robots(response.body.decode(errors="replace") if response.status < 300 else "", is_lifted)


async def read_listings(
    source: Source, scope: Scope, start: str, robots: Robots, notes: list[str]
) -> list[Link]:
    """The pages in scope, from the lists in the folder, in those above it and in robots.txt."""
    folders = [*folders_of(start)[:3], "/"]
    guesses = [scope.origin + folder + name for folder in folders for name in ("sitemap.xml", "llms.txt")]
    waiting = list(dict.fromkeys([*_lists_here(robots.sitemaps, scope), *filter(robots.allows, guesses)]))
    found: dict[str, Link] = {}
    done = 0

    async def read(url: str) -> None:
        try:
            response = await source.send(Request(url))
            pages, lists = await in_thread(partial(_entries, response, url, scope))
            problem = f"HTTP {response.status}" if response.status >= 400 else ""
            may_exist = response.status in (429, 502, 503, 504)
        except BridgeError as error:
            if ends_reading(error):
                raise
            pages, lists, problem = [], [], error.cause
            may_exist = error.code not in ("blocked", "network_error")
        if problem and (may_exist or url not in guesses):
            notes.append(f"{NOT_READ}the sitemap {url} ({problem}).")
        waiting.extend(each for each in dict.fromkeys(lists[:1000]) if each not in waiting)
        for page in pages:
            if len(found) <= MAX_CRAWL_ADDRESSES and (page.text or page.url not in found):
                found[page.url] = page

    while batch := waiting[done : min(done + _LISTS_AT_ONCE, _MOST_LISTS)]:
        done += len(batch)
        await asyncio.gather(*map(read, batch))
    if len(waiting) > done:
        notes.append(f"{NOT_READ}{len(waiting) - done:,} of the site's sitemaps. Links were still followed.")
    return list(found.values())


def _entries(response: Response, url: str, scope: Scope) -> tuple[list[Link], list[str]]:
    """A list's pages, and the further lists that it names."""
    body = response.body if response.status < 300 else b""
    if body.startswith(b"\x1f\x8b"):
        try:
            body = zlib.decompressobj(31).decompress(body, MAX_PAGE_BYTES)
        except zlib.error:
            raise BridgeError("http_error", "it is damaged") from None
    text = body.decode("utf-8-sig", "replace").lstrip()
    if text.startswith("<"):
        places = _addresses([html.unescape(each) for each in _LOCATION.findall(text)], url)
        if "sitemapindex" in text[:2000]:
            return [], _lists_here(_moved_here(places, url, scope), scope)
        links = [Link(place, "", "", False) for place in _moved_here(places, url, scope)]
    else:
        links = list(links_in_markdown(text, url))
        links += [Link(place, "", "", False) for place in re.findall(r"(?m)^https?://\S+(?=\s*$)", text)]
    pages = [link._replace(url=each) for link in links for each in _addresses([link.url], url)]
    return [page for page in pages if scope.holds(page.url)], []


def _addresses(written: list[str], base: str) -> list[str]:
    addresses = []
    for each in written:
        with suppress(BridgeError, ValueError):
            addresses.append(normalize_url(urljoin(base, each)))
    return addresses


def _moved_here(places: list[str], sitemap: str, scope: Scope) -> list[str]:
    """A site that is built for one address and served at another lists its pages under the first."""
    if not places or any(map(scope.is_on_host, places)):
        return places
    here = urlsplit(urljoin(sitemap, ".")).path
    paths = ["/" + place.split("/", 3)[3] for place in places]
    there = posixpath.commonpath([path.rpartition("/")[0] + "/" for path in paths]).rstrip("/") + "/"
    # Without its front page among them, what the paths share may be a section and not the site's root.
    if there.startswith(here) and (
        there not in paths or (there.startswith(scope.folder) and scope.folder != "/")
    ):
        there = here
    return [scope.origin + here + path[len(there) :] for path in paths]


def _lists_here(named: list[str], scope: Scope) -> list[str]:
    """The user's cookies go to no other host, so a list named there is looked for on this one."""
    urls = [f"{scope.origin}/{url.split('/', 3)[3]}" for url in _addresses(named[:1000], scope.origin)]
    whole_host = Scope(scope.origin, "/")
    return [url for url in urls if re.search(r"(?i)sitemap|\.xml", url) and not _acts(url, whole_host)]


def _acts(url: str, scope: Scope) -> bool:
    return reason_to_skip(url, "", scope) in (ACTS, TOKEN)
