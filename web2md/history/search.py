"""Finding entries by their words and tags."""

from __future__ import annotations

import sqlite3
from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any

from ..core import jsonbytes
from ..text.terms import query_words
from . import index
from .entries import COLUMNS, Entry, entries_of, normalize_tag, text_of
from .summary import snippet


def search(
    database: sqlite3.Connection,
    visible: Callable[[str], bool],
    query: str,
    tag: str,
    limit: int | None,
    offset: int,
) -> list[Entry]:
    """The best matches with their snippets or, with no query, the newest entries."""
    words, tag = query_words(query), normalize_tag(tag)
    rows: Iterable[Any]
    if query.strip():
        by_number = f"SELECT {COLUMNS} FROM pages WHERE number = ? AND instr(tags, ?)"
        numbers = index.ranked(database, words)
        rows = (row for n in numbers for row in database.execute(by_number, (n, _quoted(tag))))
    else:
        newest = f"SELECT {COLUMNS} FROM pages WHERE instr(tags, ?) ORDER BY saved_at DESC"
        rows = database.execute(newest, (_quoted(tag),))
    found = (pair for pair in entries_of(rows, visible) if not tag or tag in pair[1].tags)
    chosen = list(islice(found, offset, None if limit is None else offset + limit))
    for number, entry in chosen if words else ():
        entry.snippet = snippet(text_of(database, number), words)
    return [entry for _, entry in chosen]


def _quoted(tag: str) -> str:
    """How a tag is spelled in the stored list; with no tag, something that every list holds."""
    return jsonbytes.dump(tag).decode() if tag else "["
