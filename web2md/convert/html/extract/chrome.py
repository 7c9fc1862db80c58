"""What a page itself declares to be chrome: navigation, its footer and consent notices."""

from __future__ import annotations

import re
from collections import Counter
from itertools import islice

from ..tree import Element, child_elements, classes_of, descendants, names
from .blocks import MOSTLY_LINKS, NEARBY_BOXES, Box, Layout
from .consent import consent_notices

_TAGS = names("nav footer")
_ROLES = names("navigation contentinfo menu menubar")
_DOCBOOK_BARS = names("navheader navfooter")  # tables of previous and next, which have no role
_SIGNED = names("blockquote article figure li")
_TRAIL_PARTS = names("nav ol ul li div")
_COPYRIGHT = re.compile(r"©|copyright|rights reserved", re.IGNORECASE)
_NOTES = re.compile(r"(?:foot|end)notes?(?![a-z])")
_MAX_OWN_FOOTER = 3  # blocks
_MAX_TRAIL = 8  # blocks; a page's wrapper may be classed "with-breadcrumbs"
_FOOTER_DEPTH = 6  # boxes searched for the `main` around a footer
_LONG_DIALOG = 10_000  # letters
# A landmark with more of the page's unlinked text is an unclosed tag, unless it is small.
_MAX_LANDMARK_SHARE = 0.6
_SMALL_LANDMARK = 400  # letters


def declared_chrome(layout: Layout, dialogs: set[Box]) -> list[bool]:
    """Marks each block. A wrong or unclosed tag around most of the page's text marks nothing.

    Menus count as content on a page that has nothing else; a consent notice never does.
    """
    content_boxes = _content_boxes(layout)
    notices = [False] * len(layout.blocks)
    for start, end in consent_notices(layout, content_boxes):
        notices[start:end] = [True] * (end - start)
    marks = notices[:]
    for box in dialogs:  # a long one, such as the site's terms, would outweigh the page's own text
        if content_boxes and box.index not in content_boxes and layout.unlinked_in(box) > _LONG_DIALOG:
            marks[box.start : box.end] = [True] * (box.end - box.start)
    max_size = max(layout.unlinked[-1] * _MAX_LANDMARK_SHARE, _SMALL_LANDMARK)
    landmarks = [box for box in layout.boxes[1:] if is_landmark(box.element) and box.start < box.end]
    if layout.widgets:  # a footer inside one is a grid's totals, or a slide's
        widgets = set(layout.widgets)
        landmarks = [box for box in landmarks if widgets.isdisjoint(layout.outwards(box))]
    holders = Counter(_holder(layout, box) for box in landmarks if box.element.tag == "footer")
    done = 0
    for box in landmarks:
        if box.start < done or box.index in content_boxes or layout.unlinked_in(box) > max_size:
            continue
        if box.element.tag == "footer":
            if _is_contents_own_footer(layout, box, is_repeated=holders[_holder(layout, box)] > 1):
                continue
        elif _switches_tabs(box.element):
            continue
        marks[box.start : box.end] = [True] * (box.end - box.start)
        done = box.end
    return notices if all(marks) else marks


def unmark_record_trails(layout: Layout) -> None:
    """A page has one trail of breadcrumbs. Several different ones name its records, as in "flow / run"."""
    trails: list[Box] = []
    for box in layout.boxes[1:]:
        get = box.element.attrs.get
        is_trail = "breadcrumb" in f"{get('aria-label', '')} {get('class', '')}".lower()
        if (
            is_trail
            and box.end - box.start <= _MAX_TRAIL
            and (trails[-1].end if trails else 0) <= box.start < box.end
        ):
            trails.append(box)
    texts = [" ".join(block.text for block in layout.blocks[box.start : box.end]) for box in trails]
    longest = max(texts, key=len, default="")
    if all(text in longest for text in texts):  # a copy for small screens may be shorter
        return
    for box in trails:
        for element in list(descendants(box.element)):
            if element.tag in _TRAIL_PARTS:  # a name is one line, not a list
                element.tag, element.attrs, element.children = "span", {}, [*element.children, " "]
        box.element.tag, box.element.attrs = "div", {}


def closed_dialogs(layout: Layout) -> set[Box]:
    """Those marked hidden, or all if there are several: a saved page holds its closed dialogs too.

    Dialogs inside the content are left alone: they hold its details, such as a product's materials.
    """
    dialogs = []
    done = 0
    for box in layout.boxes[1:]:
        attrs = box.element.attrs
        is_dialog = attrs.get("role") == "dialog" or (
            "tabindex" in attrs and "modal" in classes_of(box.element)
        )
        if is_dialog and done <= box.start < box.end and not layout.in_content(box):
            dialogs.append(box)
            done = box.end
    return {box for box in dialogs if len(dialogs) > 1 or box.element.attrs.get("aria-hidden") == "true"}


def is_landmark(element: Element) -> bool:
    get = element.attrs.get
    return element.tag in _TAGS or get("role") in _ROLES or get("class") in _DOCBOOK_BARS


def holds_notes(element: Element) -> bool:
    get = element.attrs.get
    name = f"{get('class', '')} {get('id', '')} {get('role', '')}"
    return "note" in name and bool(_NOTES.search(name))


def _content_boxes(layout: Layout) -> set[int]:
    """The boxes around `main` or the first h1."""
    found: set[int] = set()
    wanted = {"main", "h1"}
    for box in layout.boxes:
        if box.element.tag in wanted and box.start < box.end:
            wanted.remove(box.element.tag)
            is_main = box.element.tag == "main"
            found.update(
                each.index for each in layout.outwards(box) if is_main or each.element.tag not in _TAGS
            )
    return found


def _holder(layout: Layout, box: Box) -> tuple[int, str]:
    """The same for the footers of sibling posts or cards."""
    outer = layout.boxes[box.outer]
    return (outer.outer, outer.element.tag) if outer.index else (-box.index, "")


def _is_contents_own_footer(layout: Layout, box: Box, is_repeated: bool) -> bool:
    """The footer of a quotation or a post names its author; that of a panel gives a total or a state."""
    around = [each.element.tag for each in islice(layout.outwards(box), _FOOTER_DEPTH)]
    if not _SIGNED.isdisjoint(around[:NEARBY_BOXES]) or holds_notes(box.element):
        return True
    blocks = layout.blocks[box.start : box.end]
    if len(blocks) > _MAX_OWN_FOOTER or any(_COPYRIGHT.search(block.text) for block in blocks):
        return False
    return is_repeated or ("main" in around and all(block.linked < MOSTLY_LINKS for block in blocks))


def _switches_tabs(element: Element) -> bool:
    return any(each.attrs.get("role") == "tablist" for each in (element, *child_elements(element)[:1]))
