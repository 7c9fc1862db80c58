"""Each page with all its versions, read in one pass, and the name that its file keeps through them."""

from __future__ import annotations

import sqlite3
from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from . import versions
from .entries import COLUMNS, Entry, entries_of
from .page_files import name_of_page
from .versions import Version


class Lineage(NamedTuple):
    entry: Entry
    shown: Version
    versions: list[Version]
    file_name: str  # from the first version, which no later read changes


def lineages(database: sqlite3.Connection, visible: Callable[[str], bool], page: int | None) -> list[Lineage]:
    """Of the page with this number, or of all."""
    chosen = "IS NOT NULL" if page is None else f"= {page:d}"
    by_page = defaultdict(list)
    for version in versions.select(database, f"page {chosen} ORDER BY number"):
        by_page[version.page].append(version)
    found = []
    rows = database.execute(f"SELECT {COLUMNS} FROM pages WHERE number {chosen}")
    for number, entry in entries_of(rows, visible):
        shown, first = versions.shown(database, number), by_page[number][0]
        # Two screens of an app that showed the same text share its id.
        earlier = versions.select(database, "id = ? AND +number < ? LIMIT 1", first.id, first.number)
        name = name_of_page(first.title, first.url, f"{first.id}{number if earlier else ''}")
        found.append(Lineage(entry, shown, by_page[number], name))
    return found
