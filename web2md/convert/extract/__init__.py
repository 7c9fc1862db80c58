"""Finds a page's main content by pruning its chrome from the tree."""

from __future__ import annotations

from typing import NamedTuple

from web2md.convert.tree import Element

_LANDMARKS = frozenset({"nav", "header", "footer", "aside"})


class Extraction(NamedTuple):
    root: Element
    notes: list[str]


def main_content(root: Element) -> Extraction:
    """Prunes `root` in place."""
    pending = [root]
    while pending:
        element = pending.pop()
        if element.tag not in ("main", "article"):
            element.children = [c for c in element.children if isinstance(c, str) or c.tag not in _LANDMARKS]
            pending.extend(c for c in element.children if not isinstance(c, str))
    return Extraction(root, [])
