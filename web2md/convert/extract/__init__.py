"""Stage two: finds a page's main content, and prunes the rest from the tree."""

from __future__ import annotations

from typing import NamedTuple

from ..tree import Element, child_elements
from .blocks import Layout
from .candidates import Candidates
from .choice import choose
from .chrome import declared_chrome
from .comments import comment_section
from .duplicates import shorten_quotations
from .model import shipped_model
from .omissions import omission_notes
from .prune import prune
from .signals import page_signals


class Extraction(NamedTuple):
    root: Element
    notes: list[str]


def main_content(root: Element) -> Extraction:
    """Prunes `root` in place. A page with nothing but chrome is left whole."""
    page = candidates_of(root)
    if not page:
        return Extraction(root, [])
    comments = comment_section(page)
    keep = choose(page, shipped_model().chances(page), comments)
    prune(page, keep)
    shorten_quotations(page, keep)
    return Extraction(root, omission_notes(page, keep, comments))


def candidates_of(root: Element) -> Candidates | None:
    layout = Layout(next((child for child in child_elements(root) if child.tag == "body"), root))
    chrome = declared_chrome(layout)
    return None if all(chrome) else Candidates(layout, chrome, page_signals(root, layout))
