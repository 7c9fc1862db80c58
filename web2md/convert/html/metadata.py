"""Title, author, date and site, from JSON-LD, meta tags and the page."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator
from html import unescape
from itertools import islice
from typing import Any, NamedTuple
from urllib.parse import urljoin

from ...text.patterns import lazy_pattern
from .tree import Element, child_elements, descendants, text_of

_WORK_TYPE = lazy_pattern(r"Article|Posting|Recipe|Report|Review|Question|HowTo|Book|Course|Episode")
_ISO_DATE = lazy_pattern(r"(?<!\d)([12]\d{3})[-/.](\d\d?)[-/.](\d\d?)(?!\d)")
_SEPARATOR = lazy_pattern(r"\s+(?:[-|–—·•»:/]|::)\s+|\s*｜\s*")
_BY = lazy_pattern(r"^(?:written |posted )?by:?\s+", re.IGNORECASE)
_HOME_LINK = lazy_pattern(r"(?:(?:https?:)?//[^/]+/?|/|(?:\.\.?/)+|(?=index))(?:index\.html?)?")
_AUTHOR_NAMES = ("author", "citation_author", "article:author", "dc.creator", "parsely-author", "byl")
_DATE_NAMES = (
    "article:published_time",
    "datepublished",
    "citation_publication_date",
    "citation_date",
    "dc.date",
    "dcterms.created",
    "date",
    "pubdate",
)
_MAX_FIELD = 300
_NEAR_HEADING = 60  # how many elements after the h1 are searched for a byline


class Metadata(NamedTuple):
    title: str
    author: str
    date: str
    site: str


def base_url(root: Element, url: str) -> str:
    """What the page's relative links are relative to."""
    for element in head_elements(root):
        if element.tag == "base" and "href" in element.attrs:
            try:
                base = urljoin(url, element.attrs["href"].strip())
            except ValueError:
                break
            return base if base.lower().startswith(("http://", "https://")) else url
    return url


def read_metadata(root: Element, elements: Iterable[Element] | None = None) -> Metadata:
    """`elements` are the root's descendants, if the caller has listed them."""
    tags: dict[str, list[str]] = {}
    things: list[dict[str, Any]] = []
    page_title = ""
    for element in head_elements(root):
        attrs = element.attrs
        if element.tag == "meta" and attrs.get("content", "").strip():
            name = attrs.get("property") or attrs.get("name") or attrs.get("itemprop", "")
            tags.setdefault(name.lower(), []).append(attrs["content"])
        elif element.tag == "title":
            page_title = page_title or text_of(element)
        elif element.tag == "script" and "ld+json" in attrs.get("type", ""):
            things += _read_json_ld(text_of(element))

    def tag(*names: str) -> str:
        return next((_clean(tags[name][0]) for name in names if name in tags), "")

    work = next((thing for thing in things if _WORK_TYPE.search(str(thing.get("@type")))), None)
    work = work or next((thing for thing in things if "datePublished" in thing), {})
    website = next((thing for thing in things if thing.get("@type") == "WebSite"), None)
    site = tag("og:site_name") or _names(work.get("publisher"), things) or _names(website, things)
    site = site or tag("application-name")
    heading, byline, time = _read_page_top(iter(elements or descendants(root)), _clean(page_title))
    declared = [_clean(work.get("headline")), tag("og:title", "twitter:title", "citation_title")]
    authors = (_names(tags.get(name), things) for name in _AUTHOR_NAMES)
    author = _names(work.get("author"), things) or next(filter(None, authors), "") or _names(byline, things)
    date = _clean(work.get("datePublished")) or tag(*_DATE_NAMES) or _clean(time)
    if day := _ISO_DATE.search(date):
        date = f"{day[1]}-{day[2]:0>2}-{day[3]:0>2}"
    return Metadata(_choose_title(declared, _clean(page_title), _clean(heading), site), author, date, site)


def head_elements(root: Element) -> list[Element]:
    return [node for head in child_elements(root) if head.tag == "head" for node in child_elements(head)]


