"""Answers the popup and the dashboard. Every method blocks, so the host calls each in a thread.

The converter and the history are imported on first use: a host that only relays stays small.
"""

from __future__ import annotations

import asyncio
import json
import threading
from contextlib import closing
from typing import TYPE_CHECKING

from ..config.home import write_atomically
from ..config.settings import load_settings, settings_path
from ..core.document import Kept
from ..core.errors import BridgeError
from ..history.held import HeldPages
from ..relay.frames import Message

if TYPE_CHECKING:
    from ..history import History

_CALLS = (
    "convert",
    "file",
    "delete",
    "delete_crawl",
    "clear",
    "export",
    "overview",
    "settings",
    "set_history",
)
_VIEWS = ("search", "read", "text", "changes")


def _history() -> History:
    from ..history import History

    return History()


async def _read_tab(seen: Message, full: bool, profile: str) -> Kept:
    from ..convert.options import Options
    from ..service.current_tab import read_screen
    from ..sources.browser import BrowserSource
    from ..sources.open_tab import Screen

    # A site's routes reach the browser as an agent's do, through this host's queue and guards.
    with closing(await BrowserSource.open(profile)) as source:
        return (await read_screen(source, Screen.of(seen), Options(full), load_settings())).kept


class Panel:
    def __init__(self) -> None:
        self._unstored = HeldPages(pages=1)  # the popup's last page, if the history did not take it
        self._settings_lock = threading.Lock()

    def answer(self, name: str, arguments: Message) -> Message:
        if name not in _CALLS + _VIEWS:
            raise BridgeError("version_mismatch", f"the native host has no call {name!r}")
        from . import history_views

        result: Message = getattr(history_views if name in _VIEWS else self, name)(**arguments)
        return result

    def convert(self, seen: Message, full: bool, profile: str) -> Message:
        """`seen` is the extension's reading of the tab."""
        from ..replies.header import page_text

        kept = asyncio.run(_read_tab(seen, full, profile))
        document = kept.document
        self._unstored.update(document, kept.is_stored)
        return {
            "id": document.id,
            "title": document.title or document.url,
            "words": document.length[0],
            "text": page_text(document),
            "stored": kept.is_stored,
            "denied": not load_settings().policy.permits(document.url),
            "warnings": document.notes + kept.warnings,
        }

    def file(self, id: str) -> Message:
        """The name and text of the very file that an export would write."""
        from ..history.export import file_of
        from ..history.export_files import summarized_file
        from ..history.page_files import page_file_name

        if document := self._unstored.get(id):
            return {"name": page_file_name(document), "text": summarized_file(document)}
        name, text = file_of(_history(), id)
        return {"name": name, "text": text}

    def delete(self, id: str) -> Message:
        _history().delete(id)
        return {}

    def delete_crawl(self, url: str) -> Message:
        _history().delete_crawl(url)
        return {}

    def clear(self) -> Message:
        return {"count": _history().clear()}

    def export(self) -> Message:
        from ..history.export import export

        folder = load_settings().exports_root / "history"
        return {"folder": str(folder), "left": export(_history(), folder).left}

    def overview(self) -> Message:
        return {"stamp": _history().stamp(), "count": _history().count()}

    def settings(self) -> Message:
        """Apart from the overview, so that it is known even while the history cannot be opened."""
        return {"history": load_settings().history}

    def set_history(self, on: bool) -> Message:
        path = settings_path().resolve()  # a link into the user's dotfiles stays a link
        with self._settings_lock:
            load_settings()  # a file that cannot be read is reported, and never replaced
            values = json.loads(path.read_bytes()) if path.exists() else {}
            text = json.dumps({**values, "history": bool(on)}, indent=2, ensure_ascii=False)
            write_atomically(path, f"{text}\n".encode())
        return {}
