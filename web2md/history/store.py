"""Saving, finding, annotating and deleting pages."""

from __future__ import annotations

import json
import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any
from urllib.parse import unquote

from ..config.home import home_dir
from ..core import jsonbytes
from ..core.document import Document
from ..core.errors import BridgeError
from ..text.size import one_line
from ..text.terms import query_words
from ..text.unicode import valid_unicode
from . import index
from .database import empty, transaction, wipe_scraps
from .held import announce_deletion
from .summary import snippet, summary_and_tags

EXTRACTED, AI_WRITTEN = "extracted", "AI-written"
_DETAILS = ("author", "date", "site", "via", "profile", "notes")
_COLUMNS = "number, id, saved_at, url, title, words, summary, summary_by, tags, tags_by"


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


class History:
    """Every method raises history_error if the file cannot be used. Pages not `visible` are as if absent."""

    def __init__(self, visible: Callable[[str], bool] = lambda url: True) -> None:
        self._path = home_dir() / "history.db"
        self._visible = visible

    def save(self, document: Document, is_wanted: Callable[[], bool] = lambda: True) -> bool:
        """Store the page under its id, unless `is_wanted` says no once the file's lock is held.

        Reading the same text again only renews its date.
        """
        summary, tags = summary_and_tags(document)
        url, title = document.url, one_line(document.title)
        entry = Entry(
            document.id, time.time(), url, title, document.length[0], summary, EXTRACTED, tags, EXTRACTED
        )
        terms = index.rows_for(document.markdown, entry.searchable)
        details = jsonbytes.dump({name: getattr(document, name) for name in _DETAILS}).decode()
        with transaction(self._path, writes=True) as database:
            if not is_wanted():
                return False
            earlier = database.execute(
                "SELECT number, url = ? AND markdown = ? FROM pages JOIN texts USING (number) WHERE id = ?",
                (url, document.markdown, entry.id),
            ).fetchone()
            if earlier is None:
                number = _write(database, None, entry)
                database.execute("INSERT INTO texts VALUES (?, ?, ?)", (number, details, document.markdown))
                index.add(database, number, terms)
            elif earlier[1]:
                database.execute(
                    "UPDATE pages SET saved_at = ? WHERE number = ?", (entry.saved_at, earlier[0])
                )
                database.execute("UPDATE texts SET details = ? WHERE number = ?", (details, earlier[0]))
            else:
                raise BridgeError("history_error", f"another page has the id {entry.id}", "Delete that one.")
        return True

    def read(self, page_id: str) -> tuple[Entry, Document]:
        with transaction(self._path, writes=False) as database:
            number, entry = self._find(database, page_id)
            details, markdown = _text(database, number)
        return entry, Document(markdown, entry.title, entry.url, id=entry.id, **json.loads(details))

    def search(
        self, query: str = "", tag: str = "", limit: int | None = None, offset: int = 0
    ) -> list[Entry]:
        """The best matches with their snippets or, with no query, the newest entries."""
        words, tag = query_words(query), normalize_tag(tag)
        with transaction(self._path, writes=False) as database:
            rows: Iterable[Any]
            if query.strip():
                by_number = f"SELECT {_COLUMNS} FROM pages WHERE number = ? AND instr(tags, ?)"
                numbers = index.ranked(database, words)
                rows = (row for n in numbers for row in database.execute(by_number, (n, _quoted(tag))))
            else:
                newest = f"SELECT {_COLUMNS} FROM pages WHERE instr(tags, ?) ORDER BY saved_at DESC"
                rows = database.execute(newest, (_quoted(tag),))
            found = (pair for pair in self._entries(rows) if not tag or tag in pair[1].tags)
            chosen = list(islice(found, offset, None if limit is None else offset + limit))
            for number, entry in chosen if words else ():
                entry.snippet = snippet(_text(database, number)[1], words)
        return [entry for _, entry in chosen]

    def annotate(self, page_id: str, summary: str | None, tags: list[str] | None) -> Entry:
        with transaction(self._path, writes=True) as database:
            number, entry = self._find(database, page_id)
            if summary is not None:
                entry.summary, entry.summary_by = (
                    valid_unicode(" ".join(summary.split())),
                    AI_WRITTEN,
                )
            if tags is not None:
                entry.tags = list(dict.fromkeys(filter(None, map(normalize_tag, tags))))
                entry.tags_by = AI_WRITTEN
            _write(database, number, entry)
            index.remove(database, number)
            index.add(database, number, index.rows_for(_text(database, number)[1], entry.searchable))
        return entry

    def delete(self, *page_ids: str) -> None:
        """All of them or, if one is unknown, none. Nothing of them stays in the file."""
        with transaction(self._path, writes=True) as database:
            entries = dict(self._find(database, page_id) for page_id in page_ids)
            announce_deletion(entry.id for entry in entries.values())
            for number in entries:
                index.remove(database, number)
                database.execute("DELETE FROM texts WHERE number = ?", (number,))
                database.execute("DELETE FROM pages WHERE number = ?", (number,))
        wipe_scraps(self._path, next(iter(entries)) if len(entries) == 1 else None)

    def clear(self) -> int:
        with transaction(self._path, writes=True) as database:
            announce_deletion([""])
            count = int(database.execute("SELECT count(*) FROM pages").fetchone()[0])
        empty(self._path)
        return count

    def count(self) -> int:
        with transaction(self._path, writes=False) as database:
            return int(database.execute("SELECT count(*) FROM pages").fetchone()[0])

    def _find(self, database: sqlite3.Connection, page_id: str) -> tuple[int, Entry]:
        page_id = one_line(page_id, 40).lower()
        rows = database.execute(f"SELECT {_COLUMNS} FROM pages WHERE id = ?", (page_id,)).fetchall()
        for found in self._entries(rows):
            return found
        raise BridgeError("unknown_page", f"no stored page has the id {page_id!r}")

    def _entries(self, rows: Iterable[Any]) -> Iterator[tuple[int, Entry]]:
        for number, *values in rows:
            values[7] = json.loads(values[7])
            if self._visible((entry := Entry(*values)).url):
                yield number, entry


def _quoted(tag: str) -> str:
    """How a tag is spelled in the stored list; with no tag, something that every list holds."""
    return jsonbytes.dump(tag).decode() if tag else "["


def _write(database: sqlite3.Connection, number: int | None, entry: Entry) -> int:
    values = {**vars(entry), "number": number, "tags": jsonbytes.dump(entry.tags).decode()}
    names = ", ".join(f":{name}" for name in _COLUMNS.split(", "))
    return database.execute(f"REPLACE INTO pages ({_COLUMNS}) VALUES ({names})", values).lastrowid or 0


def _text(database: sqlite3.Connection, number: int) -> tuple[str, str]:
    row = database.execute("SELECT details, markdown FROM texts WHERE number = ?", (number,)).fetchone()
    if row is None:
        raise sqlite3.DatabaseError("an entry is malformed: it has no text")
    return row[0], row[1]
