"""The text of one line: where its spaces fall, and what is raised or lowered."""

from __future__ import annotations

import re
from typing import NamedTuple

from ...text.words import CJK
from .page import Word

# Scripts that put no space between words, with their punctuation and full-width forms.
UNSPACED = re.compile(f"[{CJK}\u2e80-\u2fdf\u3001-\u303f\u3200-\u33ff\uff01-\uff65]")
_SPACE = 0.12  # ems; a narrower gap is kerning


class Piece(NamedTuple):
    """Text with one look."""

    text: str
    link: str = ""
    tags: tuple[str, ...] = ()  # of the HTML elements that give that look, outermost first


def pieces_of(words: list[Word]) -> list[Piece]:
    """The words of a level line, given from the left. A space between two looks is a piece of its own."""
    main = max(words, key=lambda word: word.style.size)
    pieces: list[Piece] = []
    before = None
    for word in words:
        piece = Piece(word.text, word.link, _tags(word, main))
        space = " " if before and _is_spaced(before, word) else ""
        if pieces and pieces[-1][1:] == piece[1:]:
            pieces[-1] = Piece(pieces[-1].text + space + piece.text, *piece[1:])
        else:
            pieces += [Piece(space), piece] if space else [piece]
        before = word
    return pieces


def _is_spaced(before: Word, word: Word) -> bool:
    gap = (word.left - before.right) / (max(word.style.size, before.style.size) or 1)
    if UNSPACED.match(before.text[-1:]) or UNSPACED.match(word.text):
        return gap > 0.7
    return gap > _SPACE or (word.follows_space and gap > 0.02)


def _tags(word: Word, main: Word) -> tuple[str, ...]:
    style = word.style
    tags: tuple[str, ...] = ()
    if style.is_bold:
        tags += ("strong",)
    if style.is_italic:
        tags += ("em",)
    if style.size < 0.9 * main.style.size:
        rise = (main.baseline - word.baseline) / main.style.size
        tags += ("sup",) if rise > 0.2 else ("sub",) if rise < -0.08 else ()
    return tags
