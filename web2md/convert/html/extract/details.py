"""Short content that the model undervalues beside long prose: facts, closing sections, footnotes."""

from __future__ import annotations

from itertools import islice
from operator import mul

from ..tree import HEADINGS, Element, descendants, names
from .blocks import NEARBY_BOXES, Box, running
from .choice import Choice
from .chrome import holds_notes
from .screens import is_named_chrome

_FACTS = names("table dl details ol ul")
_ALL_BUT_ENDING = 0.85  # the share of a manual that is kept when only its last sections are missing
_MAX_LINKED = 0.2


def keep_facts(choice: Choice) -> None:
    """Keeps tables and lists in the headline's `article` or `main`: specifications, ingredients, steps."""
    page, keep = choice.page, choice.keep
    around = page.layout.outwards(page.blocks[page.title].box)
    content = next((box for box in around if box.element.tag in ("article", "main")), None)
    if not content:
        return
    done, last = page.title + 1, page.spans[content.index][1]
    for box in page.boxes:
        start, end = span = page.spans[box.index]
        if box.element.tag not in _FACTS or not done <= start < last:
            continue
        done = end
        is_plain = page.linked_share(span) < _MAX_LINKED and not any(
            b.controls for b in page.blocks[start:end]
        )
        if box.element.tag in ("ul", "ol"):
            is_plain = is_plain and end - start == 1 and page.blocks[start - 1].box.element.tag in HEADINGS
        if is_plain and not any(map(is_named_chrome, islice(page.layout.outwards(box), NEARBY_BOXES))):
            keep[start:end] = [True] * (end - start)


def keep_footnotes(choice: Choice) -> None:
    """Keeps a box that is named for notes, and a list that raised marks lead to."""
    page, keep = choice.page, choice.keep
    marked: set[str] | None = None
    done = keep.index(True) if True in keep else len(keep)
    for box in page.boxes:
        start, end = page.spans[box.index]
        if start < done or keep[start]:
            continue
        is_notes = holds_notes(box.element)
        if not is_notes and box.element.tag == "ol" and (name := _first_items_id(box)):
            marked = _marked_ids(page.boxes[0].element) if marked is None else marked
            is_notes = name in marked
        if is_notes:
            keep[start:end] = [True] * (end - start)
            done = end


def _first_items_id(box: Box) -> str:
    items = box.element.children[:2]
    return next((item.attrs.get("id", "") for item in items if isinstance(item, Element)), "")


def _marked_ids(body: Element) -> set[str]:
    return {
        link.attrs.get("href", "").partition("#")[2]
        for link in descendants(body)
        if link.tag == "a"
        and any(isinstance(n, Element) and n.tag == "sup" for n in (link.parent, *link.children))
    }


def keep_closing_sections(choice: Choice) -> None:
    """A manual ends in short sections, such as "See also" or "Licence", beside those that were kept."""
    page, keep = choice.page, choice.keep
    if page.signals.article or page.signals.product_or_list:
        return
    kept = running(map(mul, page.sizes, keep))
    for box in page.boxes[1:]:
        element = box.element
        if element.tag != "section" and element.tag not in HEADINGS:
            continue
        start, end = page.spans[box.index]
        first, last = around = page.spans[box.outer]
        if page.blocks[start].box.element.tag not in HEADINGS or not first <= page.title < start:
            continue
        if keep[start] and element.tag == "section":
            continue
        if kept[last] - kept[first] > _ALL_BUT_ENDING * page.size_of(around):
            if element.tag in HEADINGS and end < last and page.blocks[end].box.outer == box.outer:
                end += 1
            if end - start > 1:
                keep[start:end] = [True] * (end - start)
