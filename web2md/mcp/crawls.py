"""The crawls of this server. Each outlives the call that began it, and ends with the process."""

from __future__ import annotations

import asyncio
import contextvars
import traceback
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from ..config.pause import refuse_if_paused
from ..config.settings import load_settings
from ..core.background import in_thread
from ..core.clock import within
from ..core.deadline import seconds_left
from ..core.document import NOT_READ, Document, Kept
from ..core.errors import BridgeError
from ..core.limits import MAX_CRAWL_PAGES
from ..doctor import diagnosed
from ..history import History
from ..history.held import HeldPages
from ..replies.best_passages import BestPassages
from ..replies.site_map import counts, left_out, site_map, summary
from ..service.crawl.run import Crawl, checked_max_pages
from ..service.crawl.scope import key_of
from ..service.reading import checked_url
from ..sources.browser import BrowserSource
from ..text.size import one_line, size_of

Report = Callable[[int, int, str], None]

MAX_RUNNING = 3
_MOST_REMEMBERED = 8
_MOST_QUERIES = 4  # whose best passages a crawl keeps up
_REMEMBERED_SECONDS = 900.0  # after its end; an older crawl's pages may have changed
_REPLY_SECONDS = 4.0
_REPORT_SECONDS = 0.25
_INTERIM_MAP_ROOM = 2500  # the whole map comes with the last reply

_jobs: dict[tuple[str, str, Path | None], _Job] = {}  # the least recently asked for first


