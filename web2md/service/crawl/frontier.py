"""The addresses that a crawl has met: which to read next, and why the others are skipped. No I/O."""

from __future__ import annotations

import heapq
import itertools
import re
from collections import Counter
from dataclasses import dataclass
from urllib.parse import parse_qsl, unquote, urlsplit

from ...core.document import Link
from ...core.errors import BridgeError
from ...core.limits import MAX_CRAWL_ADDRESSES
from ...replies.site_map import BY_ROBOTS, Tally
from ...text.relevance import likelihood
from . import traps
from .robots import Robots
from .scope import Scope, is_asset, is_document, key_of, page_address

MARKED = "marked by the page as acting, or not to be followed"
ENDLESS = "more of one pattern of address, which seems endless"

# How many pages in a row, each linked from the last, may differ only in their numbers and dates.
_MOST_ALIKE, _MOST_ALIKE_DATED = 50, 5
# How many queries one path may have, not counting the parameters that name a page.
_MOST_VARIANTS = 30
_NAMES_A_PAGE = re.compile(r"\w*id|title|p|pg|paged?|start|offset|name|path|doc|file|slug|topic|article|t")
_MOST_REMEMBERED_LINKS = 50_000
# What a link gains from being on a page that is itself about the query.
_PAGE_WEIGHT = 0.25


@dataclass
class Lead:
    """An address to read, and how it was found."""

    url: str
    words: str = ""
    score: float = 0.0
    is_listed: bool = False  # in a sitemap or llms.txt
    is_linked: bool = False
    form: int = 0  # that of the page that links to it, if their addresses have one pattern
    alike: int = 0  # how many pages before that one had the same form
    is_from_twin: bool = False
    is_retried: bool = False
    is_walled: bool = False  # it failed as it would if the session had ended


