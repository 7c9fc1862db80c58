"""An entry: one page, as lists and searches show it."""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote

from ..core import jsonbytes
from ..text.size import one_line
from . import texts, versions

EXTRACTED, AI_WRITTEN = "extracted", "AI-written"
COLUMNS = (
    "number, id, saved_at, url, title, words, summary, summary_by, tags, tags_by, "
    "summary_for, tags_for, crawl, versions"
)
# Holds for a row of `pages` that only crawls have read, and that no agent has annotated.
ONLY_CRAWLED = f"""(crawl > '' AND '{AI_WRITTEN}' NOT IN (summary_by, tags_by) AND NOT EXISTS (
    SELECT 1 FROM versions JOIN texts ON texts.number = versions.text
    WHERE versions.page = pages.number AND details NOT GLOB '*"crawl":"[^"]*'))"""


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
    summary_for: str = ""  # the id of the version that an agent wrote it for, like tags_for
    tags_for: str = ""
    crawl: str = ""
    versions: int = 1
    snippet: str = ""

    def origin_of(self, field: str) -> str:
        """Who wrote the "summary" or the "tags", and whether for the text that is shown."""
        is_outdated = getattr(self, f"{field}_for") not in ("", self.id)
        return str(getattr(self, f"{field}_by")) + " for an earlier version" * is_outdated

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
    return texts.read(database, versions.shown(database, number).text)


def entry_numbered(database: sqlite3.Connection, number: int) -> Entry:
    rows = database.execute(f"SELECT {COLUMNS} FROM pages WHERE number = ?", (number,)).fetchall()
    for _, entry in entries_of(rows, lambda url: True):
        return entry
    raise sqlite3.DatabaseError("a version is malformed: it has no entry")


def write_entry(database: sqlite3.Connection, number: int, entry: Entry, **more: object) -> None:
    """`more` are the columns that an Entry lacks. A new row needs them all."""
    values = {name: getattr(entry, name) for name in COLUMNS.split(", ")[1:]}
    values.update(more, number=number, tags=jsonbytes.dump(entry.tags).decode())
    names, places = ", ".join(values), ", ".join(f":{name}" for name in values)
    if not database.execute(
        f"UPDATE pages SET ({names}) = ({places}) WHERE number = :number", values
    ).rowcount:
        database.execute(f"INSERT INTO pages ({names}) VALUES ({places})", values)
