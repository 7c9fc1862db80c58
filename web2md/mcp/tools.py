"""What each tool does."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import closing
from typing import Any, NamedTuple

from ..config.pause import refuse_if_paused
from ..config.settings import load_settings
from ..convert.options import Options
from ..core.background import in_thread
from ..core.clock import Allowance, within
from ..core.document import Kept
from ..core.errors import BridgeError
from ..core.limits import CALL_SECONDS, MAX_BATCH_URLS
from ..core.pictures import Picture
from ..core.urls import label
from ..doctor import diagnosed
from ..history import History
from ..history.held import HeldPages
from ..history.listing import describe
from ..history.page_files import subfolder
from ..replies.compose import batch_reply, page_reply
from ..replies.header import title_of
from ..service.batch import read_all
from ..service.reading import checked_url, read_and_keep
from ..sources import Source
from ..sources.browser import BrowserSource
from ..text.size import clip, size_of

Report = Callable[[int, int, str], None]


class Reply(NamedTuple):
    text: str
    is_error: bool = False
    pictures: Sequence[Picture] = ()


# What a batch keeps back of the call's time, to write its reply.
_REPLY_SECONDS = 3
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
        self._history = History(self._settings.policy.permits)
        get = arguments.get
        self._options = Options(
            get("full", False),
            get("selector") or None,
            get("language") or None,
            expand=get("expand", False),
            pictures=get("pictures", False),
        )
        self._profile = get("profile") or self._settings.profile
        self._folder = subfolder(self._settings.exports_root, name) if (name := get("save_to")) else None

    async def agent_convert(self) -> Reply:
        url = checked_url(self._arguments["url"], self._settings)
        return await self._convert(await BrowserSource.open(self._profile), url)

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

        with closing(await allowance.spend(BrowserSource.open(self._profile))) as source:
            await read_all(urls, lambda url: self._read(source, url), on_finished, allowance.left)
        ordered = [outcomes.get(index) for index in range(len(urls))]
        text = await in_thread(lambda: batch_reply(urls, ordered, self._budget, self._query))
        return Reply(text, not any(isinstance(outcome, Kept) for outcome in ordered))

    async def read_page(self) -> Reply:
        if self._query and self._arguments.get("part", 1) > 1:
            raise BridgeError("invalid_argument", "query searches the whole page", "Give part or query.")
        document = _unstored.get(self._page_id)
        if not document or not self._settings.policy.permits(document.url):
            _, document = await in_thread(lambda: self._history.read(self._page_id))
        return await self._page_reply(Kept(document))

    async def search_history(self) -> Reply:
        tag, limit = self._arguments.get("tag", ""), min(self._arguments.get("limit", 10), 200)
        entries = await in_thread(lambda: self._history.search(self._query, tag, limit + 1))
        shown, left = [], self._budget - 100
        for text in map(describe, entries[:limit]):
            shown.append(clip(text, self._budget // 2))
            if (left := left - size_of(shown[-1]) - 1) < 0:
                shown.pop()
                break
        if len(shown) < len(entries):
            shown.append("There are more: narrow the search, or raise limit.")
        if not self._settings.history:
            shown.append("The history is switched off, so newer pages are not in it.")
        return Reply("\n".join(shown if entries else ["No stored page matches.", *shown]))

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

    async def _convert(self, source: Source, url: str) -> Reply:
        with closing(source):
            kept = await self._read(source, url, can_show=True)
        return await self._page_reply(kept)

    async def _read(self, source: Source, url: str, can_show: bool = False) -> Kept:
        kept = await read_and_keep(source, url, self._options, self._settings, self._folder, can_show)
        _unstored.update(kept.document, kept.is_stored)
        return kept

    async def _page_reply(self, kept: Kept) -> Reply:
        part = self._arguments.get("part", 1)
        text = await in_thread(lambda: page_reply(kept, self._budget, self._query, part))
        return Reply(text, pictures=kept.pictures)


async def call_tool(name: str, arguments: dict[str, Any], report: Report) -> Reply:
    refuse_if_paused()
    tool: Callable[[], Awaitable[Reply]] = getattr(_Call(arguments, report), name)
    try:
        return await within(CALL_SECONDS, diagnosed(tool()))
    except asyncio.TimeoutError:
        raise BridgeError("timeout", f"the call took over {CALL_SECONDS:.0f} s") from None
