"""Consent notices. Both the markup and the words must say so: a recipe or a manual may be about cookies."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice

from ....text.patterns import lazy_pattern
from ..tree import HEADINGS, Element, descendants, is_small, names, text_of
from .blocks import Box, Layout

_TOPIC = lazy_pattern(r"cookie|consent|your privacy|our (?:\d+ )?partners|クッキー|куки|쿠키", re.IGNORECASE)
_ASSENT = (
    r"\b(?:accept|agree|reject|decline|got it|akzept|zustimm|acept|accett|aceit)|同意|承諾|接受|동의|принять"
)
_ANNOUNCEMENT = lazy_pattern(
    r"\b(?:we|site|website)(?: \w+){0,4} (?:uses?|stores?)\b|uses? (?:of )?cookies"
    r"|\b(?:verwende|nutz|utili[sz])\w+(?: \w+){0,2} cookie"
    r"|(?:cookie|クッキー)\S{0,8}を[使利]用|使用 ?cookie",
    re.IGNORECASE,
)
_WORDING = lazy_pattern(rf"{_ASSENT}|\b(?:consent|opt.out|privacy)|{_ANNOUNCEMENT.pattern}", re.IGNORECASE)
_ANSWER = lazy_pattern(
    rf"{_ASSENT}|\b(?:allow|ok(?:ay)?\b|close|dismiss|(?:i )?underst[ao]|verstanden)|閉じる|^[×✕]$",
    re.IGNORECASE,
)
_TITLE = lazy_pattern(f"{_TOPIC.pattern}|privacy", re.IGNORECASE)
_NOTICE_BLOCKS = 8
_NOTICE_NODES, _BUTTON_NODES = 120, 12
_NOTICE_DEPTH = 8  # boxes searched for the one with the button
_NOTICE_OPENING = 1000  # characters of each block
_MAX_LINKED = 0.7  # with more, it is only a link to the cookie policy
_MAX_ANSWER = 40  # characters
_NEVER_A_NOTICE = names("article p li pre table") | HEADINGS
_DIALOG_ROLES = names("dialog alertdialog")


def consent_notices(layout: Layout, content_boxes: set[int]) -> Iterator[tuple[int, int]]:
    """Ranges of blocks. Of the boxes around the content, only a dialog may be a notice."""
    done = 0
    for box in layout.boxes[1:]:
        if done <= box.start < box.end and box.element.attrs and _is_named_notice(layout, box, content_boxes):
            done = box.end
            yield box.start, box.end
    yield from _unnamed_notices(layout, content_boxes)


def _is_named_notice(layout: Layout, box: Box, content_boxes: set[int]) -> bool:
    element = box.element
    attrs = element.attrs
    is_dialog = attrs.get("role") in _DIALOG_ROLES or element.tag == "dialog"
    name = f"{attrs.get('class', '')} {attrs.get('id', '')} {attrs.get('aria-label', '')}".lower()
    if not (is_dialog or "cookie" in name or "consent" in name or "gdpr" in name or "onetrust" in name):
        return False
    if element.tag in _NEVER_A_NOTICE:
        return False
    opening = layout.blocks[box.start : min(box.end, box.start + _NOTICE_BLOCKS)]
    text = " ".join(block.text[:_NOTICE_OPENING] for block in opening)
    if not (_TOPIC.search(text) and _WORDING.search(text)):
        return False
    if box.index in content_boxes:
        return is_dialog and _offers_answer(element)
    if is_dialog or _offers_answer(element):
        return True
    is_whole_page = box.end - box.start == len(layout.blocks)
    return not (is_whole_page or opening[0].box.element.tag in HEADINGS or layout.in_content(box))


def _unnamed_notices(layout: Layout, content_boxes: set[int]) -> Iterator[tuple[int, int]]:
    """A passage that announces cookies, in a small box with a button, whatever the markup is called."""
    blocks = layout.blocks
    for at, block in enumerate(blocks):
        if not ("ookie" in block.text or "クッキー" in block.text) or block.linked > _MAX_LINKED:
            continue
        wording = _ANNOUNCEMENT if layout.in_content(block.box) else _WORDING
        if not wording.search(block.text):
            continue
        for box in islice(layout.outwards(block.box), _NOTICE_DEPTH):
            if box.end - box.start > _NOTICE_BLOCKS or box.index in content_boxes:
                break
            if _offers_answer(box.element):
                is_titled = at > box.start and bool(_TITLE.search(blocks[at - 1].text[:_MAX_ANSWER]))
                yield at - is_titled, box.end
                break


def _offers_answer(element: Element) -> bool:
    for node in islice(descendants(element), _NOTICE_NODES):
        if (node.tag in ("button", "a", "input") or node.attrs.get("role") == "button") and is_small(
            node, _BUTTON_NODES
        ):
            label = text_of(node) or node.attrs.get("value") or node.attrs.get("aria-label", "")
            if len(label) <= _MAX_ANSWER and _ANSWER.search(label) and not _leads_away(node):
                return True
    return False


def _leads_away(control: Element) -> bool:
    """A link to another page, such as "User agreement", is no answer."""
    href = control.attrs.get("href", "#")
    return not href.startswith(("#", "javascript:")) and len(text_of(control)) > len("Accept all")