class _Job:
    def __init__(self, url: str, max_pages: int, query: str, folder: Path | None, held: HeldPages) -> None:
        self.crawl = Crawl(url, max_pages, query, folder, self._on_page)
        self.answered: set[tuple[str, int]] = set()  # the calls that have had their last reply
        self.error: BridgeError | None = None
        self.callers = 0
        self._asked = {query}
        self._folder = folder
        self._held = held
        self._task: asyncio.Task[None] | None = None
        self._ended = 0.0
        self._best: dict[str, tuple[BestPassages, set[str]]] = {}  # by query, with the ids that each has seen
        self._ranking = asyncio.Lock()

    @property
    def is_running(self) -> bool:
        return bool(self._task and not self._task.done())

    @property
    def is_stale(self) -> bool:
        return not self.is_running and asyncio.get_running_loop().time() - self._ended > _REMEMBERED_SECONDS

    def go_on(self, query: str, max_pages: int, profile: str) -> None:
        tally = self.crawl.tally
        if query and query not in self._asked:  # its likeliest pages may be among those left unread
            self._asked.add(query)
            self.crawl.rank_by(query)
            max_pages = min(len(tally.pages) + max_pages, MAX_CRAWL_PAGES)
        tally.max_pages = max(tally.max_pages, max_pages)
        if query:
            self._best[query] = self._best.pop(query, (BestPassages(query), set()))
            self._best = dict(list(self._best.items())[-_MOST_QUERIES:])
        has_work = not tally.pages or self.error or (tally.waiting and len(tally.pages) < tally.max_pages)
        if has_work and not self.is_running:
            if sum(job.is_running for job in _jobs.values()) >= MAX_RUNNING:
                running = ", ".join(
                    one_line(job.crawl.tally.root) for job in _jobs.values() if job.is_running
                )
                cause = f"{MAX_RUNNING} crawls are running already ({running})"
                raise BridgeError("invalid_argument", cause, "Ask again when one of them has ended.")
            self.error = None
            # In a context of its own, or it would inherit the time limit of this call.
            self._task = contextvars.Context().run(asyncio.create_task, self._run(profile))

    def stop(self) -> None:
        if self._task:
            self._task.cancel()

    async def wait(self, report: Report) -> None:
        tally, reported = self.crawl.tally, 0
        while self._task and self.is_running and (left := seconds_left() - _REPLY_SECONDS) > 0:
            await asyncio.wait([self._task], timeout=min(left, _REPORT_SECONDS))
            if len(tally.pages) > reported:
                reported = len(tally.pages)
                report(reported, tally.expected, counts(tally))

    async def catch_up(self, query: str) -> None:
        """Ranks the pages that were read before this query was asked."""
        history = History(load_settings().policy.permits)
        _, seen = self._best[query]
        for page in [page for page in self.crawl.tally.pages if page.id not in seen]:
            with suppress(BridgeError):  # deleted since, or never stored: the reply counts these
                document = self._held.get(page.id) or (await in_thread(partial(history.read, page.id)))[1]
                await self._rank(document)

    async def reply(self, query: str, budget: int) -> str:
        async with self._ranking:
            tally, is_running = self.crawl.tally, self.is_running
            head = summary(tally, not is_running and not self.error)
            if is_running:
                head.insert(
                    1,
                    f"Still running, with {tally.waiting:,} more found. Make the same call to go on.",
                )
            elif self.error:
                step = f"The same call then goes on with the {tally.waiting:,} unread."
                head.insert(1, f"Stopped early. {one_line(str(self.error), 800)} {step} [{self.error.code}]")
            if self._folder and tally.pages:
                head.append(f"Saved to: {self._folder}")
            if tally.unstored:
                why = "" if load_settings().history else ", which is switched off"
                head.append(
                    f"{tally.unstored:,} pages are not in the history{why}: search_history misses them, "
                    "and read_page has only the latest, while this server runs."
                )
            best, seen = self._best.get(query) or (None, set())
            if query and (unranked := sum(page.id not in seen for page in tally.pages)):
                head.append(f"{NOT_READ}{unranked:,} of the pages read were not searched for this query.")
            foot = left_out(tally, min(budget // 5, 1200 if query else 3000))
            room = budget - size_of("\n".join(head + foot)) - 10
            if best:
                body = await in_thread(partial(best.text, room))
            else:
                body = site_map(tally, min(room, _INTERIM_MAP_ROOM) if is_running else room)
        return "\n\n".join(filter(None, ("\n".join(head), body, "\n".join(foot))))

    async def _run(self, profile: str) -> None:
        async def run() -> None:
            with closing(await BrowserSource.open(profile)) as source:
                await self.crawl.run(source)

        try:
            await diagnosed(run())
        except BridgeError as error:
            self.error = error
        except asyncio.CancelledError:
            self.error = BridgeError("timeout", "the call that waited for it was cancelled")
            raise
        except Exception as error:
            traceback.print_exc()
            self.error = BridgeError("internal_error", repr(error)[:200])
        finally:
            self._ended = asyncio.get_running_loop().time()

    async def _on_page(self, kept: Kept) -> None:
        self._held.update(kept.document, kept.is_stored)
        await self._rank(kept.document)

    async def _rank(self, document: Document) -> None:
        async with self._ranking:
            for best, seen in list(self._best.values()):
                if document.id not in seen:
                    seen.add(document.id)
                    await in_thread(partial(best.add, document))


async def crawl_reply(
    url: str, query: str, max_pages: int, folder: Path | None, profile: str, held: HeldPages, report: Report
) -> tuple[str, bool]:
    """Starts the crawl or joins it, and waits while the call may. The text, and whether it is an error."""
    checked_max_pages(max_pages)
    key = key_of(url) + "/" * url.endswith("/"), profile, folder
    job = _jobs.pop(key, None)
    # A call that has had its last reply asks for the site as it is now.
    if not job or job.is_stale or (not job.is_running and (query, max_pages) in job.answered):
        job = _Job(url, max_pages, query, folder, held)
    _jobs[key] = job
    for old in [each for each, other in _jobs.items() if not other.is_running][:-_MOST_REMEMBERED]:
        del _jobs[old]
    job.go_on(query, max_pages, profile)
    job.callers += 1
    try:
        if query:
            with suppress(asyncio.TimeoutError):
                await within(seconds_left() - _REPLY_SECONDS, job.catch_up(query))
        await job.wait(report)
    except asyncio.CancelledError:
        if job.callers == 1:  # the user pressed stop, and no one else waits for it
            job.stop()
        raise
    finally:
        job.callers -= 1
    settings, tally = load_settings(), job.crawl.tally
    refuse_if_paused()
    checked_url(tally.root, settings)
    if job.error and not tally.pages:
        _jobs.pop(key, None)
        raise job.error
    if not job.is_running and not job.error:
        job.answered.add((query, max_pages))
    is_error = not tally.pages and not job.is_running
    return await job.reply(query, settings.reply_chars), is_error
