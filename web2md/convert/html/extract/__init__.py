"""Stage two: finds a page's main content, and prunes the rest from the tree."""

from __future__ import annotations

from typing import NamedTuple

from ..metadata import Metadata
from ..tree import Element, child_elements
from .blocks import Layout
from .candidates import Candidates
from .choice import Choice
from .chrome import closed_dialogs, declared_chrome, unmark_record_trails
from .explanation import Explanation
from .model import shipped_model
from .omissions import omission_notes
from .passes import PASSES, UNSCORED_PASSES
from .pictures import thin_pictures
from .prune import prune
from .signals import page_signals

# On a longer page menus are a tiny share of the text, and scoring would double the time and the memory.
_MAX_SCORED_BLOCKS = 20_000


class Extraction(NamedTuple):
    root: Element
    notes: list[str]
    explanation: str = ""


def main_content(root: Element, header: Metadata, *, explain: bool = False) -> Extraction:
    """Prunes `root` in place. A page with no text is left whole."""
    layout = _layout_of(root)
    page = _candidates(root, layout)
    explanation = Explanation(layout)
    if not page:
        rest = Element("div", {}) if layout.blocks else root
        return Extraction(rest, [], explanation.table() if explain else "")
    is_scored = len(page.blocks) <= _MAX_SCORED_BLOCKS
    choice = Choice(page, shipped_model().chances(page) if is_scored else [1.0] * len(page.blocks), header)
    if explain:
        explanation.record(choice, "model" if is_scored else "unscored")
    for each in PASSES if is_scored else UNSCORED_PASSES:
        each.apply(choice)
        if explain:
            explanation.record(choice, each.name)
    prune(page, choice.keep)
    pictures = thin_pictures(root, page.signals)
    notes = omission_notes(choice, pictures)
    return Extraction(root, notes, explanation.table() if explain else "")


def candidates_of(root: Element) -> Candidates | None:
    return _candidates(root, _layout_of(root))


def _layout_of(root: Element) -> Layout:
    return Layout(next((child for child in child_elements(root) if child.tag == "body"), root))


def _candidates(root: Element, layout: Layout) -> Candidates | None:
    signals = page_signals(root, layout)
    if not signals.published:
        unmark_record_trails(layout)
    dialogs = closed_dialogs(layout) if signals.described else set()  # an app may have several open
    chrome = declared_chrome(layout, dialogs)
    return None if all(chrome) else Candidates(layout, chrome, signals, dialogs)
