"""What is drawn on a page, and the blocks that a reader makes of it.

Lengths are in points. The origin is the top left of the page as it is shown, and y grows downward.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from ..html import Element

ARTIFACT = -1  # the mark of what a tagged file says is no part of its text, such as a running header


def mark_in_form(form: int, mark: int) -> int:
    """A form numbers its marks apart from the page, so its object number is made part of them."""
    return form << 32 | mark


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


class Style(NamedTuple):
    font: str
    size: float  # as drawn
    is_bold: bool = False
    is_italic: bool = False
    is_monospace: bool = False
    colour: int = 0  # 0xRRGGBB


class Word:
    """Visible characters in one style, with no space or gap between them."""

    __slots__ = (
        "baseline",
        "bottom",
        "follows_space",
        "left",
        "link",
        "mark",
        "right",
        "style",
        "text",
        "top",
        "turn",
    )

    def __init__(
        self, text: str, left: float, top: float, right: float, bottom: float, baseline: float, style: Style
    ) -> None:
        self.text, self.style = text, style
        self.left, self.top, self.right, self.bottom, self.baseline = left, top, right, bottom, baseline
        self.turn = 0  # how it runs, in degrees clockwise: 90 is down the page, as vertical text does
        self.follows_space = False  # whether a space character was drawn just before it
        self.link = ""
        self.mark: int | None = None  # the marked-content id by which a tagged file refers to it


@dataclass
class Page:
    number: int  # from 1
    width: float
    height: float
    words: list[Word] = field(default_factory=list)  # in the order drawn
    rules: list[Box] = field(default_factory=list)  # straight lines across or down, however they were drawn
    fills: list[Box] = field(default_factory=list)  # shaded rectangles
    pictures: list[Box] = field(default_factory=list)  # images, and drawings with curves or slopes
    comments: list[str] = field(default_factory=list)  # readers' notes, which lie outside the content
    readings: list[str] = field(default_factory=list)  # kanji with their ruby, which is taken out of the text
    lacks: set[str] = field(default_factory=set)  # why some of it was not read, each a key of notes.LACKS


@dataclass
class Block:
    """A finished part of a page, such as a table, which takes its place in the reading order by its box."""

    box: Box
    element: Element
