"""What a page itself declares to be chrome: navigation, its footer and consent notices."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice

from ..tree import HEADINGS, Element, names
from .blocks import Block, Box, Layout

_TAGS = names("nav footer")
_ROLES = names("navigation contentinfo menu menubar")
_CONSENT_TOPIC = re.compile(r"cookie|consent|クッキー|куки|쿠키", re.IGNORECASE)
_CONSENT_WORDING = re.compile(
    r"\b(?:accept|agree|reject|decline|allow|consent|got it|opt.out|privacy|(?:we|site) uses?|uses? cookies"
    r"|akzept|zustimm|acept|accett|aceit)|同意|承諾|接受|동의|принять",
    re.IGNORECASE,
)
_ANSWER = re.compile(
    r"\b(?:accept|agree|reject|decline|allow|got it|ok\b|akzept|zustimm|acept|accett|aceit)"
    r"|同意|承諾|接受|동의|принять",
    re.IGNORECASE,
)
_NOTICE_BLOCKS = 8
_NEVER_A_NOTICE = names("article p li pre table") | HEADINGS
_SIGNED = names("blockquote article figure li")
_DIALOG_ROLES = names("dialog alertdialog")


def declared_chrome(layout: Layout) -> list[bool]:
    """Marks each block. A wrong or unclosed tag around most of the page's text marks nothing."""
    marks = [False] * len(layout.blocks)
    most = layout.unlinked[-1] * 0.6
    anchors = _anchors(layout)
    done = 0
    for box in layout.boxes[1:]:
        if box.start < done or box.start == box.end or box.index in anchors:
            continue
        if is_landmark(box.element):
            if layout.unlinked_in(box) > max(most, 400) or _signs_a_passage(layout, box):
                continue
        elif not _is_consent_notice(layout, box):
            continue
        marks[box.start : box.end] = [True] * (box.end - box.start)
        done = box.end
    for box in _unnamed_notices(layout):
        if box.index not in anchors:
            marks[box.start : box.end] = [True] * (box.end - box.start)
    return marks


def is_landmark(element: Element) -> bool:
    return element.tag in _TAGS or element.attrs.get("role") in _ROLES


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


def _signs_a_passage(layout: Layout, box: Box) -> bool:
    """The footer of a quotation or a post names its author."""
    return box.element.tag == "footer" and any(
        each.element.tag in _SIGNED for each in islice(layout.outwards(box), 4)
    )


def _is_consent_notice(layout: Layout, box: Box) -> bool:
    """Both the markup and the words must say so: a recipe or a manual may be about cookies too."""
    element = box.element
    attrs = element.attrs
    if not attrs or element.tag in _NEVER_A_NOTICE:
        return False
    is_dialog = attrs.get("role") in _DIALOG_ROLES or element.tag == "dialog"
    name = f"{attrs.get('class', '')} {attrs.get('id', '')} {attrs.get('aria-label', '')}".lower()
    if not (is_dialog or "cookie" in name or "consent" in name or "gdpr" in name or "onetrust" in name):
        return False
    opening = layout.blocks[box.start : min(box.end, box.start + _NOTICE_BLOCKS)]
    text = " ".join(block.text[:1000] for block in opening)
    if not (_CONSENT_TOPIC.search(text) and _CONSENT_WORDING.search(text)):
        return False
    return (
        is_dialog
        or _has_answer(opening)
        or (opening[0].box.element.tag not in HEADINGS and not _in_content(layout, box))
    )


def _unnamed_notices(layout: Layout) -> Iterator[Box]:
    """Small boxes that announce cookies and offer a button, whatever their markup is called."""
    for block in layout.blocks:
        if ("ookie" in block.text or "クッキー" in block.text) and _CONSENT_WORDING.search(block.text):
            for box in islice(layout.outwards(block.box), 8):
                if box.end - box.start > _NOTICE_BLOCKS:
                    break
                if _has_answer(layout.blocks[box.start : box.end]) and not _in_content(layout, box):
                    yield box
                    break


def _has_answer(blocks: list[Block]) -> bool:
    return any(block.controls and _ANSWER.search(block.text[-120:]) for block in blocks)


def _in_content(layout: Layout, box: Box) -> bool:
    return any(
        each.element.tag in ("main", "article") or each.element.attrs.get("role") == "main"
        for each in islice(layout.outwards(box), 30)
    )
