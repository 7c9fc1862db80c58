"""A sheet, whichever program made it. Rows and columns count from 1."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from ...html import to_markdown
from ...html.render.tables import Written
from ...html.tree import Element, new_element

Row = dict[int, str]  # by column, from left to right; only cells that show something
LAST_ROW, LAST_COLUMN = 1_048_576, 16_384

_REFERENCE = re.compile(r"\$?([A-Z]{1,3})\$?(\d{1,7})(?::\$?([A-Z]{1,3})\$?(\d{1,7}))?")


class Area(NamedTuple):
    top: int
    left: int
    bottom: int
    right: int


class Comment(NamedTuple):
    row: int
    column: int
    author: str
    text: str


@dataclass
class Sheet:
    name: str
    is_hidden: bool = False
    rows: dict[int, Row] = field(default_factory=dict)
    merges: list[Area] = field(default_factory=list)
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    comments: list[Comment] = field(default_factory=list)
    drawings: list[Element] = field(default_factory=list)
    uncalculated: int = 0  # formulas with no stored result
    first_row: int = 1  # those above it are for another call
    cut_after: int | None = None  # the last row read, if there was no room or time for the rest


def area_of(reference: str) -> Area | None:
    """B2, or B2:D5."""
    found = _REFERENCE.fullmatch(reference.upper())
    if not found:
        return None
    left, top, right, bottom = found[1], found[2], found[3] or found[1], found[4] or found[2]
    return Area(int(top), column_number(left), int(bottom), column_number(right))


@lru_cache(maxsize=LAST_COLUMN)
def column_number(letters: str) -> int:
    number = 0
    for letter in letters.strip("$").upper()[:3]:
        number = number * 26 + ord(letter) - 64
    return number


def column_letters(number: int) -> str:
    letters = ""
    while number > 0:
        number, last = divmod(number - 1, 26)
        letters = chr(65 + last) + letters
    return letters


def marked_up(*pieces: Element | str) -> str:
    """A cell with links or struck text."""
    lines = to_markdown(new_element("p", *pieces)).strip().splitlines()
    return Written("<br>".join(line.removesuffix("\\").strip() for line in lines if line))


def with_breaks(text: str) -> list[Element | str]:
    return [piece for line in text.split("\n") for piece in (new_element("br"), line)][1:]
