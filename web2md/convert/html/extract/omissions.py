"""Tells the reader when much real text, as opposed to menus, was left out."""

from __future__ import annotations

from itertools import compress

from ....core.document import NOT_READ
from .candidates import Candidates, Span
from .choice import Choice
from .features import name_of, name_words

_PARAGRAPH = 60  # unlinked letters
_LETTERS_A_WORD = 6
# The words of comments, and of other prose, that are worth a line. Nearly every published page has some
# prose around its content, and a line on each would not be heeded.
_MUCH_IF_PUBLISHED = (200, 250)
_MUCH_ELSEWHERE = (20, 60)
_SURELY_CHROME = 0.3  # a chance below which the model is trusted, on pages like those it learnt from
_LETTERS_A_PICTURE = 400  # with more text to each, the pictures were thumbnails beside the content


def omission_notes(choice: Choice, pictures: int) -> list[str]:
    page = choice.page
    is_published = page.signals.published or page.signals.article
    start, end = _comment_section(page) or (0, 0)
    seen = {block.text for block, kept in zip(page.blocks, choice.keep) if kept}
    in_comments = elsewhere = 0.0
    for at, (block, chance) in enumerate(zip(page.blocks, choice.chances)):
        if block.text not in seen:
            seen.add(block.text)
            unlinked = block.size * (1 - block.linked)
            if start <= at < end:
                in_comments += unlinked / _LETTERS_A_WORD
            elif unlinked >= _PARAGRAPH * max(1, block.items / 2) and (
                chance > _SURELY_CHROME or not is_published
            ):
                elsewhere += unlinked / _LETTERS_A_WORD
    many_comments, much_text = _MUCH_IF_PUBLISHED if is_published else _MUCH_ELSEWHERE
    parts = []
    if in_comments >= many_comments:
        parts.append(f"{_rounded(in_comments)} words of comments")
    if elsewhere >= much_text:
        parts.append(f"{_rounded(elsewhere)} words outside the main content")
    if pictures > 1 and pictures * _LETTERS_A_PICTURE > sum(compress(page.sizes, choice.keep)):
        parts.append(f"{_rounded(pictures)} pictures")
    return [f"{NOT_READ}about {' and '.join(parts)}. Pass full to get the whole page."] if parts else []


def _comment_section(page: Candidates) -> Span | None:
    """The first box after the headline that is named for comments and holds several."""
    named = [
        box
        for box in page.boxes
        if "omment" in box.element.attrs.get("class", "") or "omment" in box.element.attrs.get("id", "")
    ]
    for at, box in enumerate(named[:-2]):
        start, end = span = page.spans[box.index]
        holds_several = page.spans[named[at + 2].index][0] < end
        if (
            start > page.title
            and holds_several
            and name_words(name_of(box.element)) & {"comments", "commentlist"}
        ):
            return span
    return None


def _rounded(words: float) -> str:
    return f"{int(float(f'{words:.2g}')):,}"
