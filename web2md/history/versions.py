"""A page's versions, and which of them may be compared.

The text that a read gives depends on its view: the options, route and profile. Only a difference within one
view is the page's own doing.
"""

from __future__ import annotations

import json
import sqlite3
import time
from dataclasses import dataclass
from typing import Any

from ..core.fragments import anchor_of
from . import texts

View = dict[str, Any]


@dataclass
class Version:
    """A run of reads in one view that gave one text. A text that comes back makes another version."""

    number: int | None
    page: int
    text: int
    previous: int | None  # the version that it differs from
    id: str
    url: str
    title: str
    words: int
    minutes: int | None  # format 1 did not store them
    view: View
    first_at: float
    last_at: float
    reads: int = 1

    @property
    def is_excerpt(self) -> bool:
        return "selector" in self.view or "first_page" in self.view

    @property
    def anchor(self) -> str:
        is_direct = "direct" in self.view or self.view.get("via") == "direct"
        return anchor_of(self.url, runs_scripts=not is_direct)

    def record(self) -> dict[str, object]:
        names = ("id", "url", "title", "words", "view", "first_at", "last_at", "reads")
        return {name: getattr(self, name) for name in names}


def select(database: sqlite3.Connection, condition: str, *values: object) -> list[Version]:
    rows = database.execute(f"SELECT * FROM versions WHERE {condition}", values)
    found = [Version(*row) for row in rows]
    for version in found:
        version.view = json.loads(str(version.view))
    return found


def numbered(database: sqlite3.Connection, number: int | None) -> Version | None:
    return next(iter(select(database, "number = ?", number)), None)


def shown(database: sqlite3.Connection, page: int) -> Version:
    """The version that stands for the page in lists, searches and exports."""
    for version in select(database, "number = (SELECT version FROM pages WHERE number = ?)", page):
        return version
    raise sqlite3.DatabaseError("an entry is malformed: it has no version")


def latest(database: sqlite3.Connection, page: int, view: View) -> Version | None:
    found = select(database, "page = ? AND view = ? ORDER BY number DESC LIMIT 1", page, _spelled(view))
    return next(iter(found), None)


def comparable(database: sqlite3.Connection, new: Version) -> Version | None:
    """The last version in the same view or, for a read with no options, one that format 1 stored.

    That format recorded no options. A text of quite another length is taken to have had some.
    """
    found = latest(database, new.page, new.view)
    if not found and new.view.keys() <= {"via", "profile", "direct"}:
        route = {name: value for name, value in new.view.items() if name != "direct"}
        found = latest(database, new.page, {**route, "unrecorded": True})
    if found and "unrecorded" in found.view and max(found.words, new.words) > 2 * min(found.words, new.words):
        return None
    return found


def takes_over(new: Version, old: Version) -> bool:
    """Whether the new version is to be shown. A scrap, a teaser or a filtered list never hides the page."""
    if new.is_excerpt != old.is_excerpt:
        return old.is_excerpt
    return (
        new.view == old.view and not new.view.keys() & {"unrecorded", "open_tab"}
    ) or 2 * new.words >= old.words


def has_text(database: sqlite3.Connection, version: Version, title: str, markdown: str) -> bool:
    return version.title == title and texts.read(database, version.text) == markdown


def write(database: sqlite3.Connection, version: Version) -> None:
    values = {**vars(version), "view": _spelled(version.view)}
    places = ", ".join("?" * len(values))
    version.number = database.execute(
        f"REPLACE INTO versions VALUES ({places})", [*values.values()]
    ).lastrowid


def standing(database: sqlite3.Connection, version: Version) -> list[str]:
    """Header lines on how a version relates to those before and after it."""
    lines = []
    previous = numbered(database, version.previous)
    if version.reads > 1:
        lines.append(f"Unchanged since {date_of(version.first_at)}.")
    elif previous and "open_tab" in version.view:
        lines.append(f"Not as the tab stood on {date_of(previous.last_at)}.")
    elif previous:
        doubt = ", unless other options or an older release are the cause" * ("unrecorded" in previous.view)
        lines.append(f"Changed since {date_of(previous.last_at)}{doubt}.")
    last = latest(database, version.page, version.view) or version
    if last.id == version.id or "unrecorded" in version.view:
        last = shown(database, version.page)
    if last.id != version.id and (last.last_at, last.number) > (version.last_at, version.number):
        way = ", read another way" * (last.view != version.view and "unrecorded" not in version.view)
        lines.insert(0, f"A newer version exists{way}: Id {last.id}, of {date_of(last.last_at)}.")
    return lines


def date_of(seconds: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(seconds))


def _spelled(view: View) -> str:
    return json.dumps(view, sort_keys=True)
