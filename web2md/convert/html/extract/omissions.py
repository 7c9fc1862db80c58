"""Tells the reader when much real text, as opposed to menus, was left out."""

from __future__ import annotations

from .candidates import Candidates, Span
from .features import name_of, name_words

_PARAGRAPH = 60  # unlinked letters
_LETTERS_A_WORD = 6
_MUCH_TEXT = 200  # words
_MANY_COMMENTS = 20  # words


def omission_notes(page: Candidates, keep: list[bool], pictures: int) -> list[str]:
    start, end = _comment_section(page) or (0, 0)
    seen = {block.text for block, kept in zip(page.blocks, keep) if kept}
    in_comments = elsewhere = 0.0
    for at, block in enumerate(page.blocks):
        if block.text not in seen:
            seen.add(block.text)
            unlinked = block.size * (1 - block.linked)
            if start <= at < end:
                in_comments += unlinked / _LETTERS_A_WORD
            elif unlinked >= _PARAGRAPH * max(1, block.items / 2):
                elsewhere += unlinked / _LETTERS_A_WORD
    parts = []
    if in_comments >= _MANY_COMMENTS:
        parts.append(f"{_rounded(in_comments)} words of comments")
    if elsewhere >= _MUCH_TEXT:
        parts.append(f"{_rounded(elsewhere)} words outside the main content")
    if pictures > 1:
        parts.append(f"{_rounded(pictures)} pictures")
    return [f"About {' and '.join(parts)} were left out; pass full to get the whole page."] if parts else []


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
