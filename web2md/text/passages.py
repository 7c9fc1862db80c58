"""A page as short passages, each of which knows what it stands under."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from .blocks import cut
from .markdown import (
    blocks_of,
    heading_of,
    is_code,
    is_list_item,
    is_table,
    items_of,
    may_hold_code,
    without_link_targets,
)
from .size import clip, size_of

_LONGEST = 1200
_LONGEST_CODE = 3000
_LONGEST_STUB = 70  # such as "Default: None" or a declaration, which says nothing without the text under it
_LONGEST_WHOLE_LIST = 400  # or table; a longer one is taken item by item
# The term of a definition, such as an API's signature: a bold line with the text right under it.
_TERM = re.compile(r"((?:\*\*(?!\[)[^\n]+\*\*  \n)+)(.+)", re.DOTALL)
_LABEL = re.compile(r"\*{0,2}[^\W\d]{2,9}\*{0,2}")  # such as Note or Warning
# DocBook makes a heading of a note's label. Nothing marks the note's end, so it would head all that follows.
_ASIDE = re.compile(r"#{3,6} (Note|Tip|Important|Caution|Warning|注記|ヒント|重要|注意|警告)")
_CAPTION = re.compile(r"\*\*.+\*\*")
_SENTENCE = re.compile(r"(?![`~]{3}|[|>-]).{10,500}?(?:[.!?](?=\s|$)|。)")


@dataclass
class Passage:
    text: str
    headings: tuple[str, ...] = ()
    lead: str = ""  # a table's header, or the first line of the list item (such as a byline) that it is in
    term: str = ""  # what is being defined
    opening: str = ""  # the definition's first sentence, if that is in an earlier passage
    number: int = 0  # its position in its section

    @property
    def place(self) -> tuple[str, ...]:
        return (*self.headings, self.term) if self.term else self.headings


def passages_of(markdown: str) -> Iterator[Passage]:
    for _, section in groupby(_passages(markdown), key=lambda passage: passage.place):
        first, *others = section
        yield first
        sentence = _SENTENCE.match(first.text) if first.term else None
        for number, passage in enumerate(others, 1):
            passage.number = number
            passage.opening = sentence[0] if sentence else ""
            yield passage


def _passages(markdown: str) -> Iterator[Passage]:
    trail: list[tuple[int, str]] = []
    pending: Passage | None = None  # kept back, since the next block may belong to it
    is_opening = False  # whether that one opens its section
    item = term = ""
    empty_section: tuple[int, Passage] | None = None  # a heading's level, until text follows it
    for block in blocks_of(markdown):
        if trail and (aside := _ASIDE.fullmatch(block)):
            block = f"**{aside[1]}**"
        heading, definition = heading_of(block), _TERM.match(block)
        if empty_section and heading and heading[0] <= empty_section[0]:
            yield empty_section[1]
        empty_section = None
        is_joined = pending and (
            _belongs_to(pending.text, block) or (is_opening and _is_stub(pending.text, block))
        )
        if pending and is_joined and not heading and not definition:
            pending.text += f"\n\n{block}"
            item = _first_line(block) or item
            continue
        if pending:
            yield pending
        is_opening = bool(definition or (trail and not pending))
        pending = None
        if heading:
            trail = [above for above in trail if above[0] < heading[0]] + [heading]
            item = term = ""
            empty_section = heading[0], Passage("", tuple(text for _, text in trail))
            continue
        if definition:
            term, block = definition[1].rstrip(), definition[2]
        headings = tuple(text for _, text in trail)
        if is_table(block) and _length(block) > _LONGEST_WHOLE_LIST:
            names, rule, *rows = block.split("\n")
            yield from (Passage(row, headings, f"{names}\n{rule}\n", term) for row in rows)
            continue
        item = _first_line(block) or item
        lead = item if block.startswith(" ") and not is_list_item(block) else ""
        *earlier, pending = (Passage(piece, headings, lead, term) for piece in _pieces(block))
        yield from earlier
    if pending:
        yield pending
    if empty_section:
        yield empty_section[1]


def _first_line(block: str) -> str:
    """Of a list item, as the lead of the blocks in it."""
    return clip(block.partition("\n")[0], 400) + "\n\n" if is_list_item(block) else ""


def _belongs_to(text: str, block: str) -> bool:
    """Code belongs to the words before it, and anything but a long table to words that announce it."""
    if is_table(block):
        is_announced = text.endswith((":", "：")) or bool(_CAPTION.fullmatch(text))
        return is_announced and max(_length(text), _length(block)) <= _LONGEST_WHOLE_LIST
    is_label = bool(_LABEL.fullmatch(text) or _CAPTION.fullmatch(text))
    is_announced = is_code(block) or text.endswith((":", "：")) or is_label
    return is_announced and _length(text) + _length(block) <= _LONGEST


def _is_stub(text: str, block: str) -> bool:
    if len(block) > _LONGEST or any(is_list_item(each) or is_table(each) for each in (text, block)):
        return False
    return _length(text) <= _LONGEST_STUB and not text.endswith((".", "。"))


def _pieces(block: str) -> list[str]:
    if _length(block) <= _LONGEST_WHOLE_LIST:
        return [block]
    longest = _LONGEST_CODE if is_code(block) else _LONGEST
    units = items_of(block) if is_list_item(block) and not may_hold_code(block) else [block]
    # Link targets take room, and are not what makes a passage long to read.
    rooms = (longest * min(3 * _length(unit), size_of(unit)) // max(1, _length(unit)) for unit in units)
    return [piece for unit, room in zip(units, rooms) for piece in cut(unit, room, room)]


def _length(markdown: str) -> int:
    return len(without_link_targets(markdown))
