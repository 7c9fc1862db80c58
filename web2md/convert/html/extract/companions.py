"""Text that belongs to the prose beside it, though it looks unlike it: summaries, lists and margin notes."""

from __future__ import annotations

import re
from itertools import islice

from ..tree import HEADINGS, Element, descendants, names, text_of
from .articles import TEASER_LABEL
from .blocks import NEARBY_BOXES, Box
from .candidates import Candidates
from .choice import Choice
from .features import name_of, name_words
from .screens import is_named_chrome

_STANDFIRST_NAMES = names(
    "standfirst dek deck subtitle subhead subheadline subheading lede lead summary intro"
)
_MIN_STANDFIRST, _MAX_STANDFIRST = 60, 500  # letters
_BELOW_HEADLINE = 2  # blocks
_FEW_LINKS = 0.2
_LISTS = names("ul ol dl table")
_MAX_LIST_BLOCKS = 30
_MIN_INTRODUCTION_SPACES = 2
_MARGIN_NOTE = re.compile(r"(?:side|margin(?:al)?)[_-]?note", re.IGNORECASE)
_NOTE_NUMBER = re.compile(r"\W?(\d{1,3})\b")
_MAX_NOTE_BLOCKS = 6
_MAX_SEARCHED = 500  # elements


def keep_standfirst(choice: Choice) -> None:
    """Keeps the summary right under the headline: a sentence, or a line that is named as one."""
    page, keep = choice.page, choice.keep
    if page.blocks[page.title].box.element.tag != "h1":
        return
    for at, block in enumerate(
        page.blocks[page.title + 1 : page.title + 1 + _BELOW_HEADLINE], page.title + 1
    ):
        if not _MIN_STANDFIRST <= block.size <= _MAX_STANDFIRST or block.linked > _FEW_LINKS or block.items:
            continue
        around = [
            box
            for box in islice(page.layout.outwards(block.box), NEARBY_BOXES)
            if page.spans[box.index][0] > page.title
        ]
        if not any(box.element.tag in ("figure", "aside", "form") or is_named_chrome(box) for box in around):
            is_named = any(name_words(name_of(box.element)) & _STANDFIRST_NAMES for box in around)
            is_sentence = block.text.endswith((".", "?", "!", "。"))
            if block.box.element.tag in HEADINGS:  # it may head a box of its own
                is_sentence &= page.layout.boxes[block.box.outer].element.tag in ("header", "hgroup")
            keep[at] = keep[at] or is_named or is_sentence
        return


def keep_introduced_lists(choice: Choice) -> None:
    """Keeps a list, even of links, that the text announces with a colon."""
    page, keep = choice.page, choice.keep
    for box in page.boxes:
        start, end = page.spans[box.index]
        if box.element.tag not in _LISTS or start < 2 or end - start > _MAX_LIST_BLOCKS:
            continue
        before, line = page.blocks[start - 2 : start]
        if not line.text.endswith((":", "：")) or box.outer not in (line.box.outer, line.box.index):
            continue
        is_sentence = line.text.count(" ") >= _MIN_INTRODUCTION_SPACES or not line.text.isascii()
        is_in_text = keep[start - 1] or (keep[start - 2] and before.box.outer == line.box.outer)
        if is_sentence and is_in_text and not TEASER_LABEL.match(line.text) and not is_named_chrome(box):
            keep[start - 1 : end] = [True] * (end - start + 1)


def keep_margin_notes(choice: Choice) -> None:
    """Keeps a note beside kept text, if it is named as one or the text cites its number."""
    page, keep = choice.page, choice.keep
    for box in page.boxes[1:]:
        start, end = page.spans[box.index]
        if not start or keep[start] or not keep[start - 1] or end - start > _MAX_NOTE_BLOCKS:
            continue
        element = box.element
        if _MARGIN_NOTE.search(element.attrs.get("class", "")) or (
            element.tag not in HEADINGS and _is_cited(page, box)
        ):
            keep[start:end] = [True] * (end - start)


def _is_cited(page: Candidates, note: Box) -> bool:
    start = page.spans[note.index][0]
    if note.element.tag != "aside" and note.element.attrs.get("role") != "note":
        return False
    first = page.blocks[start]
    lists = (each for each in _searched(note.element) if each.tag == "ol")
    written = _NOTE_NUMBER.match(first.text)
    number = written[1] if written else next((each.attrs.get("start", "1") for each in lists), None)
    cited = _searched(page.blocks[start - 1].box.element)
    return any(each.tag == "sup" and text_of(each).strip("[]") == number for each in cited)


def _searched(element: Element) -> list[Element]:
    return list(islice(descendants(element), _MAX_SEARCHED))
