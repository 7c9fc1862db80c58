"""Indexing the pages that an upgrade left, in short turns that any process may take, or be killed in."""

from __future__ import annotations

import threading
import time
from pathlib import Path

from ..text.words import measure
from . import index, texts, versions
from .database import transaction
from .entries import entry_numbered

_PAGES_A_TURN = 200
_CHARS_A_TURN = 2_000_000
# Searches that run at once would each index the same pages.
_TURN = threading.Lock()


def catch_up(path: Path, seconds: float) -> None:
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with _TURN:
            if not _take_turn(path):
                return


def _take_turn(path: Path) -> bool:
    """The newest pages first. The terms are found with the file unlocked, so that saves get through."""
    pages, chars = [], 0
    with transaction(path, writes=False) as database:
        newest = "SELECT number FROM unindexed ORDER BY number DESC LIMIT ?"
        for (number,) in database.execute(newest, (_PAGES_A_TURN,)).fetchall():
            text = versions.shown(database, number).text
            pages.append(
                (number, entry_numbered(database, number), text, markdown := texts.read(database, text))
            )
            if (chars := chars + len(markdown)) > _CHARS_A_TURN:
                break
    if not pages:
        return False
    terms = [index.rows_for(markdown, entry.searchable) for _, entry, _, markdown in pages]
    minutes = {
        text: measure(markdown)[1] for _, _, text, markdown in pages if len(markdown) > texts.PIECE_CHARS
    }
    with transaction(path, writes=True) as database:
        for (number, _, text, markdown), rows in zip(pages, terms):
            # Whatever changes or deletes a page takes it off the list.
            if database.execute("DELETE FROM unindexed WHERE number = ?", (number,)).rowcount:
                index.remove(database, number)
                index.add(database, number, rows)
                if text in minutes:
                    texts.write(database, text, markdown)
                    its_own = "UPDATE versions SET minutes = ? WHERE page = ? AND text = ?"
                    database.execute(its_own, (minutes[text], number, text))
    return True
