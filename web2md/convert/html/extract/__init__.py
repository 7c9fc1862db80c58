"""Stage two: finds a page's main content, and prunes the rest from the tree."""

from __future__ import annotations

from typing import NamedTuple

from ..metadata import Metadata
from ..tree import Element, child_elements
from .blocks import Layout
from .bylines import drop_header_lines
from .candidates import Candidates
from .choice import choose, choose_all
from .chrome import closed_dialogs, declared_chrome
from .comments import comment_section
from .model import shipped_model
from .omissions import omission_notes
from .pictures import thin_pictures
from .prune import prune
from .quotations import shorten_quotations
from .signals import page_signals

# On a longer page undeclared chrome is a trifle, and scoring would double the time and the memory.
_MAX_SCORED_BLOCKS = 20_000


class Extraction(NamedTuple):
    root: Element
    notes: list[str]


def main_content(root: Element, header: Metadata) -> Extraction:
    """Prunes `root` in place. A page with no text is left whole."""
    layout = _layout_of(root)
    page = _candidates(root, layout)
    if not page:
        return Extraction(Element("div", {}) if layout.blocks else root, [])
    comments = comment_section(page)
    if len(page.blocks) > _MAX_SCORED_BLOCKS:
        keep = choose_all(page, comments)
    else:
        keep = choose(page, shipped_model().chances(page), comments)
    drop_header_lines(page, keep, header)
    prune(page, keep)
    shorten_quotations(page, keep)
    pictures = thin_pictures(root, page.signals)
    return Extraction(root, omission_notes(page, keep, comments, pictures))


def candidates_of(root: Element) -> Candidates | None:
    return _candidates(root, _layout_of(root))


def _layout_of(root: Element) -> Layout:
    return Layout(next((child for child in child_elements(root) if child.tag == "body"), root))


def _candidates(root: Element, layout: Layout) -> Candidates | None:
    signals = page_signals(root, layout)
    dialogs = closed_dialogs(layout) if signals.described else set()  # an app may have several open
    chrome = declared_chrome(layout, dialogs)
    return None if all(chrome) else Candidates(layout, chrome, signals, dialogs)
