"""An entry: one page, as lists and searches show it."""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote

from ..text.size import one_line

EXTRACTED, AI_WRITTEN = "extracted", "AI-written"
COLUMNS = "number, id, saved_at, url, title, words, summary, summary_by, tags, tags_by"


@dataclass
class Entry:
    id: str
    saved_at: float
    url: str
    title: str
    words: int
    summary: str
    summary_by: str  # EXTRACTED or AI_WRITTEN, like tags_by
    tags: list[str]
    tags_by: str
    snippet: str = ""

    @property
    def searchable(self) -> str:
        """What a search finds a page by, beside its text."""
        own = [self.summary] * (self.summary_by == AI_WRITTEN) + self.tags * (self.tags_by == AI_WRITTEN)
        return " ".join([self.title, unquote(self.url.partition("://")[2]), *own])


def normalize_tag(tag: str) -> str:
    return one_line(tag.lower().strip().lstrip("#"), 100)


def entries_of(rows: Iterable[Any], visible: Callable[[str], bool]) -> Iterator[tuple[int, Entry]]:
    """Each row of COLUMNS as its number and its entry."""
    for number, *values in rows:
        values[7] = json.loads(values[7])
        if visible((entry := Entry(*values)).url):
            yield number, entry


def text_of(database: sqlite3.Connection, number: int) -> str:
    """The Markdown that the entry of this number is searched by."""
    row = database.execute("SELECT markdown FROM texts WHERE number = ?", (number,)).fetchone()
    if row is None:
        raise sqlite3.DatabaseError("an entry is malformed: it has no text")
    return str(row[0])
