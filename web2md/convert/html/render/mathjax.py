"""The MathML behind a formula that MathJax has drawn in HTML, for pages that keep no other copy of it."""

from __future__ import annotations

import re
import unicodedata

from ..tree import Element, child_elements, descendants, names, text_of

_TOKENS = names("mi mn mo ms mtext")
_GROUPS = names("math mrow texatom mstyle mpadded menclose mphantom mtable mtr mtd")
_SCRIPTED = names("msup msub msubsup munder mover munderover")
# The boxes that hold the parts of a layout, in the order in which MathML has those parts.
_PARTS = ("base", "num", "den", "under", "over", "sqrt", "root")
_LAYOUTS = _SCRIPTED | names("mfrac msqrt mroot")
_CHARACTER_CLASS = re.compile(r"\bmjx-c(1?[0-9A-F]{2,4})\b")
_MAX_DEPTH = 150


def mathml_of(drawing: Element) -> Element:
    return Element("math", {}, children=_read(drawing, 0))


def _read(box: Element, depth: int) -> list[Element]:
    """The MathML elements that a box draws, with the boxes of `_PARTS` among them."""
    tag = box.tag.removeprefix("mjx-")
    node = Element(tag, {})
    if tag in _TOKENS or depth > _MAX_DEPTH:
        node.child_list().append(_characters(box))
        return [node]
    inside = [
        found for child in child_elements(box) if child.tag != "mjx-surd" for found in _read(child, depth + 1)
    ]
    is_inner_half = (
        tag == "munder" and box.parent and box.parent.tag == "mjx-box" and _is_in(box, "mjx-munderover")
    )
    if is_inner_half or not (tag in _GROUPS or tag in _LAYOUTS or tag in _PARTS):
        return inside
    if tag in _LAYOUTS and inside and all(part.tag in _PARTS for part in inside):
        inside.sort(key=lambda part: _PARTS.index(part.tag))
    elif tag in ("msubsup", "munderover"):  # the upper script is drawn first
        inside[1:] = inside[:0:-1]
    node.child_list().extend(inside)
    return [node]


def _is_in(box: Element, grandparent: str) -> bool:
    return bool(box.parent and box.parent.parent and box.parent.parent.tag == grandparent)


def _characters(token: Element) -> str:
    """MathJax 3 leaves each character to a style sheet, and names it in a class."""
    codes = (_CHARACTER_CLASS.search(node.attrs.get("class", "")) for node in descendants(token))
    text = text_of(token) or "".join(chr(int(code[1], 16)) for code in codes if code)
    # Letters are drawn with Unicode's italic forms.
    return "".join(unicodedata.normalize("NFKC", letter) if letter > "\uffff" else letter for letter in text)
