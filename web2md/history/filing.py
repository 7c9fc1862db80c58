"""Putting a read in its place: an entry, a version of it, and its text."""

from __future__ import annotations

import sqlite3
from dataclasses import replace
from typing import Any

from ..core.document import Document
from ..core.urls import page_key, split_first_page
from ..text.own_links import with_full_links
from . import screens, texts, versions
from .entries import AI_WRITTEN, Entry, entry_numbered, write_entry
from .versions import Version, View


def view_of(url: str, details: dict[str, Any], options: View) -> View:
    first_page = split_first_page(url)[1]
    view = {"via": details.get("via"), "profile": details.get("profile"), **options}
    return {
        name: value for name, value in {**view, "first_page": first_page > 1 and first_page}.items() if value
    }


def file_read(
    database: sqlite3.Connection, entry: Entry, new: Version, document: Document, details: dict[str, Any]
) -> tuple[Version, Entry]:
    """Store one read, which `entry` and `new` describe. Returns what its version and entry now are."""
    markdown, landmark = document.markdown, screens.landmark_of(document)
    twins = versions.select(database, "id = ? LIMIT 1", new.id)
    if twins and not versions.has_text(database, twins[0], new.title, markdown):
        raise sqlite3.IntegrityError(f"another page has the id {new.id}")
    new.page = screens.page_of(database, new, landmark, lambda: markdown)
    old = versions.comparable(database, new)
    earlier = _with_text(database, new, markdown, old) if new.page else None
    if earlier:
        new.id, new.text = earlier.id, earlier.text
        if not texts.details(database, earlier.text).get("crawl"):
            details = {**details, "crawl": ""}  # it was read on its own, so it outlives a crawl's deletion
        texts.set_details(database, new.text, details)
    else:
        new.text = texts.add(database, markdown, details)
    if not new.page:
        return new, add_page(database, entry, new, landmark)

    if not old and earlier and earlier.id == versions.shown(database, new.page).id:
        old = earlier  # another view, but the very same text
    if old and (old.id == new.id or _is_respelled(database, old, new, markdown)):
        new.previous, new.first_at, new.reads = old.previous, old.first_at, old.reads + 1
        new.number = old.number if old.view == new.view else None
    elif old:
        new.previous = old.number
    return new, add_version(database, replace(entry, id=new.id), new)


def add_page(database: sqlite3.Connection, entry: Entry, first: Version, landmark: str) -> Entry:
    first.page = database.execute("SELECT coalesce(max(number), 0) + 1 FROM pages").fetchone()[0]
    versions.write(database, first)
    write_entry(
        database,
        first.page,
        entry,
        key=page_key(first.url),
        anchor=first.anchor,
        landmark=landmark,
        version=first.number,
    )
    return entry


def add_version(database: sqlite3.Connection, entry: Entry, new: Version) -> Entry:
    """`entry` describes the new version. What an agent wrote about the page carries over."""
    before, shown = entry_numbered(database, new.page), versions.shown(database, new.page)
    count = before.versions + (new.number is None and new.reads == 1)
    versions.write(database, new)
    if not new.anchor and not new.is_excerpt:  # the bare address must find it, whatever the text becomes
        database.execute("UPDATE pages SET anchor = '', landmark = '' WHERE number = ?", (new.page,))
    if versions.takes_over(new, shown):
        shown = new
        if before.summary_by == AI_WRITTEN:
            entry = replace(
                entry, summary=before.summary, summary_by=AI_WRITTEN, summary_for=before.summary_for
            )
        if before.tags_by == AI_WRITTEN:
            entry = replace(entry, tags=before.tags, tags_by=AI_WRITTEN, tags_for=before.tags_for)
    else:
        entry = replace(before, saved_at=entry.saved_at, crawl=entry.crawl)
    entry.crawl, entry.versions = entry.crawl or before.crawl, count
    write_entry(database, new.page, entry, version=shown.number)
    return entry


def _with_text(
    database: sqlite3.Connection, new: Version, markdown: str, old: Version | None
) -> Version | None:
    """A version of the page with this text: `old` if it can be. Format 1 may have it under several ids."""
    if old and (old.id == new.id or versions.has_text(database, old, new.title, markdown)):
        return old
    for version in versions.select(
        database, "id = ? AND +page = ? ORDER BY last_at DESC LIMIT 1", new.id, new.page
    ):
        return version
    shown = versions.shown(database, new.page)
    return shown if shown != old and versions.has_text(database, shown, new.title, markdown) else None


def _is_respelled(database: sqlite3.Connection, old: Version, new: Version, markdown: str) -> bool:
    """Format 1 has a page's links to itself in full."""
    return "unrecorded" in old.view and versions.has_text(
        database, old, new.title, with_full_links(markdown, old.url)
    )
