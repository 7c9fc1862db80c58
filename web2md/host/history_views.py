"""What the dashboard shows of the history: the list, a page, its text and its changes."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from ..core.document import NOT_READ
from ..history import History, Search
from ..relay.frames import Message
from ..replies.changes import TITLE, TOP, UNDER, signed_lines
from ..replies.header import body_under_header, whole_header
from ..service.changes import compared
from ..text.difference import hunks, shared_ends
from ..text.excerpts import marks_in
from ..text.markdown import is_table_rule
from ..text.own_links import with_full_links
from ..text.question import words_of
from ..text.relevance import Finder

_OPENING_CHARS = 300_000
_MOST_CHANGED_LINES = 2000
_LONGEST_COMPARED_LINE = 5000
_FURTHEST_COUNTERPART = 20
_CELL = re.compile(r"((?:\\.|[^|\\])*)\|")
_WORD_OR_SIGN = re.compile(r"[0-9A-Za-z\u00c0-\u052f]+|.")  # Japanese is compared by the character


def search(query: str, tag: str, crawl: str, offset: int, limit: int) -> Message:
    """With nothing asked, each crawl is one row, in the place of its newest page. Offsets count entries."""
    history, is_grouped = History(), not (query or tag or crawl)
    scope = "" if is_grouped else crawl or None
    found = history.find(Search(query, tag, limit=limit + 1, offset=offset, is_typing=True, crawl=scope))
    hits, beyond = found.hits[:limit], found.hits[limit:]
    rows = [{**vars(hit), "passages": []} for hit in hits]
    crawls = [each._asdict() for each in history.crawls()] if is_grouped or crawl else []
    if is_grouped:
        newest = hits[0].saved_at if offset and hits else math.inf
        oldest = beyond[0].saved_at if beyond else -math.inf
        rows += (each for each in crawls if oldest < each["saved_at"] <= newest)
        rows.sort(key=itemgetter("saved_at"), reverse=True)
    return {
        "rows": rows,
        "next": offset + limit if beyond else None,
        "total": found.total,
        "is_total_exact": found.is_total_exact,
        "crawl": next((each for each in crawls if each["url"] == crawl), None),
    }


def read(id: str) -> Message:
    """All but the text, so that it is cheap to ask again whenever the history changes."""
    history = History()
    entry, document = history.read(id, 0, 0)
    versions: dict[str, object] = {}  # a text that came back has one id, which names its last return
    for version in history.versions(id):
        versions.setdefault(version.id, version.record())
    return {
        **vars(entry),
        **{name: getattr(document, name) for name in ("id", "url", "title", "author", "date", "notes")},
        "words": document.length[0],
        "header": whole_header(document),
        "current": entry.id,
        "versions": list(versions.values()),
    }


def text(id: str, query: str, whole: bool) -> Message:
    """A long page's opening is on show before the rest has been read."""
    history = History()
    document = (history.read(id) if whole else history.read(id, 0, _OPENING_CHARS))[1]
    finder = Finder(words_of(query, is_typing=True))
    return {
        "markdown": with_full_links(body_under_header(document), document.url),
        "is_whole": whole or len(document.markdown) < _OPENING_CHARS,
        "marks": marks_in(document.markdown[:_OPENING_CHARS], finder) if finder.words else [],
    }


def changes(id: str) -> Message:
    new, old = compared(History(), id)
    if not old:
        return {"since": None, "doubts": [], "places": [], "left_out": 0}
    doubts = {
        "not_read": any(note.startswith(NOT_READ) for note in old.document.notes + new.document.notes),
        "open_tab": "open_tab" in new.version.view and "open_tab" in old.version.view,
        "unrecorded": "unrecorded" in old.version.view,
    }
    signed = list(signed_lines(old.document, new.document))
    signed = [(place, line) for place, line in signed if not is_table_rule(line[2:])] or signed
    places = [
        {
            "kind": {TITLE: "title", TOP: "top"}.get(place.heading, ""),
            "heading": place.heading.removeprefix(UNDER),
            "columns": _cells(place.columns) if place.columns else [],
            "lines": list(_with_changed_words([line for _, line in group])),
        }
        for place, group in groupby(signed[:_MOST_CHANGED_LINES], itemgetter(0))
    ]
    return {
        "since": old.version.last_at,
        "doubts": [name for name, applies in doubts.items() if applies],
        "places": places,
        "left_out": len(signed[_MOST_CHANGED_LINES:]),
    }


def _with_changed_words(lines: list[str]) -> Iterator[tuple[str, list[list[str]]]]:
    """Each line's sign and cells, a cell being pieces of which every second one differs."""
    for pair in _pairs(lines):
        old, new = (_cells(line[2:]) if line else [] for line in pair)
        if len(old) == len(new):
            yield from zip("-+", map(list, zip(*map(_pieces, old, new))))
        else:
            yield from ((sign, [[cell] for cell in cells]) for sign, cells in zip("-+", (old, new)) if cells)


def _pairs(lines: list[str]) -> Iterator[tuple[str, str]]:
    """Each line that is gone with the one that replaces it. A line with no counterpart has ""."""
    gone: list[str] = []
    for sign, run in groupby(lines, itemgetter(0)):
        if sign == "-":
            gone = list(run)
            continue
        come = list(run)
        is_even = len(gone) == len(come)
        for old in gone:
            near = enumerate(come[:_FURTHEST_COUNTERPART])
            at = 0 if is_even else next((at for at, new in near if _is_alike(old[2:], new[2:])), None)
            yield from (("", come.pop(0)) for _ in range(at or 0))
            yield old, "" if at is None else come.pop(0)
        yield from (("", new) for new in come)
        gone = []
    yield from ((old, "") for old in gone)


def _is_alike(old: str, new: str) -> bool:
    return 2 * sum(shared_ends(old, new)) > max(len(old), len(new))


def _cells(line: str) -> list[str]:
    """A line that is no table's row is one cell."""
    is_row = line.lstrip(" >").startswith("| ") and line.endswith(" |")
    return [cell.strip().replace("\\|", "|") for cell in _CELL.findall(line)[1:]] if is_row else [line]


def _pieces(old: str, new: str) -> list[list[str]]:
    if max(len(old), len(new)) > _LONGEST_COMPARED_LINE:
        return [[old], [new]]
    both = _WORD_OR_SIGN.findall(old), _WORD_OR_SIGN.findall(new)
    differences, sides = list(hunks(*both)), []
    for side, words in enumerate(both):
        cuts = [0, *(at for each in differences for at in (each[side].start, each[side].stop)), len(words)]
        sides.append(["".join(words[start:end]) for start, end in zip(cuts, cuts[1:])])
    return sides
