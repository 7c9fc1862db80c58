"""Which entry a read belongs to.

An address cannot tell a section (`#install`) from an app's screen (`#sent`), so the texts decide. In doubt
a read gets an entry of its own, which loses nothing.
"""

from __future__ import annotations

import re
import sqlite3
from collections.abc import Callable
from typing import NamedTuple

from ..core.document import LEFT_OUT, Document
from ..core.urls import page_key
from ..text.markdown import without_link_targets
from . import texts, versions
from .versions import Version

_MOST_COMPARED = 4
_SAMPLE_CHARS = 100_000
_LANDMARK_CHARS = 200
_LEAST_SHARED = 0.7
_LEAST_SHARED_WITH_PLACES = 0.4
_LEAST_SHARED_WITH_LINES = 0.95
_LEAST_CONTAINED = 0.9
_HEADING = re.compile(r"^#{1,6} (.+)", re.MULTILINE)


class _Read(NamedTuple):
    version: Version
    anchor: str
    landmark: str
    markdown: str


def landmark_of(document: Document) -> str:
    """The line at which the element starts that the address's fragment names, if there is one."""
    if not document.span or document.span == LEFT_OUT:
        return ""
    return document.markdown[document.span.start :][:_LANDMARK_CHARS].strip().partition("\n")[0]


def page_of(database: sqlite3.Connection, new: Version, landmark: str, text: Callable[[], str]) -> int:
    """The number of the entry, or 0 for a new page."""
    key, anchor = page_key(new.url), new.anchor
    for query, values in (
        ("SELECT number FROM pages WHERE key = ? AND anchor = ?", (key, anchor)),
        ("SELECT page FROM versions WHERE id = ? LIMIT 1", (new.id,)),
    ):
        for (number,) in database.execute(query, values).fetchall():
            return int(number)
    last_reads = "number IN (SELECT version FROM pages WHERE key = ?) ORDER BY last_at DESC LIMIT ?"
    for last in versions.select(database, last_reads, key, _MOST_COMPARED):
        if last.anchor == anchor:
            return last.page
    likeliest = (
        "SELECT number, anchor, landmark FROM pages WHERE key = ? ORDER BY anchor != '', saved_at DESC"
    )
    for number, *its_own in database.execute(f"{likeliest} LIMIT {_MOST_COMPARED}", (key,)).fetchall():
        old = versions.shown(database, number)
        other = _Read(old, its_own[0], its_own[1], texts.read(database, old.text))
        if _is_one_page(_Read(new, anchor, landmark, text()), other):
            return int(number)
    return 0


def _has_place(markdown: str, read: _Read) -> bool:
    """Whether this text has what the read's anchor points to."""
    headings = {_letters(without_link_targets(heading)) for heading in _HEADING.findall(markdown)}
    is_heading = read.landmark.startswith("#")  # any other line may be the frame that all screens share
    return _letters(read.anchor) in headings - {""} or (is_heading and read.landmark in markdown)


def _is_one_page(one: _Read, other: _Read) -> bool:
    if one.version.is_excerpt or other.version.is_excerpt:
        # A long PDF's continuation holds other text, which a search must find too.
        part, whole = sorted((set(each.markdown.split("\n")) for each in (one, other)), key=len)
        return one.version.title == other.version.title and len(part & whole) >= _LEAST_CONTAINED * len(part)
    if one.markdown == other.markdown:
        return True
    ours, theirs = _word_pairs(one.markdown), _word_pairs(other.markdown)
    shared = len(ours & theirs) / (len(ours | theirs) or 1)
    anchored = [each for each in (one, other) if each.anchor]
    # Every screen of an app may open with the same line.
    is_same_line = one.landmark and one.landmark == other.landmark
    if not is_same_line and all(
        _has_place(text.markdown, each) for each in anchored for text in (one, other)
    ):
        return shared >= _LEAST_SHARED_WITH_PLACES
    if one.version.title != other.version.title:
        return False
    # Two screens may be filled in from one template, so likeness alone counts only against the bare address.
    if len(anchored) == 1:
        return shared >= _LEAST_SHARED
    has_lines = all(
        each.landmark and each.landmark in text.markdown for each in anchored for text in (one, other)
    )
    return has_lines and not is_same_line and shared >= _LEAST_SHARED_WITH_LINES  # two entries of a manual


def _letters(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.lower())


def _word_pairs(markdown: str) -> set[tuple[str, str]]:
    words = re.findall(r"[a-zA-Z0-9]+|\w", markdown[:_SAMPLE_CHARS])
    return set(zip(words, words[1:]))
