"""Finds the next page of a list or an article that goes on. The next post or chapter is another document."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice
from urllib.parse import quote, urldefrag, urljoin, urlsplit

from ....core.document import NOT_READ
from ....text.patterns import lazy_pattern
from ..tree import Element, descendants, is_small, text_of

_NEXT = lazy_pattern(
    r"\W*(?:(?:go to )?(?:the )?next|older|(?:load|show|view) more|more\W*$|weiter|nächste|suivant"
    r"|siguiente|próxim|volgende|далее|следующ|次|下一|다음)|[›>→❯]$",
    re.IGNORECASE,
)
_NUMBER = lazy_pattern(r"(?:page )?(\d{1,5})", re.IGNORECASE)
_PAGED_ADDRESS = lazy_pattern(
    r"[?&;_-](?:\w*page(?:d|_?n\w*|_?index)?|pg|offset|start(?:_?(?:at|index))?|skip)(?:\]|%5D)?=\d"
    r"|[?&;]\w*(?:cursor|after|before|token|continue|pagefrom)=|(?<!comment)[/_-]page[/_-]?\d+(?:\.\w+|/)?(?:$|\?)",
    re.IGNORECASE,
)
_PAGER_NAME = lazy_pattern(r"pagin|pager|paging|page-?(?:nav|links|numbers)", re.IGNORECASE)
_CURRENT_NAME = lazy_pattern(r"(?<![a-z])(?:active|current|selected)", re.IGNORECASE)
_DIGITS = frozenset("0123456789")
_LABEL_NODES, _PAGER_NODES = 12, 300
_PAGER_DEPTH = 4  # elements between a link and its pager
_MAX_ADDRESS = 1000  # characters
_MAX_NUMBERS = 200  # numbered links that are looked into


def next_page_notes(elements: list[Element], base_url: str) -> list[str]:
    """Call before pruning, since a pager is navigation."""
    for link in _next_links(elements):
        try:
            address = urldefrag(urljoin(base_url, link.attrs["href"].strip())).url
            is_web = urlsplit(address).scheme in ("http", "https", "")
        except ValueError:
            continue
        if is_web and address != urldefrag(base_url).url and len(address) <= _MAX_ADDRESS:
            address = quote(address, safe="%/:?&=+,;@!$*~", errors="replace")
            return [f"{NOT_READ}further pages. The next is {address}"]
    return []


def _next_links(elements: list[Element]) -> Iterator[Element]:
    """The link after the current page's number; else one that says "next" and has a page in its address."""
    numbered, worded = [], []
    for link in elements:
        if link.tag != "a":
            continue
        get = link.attrs.get
        target = get("href", "")[:_MAX_ADDRESS].partition("#")[0]
        if "page" not in target.lower() and "=" not in target and _DIGITS.isdisjoint(target[-8:]):
            continue
        if get("aria-disabled") == "true" or not is_small(link, _LABEL_NODES):
            continue
        text = text_of(link)
        if number := _NUMBER.fullmatch(text):
            numbered.append((link, int(number[1]), bool(_PAGED_ADDRESS.search(target))))
            continue
        labels = filter(None, (text, get("rel"), get("aria-label"), get("title")))
        says_next = any(map(_NEXT.match, labels)) or "next" in get("class", "").lower()
        if says_next and _PAGED_ADDRESS.search(target):
            worded.append(link)
    numbered.sort(key=lambda each: not each[2])
    for link, value, is_paged in numbered[:_MAX_NUMBERS]:
        if _follows_current_number(link, value, is_paged):
            yield link
    yield from worded


def _follows_current_number(link: Element, number: int, is_paged: bool) -> bool:
    """Calendars and tables also have rows of numbers, so the address or the row's name must tell of pages."""
    around = [each for each in islice(_outwards(link), _PAGER_DEPTH) if is_small(each, _PAGER_NODES)]
    if not is_paged and not any(_PAGER_NAME.search(_names(each)) for each in around):
        return False
    for holder in around[1:]:
        for element in descendants(holder):
            if element is link:
                break
            if is_small(element, _LABEL_NODES) and _is_current(element, number - 1):
                return True
    return False


def _is_current(element: Element, number: int) -> bool:
    found = _NUMBER.fullmatch(text_of(element))
    if not found or int(found[1]) != number:
        return False
    if element.attrs.get("aria-current", "false") != "false" or _CURRENT_NAME.search(_names(element)):
        return True
    near = (*islice(_outwards(element), _PAGER_DEPTH), *descendants(element))
    return not any(each.attrs.get("href", "#") != "#" for each in near)


def _names(element: Element) -> str:
    return " ".join(element.attrs.get(name, "") for name in ("class", "id", "aria-label"))


def _outwards(element: Element | None) -> Iterator[Element]:
    while element:
        yield element
        element = element.parent
