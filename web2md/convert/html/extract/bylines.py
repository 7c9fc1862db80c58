"""The reply's header gives an article's title, author and date, so its body need not."""

from __future__ import annotations

import re

from ..tree import names
from .choice import Choice
from .signals import MAX_TITLE

_WORD = re.compile(r"[^\W\d]+|\d+")
_DAY = re.compile(r"(\d{4})-(0[1-9]|1[0-2])-(\d\d)")
_MONTHS = "january february march april may june july august september october november december"
_JOINING = names("by author written posted published on and st nd rd th")
_PARAGRAPH = 120  # letters
_LEAD = 8  # kept blocks


def drop_header_lines(choice: Choice) -> None:
    """Drops the headline, and the lines above the first paragraph that hold only the author and the date."""
    page, keep, header = choice.page, choice.keep, choice.header
    if not page.signals.article:
        return
    blocks = page.blocks
    headline = blocks[page.title]
    if headline.box.element.tag == "h1" and sum(keep) > keep[page.title]:
        letters = _letters(headline.text)
        if any(_letters(title).startswith(letters) for title in (header.title, *page.signals.titles)):
            keep[page.title] = False
    if page.signals.forum:
        return
    lead = [at for at, kept in enumerate(keep) if kept][:_LEAD]
    first_paragraph = next((at for at in lead if blocks[at].size > _PARAGRAPH), 0)
    known = _words(header.author) | _date_words(header.date)
    for at in lead:
        if at < first_paragraph:
            words = _words(blocks[at].text) - _JOINING
            keep[at] = not (len(words) > 1 and words <= known)


def _letters(text: str) -> str:
    """A title and its headline often differ in their quotation marks and dashes."""
    return "".join(filter(str.isalnum, text[:MAX_TITLE].lower())) or text


def _words(text: str) -> set[str]:
    return {word.lstrip("0") for word in _WORD.findall(text.lower())}


def _date_words(date: str) -> set[str]:
    day = _DAY.fullmatch(date)
    if not day:
        return _words(date)
    month = _MONTHS.split()[int(day[2]) - 1]
    return _words(date) | {month, month[:3]}
