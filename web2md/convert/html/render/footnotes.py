"""Pairs footnote marks with their notes."""

from __future__ import annotations

import re
from itertools import islice

from ....text.patterns import lazy_pattern
from ..tree import HEADINGS, Element, descendants, is_small, text_of

_MARK_TEXT = lazy_pattern(r"\[?\s*((?:note |n |nb )?\w{1,4}|[*†‡§]{1,3})\s*\]?")
_NOTE_NAME = lazy_pattern(r"footnote|endnote|noteref|(?:^|\W)_?(?:fn|ftn)(?:ref|[\d:_-])", re.IGNORECASE)
_BACK_NAME = lazy_pattern(r"back-?(?:ref|link)|fnref|cite_ref|reversefootnote", re.IGNORECASE)


class Footnotes:
    def __init__(self, root: Element) -> None:
        self.labels: dict[Element, str] = {}  # of each note that has been referred to
        self._root = root
        self._used: set[str] = set()
        self._mark_ids: set[str] = set()
        self._order: dict[Element, int] = {}
        self._by_id: dict[str, Element] = {}

    def label_for(self, link: Element, text: str, fragment: str) -> str | None:
        """The label, if the note of the mark with this text comes later in what is being rendered."""
        note = self._note_named(fragment)
        if not note or self._order[note] < self._order.get(link, 0):
            return None
        label = text.replace(" ", "-") if text[0].isalnum() else "n"
        if note not in self.labels:
            if label in self._used:
                label = f"{label}-{len(self._used)}"
            self._used.add(label)
            self.labels[note] = label
        elif not self.labels[note].startswith(label):
            return None  # different marks lead to one place, which then holds several notes
        for holder in (link, link.parent or link):
            self._mark_ids.add(holder.attrs.get("id") or holder.attrs.get("name", ""))
        return self.labels[note]

    def leads_back(self, link: Element, fragment: str) -> bool:
        names = f"{link.attrs.get('class', '')} {link.attrs.get('role', '')} {fragment}"
        is_named_so = fragment in self._mark_ids or bool(_BACK_NAME.search(names))
        return is_named_so and is_small(link, 8) and len(text_of(link)) < 12

    def _note_named(self, fragment: str) -> Element | None:
        if not self._order:
            for position, element in enumerate(descendants(self._root)):
                self._order[element] = position
                if name := element.attrs.get("id") or element.attrs.get("name"):
                    self._by_id.setdefault(name, element)
        note = self._by_id.get(fragment) or self._by_id.get("user-content-" + fragment)
        # The id may be on an anchor at the start of the note.
        while note and note.tag in ("a", "span", "sup") and is_small(note, 6) and len(text_of(note)) < 8:
            parent = note.parent
            note = parent if parent and _starts_with(parent, note) else None
        if note and note in self._order and note.tag in ("li", "p", "div", "aside") and note.children:
            is_section = any(
                node.tag in HEADINGS or node.tag == "ol" for node in islice(descendants(note), 3)
            )
            return None if is_section or "hidden" in note.attrs else note
        return None


def _starts_with(parent: Element, child: Element) -> bool:
    return next(node for node in parent.children if isinstance(node, Element) or node.strip()) is child


def mark_text(link: Element) -> str | None:
    """The number or sign, if the link is set as a footnote mark."""
    attrs = link.attrs
    inside = list(islice(descendants(link), 6))
    is_raised = any(node and node.tag == "sup" for node in (link.parent, *inside))
    names = f"{attrs.get('class', '')} {attrs.get('role', '')} {attrs.get('href', '').rpartition('#')[2]}"
    if len(inside) == 6 or not (is_raised or _NOTE_NAME.search(names)):
        return None
    match = _MARK_TEXT.fullmatch(text_of(link))
    return match[1] if match else None
