"""Readers' comments below an article. Below a question or a ticket they are content."""

from __future__ import annotations

from .blocks import running
from .candidates import Candidates, Span
from .features import name_of, name_words
from .screens import is_one_article

_MIN_ARTICLE = 300  # letters


def comment_section(page: Candidates) -> Span | None:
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


def drop_comments(page: Candidates, keep: list[bool], section: Span) -> None:
    signals = page.signals
    start, end = section
    kept_before = running([size * kept for size, kept in zip(page.sizes, keep)])[start]
    if not signals.forum and kept_before > _MIN_ARTICLE and (signals.article or is_one_article(page)):
        keep[start:end] = [False] * (end - start)
