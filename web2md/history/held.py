"""Pages that the history did not take, held in memory until the user deletes them from any process."""

from __future__ import annotations

import os
import threading
from collections.abc import Iterable
from pathlib import Path

from ..config.home import home_dir
from ..core.document import Document

# How much of a deleted id is recorded: enough to spare nearly all other pages, too little to identify it.
_NOTED_CHARS = 2


def _deletions_path() -> Path:
    """A line for each deletion, with the start of the id. An empty line stands for every id."""
    return home_dir() / "history.db-deleted"


def announce_deletion(id_starts: Iterable[str]) -> None:
    with open(_deletions_path(), "ab", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write("".join(f"{start[:_NOTED_CHARS]}\n" for start in id_starts).encode())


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
        self._held = {page_id: page for page_id, page in self._held.items() if not page_id.startswith(starts)}
        self._deletions_seen = deletions
