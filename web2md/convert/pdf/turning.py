"""Vertical and sideways text turned level, so that the rest of the reader knows one direction."""

from __future__ import annotations

from collections import Counter

from .page import Box, Page, Word


def turn_level(page: Page) -> None:
    """Turn the page, in place, so that most of its text runs from left to right."""
    letters: Counter[int] = Counter()
    for word in page.words:
        letters[word.turn] += len(word.text)
    turn = max(letters, key=letters.__getitem__, default=0)
    if turn not in (90, 180, 270):
        return
    size = page.width, page.height
    page.words = [turned(word, turn, *size) for word in page.words]
    for boxes in (page.rules, page.fills, page.pictures):
        boxes[:] = [_turned_box(box, turn, *size) for box in boxes]
    if turn != 180:
        page.height, page.width = size


def turned(word: Word, turn: int, width: float = 0, height: float = 0) -> Word:
    """A copy of the word, as it lies once text that runs at this angle is level."""
    box = _turned_box(Box(word.left, word.top, word.right, word.bottom), turn, width, height)
    copy = Word(word.text, *box, box.bottom - 0.2 * (box.bottom - box.top), word.style)
    copy.turn = (word.turn - turn) % 360
    copy.follows_space, copy.link, copy.mark = word.follows_space, word.link, word.mark
    return copy


def _turned_box(box: Box, turn: int, width: float, height: float) -> Box:
    left, top, right, bottom = box
    if turn == 90:
        return Box(top, width - right, bottom, width - left)
    if turn == 180:
        return Box(width - right, height - bottom, width - left, height - top)
    if turn == 270:
        return Box(height - bottom, left, height - top, right)
    return box
