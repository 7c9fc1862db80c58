"""Writes a stacked fraction on one line. Its bar is only a stroke, so the division would be lost."""

from __future__ import annotations

from ....text.patterns import lazy_pattern
from ..lines import Line
from ..page import Box, Page, Word
from ..tables.rules import NEAR, Rule, rules_across, rules_down

_OPERATOR = lazy_pattern("[=+<>±×÷·\u2212∗≈≒≠≤≥≦≧＝＋－＜＞]")
_PLAIN = lazy_pattern(r"[\w.,]+")
_SCRIPTS = {"sup": "^({})", "sub": "_({})"}


def flatten_fractions(page: Page) -> None:
    """An underline or a table's rule has text on both sides too, but no operator level with it."""
    strokes = page.rules + [box for box in page.pictures if box.bottom - box.top < 2]  # drawn a little askew
    if not strokes or not (operators := [word for word in page.words if _OPERATOR.search(word.text)]):
        return
    walls = rules_down(page.rules)
    fractions = []
    for bar in sorted(rules_across(strokes).all, key=lambda bar: bar.end - bar.start):  # inner ones first
        beside = [word for word in operators if _is_beside(word, bar)]
        if not beside or walls.separate(bar.start - NEAR, bar.end + NEAR, bar.at):
            continue
        above, below = (_term(page.words, bar, side) for side in (-1, 1))
        if above and below and _fills(bar, Line(above + below)):
            fractions.append(_replace(page, bar, above, below, beside))
    for fraction in fractions:
        _write_brackets(page, fraction)


def _write_brackets(page: Page, fraction: Word) -> None:
    """Brackets tall enough for a fraction are drawings, and without them a sum would bind wrongly."""
    size = fraction.style.size
    tall = [
        box
        for box in page.pictures
        if box.top < fraction.top < fraction.bottom < box.bottom < box.top + 6 * size
        and box.right - box.left < 1.5 * size
    ]
    opening = max((box for box in tall if box.left < fraction.left), default=None)
    closing = min((box for box in tall if box.right > fraction.right), default=None)
    if opening and closing:
        level = [word for word in page.words if abs(word.baseline - fraction.baseline) < size / 2]
        if inside := [word for word in level if opening.left < word.left < closing.left]:
            inside.sort(key=lambda word: word.left)
            inside[0].text = "(" + inside[0].text
            inside[-1].text += ")"
            page.pictures = [box for box in page.pictures if box not in (opening, closing)]


def _is_beside(word: Word, bar: Rule) -> bool:
    size = word.style.size
    if word.turn or not 0.05 * size < word.baseline - bar.at < 0.8 * size:
        return False
    return bool(
        (-1 < word.left - bar.end < 3 * size and _OPERATOR.match(word.text))
        or (-1 < bar.start - word.right < 3 * size and _OPERATOR.match(word.text[-1]))
    )


def _term(words: list[Word], bar: Rule, side: int) -> list[Word]:
    """The words just above the bar (side -1) or just below it (side 1), from the left."""
    near = [
        word
        for word in words
        if 0 < side * ((word.top + word.bottom) / 2 - bar.at) < 1.6 * word.style.size
        and bar.start < word.right
        and word.left < bar.end
    ]
    return sorted(near, key=lambda word: word.left)


def _fills(bar: Rule, terms: Line) -> bool:
    """A bar is about as long as the longer of its terms."""
    size = terms.style.size
    is_within = bar.start - size < terms.left and terms.right < bar.end + size
    return is_within and terms.right - terms.left > 0.7 * (bar.end - bar.start) - size


def _written(words: list[Word]) -> str:
    text = "".join(
        next((_SCRIPTS[tag] for tag in piece.tags if tag in _SCRIPTS), "{}").format(piece.text)
        for piece in Line(words).pieces
    )
    return text if _PLAIN.fullmatch(text) else f"({text})"


def _replace(page: Page, bar: Rule, above: list[Word], below: list[Word], beside: list[Word]) -> Word:
    """The fraction becomes one word, which reaches its operators so as to be on their line."""
    host = beside[0]
    space = 0.25 * host.style.size
    left = max([word.right + space for word in beside if word.left < bar.start], default=bar.start)
    right = min([word.left - space for word in beside if word.left > bar.start], default=bar.end)
    text = f"({_written(above)} / {_written(below)})"
    fraction = Word(text, left, host.top, right, host.bottom, host.baseline, host.style)
    fraction.mark = host.mark
    page.words.insert(page.words.index(host) + (host.left < bar.start), fraction)
    terms = {*above, *below}
    page.words = [word for word in page.words if word not in terms]
    page.rules = [stroke for stroke in page.rules if not _is_part(stroke, bar)]
    page.pictures = [stroke for stroke in page.pictures if not _is_part(stroke, bar)]
    return fraction


def _is_part(stroke: Box, bar: Rule) -> bool:
    is_level = bar.at - NEAR <= stroke.top and stroke.bottom <= bar.at + NEAR
    return is_level and bar.start <= stroke.left and stroke.right <= bar.end
