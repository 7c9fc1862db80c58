"""Saving, finding, annotating and deleting pages."""

from __future__ import annotations

import json
import sqlite3
import time
from collections.abc import Callable

from ..config.home import home_dir
from ..core import jsonbytes
from ..core.document import Document
from ..core.errors import BridgeError
from ..text.size import one_line
from ..text.unicode import valid_unicode
from . import index
from .database import empty, transaction, wipe_scraps
from .entries import AI_WRITTEN, COLUMNS, EXTRACTED, Entry, entries_of, normalize_tag, text_of
from .held import announce_deletion
from .search import Hit, Results, Search, search
from .summary import summary_and_tags

_DETAILS = ("author", "date", "site", "via", "profile", "notes", "crawl")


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
            markdown = text_of(database, number)
            (details,) = database.execute("SELECT details FROM texts WHERE number = ?", (number,)).fetchone()
        return entry, Document(markdown, entry.title, entry.url, id=entry.id, **json.loads(details))

    def search(self, query: str = "", tag: str = "", limit: int | None = None, offset: int = 0) -> list[Hit]:
        return self.find(Search(query, tag, limit=limit, offset=offset)).hits

    def find(self, asked: Search) -> Results:
        """The best matches with their passages or, with no query, the newest entries; and their count."""
        with transaction(self._path, writes=False) as database:
            return search(database, self._visible, asked)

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
            index.add(database, number, index.rows_for(text_of(database, number), entry.searchable))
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
        rows = database.execute(f"SELECT {COLUMNS} FROM pages WHERE id = ?", (page_id,)).fetchall()
        for found in entries_of(rows, self._visible):
            return found
        raise BridgeError("unknown_page", f"no stored page has the id {page_id!r}")


def _write(database: sqlite3.Connection, number: int | None, entry: Entry) -> int:
    values = {**vars(entry), "number": number, "tags": jsonbytes.dump(entry.tags).decode()}
    names = ", ".join(f":{name}" for name in COLUMNS.split(", "))
    return database.execute(f"REPLACE INTO pages ({COLUMNS}) VALUES ({names})", values).lastrowid or 0
