"""Saving, finding, annotating and deleting pages."""

from __future__ import annotations

import math
import sqlite3
import sys
import time
from collections.abc import Callable
from dataclasses import fields
from functools import cache
from typing import NamedTuple

from ..config.home import home_dir
from ..core.document import Document
from ..core.errors import BridgeError
from ..text.size import one_line
from ..text.unicode import valid_unicode
from . import filing, index, texts, versions
from .answers import Hit
from .catching_up import catch_up
from .database import empty, transaction, wipe_scraps
from .entries import (
    AI_WRITTEN,
    EXTRACTED,
    ONLY_CRAWLED,
    Entry,
    entry_numbered,
    normalize_tag,
    text_of,
    write_entry,
)
from .held import announce_clearing, announce_deletion
from .lineage import Lineage, lineages
from .search import Results, Search, search
from .summary import summary_and_tags
from .versions import Version, View

_DETAILS = ("author", "date", "site", "via", "profile", "notes", "crawl")

_FIELDS = {field.name for field in fields(Document)}


class Stored(NamedTuple):
    version: Version
    document: Document


class Crawl(NamedTuple):
    url: str
    pages: int
    saved_at: float
    only_crawled: int  # the pages that nobody has read on their own or annotated


class History:
    """Every method raises history_error if the file cannot be used. Pages not `visible` are as if absent.

    After an upgrade a search first indexes the old pages: all of them, or for `indexing_seconds`.
    """

    def __init__(
        self, visible: Callable[[str], bool] = lambda url: True, indexing_seconds: float = math.inf
    ) -> None:
        self._indexing_seconds = indexing_seconds
        self._path = home_dir() / "history.db"
        self._visible = visible

    def save(
        self, document: Document, is_wanted: Callable[[], bool] = lambda: True, options: View | None = None
    ) -> bool:
        """Store a read, unless `is_wanted` says no once the file's lock is held.

        The document gets its standing, and the id under which its text is already stored, if it is.
        """
        summary, tags = summary_and_tags(document)
        url, title, now, (words, minutes) = (
            document.url,
            one_line(document.title),
            time.time(),
            document.length,
        )
        read = Entry(
            document.id, now, url, title, words, summary, EXTRACTED, tags, EXTRACTED, crawl=document.crawl
        )
        terms = cache(lambda: index.TextTerms(document.markdown))
        rows = cache(lambda fields: terms().rows(fields))
        if not self._is_indexed(read):
            rows(read.searchable)  # before the file is locked
        details = {name: getattr(document, name) for name in _DETAILS}
        details.update({"layout": document.layout} if document.layout else {})
        view = filing.view_of(url, details, options or {})
        new = Version(None, 0, 0, None, document.id, url, title, words, minutes, view, now, now)
        with transaction(self._path, writes=True) as database:
            if not is_wanted():
                return False
            indexed = _indexed(database, document.id)
            version, entry = filing.file_read(database, read, new, document, details)
            if entry.id == version.id and indexed.get(version.page) != entry.searchable:
                if entry.versions > 1 or version.reads > 1:  # or it is a new page, with no index rows
                    _unindex(database, version.page)
                index.add(database, version.page, rows(entry.searchable))
            standing = versions.standing(database, version)
        document.id, document.standing = version.id, standing
        return True

    def read(self, page_id: str, start: int = 0, end: int = sys.maxsize) -> tuple[Entry, Document]:
        """The page's entry, and the version with this id. A stretch of its text costs only what it holds."""
        with transaction(self._path, writes=False) as database:
            version = self._find(database, page_id)
            return entry_numbered(database, version.page), _document(database, version, start, end)

    def lineages(self, page_id: str = "") -> list[Lineage]:
        """Of the page that has this id, or of every page."""
        with transaction(self._path, writes=False) as database:
            return lineages(database, self._visible, self._find(database, page_id).page if page_id else None)

    def read_version(self, version: Version) -> Document:
        with transaction(self._path, writes=False) as database:
            for stored in versions.select(database, "number = ? AND id = ?", version.number, version.id):
                return _document(database, stored)
        raise BridgeError("unknown_page", f"no stored page has the id {version.id!r}")

    def save_layout(self, document: Document) -> None:
        """Of a whole text as `read` gave it. One from format 1 is also measured, and stored in pieces."""
        with transaction(self._path, writes=True) as database:
            text = self._find(database, document.id).text
            texts.set_details(database, text, {**texts.details(database, text), "layout": document.layout})
            unmeasured = "UPDATE versions SET words = ?, minutes = ? WHERE text = ? AND minutes IS NULL"
            if database.execute(unmeasured, (*document.length, text)).rowcount:
                texts.write(database, text, document.markdown)

    def with_previous(self, page_id: str) -> tuple[Stored, Stored | None]:
        """A version, and the one that it differs from."""
        with transaction(self._path, writes=False) as database:
            new = self._find(database, page_id)
            old = versions.numbered(database, new.previous)
            before = Stored(old, _document(database, old)) if old else None
            return Stored(new, _document(database, new)), before

    def versions(self, page_id: str) -> list[Version]:
        """Those of the page that has this id, the last read first."""
        with transaction(self._path, writes=False) as database:
            newest = "page = ? ORDER BY last_at DESC, number DESC"
            return versions.select(database, newest, self._find(database, page_id).page)

    def crawls(self) -> list[Crawl]:
        """Each crawl that has entries, the newest first."""
        query = f"""SELECT crawl, count(*), max(saved_at), sum({ONLY_CRAWLED}) FROM pages
            WHERE crawl > '' GROUP BY 1 ORDER BY 3 DESC"""
        with transaction(self._path, writes=False) as database:
            return [Crawl(*row) for row in database.execute(query) if self._visible(row[0])]

    def stamp(self) -> str:
        """Differs after any process has changed the history."""
        with transaction(self._path, writes=False) as database:
            return str(database.execute("SELECT value FROM stamp").fetchone()[0])

    def unindexed(self) -> int:
        """How many pages a search may miss, because an upgrade has not yet indexed them anew."""
        with transaction(self._path, writes=False) as database:
            return int(database.execute("SELECT count(*) FROM unindexed").fetchone()[0])

    def search(self, query: str = "", tag: str = "", limit: int | None = None, offset: int = 0) -> list[Hit]:
        return self.find(Search(query, tag, limit=limit, offset=offset)).hits

    def find(self, asked: Search) -> Results:
        """The best matches with their passages or, with no query, the newest entries; and their count."""
        if asked.query.strip():
            catch_up(self._path, self._indexing_seconds)
        with transaction(self._path, writes=False) as database:
            return search(database, self._visible, asked)

    def annotate(self, page_id: str, summary: str | None, tags: list[str] | None) -> Entry:
        with transaction(self._path, writes=False) as database:
            markdown = text_of(database, self._find(database, page_id).page)
        terms = index.TextTerms(markdown)
        with transaction(self._path, writes=True) as database:
            version = self._find(database, page_id)
            number, entry = version.page, entry_numbered(database, version.page)
            if summary is not None:
                entry.summary = valid_unicode(" ".join(summary.split()))
                entry.summary_by, entry.summary_for = AI_WRITTEN, version.id
            if tags is not None:
                entry.tags = list(dict.fromkeys(filter(None, map(normalize_tag, tags))))
                entry.tags_by, entry.tags_for = AI_WRITTEN, version.id
            write_entry(database, number, entry)
            if (present := text_of(database, number)) != markdown:  # it was read anew meanwhile
                terms = index.TextTerms(present)
            _unindex(database, number)
            index.add(database, number, terms.rows(entry.searchable))
        return entry

    def delete(self, *page_ids: str) -> None:
        """Each id's page with all its versions or, if one is unknown, none. No byte of them stays."""
        with transaction(self._path, writes=True) as database:
            # Two screens of an app that showed the same text share its id.
            named = [self._find(database, page_id).id for page_id in page_ids]
            numbers = {
                version.page for each in named for version in versions.select(database, "id = ?", each)
            }
            for number in numbers:
                _remove(database, number)
        wipe_scraps(self._path, next(iter(numbers)) if len(numbers) == 1 else None)

    def delete_crawl(self, crawl: str) -> None:
        """Its pages that were also read on their own, or annotated, stay as pages of no crawl."""
        its_own = f"SELECT number FROM pages WHERE crawl = ? AND {ONLY_CRAWLED}"
        with transaction(self._path, writes=True) as database:
            for (number,) in database.execute(its_own, (crawl,)).fetchall():
                _remove(database, number)
            database.execute("UPDATE pages SET crawl = '' WHERE crawl = ?", (crawl,))
        wipe_scraps(self._path, None)

    def clear(self) -> int:
        with transaction(self._path, writes=True) as database:
            announce_clearing()
            count = int(database.execute("SELECT count(*) FROM pages").fetchone()[0])
        empty(self._path)
        return count

    def count(self) -> int:
        with transaction(self._path, writes=False) as database:
            return int(database.execute("SELECT count(*) FROM pages").fetchone()[0])

    def _is_indexed(self, read: Entry) -> bool:
        """Whether saving it would leave the index as it is. What an agent wrote comes last, and stays."""
        with transaction(self._path, writes=False) as database:
            indexed = _indexed(database, read.id).values()
        return any(f"{each} ".startswith(f"{read.searchable} ") for each in indexed)

    def _find(self, database: sqlite3.Connection, page_id: str) -> Version:
        page_id = one_line(page_id, 40).lower()
        for version in versions.select(
            database, "id = ? ORDER BY last_at DESC, number DESC LIMIT 1", page_id
        ):
            if self._visible(version.url):
                return version
        raise BridgeError("unknown_page", f"no stored page has the id {page_id!r}")


