"""Tells the reader when much real text, as opposed to menus, was left out."""

from __future__ import annotations

from .candidates import Candidates
from .features import name_of, name_words

_PARAGRAPH = 60  # unlinked letters
_LETTERS_A_WORD = 6
_MUCH_TEXT = 200  # words
_MANY_COMMENTS = 30


def omission_notes(page: Candidates, keep: list[bool]) -> list[str]:
    seen = {block.text for block, kept in zip(page.blocks, keep) if kept}
    lost = comments = 0
    in_comments = {0: False}
    for block, kept in zip(page.blocks, keep):
        if (
            kept
            or block.size * (1 - block.linked) < _PARAGRAPH * max(1, block.items / 2)
            or block.text in seen
        ):
            continue
        seen.add(block.text)
        lost += block.size
        unknown = []
        box = block.box
        while box.index not in in_comments:
            unknown.append(box)
            box = page.layout.boxes[box.outer]
        inside = in_comments[box.index]
        for box in reversed(unknown):
            inside = inside or not name_words(name_of(box.element)).isdisjoint(
                ("comment", "comments", "replies")
            )
            in_comments[box.index] = inside
        comments += block.size * inside
    if comments * 2 > lost and comments >= _MANY_COMMENTS * _LETTERS_A_WORD:
        what, size = "of comments", comments
    elif lost >= _MUCH_TEXT * _LETTERS_A_WORD:
        what, size = "outside the main content", lost
    else:
        return []
    words = int(float(f"{size / _LETTERS_A_WORD:.2g}"))
    return [f"About {words:,} words {what} were left out; pass full to get the whole page."]
