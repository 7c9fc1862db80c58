"""What a page itself declares to be chrome: navigation, its footer and consent notices."""

from __future__ import annotations

import re
from itertools import islice

from ..tree import Element, names
from .blocks import Box, Layout

_TAGS = names("nav footer")
_ROLES = names("navigation contentinfo menu menubar")
_CONSENT_TOPIC = re.compile(r"cookie|consent|クッキー|куки|쿠키", re.IGNORECASE)
_CONSENT_WORDING = re.compile(
    r"\b(?:accept|agree|reject|decline|allow|consent|got it|opt.out|privacy|(?:we|site|website) uses?"
    r"|akzept|zustimm|acept|accett|aceit)|同意|承諾|接受|동의|принять",
    re.IGNORECASE,
)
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
    """Both the markup and the words must say so: a recipe or an RFC may be about cookies too."""
    attrs = box.element.attrs
    if not attrs:
        return False
    if attrs.get("role") not in _DIALOG_ROLES and box.element.tag != "dialog":
        name = f"{attrs.get('class', '')} {attrs.get('id', '')} {attrs.get('aria-label', '')}".lower()
        if not ("cookie" in name or "consent" in name or "gdpr" in name or "onetrust" in name):
            return False
        if box.element.tag in ("article", "p", "li", "pre", "table") or box.element.tag[0] == "h":
            return False
    opening = layout.blocks[box.start : min(box.end, box.start + 8)]
    text = " ".join(block.text[:1000] for block in opening)
    return bool(_CONSENT_TOPIC.search(text) and _CONSENT_WORDING.search(text))