def _document(
    database: sqlite3.Connection, version: Version, start: int = 0, end: int = sys.maxsize
) -> Document:
    details = {
        name: value for name, value in texts.details(database, version.text).items() if name in _FIELDS
    }
    layout = details.pop("layout", {})
    document = Document(
        texts.read(database, version.text, start, end), version.title, version.url, id=version.id, **details
    )
    document.standing, document.layout = versions.standing(database, version), layout
    if version.minutes is not None:
        document.length = version.words, version.minutes
    elif (start, end) != (0, sys.maxsize):
        document.length = Document(texts.read(database, version.text)).length
    return document


def _indexed(database: sqlite3.Connection, page_id: str) -> dict[int, str]:
    """The pages that are indexed by the text with this id, and what else each is indexed by."""
    query = """SELECT number FROM pages WHERE number IN (SELECT page FROM versions WHERE id = :id)
        AND id = :id AND number NOT IN (SELECT number FROM unindexed)"""
    numbers = database.execute(query, {"id": page_id}).fetchall()
    return {number: entry_numbered(database, number).searchable for (number,) in numbers}


def _remove(database: sqlite3.Connection, number: int) -> None:
    entry = entry_numbered(database, number)
    announce_deletion(entry.id, entry.url)
    _unindex(database, number)
    texts.remove_of_page(database, number)
    database.execute("DELETE FROM versions WHERE page = ?", (number,))
    database.execute("DELETE FROM pages WHERE number = ?", (number,))


def _unindex(database: sqlite3.Connection, number: int) -> None:
    index.remove(database, number)
    database.execute("DELETE FROM unindexed WHERE number = ?", (number,))
