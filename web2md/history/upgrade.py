"""From format 1, which had a row for each text, to entries with versions.

This is one transaction, and copies no text. The slow work, indexing anew, is left to `catching_up`.
"""

from __future__ import annotations

import json
import sqlite3

from . import filing, screens, texts, versions
from .entries import AI_WRITTEN, Entry, entry_numbered, write_entry
from .schema import PAGES_AND_VERSIONS
from .versions import Version


def upgrade(database: sqlite3.Connection) -> None:
    rows = database.execute("SELECT * FROM pages ORDER BY saved_at, number").fetchall()
    database.execute("DROP TABLE pages")
    database.execute("DELETE FROM terms")
    for statement in PAGES_AND_VERSIONS:
        database.execute(statement)
    for number, *values in rows:
        values[7] = json.loads(values[7])
        _add(database, number, Entry(*values))
    database.execute("INSERT INTO unindexed SELECT number FROM pages")
    database.execute("UPDATE stamp SET value = random()")  # 0 is an empty history's


def _add(database: sqlite3.Connection, number: int, row: Entry) -> None:
    row.summary_for, row.tags_for = (
        row.id * (row.summary_by == AI_WRITTEN),
        row.id * (row.tags_by == AI_WRITTEN),
    )
    view = filing.view_of(row.url, texts.details(database, number), {"unrecorded": True})
    new = Version(
        None, 0, number, None, row.id, row.url, row.title, row.words, None, view, row.saved_at, row.saved_at
    )
    new.page = screens.page_of(database, new, "", lambda: texts.read(database, number))
    if not new.page:
        filing.add_page(database, row, new, "")
        return
    if old := versions.comparable(database, new):
        if versions.has_text(database, old, new.title, texts.read(database, number)):
            new.previous, new.first_at, new.reads = old.previous, old.first_at, old.reads + 1
        else:
            new.previous = old.number
    before = entry_numbered(database, new.page)
    entry = filing.add_version(database, row, new)
    # Each row may have had a summary and tags of an agent's, and none may be lost.
    if row.summary_for:
        is_other = before.summary_for and before.summary not in row.summary
        entry.summary = f"{row.summary} Earlier: {before.summary}" if is_other else row.summary
        entry.summary_by, entry.summary_for = AI_WRITTEN, row.id
    if row.tags_for:
        entry.tags = list(dict.fromkeys(row.tags + before.tags * bool(before.tags_for)))
        entry.tags_by, entry.tags_for = AI_WRITTEN, row.id
    write_entry(database, new.page, entry)
