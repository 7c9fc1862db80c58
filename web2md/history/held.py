"""Pages that the history did not take, held in memory until the user deletes them from any process."""

from __future__ import annotations

import os
import threading
import zlib
from pathlib import Path

from ..config.home import home_dir
from ..core.document import Document
from ..core.urls import page_key


def _deletions_path() -> Path:
    """Each deletion adds a line with the start of the id, and one with the page's mark. "" is every page."""
    return home_dir() / "history.db-deleted"


def _mark_of(url: str) -> str:
    """The same for all versions: enough to spare nearly all other pages, too little to identify this one."""
    return f"{zlib.crc32(page_key(url).encode(errors='replace')) % 1000:03}"


def announce_deletion(page_id: str, url: str) -> None:
    _announce(f"{page_id[:2]}\n{_mark_of(url)}")


def announce_clearing() -> None:
    _announce("")


def _announce(mark: str) -> None:
    with open(_deletions_path(), "ab", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(f"{mark}\n".encode())


class HeldPages:
    """The newest `pages` are held however large, and older ones while all fit in `chars`."""

    def __init__(self, pages: int, chars: int = 0) -> None:
        self._pages, self._chars = pages, chars
        self._held: dict[str, Document] = {}  # oldest first
        self._deletions_seen = ""
        self._lock = threading.Lock()

    def update(self, document: Document, is_stored: bool) -> None:
        with self._lock:
            self._drop_deleted()
            held = self._held
            held.pop(document.id, None)
            if document.id and not is_stored:
                held[document.id] = document
            while len(held) > self._pages and sum(len(each.markdown) for each in held.values()) > self._chars:
                del held[next(iter(held))]

    def get(self, page_id: str) -> Document | None:
        with self._lock:
            self._drop_deleted()
            return self._held.get(page_id)

    def _drop_deleted(self) -> None:
        try:
            deletions = _deletions_path().read_text("latin-1")
        except OSError:
            deletions = ""
        starts = tuple(deletions.removeprefix(self._deletions_seen).splitlines())
        if starts:
            self._held = {
                page_id: page
                for page_id, page in self._held.items()
                if not page_id.startswith(starts) and _mark_of(page.url) not in starts
            }
        self._deletions_seen = deletions