def _read_page_top(elements: Iterator[Element], page_title: str) -> tuple[str, str, str]:
    """The page's own h1, and the byline and time that follow it."""
    headings = (node for node in elements if node.tag == "h1" and node.children)
    heading = next((node for node in headings if not _names_the_site(node)), None)
    following = list(islice(elements, _NEAR_HEADING))
    if heading and _is_site_in_title(text_of(heading), page_title, following):
        heading = None
    byline = time = ""
    for element in following:
        attrs = element.attrs
        if not byline and "author" in (attrs.get("rel"), attrs.get("itemprop"), attrs.get("class")):
            name = next(
                (node for node in descendants(element) if node.attrs.get("itemprop") == "name"), element
            )
            byline = name.attrs.get("content") or text_of(name)
        elif not time and (element.tag == "time" or attrs.get("itemprop") == "datePublished"):
            time = attrs.get("datetime") or attrs.get("content", "")
    title = text_of(heading).rstrip("¶\u200b ").removesuffix(" #") if heading else ""
    return title, byline if len(byline) < 60 else "", time if _ISO_DATE.search(time) else ""


def _names_the_site(heading: Element) -> bool:
    """A banner is a link to the home page, and no more."""
    links = (node for node in descendants(heading) if node.tag == "a" and "href" in node.attrs)
    link = next(links, None)
    return bool(link and _HOME_LINK.fullmatch(link.attrs["href"]) and text_of(link) == text_of(heading))


def _is_site_in_title(heading: str, page_title: str, following: list[Element]) -> bool:
    """The title is "Page [Site]"; or it is "Page - Site", and the next heading is the page's."""
    if page_title.endswith(f" [{heading}]"):
        return True
    if not heading or not page_title.endswith(f" {heading}"):
        return False
    own = next((text_of(node) for node in following if node.tag in ("h1", "h2")), "")
    *before, last = _SEPARATOR.split(page_title)
    return bool(own) and last == heading and own.lower() in " ".join(before).lower()


def _choose_title(declared: list[str], page_title: str, heading: str, site: str) -> str:
    """The h1 if the metadata agrees with it; else the first declared title, less the site's name."""
    titles = [title for title in (*declared, page_title) if title and title != site]
    if heading and heading != site:
        for title in titles:
            parts = _SEPARATOR.split(title)
            if heading in title and (
                parts[0] in heading or heading in parts or 2 * len(heading) > len(title)
            ):
                return heading
    if not titles:
        return heading or page_title
    # An app that changes its view changes the title element, and leaves the other tags as they were.
    title = titles[0]
    if page_title in titles and _share_words(heading, page_title) and not _share_words(heading, title):
        title = page_title
    # In "Page - Project - Site", the tags may name only the project.
    if title in (parts := _SEPARATOR.split(page_title))[1:-1] and _is_same_name(parts[-1], site):
        return heading if parts[0] in heading and title in heading else parts[0]  # "#1 - Page - Site"
    separators = list(_SEPARATOR.finditer(title))
    if separators and site:
        if _is_same_name(title[separators[-1].end() :], site):
            return title[: separators[-1].start()]
        if title[: separators[0].start()].lower() == site.lower():
            return title[separators[0].end() :]
    return title


def _is_same_name(one: str, other: str) -> bool:
    one, other = ("".join(filter(str.isalnum, name.lower())) for name in (one, other))
    return bool(one and other) and (one.startswith(other) or other.startswith(one))


def _share_words(one: str, other: str) -> bool:
    return any(len(word) > 3 for word in set(one.lower().split()) & set(other.lower().split()))


def _read_json_ld(source: str) -> list[dict[str, Any]]:
    try:
        pending = [json.loads(source, strict=False, parse_int=str)]
    except (ValueError, RecursionError):
        return []
    things = []
    for value in pending:
        if isinstance(value, list):
            pending += value
        elif isinstance(value, dict):
            things.append(value)
            pending += (value.get("@graph"), value.get("mainEntity"))
    return things


def _names(value: object, things: list[dict[str, Any]]) -> str:
    """The names of one or several people or bodies, each given as text, an object or a reference."""
    names = []
    for entry in value[:20] if isinstance(value, list) else [value]:
        if isinstance(entry, dict):
            if "name" not in entry and "@id" in entry:
                entry = next((t for t in things if t.get("@id") == entry["@id"] and "name" in t), entry)
            entry = entry.get("name")
        name = _BY.sub("", _clean(entry))
        if name and "://" not in name:
            names.append(name)
    return ", ".join(dict.fromkeys(names))[:_MAX_FIELD]


def _clean(value: object) -> str:
    if not isinstance(value, str):
        return ""
    text = unescape(value[: 2 * _MAX_FIELD]) if ";" in value else value  # templates often escape twice
    return " ".join(text.encode("utf-8", "ignore").decode().split())[:_MAX_FIELD]
