"""What each tool does."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Hashable, Sequence
from contextlib import closing
from dataclasses import replace
from typing import Any, NamedTuple

from ..config.pause import refuse_if_paused
from ..config.settings import load_settings
from ..convert.options import Options
from ..core.background import in_thread
from ..core.clock import Allowance, within
from ..core.document import Kept
from ..core.errors import BridgeError
from ..core.limits import CALL_SECONDS, MAX_BATCH_URLS, USUAL_CRAWL_PAGES
from ..core.pictures import Picture
from ..core.urls import label, normalize_url
from ..doctor import diagnosed
from ..history import History, Search
from ..history.held import HeldPages
from ..history.listing import listing
from ..history.page_files import subfolder
from ..replies.changes import changes_reply
from ..replies.compose import batch_reply, page_reply
from ..replies.fragments import Excerpt, at_fragment, from_offset
from ..replies.header import title_of
from ..replies.links import link_list
from ..replies.parts import part_reply
from ..replies.screen import screen_reply
from ..service.batch import read_all
from ..service.changes import page_changes
from ..service.current_tab import read_screen
from ..service.reading import checked_url, read_and_keep
from ..service.stretches import open_page
from ..sources import Source
from ..sources.browser import BrowserSource
from ..sources.open_tab import connect_to_front, look
from .stragglers import OnFinished, all_but_stragglers, take_over

Report = Callable[[int, int, str], None]


class Reply(NamedTuple):
    text: str
    is_error: bool = False
    pictures: Sequence[Picture] = ()


# What a batch keeps back of the call's time, to write its reply.
_REPLY_SECONDS = 3
# What a search may spend on indexing the pages of an upgraded history.
_INDEXING_SECONDS = 30
# Pages that are not in the history, so that read_page serves them while this server runs.
_unstored = HeldPages(pages=MAX_BATCH_URLS, chars=16_000_000)


class _Call:
    """One call of a tool; each tool is the method of its name."""

    def __init__(self, arguments: dict[str, Any], report: Report) -> None:
        self._arguments = arguments
        self._report = report
        self._settings = load_settings()
        self._budget = self._settings.reply_chars
        self._query = arguments.get("query", "").strip()
        self._page_id = arguments.get("id", "").strip().lower()
        self._history = History(self._settings.policy.permits, _INDEXING_SECONDS)
        get = arguments.get
        self._options = Options(
            get("full", False),
            get("selector") or None,
            get("language") or None,
            expand=get("expand", False),
            pictures=get("pictures", False),
            links=get("links", False),
        )
        self._text_query = "" if self._options.links else self._query  # else it has filtered the links
        self._profile = get("profile") or self._settings.profile
        self._folder = subfolder(self._settings.exports_root, name) if (name := get("save_to")) else None

    async def agent_convert(self) -> Reply:
        url = checked_url(self._arguments["url"], self._settings)
        return await self._convert(await BrowserSource.open(self._profile), url)

    async def agent_crawl(self) -> Reply:
        from .crawls import crawl_reply  # which no other tool needs

        url = checked_url(self._arguments["url"], self._settings)
        most = self._arguments.get("max_pages", USUAL_CRAWL_PAGES)
        text, is_error = await crawl_reply(
            url, self._query, most, self._folder, self._profile, _unstored, self._report
        )
        return Reply(text, is_error)

    async def agent_current_tab(self) -> Reply:
        connection = await connect_to_front(self._profile)
        with closing(BrowserSource(connection)) as source:
            kept, opening = await read_screen(source, await look(connection), self._options, self._settings)
        _unstored.update(kept.document, kept.is_stored)
        return Reply(await in_thread(lambda: screen_reply(kept, opening, self._budget, self._query)))

    async def convert_url(self) -> Reply:
        from ..sources.direct import DirectSource  # with ssl and urllib, which the browser never needs

        return await self._convert(DirectSource(self._settings), self._arguments["url"])

    async def agent_batch_convert(self) -> Reply:
        urls = self._arguments["urls"]
        outcomes: dict[int, Kept | BridgeError] = {}
        allowance = Allowance(CALL_SECONDS - _REPLY_SECONDS)

        def on_finished(index: int, outcome: Kept | BridgeError) -> None:
            outcomes[index] = outcome
            if isinstance(outcome, Kept):
                status = f"{title_of(outcome.document)} ({outcome.document.length[0]} words)"
            else:
                status = str(outcome)
            self._report(len(outcomes), len(urls), f"{label(urls[index])}: {status}")

        async def read_each(on_each: OnFinished) -> None:
            with closing(await allowance.spend(BrowserSource.open(self._profile))) as source:
                await read_all(urls, lambda url: self._read_in_batch(source, url), on_each, allowance.left)

        reads_on = await all_but_stragglers(list(map(self._wish, urls)), read_each, on_finished)
        ordered = [outcomes.get(index) for index in range(len(urls))]
        text = await in_thread(lambda: self._batch_text(urls, ordered, reads_on))
        return Reply(text, not any(isinstance(outcome, Kept) for outcome in ordered))

    async def read_page(self) -> Reply:
        if self._arguments.get("changes"):
            return await self._changes()
        start = self._arguments.get("start", 0)
        if start and (self._query or self._arguments.get("part", 1) > 1):
            raise BridgeError(
                "invalid_argument", "start names a place by itself", "Leave out part and query."
            )
        document = _unstored.get(self._page_id)
        if not document and "-links-" in self._page_id:
            raise BridgeError(
                "unknown_page", "that list of links is no longer held", "Ask for the links again."
            )
        read = None
        if not document or not self._settings.policy.permits(document.url):
            if self._query:
                _, document = await in_thread(lambda: self._history.read(self._page_id))
            else:
                document, read = await in_thread(
                    lambda: open_page(self._history, self._page_id, self._budget)
                )
        if self._query:
            return await self._page_reply(Kept(document))
        if start:
            return Reply(await in_thread(lambda: from_offset(document, start, self._budget, read)))
        part, remarks = self._arguments.get("part", 1), Kept(document).remarks
        return Reply(await in_thread(lambda: part_reply(document, part, self._budget, remarks, read)))

    async def search_history(self) -> Reply:
        tag, limit = self._arguments.get("tag", ""), min(self._arguments.get("limit", 10), 200)
        asked = Search(self._query, tag, self._arguments.get("site", ""), limit)
        text = listing(await in_thread(lambda: self._history.find(asked)), self._budget)
        if self._query and (count := await in_thread(self._history.unindexed)):
            text += f"\n{count:,} older pages are not yet indexed anew, and may be missed: search again."
        if not self._settings.history:
            text += "\nThe history is switched off, so newer pages are not in it."
        return Reply(text)

    async def annotate_page(self) -> Reply:
        summary, tags = self._arguments.get("summary"), self._arguments.get("tags")
        if summary is None and tags is None:
            raise BridgeError("invalid_argument", "annotate_page needs summary or tags")
        try:
            entry = await in_thread(lambda: self._history.annotate(self._page_id, summary, tags))
        except BridgeError as error:
            if error.code == "unknown_page" and _unstored.get(self._page_id):
                raise BridgeError(
                    error.code, "that page is not in the history", "It cannot be annotated."
                ) from None
            raise
        return Reply(f"Stored for {entry.id}, labelled as AI-written.")

    async def _changes(self) -> Reply:
        if self._query or self._arguments.get("start"):
            raise BridgeError("invalid_argument", "changes come in parts only", "Leave out query and start.")
        if (held := _unstored.get(self._page_id)) and self._settings.policy.permits(held.url):
            return Reply("That read is not in the history, so there is no earlier version to compare with.")
        changes = await in_thread(lambda: page_changes(self._history, self._page_id))
        part = self._arguments.get("part", 1)
        return Reply(await in_thread(lambda: changes_reply(changes, self._budget, part)))

    async def _convert(self, source: Source, url: str) -> Reply:
        with closing(source):
            kept = await self._read(source, url, can_show=True)
        shown = await in_thread(lambda: self._as_asked(kept, url))
        if isinstance(shown, Excerpt):
            return Reply(await in_thread(lambda: shown.reply(self._budget)), pictures=kept.pictures)
        return await self._page_reply(shown)

    def _as_asked(self, kept: Kept, url: str) -> Kept | Excerpt:
        """The page's links, or the place that the URL names. A query searches the whole page."""
        if self._options.links and kept.document.id:
            links = link_list(kept.document, self._query)
            _unstored.update(links, is_stored=False)
            return replace(kept, document=links)
        return kept if self._query else at_fragment(kept, normalize_url(url).partition("#")[2])

    def _batch_text(self, urls: list[str], outcomes: list[Kept | BridgeError | None], reads_on: bool) -> str:
        shown = (
            self._as_asked(each, url) if isinstance(each, Kept) else each for url, each in zip(urls, outcomes)
        )
        pages = [each.in_batch() if isinstance(each, Excerpt) else each for each in shown]
        return batch_reply(urls, pages, self._budget, self._text_query, reads_on)

    def _wish(self, url: str) -> Hashable:
        """Equal for two calls that would read and keep the page alike."""
        return url, self._options, self._profile, self._folder, repr(self._settings)

    async def _read_in_batch(self, source: Source, url: str) -> Kept:
        return await take_over(self._wish(url), self._is_current) or await self._read(source, url)

    async def _is_current(self, kept: Kept) -> bool:
        """Not if the page was since deleted, or read again with another text."""
        page_id = kept.document.id
        if not kept.is_stored:
            return not page_id or _unstored.get(page_id) is not None
        try:
            return (await in_thread(lambda: self._history.versions(page_id)))[0].id == page_id
        except BridgeError:
            return False

    async def _read(self, source: Source, url: str, can_show: bool = False) -> Kept:
        kept = await read_and_keep(source, url, self._options, self._settings, self._folder, can_show)
        _unstored.update(kept.document, kept.is_stored)
        return kept

    async def _page_reply(self, kept: Kept) -> Reply:
        part = self._arguments.get("part", 1)
        text = await in_thread(lambda: page_reply(kept, self._budget, self._text_query, part))
        return Reply(text, pictures=kept.pictures)


async def call_tool(name: str, arguments: dict[str, Any], report: Report) -> Reply:
    refuse_if_paused()
    tool: Callable[[], Awaitable[Reply]] = getattr(_Call(arguments, report), name)
    try:
        return await within(CALL_SECONDS, diagnosed(tool()))
    except asyncio.TimeoutError:
        raise BridgeError("timeout", f"the call took over {CALL_SECONDS:.0f} s") from None
