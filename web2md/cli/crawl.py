"""The `crawl` command."""

from __future__ import annotations

import argparse
import asyncio
import sys
from contextlib import closing
from pathlib import Path

from ..config.settings import load_settings
from ..core import jsonbytes
from ..core.document import Kept
from ..core.errors import BridgeError
from ..replies.best_passages import BestPassages
from ..replies.site_map import counts, left_out, site_map, summary
from ..service.crawl.run import Crawl, checked_max_pages
from ..service.reading import checked_url
from ..text.size import without_controls
from .progress import Progress
from .reading import open_source

_DETAILS_ROOM = 10_000


class _Command:
    def __init__(self, arguments: argparse.Namespace) -> None:
        self._arguments = arguments
        self._settings = load_settings()
        self._folder = Path(arguments.out).expanduser() if arguments.out else None
        url, query = checked_url(arguments.url, self._settings), (arguments.query or "").strip()
        self._best = BestPassages(query) if query else None
        self._crawl = Crawl(url, checked_max_pages(arguments.max_pages), query, self._folder, self._on_page)
        self._tally = tally = self._crawl.tally
        self._progress = Progress(lambda: f"Crawling: {counts(tally)}, {tally.waiting:,} to go")

    def run(self) -> int:
        status, stop = 0, ""
        try:
            with closing(self._progress):
                asyncio.run(self._read())
        except KeyboardInterrupt:
            status, stop = 130, "Interrupted."
        except BridgeError as error:
            if self._arguments.json:
                self._print_json(
                    {"url": self._tally.root, "error": {"code": error.code, "message": str(error)}}
                )
            status, stop = 1, f"{error} [{error.code}]"
        self._report(stop)
        return status or int(bool(self._tally.failed) or not self._tally.pages)

    async def _read(self) -> None:
        with closing(await open_source(self._arguments, self._settings)) as source:
            await self._crawl.run(source)

    async def _on_page(self, kept: Kept) -> None:
        if self._folder and not kept.path:
            self._tally.failed[kept.document.url] = "file_error", " ".join(kept.warnings)
        if self._best:
            self._best.add(kept.document)
        if self._arguments.json:
            paths = {"path": kept.path, "original": kept.original_path}
            extras = {name: str(path) for name, path in paths.items() if path}
            self._print_json({**kept.document.record(), "id": kept.document.id * kept.is_stored, **extras})
        elif kept.path and not self._best:
            self._progress.print("\n".join(str(path) for path in (kept.original_path, kept.path) if path))

    def _report(self, stop: str) -> None:
        tally = self._tally
        lines = [stop] * bool(stop)
        if tally.pages or not stop:
            lines += [f"{tally.waiting:,} more were found, and not read."] * bool(stop and tally.waiting)
            lines += summary(tally, not stop, "--max-pages") + left_out(tally, _DETAILS_ROOM)
            if tally.unstored and not self._settings.history:
                lines.append("The history is switched off, so the pages are not in it.")
            self._print_result()
        print(without_controls("\n".join(lines)), file=sys.stderr)

    def _print_result(self) -> None:
        tally = self._tally
        passages = self._best.text(self._settings.reply_chars) if self._best else ""
        if self._arguments.json:
            for url, (code, cause) in tally.failed.items():
                self._print_json(
                    {"url": url, "error": {"code": code, "message": str(BridgeError(code, cause))}}
                )
            skipped = [{"url": url, "reason": reason} for url, reason in tally.skipped.values()]
            totals = {"read": len(tally.pages), "failed": len(tally.failed), "unread": tally.waiting}
            extras = {"passages": passages} if passages else {}
            self._print_json(
                {"crawl": tally.root, **totals, "skipped": skipped, "notes": tally.notes, **extras}
            )
        elif passages or not self._folder:
            print(without_controls(passages or site_map(tally, sys.maxsize, "`history --show ID`")))

    def _print_json(self, record: dict[str, object]) -> None:
        self._progress.print(jsonbytes.dump(record).decode())


def run(arguments: argparse.Namespace) -> int:
    return _Command(arguments).run()
