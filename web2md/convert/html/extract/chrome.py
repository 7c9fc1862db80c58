"""What a page itself declares to be chrome: navigation, its footer and consent notices."""

from __future__ import annotations

import re
from collections import Counter
from itertools import islice

from ..tree import Element, child_elements, classes_of, names
from .blocks import Box, Layout
from .consent import consent_notices

_TAGS = names("nav footer")
_ROLES = names("navigation contentinfo menu menubar")
_SIGNED = names("blockquote article figure li")
_COPYRIGHT = re.compile(r"©|copyright|rights reserved", re.IGNORECASE)
_NOTES = re.compile(r"(?:foot|end)notes?(?![a-z])")
_MAX_OWN_FOOTER = 3  # blocks
_LONG = 10_000  # letters


def declared_chrome(layout: Layout, dialogs: set[Box]) -> list[bool]:
    """Marks each block. A wrong or unclosed tag around most of the page's text marks nothing.

    Menus count as content on a page that has nothing else; a consent notice never does.
    """
    anchors = _anchors(layout)
    notices = [False] * len(layout.blocks)
    for start, end in consent_notices(layout, anchors):
        notices[start:end] = [True] * (end - start)
    marks = notices[:]
    for box in dialogs:  # the site's terms, say, would make the page's own text look like a trifle
        if anchors and box.index not in anchors and layout.unlinked_in(box) > _LONG:
            marks[box.start : box.end] = [True] * (box.end - box.start)
    most = max(layout.unlinked[-1] * 0.6, 400)
    landmarks = [box for box in layout.boxes[1:] if is_landmark(box.element) and box.start < box.end]
    holders = Counter(_holder(layout, box) for box in landmarks if box.element.tag == "footer")
    done = 0
    for box in landmarks:
        if box.start < done or box.index in anchors or layout.unlinked_in(box) > most:
            continue
        if box.element.tag == "footer":
            if _is_contents_own_footer(layout, box, is_repeated=holders[_holder(layout, box)] > 1):
                continue
        elif _switches_tabs(box.element):
            continue
        marks[box.start : box.end] = [True] * (box.end - box.start)
        done = box.end
    return notices if all(marks) else marks


def closed_dialogs(layout: Layout) -> set[Box]:
    """A capture holds only what is open. A file holds a basket, the site's terms and more, all at once.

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
    return element.tag in _TAGS or element.attrs.get("role") in _ROLES


def holds_notes(element: Element) -> bool:
    attrs = element.attrs
    return bool(
        attrs and _NOTES.search(f"{attrs.get('class', '')} {attrs.get('id', '')} {attrs.get('role', '')}")
    )


def _anchors(layout: Layout) -> set[int]:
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
    around = [each.element.tag for each in islice(layout.outwards(box), 6)]
    if not _SIGNED.isdisjoint(around[:4]) or holds_notes(box.element):
        return True
    blocks = layout.blocks[box.start : box.end]
    if len(blocks) > _MAX_OWN_FOOTER or any(_COPYRIGHT.search(block.text) for block in blocks):
        return False
    return is_repeated or ("main" in around and all(block.linked < 0.5 for block in blocks))


def _switches_tabs(element: Element) -> bool:
    return any(each.attrs.get("role") == "tablist" for each in (element, *child_elements(element)[:1]))
