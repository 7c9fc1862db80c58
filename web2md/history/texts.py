"""A text is stored in pieces, so that a stretch of a long one is read without the rest."""

from __future__ import annotations

import json
import sqlite3
import sys
from typing import Any

from ..core import jsonbytes

PIECE_CHARS = 65_536


def add(database: sqlite3.Connection, markdown: str, values: dict[str, Any]) -> int:
    row = jsonbytes.dump(values).decode(), markdown[:PIECE_CHARS]
    number = database.execute("INSERT INTO texts VALUES (NULL, ?, ?)", row).lastrowid or 0
    _write_pieces(database, number, markdown)
    return number


def write(database: sqlite3.Connection, number: int, markdown: str) -> None:
    """`texts` holds the first piece, which in an upgraded file may be of any length."""
    database.execute("UPDATE texts SET markdown = ? WHERE number = ?", (markdown[:PIECE_CHARS], number))
    _write_pieces(database, number, markdown)


def _write_pieces(database: sqlite3.Connection, number: int, markdown: str) -> None:
    starts = range(PIECE_CHARS, len(markdown), PIECE_CHARS)
    database.executemany(
        "REPLACE INTO pieces VALUES (?, ?, ?)",
        ((number, at, markdown[at : at + PIECE_CHARS]) for at in starts),
    )


def read(database: sqlite3.Connection, number: int, start: int = 0, end: int = sys.maxsize) -> str:
    """What `markdown[start:end]` would give."""
    (first,) = database.execute(
        "SELECT coalesce(max(start), 0) FROM pieces WHERE text = ? AND start <= ?", (number, start)
    ).fetchone()
    pieces = [] if first else [_column(database, number, "markdown")]
    later = "SELECT markdown FROM pieces WHERE text = ? AND start >= ? AND start < ? ORDER BY start"
    pieces += (piece for (piece,) in database.execute(later, (number, first, end)))
    return "".join(pieces)[start - first : max(0, end - first)]


def length(database: sqlite3.Connection, number: int) -> int:
    last = "SELECT start, markdown FROM pieces WHERE text = ? ORDER BY start DESC LIMIT 1"
    start, piece = database.execute(last, (number,)).fetchone() or (0, _column(database, number, "markdown"))
    return int(start) + len(piece)


def details(database: sqlite3.Connection, number: int) -> dict[str, Any]:
    return dict(json.loads(_column(database, number, "details")))


def set_details(database: sqlite3.Connection, number: int, values: dict[str, Any]) -> None:
    database.execute(
        "UPDATE texts SET details = ? WHERE number = ?", (jsonbytes.dump(values).decode(), number)
    )


def remove_of_page(database: sqlite3.Connection, page: int) -> None:
    its_own = "(SELECT text FROM versions WHERE page = ?)"
    database.execute(f"DELETE FROM pieces WHERE text IN {its_own}", (page,))
    database.execute(f"DELETE FROM texts WHERE number IN {its_own}", (page,))


def _column(database: sqlite3.Connection, number: int, name: str) -> str:
    row = database.execute(f"SELECT {name} FROM texts WHERE number = ?", (number,)).fetchone()
    if row is None:
        raise sqlite3.DatabaseError("an entry is malformed: it has no text")
    return str(row[0])
