"""One crawl: it finds its bounds, then reads pages until none is left, it has enough, or it must stop."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

from ...config.host_lists import Guard
from ...config.pause import unless_paused
from ...config.settings import Settings, load_settings
from ...convert.options import Options
from ...core.background import in_thread
from ...core.clock import abandon, within
from ...core.document import Document, Kept, Link
from ...core.errors import BridgeError, redact
from ...core.limits import CALL_SECONDS, MAX_CRAWL_PAGES
from ...core.urls import host_of, is_within
from ...relay.showing import crawl_shown_in_popups
from ...replies.site_map import BY_ROBOTS, LIFTING_ROBOTS, Tally
from ...sites.confluence.spaces import list_space
from ...sites.kit.steps import ends_reading
from ...sources import Source
from ..driver import drive
from ..reading import GuardedSource, checked_url, read_and_keep, read_url
from .fenced import FencedSource
from .frontier import Frontier, Lead
from .listings import links_in_markdown, read_listings, read_robots
from .robots import Robots
from .scope import Scope, base_after_redirect, is_document, key_of, page_address
from .traps import reason_to_skip
from .twins import Twins, print_of

TWIN = "the same page under another address"
LEADS_AWAY = "redirect out of the folder, or to an address that acts or is refused"
NOT_TEXT = "neither a page nor a document"

# Pages that are converted and stored while the host's places are all in use.
_AHEAD = 2
_LINKS_AT_A_TIME = 100  # between which other calls get the event loop
# After this many pages in a row that fail, a page that was read before shows whether the fault is theirs.
_DOUBTS = 5
_SITE_FAULTS = (
    "login_required",
    "bot_check",
    "network_error",
    "timeout",
    "tab_timeout",
    "http_error",
    "blocked",
)
_LONGEST_REST_SECONDS = 120.0
_USUAL_REST_SECONDS = 5.0
_MOST_RESTS = 3
_LOADS_A_PAGE = 3  # twins and failures do not count as pages, but cannot go on for ever


def checked_max_pages(count: int) -> int:
    if not 1 <= count <= MAX_CRAWL_PAGES:
        cause = f"a crawl reads 1 to {MAX_CRAWL_PAGES:,} pages, not {count:,}"
        raise BridgeError("invalid_argument", cause, "For a larger site, crawl its folders one by one.")
    return count


class _Twin(Exception):
    """Ends a reading before its page is stored."""

    def __init__(self, document: Document) -> None:
        self.document = document


class _KeptOut(Exception):
    """Ends a reading that a redirect has led to a page that robots.txt forbids."""


class Crawl:
    def __init__(
        self,
        url: str,
        max_pages: int,
        query: str,
        folder: Path | None,
        on_page: Callable[[Kept], Awaitable[None]],
    ) -> None:
        """`on_page` gets each page once. The crawl itself keeps only a line about it, in `tally`."""
        self.tally = Tally(redact(url), max_pages)
        self._url = url
        self._query = query
        self._folder = folder
        self._on_page = on_page
        self._frontier: Frontier | None = None
        self._twins = Twins()
        self._first: Kept | None = None  # until the bounds are known
        self._is_listed_whole = False  # so that links add only files
        self._fence = ""
        self._doubted: list[Lead] = []
        self._loads = self._rests = 0
        self._rest_until = 0.0

    def rank_by(self, query: str) -> None:
        self._query = query
        if self._frontier is not None:
            self._frontier.rank_by(query)

    async def run(self, source: Source) -> None:
        """Raises BridgeError if the crawl cannot go on. After that, or a cancel, it can be run again."""
        self._rests = self._loads = 0
        with crawl_shown_in_popups(lambda: (self.tally.root, len(self.tally.pages))):
            await self._rest()
            if self._frontier is None:
                self._frontier = await self._begin(source)
            await self._read_all(source, self._frontier)

    async def _begin(self, source: Source) -> Frontier:
        settings, start = load_settings(), page_address(self._url)
        guarded = GuardedSource(FencedSource(source, start), Guard(settings.policy, self._url))
        scope = Scope.of(start)
        self.tally.notes.clear()
        robots = await self._robots(guarded, scope, settings)
        if space := await drive(partial(list_space, start), guarded):
            self.tally.notes += space.notes
            if space.pages:
                self.tally.root, self._fence, self._is_listed_whole = space.url, f"{space.base}/", True
                frontier = Frontier(Scope(scope.origin, "//"), robots, self.tally, self._query)
                await _each(space.pages, frontier.add_known_page)
                return frontier
        _refuse_if_kept_out(robots, start)
        first = self._first = self._first or await self._read(
            FencedSource(source, start), self._url, settings
        )
        arrived, links = page_address(first.document.url), _links_of(first.document)
        base = base_after_redirect(start, arrived)
        if Scope.of(base).origin != scope.origin:
            robots = await self._robots(guarded, Scope.of(base), settings)
        listed = await read_listings(guarded, Scope.of(base), base, robots, self.tally.notes)
        scope = _scope_of(base, arrived, [*links, *listed])
        self.tally.root, self._fence = scope.url, scope.url.partition("#")[0]
        frontier = Frontier(scope, robots, self.tally, self._query)
        frontier.close(start)
        frontier.close(arrived)
        await _each([link for link in listed if scope.holds(link.url)], frontier.offer)
        await self._follow(frontier, Lead(arrived), first.document)
        self._first = None
        await self._count(first)
        return frontier

    async def _robots(self, source: Source, scope: Scope, settings: Settings) -> Robots:
        return await read_robots(
            source, scope.origin, is_within(host_of(scope.origin), settings.ignore_robots)
        )

    async def _read_all(self, source: Source, frontier: Frontier) -> None:
        tally = self.tally
        reading: dict[asyncio.Task[None], Lead] = {}
        at_once = load_settings().parallel_per_host + _AHEAD
        try:
            while True:
                may_start = len(self._doubted) < _DOUBTS and time.monotonic() >= self._rest_until
                while may_start and len(reading) < at_once and self._wants_more(frontier, len(reading)):
                    lead = frontier.take()
                    reading[asyncio.create_task(self._visit(source, frontier, lead))] = lead
                tally.waiting = len(frontier) + len(reading)
                if reading:
                    done, _ = await asyncio.wait(reading, return_when=asyncio.FIRST_COMPLETED)
                    for task in done:
                        task.result()
                        del reading[task]
                elif self._doubted:
                    await self._settle_doubts(source, frontier)
                elif self._wants_more(frontier, 0):
                    await self._rest()
                else:
                    return
        finally:
            for task, lead in reversed(reading.items()):
                if not task.done() or task.cancelled() or task.exception():
                    frontier.put_back(lead)
                abandon(task)
            tally.waiting = len(frontier)

    def _wants_more(self, frontier: Frontier, under_way: int) -> bool:
        tally = self.tally
        has_room = len(tally.pages) + under_way < tally.max_pages
        return bool(frontier) and has_room and self._loads < _LOADS_A_PAGE * tally.max_pages + 100

    async def _visit(self, source: Source, frontier: Frontier, lead: Lead) -> None:
        settings = load_settings()  # afresh, since the user may deny the host in mid-crawl
        checked_url(lead.url, settings)
        self._loads += 1
        # A file is often handed over to a storage host.
        reader = FencedSource(source, lead.url, "" if is_document(lead.url, lead.words) else self._fence)
        try:
            kept = await self._read(reader, lead.url, settings, frontier, lead)
        except _KeptOut:
            self.tally.skip(key_of(lead.url), lead.url, BY_ROBOTS)
        except _Twin as twin:
            if not self._twins.has(key_of(lead.url)):  # else a redirect got to this very address first
                self.tally.skip(key_of(lead.url), lead.url, TWIN)
            if not lead.is_from_twin:  # two folders' front pages may be alike, and their pages not
                await self._follow(frontier, replace(lead, is_from_twin=True), twin.document)
        except BridgeError as error:
            self._on_failure(frontier, lead, error, reader.rest_until)
        else:
            self._doubted = [each for each in self._doubted if each.is_walled]
            self._rests = 0
            await self._follow(
                frontier, replace(lead, url=kept.document.url, is_from_twin=False), kept.document
            )
            await self._count(kept)

    async def _read(
        self,
        source: Source,
        url: str,
        settings: Settings,
        frontier: Frontier | None = None,
        lead: Lead | None = None,
    ) -> Kept:
        async def screen(document: Document) -> None:
            page = await in_thread(partial(print_of, document))
            arrived = page_address(document.url)
            if frontier is not None and frontier.keeps_out(arrived):
                raise _KeptOut
            if not self._twins.is_new(key_of(url), key_of(arrived), page):
                raise _Twin(document)
            if frontier is None or not lead:  # the first page, whose links show what the folder is
                base = base_after_redirect(page_address(url), arrived)
                document.crawl = _scope_of(base, arrived, document.links).url
            else:
                document.crawl = self.tally.root
                frontier.close(arrived)
                lead.alike, lead.form = lead.alike + 1 if page.form == lead.form else 0, page.form

        options = Options(collect_links=True, ignore_robots=settings.ignore_robots)
        try:
            reading = read_and_keep(source, url, options, settings, self._folder, screen=screen)
            return await within(CALL_SECONDS, reading)
        except asyncio.TimeoutError:
            raise BridgeError("timeout", f"the page took over {CALL_SECONDS:.0f} s") from None
        except (BridgeError, _Twin, _KeptOut):
            raise
        except Exception as error:  # one page's fault must not cost the others
            raise BridgeError("internal_error", repr(error)[:200]) from error

    async def _follow(self, frontier: Frontier, lead: Lead, document: Document) -> None:
        links = _links_of(document)
        if len(links) > 1 and all(link.acts for link in links) and not lead.is_from_twin:
            self.tally.dead_ends.add(lead.url)
        if self._is_listed_whole:
            links = [link for link in links if is_document(link.url, link.text)]
        relevance = frontier.relevance(f"{document.title} {document.markdown[:2000]}")
        await _each(links, partial(frontier.offer, page=lead, relevance=relevance))

    async def _count(self, kept: Kept) -> None:
        kept.document.links = []
        if self.tally.add(kept):
            await asyncio.shield(self._on_page(kept))

    def _on_failure(self, frontier: Frontier, lead: Lead, error: BridgeError, rest_until: float) -> None:
        if ends_reading(error) or error.code in ("invalid_settings", "site_access"):
            raise error
        if error.code == "rate_limited" and self._rests > _MOST_RESTS:
            raise error
        if error.code == "rate_limited" and not lead.is_retried:
            lead.is_retried = self._rests >= _MOST_RESTS - 1  # one page may have a limit of its own
            self._rest_until = max(self._rest_until, rest_until, time.monotonic() + _USUAL_REST_SECONDS)
            frontier.put_back(lead)
        elif error.code == "unsupported_type" and not is_document(lead.url, lead.words):
            self.tally.skip(key_of(lead.url), lead.url, NOT_TEXT)
        else:
            if error.code == "blocked":
                self.tally.skip(key_of(lead.url), lead.url, LEADS_AWAY)
            else:
                self.tally.failed[lead.url] = error.code, error.cause[:300]
            # A redirect out of the folder may have led to a sign-in page.
            lead.is_walled = error.code in ("login_required", "blocked")
            if error.code in _SITE_FAULTS and not lead.is_retried:
                self._doubted.append(lead)

    async def _settle_doubts(self, source: Source, frontier: Frontier) -> None:
        """Reads the first page again with no fence, which also renews a sign-on that needs no password."""
        doubted, self._doubted = self._doubted, []
        walled = [lead for lead in doubted if lead.is_walled]
        if not self.tally.pages or (len(doubted) < _DOUBTS and not walled):
            return
        try:
            await self._probe(source, self.tally.pages[0].url)
        except BridgeError:
            self._try_again(frontier, doubted)
            raise
        if source.is_browser:
            for lead in walled:
                lead.is_retried = True
            self._try_again(frontier, walled)

    async def _probe(self, source: Source, url: str) -> None:
        guarded = GuardedSource(FencedSource(source, url), Guard(load_settings().policy, url))
        try:
            await within(CALL_SECONDS, read_url(guarded, url, Options()))
        except asyncio.TimeoutError:
            raise BridgeError("timeout", "the site no longer answers") from None
        except BridgeError as error:
            what = (
                "the session ended in mid-crawl"
                if error.code == "login_required"
                else "a page that was read now fails"
            )
            raise BridgeError(error.code, f"{what}: {error.cause}", error.next_step) from None

    def _try_again(self, frontier: Frontier, leads: list[Lead]) -> None:
        for lead in leads:
            self.tally.failed.pop(lead.url, None)
            self.tally.skipped.pop(key_of(lead.url), None)
            frontier.put_back(lead)

    async def _rest(self) -> None:
        if (seconds := self._rest_until - time.monotonic()) > _LONGEST_REST_SECONDS:
            cause = f"{urlsplit(self.tally.root).hostname} asked for no requests for {seconds:.0f} s"
            raise BridgeError("rate_limited", cause)
        if seconds > 0:
            self._rests += 1
            await unless_paused(asyncio.sleep(seconds))


def _refuse_if_kept_out(robots: Robots, url: str) -> None:
    if not robots.allows(url):
        step = f"{LIFTING_ROBOTS} One page can still be read by itself (agent_convert)."
        raise BridgeError("blocked", f"robots.txt on {host_of(url)} keeps crawlers out of {url}", step)


def _scope_of(base: str, arrived: str, links: list[Link]) -> Scope:
    """A wiki page has its tools under it, `/Leave/edit`, and is no folder for that."""
    around = Scope.of(base)

    def pages() -> Iterator[str]:
        yield arrived
        for link in links:
            with suppress(ValueError):
                if not link.acts and not reason_to_skip(link.url, link.text, around, arrived):
                    yield link.url

    return Scope.of(base, pages())


def _links_of(document: Document) -> list[Link]:
    return document.links or list(links_in_markdown(document.markdown, document.url))


async def _each(links: Iterable[Link], handle: Callable[[Link], None]) -> None:
    for number, link in enumerate(links, 1):
        handle(link)
        if not number % _LINKS_AT_A_TIME:
            await asyncio.sleep(0)