class Frontier:
    def __init__(self, scope: Scope, robots: Robots, tally: Tally, query: str) -> None:
        self.scope = scope
        self._robots = robots
        self._tally = tally
        self._query = query
        self._waiting: dict[str, Lead] = {}
        self._closed: set[str] = set()  # taken, or never to be
        self._queue: list[tuple[float, bool, int, str]] = []  # a key is there again when its rank rises
        self._order = itertools.count()
        self._met: set[int] = set()  # menus repeat on every page, and are judged once
        self._variants: Counter[str] = Counter()

    def __len__(self) -> int:
        return len(self._waiting)

    def take(self) -> Lead:
        while (key := heapq.heappop(self._queue)[-1]) not in self._waiting:
            pass
        self._closed.add(key)
        return self._waiting.pop(key)

    def put_back(self, lead: Lead) -> None:
        key = key_of(lead.url)
        self._closed.discard(key)
        self._enqueue(key, lead)

    def close(self, url: str) -> None:
        """This address has been read, perhaps as the end of a redirect."""
        key = key_of(url)
        self._closed.add(key)
        self._waiting.pop(key, None)
        self._tally.skipped.pop(key, None)

    def keeps_out(self, url: str) -> bool:
        return self.scope.is_on_host(url) and not self._robots.allows(url)

    def rank_by(self, query: str) -> None:
        self._query = query
        for lead in self._waiting.values():
            lead.score = self._score(lead.url, lead.words)
        self._requeue()

    def relevance(self, text: str) -> float:
        return likelihood(self._query, text) if self._query else 0.0

    def offer(self, link: Link, page: Lead | None = None, relevance: float = 0.0) -> None:
        """A link on `page`, whose `relevance` it shares. With no page, an entry of a site's list."""
        address, _, fragment = link.url.partition("#")
        is_anchor = bool(fragment) and not re.search("^!|[/=]", fragment)
        is_section = is_anchor or "?id=" in fragment  # as docsify writes them
        # The words of a link to a section name that section. They rank its page, and command nothing.
        words = link.text.strip()[:200]
        mark = hash(
            (address if is_anchor else link.url, (self._query or not is_section) and words, link.acts)
        )
        if mark in self._met:
            return
        if len(self._met) >= _MOST_REMEMBERED_LINKS:
            self._met.clear()
        self._met.add(mark)
        try:
            url = page_address(link.url)
        except (BridgeError, ValueError):
            return
        if not self.scope.is_on_host(url) or is_asset(url, words):
            return
        url = self.scope.with_own_scheme(url)
        if (key := key_of(url)) in self._closed:
            return
        known = self._waiting.get(key)
        label = words if page else words.partition(": ")[0]  # llms.txt adds a description
        # Attachments are often kept apart from the pages: /_downloads/, /attachments/.
        if not known and not self.scope.holds(url) and not is_document(url, words):
            self._tally.leads_outside = True
        elif link.acts:  # another link may only show the same address
            self._skip(key, url, "" if known else MARKED)
        elif not is_section and traps.is_a_command(url, label, bool(known and known.is_listed)):
            self.close(url)
            self._skip(key, url, traps.ACTS)
        elif known:
            self._improve(key, known, url, words, page, relevance)
        elif reason := self._reason_to_skip(url, "" if is_section else words, page):
            self._skip(key, url, reason)
        else:
            self._add(key, Lead(url, words, self._score(url, words) + _PAGE_WEIGHT * relevance), page)

    def add_known_page(self, link: Link) -> None:
        """One that the site's API lists, whatever its address looks like."""
        key = key_of(link.url)
        if self._robots.allows(link.url):
            self._add(key, Lead(link.url, link.text, self._score(link.url, link.text)), None)
        else:
            self._skip(key, link.url, BY_ROBOTS)

    def _reason_to_skip(self, url: str, words: str, page: Lead | None) -> str:
        if reason := traps.reason_to_skip(url, words, self.scope, page.url if page else "", not page):
            return reason
        if not self._robots.allows(url):
            return BY_ROBOTS
        limit = _MOST_ALIKE_DATED if traps.has_date(url) else _MOST_ALIKE
        if page and page.alike >= limit and _pattern(url) == _pattern(page.url):
            return ENDLESS
        parts = urlsplit(url)
        pairs = parse_qsl(parts.query, keep_blank_values=True)
        naming = sorted(pair for pair in pairs if _NAMES_A_PAGE.fullmatch(pair[0].lower()))
        # A lone parameter names a page too, whatever it is called.
        if page and len(pairs) > max(1, len(naming)) and not is_document(url, words):
            group = f"{parts.path}{naming}"
            self._variants[group] += 1
            if self._variants[group] > _MOST_VARIANTS:
                return ENDLESS
        return ""

    def _add(self, key: str, lead: Lead, page: Lead | None) -> None:
        if len(self._waiting) >= MAX_CRAWL_ADDRESSES:
            self._tally.is_overfull = True
            return
        lead.is_listed, lead.is_linked = not page, bool(page)
        lead.is_from_twin = bool(page and page.is_from_twin)
        if page and _pattern(lead.url) == _pattern(page.url):
            lead.form, lead.alike = page.form, page.alike
        self._tally.skipped.pop(key, None)
        self._enqueue(key, lead)

    def _improve(
        self, key: str, lead: Lead, url: str, words: str, page: Lead | None, relevance: float
    ) -> None:
        score = self._score(url, words) + _PAGE_WEIGHT * relevance
        is_first_link = bool(page) and not lead.is_linked
        if is_first_link and lead.url.endswith(".md"):  # llms.txt's copy of a page lacks its menus
            lead.url = url
        if is_first_link or score > lead.score:
            if score >= lead.score:
                lead.score, lead.words = score, words
            lead.is_linked |= is_first_link
            self._enqueue(key, lead)

    def _skip(self, key: str, url: str, reason: str) -> None:
        if reason:
            self._tally.skip(key, url, reason)

    def _score(self, url: str, words: str) -> float:
        if not self._query:
            return 0.0
        name = unquote(url.partition("://")[2].partition("/")[2]).removeprefix(self.scope.folder[1:])
        return self.relevance(f"{words} {name}")

    def _enqueue(self, key: str, lead: Lead) -> None:
        self._waiting[key] = lead
        heapq.heappush(self._queue, self._rank(key, lead))
        if len(self._queue) > 2 * MAX_CRAWL_ADDRESSES:
            self._requeue()

    def _requeue(self) -> None:
        self._queue = sorted(self._rank(key, lead) for key, lead in self._waiting.items())

    def _rank(self, key: str, lead: Lead) -> tuple[float, bool, int, str]:
        """The likeliest first; among equals, those that a reader would come to first."""
        return -lead.score, not lead.is_linked, next(self._order), key


def _pattern(url: str) -> str:
    return re.sub(r"\d+|(?<==)[^&#]*", "", url)
