"""The model judges blocks one by one, which leaves holes in prose, tables and lists. These fill them."""

from __future__ import annotations

from collections import Counter
from itertools import islice

from ..tree import HEADINGS, names
from .blocks import MOSTLY_LINKS, Block, Box, running
from .candidates import Candidates, Span
from .choice import Choice
from .screens import is_named_chrome

_MIN_CHANCE_BESIDE_PROSE = 0.3
_MIN_CHANCE_AMID_PROSE = 0.1
_NEARLY_ALL, _MOST, _PART_OF_TABLE = 0.75, 0.5, 0.1  # shares of a box that are kept
_FIGURE_DEPTH = 3  # boxes whose names can mark a figure as chrome
_MAX_ITEM_BLOCKS = 2  # a list with more blocks to an item holds cards
_MAX_CALL_OUT = 4  # blocks
_MIN_DIV_PARAGRAPH = 60  # letters
_PROSE_TAGS = names("p pre blockquote ul ol dl table figure") | HEADINGS
_LISTS = names("ul ol")
_STRUCTURES = _LISTS | names("pre table blockquote")
_MAX_CELL_BLOCKS = 4  # a table with more blocks to a cell lays a page out


def keep_amid_prose(choice: Choice) -> None:
    """Keeps the paragraphs, lists and headings that stand among kept paragraphs of the same parent."""
    page, keep, chances = choice.page, choice.keep, choice.chances
    reach: dict[int, Span] = {}
    for at, block in enumerate(page.blocks):
        if keep[at] and _is_paragraph(block):
            reach[block.box.outer] = (reach.get(block.box.outer, (at, at))[0], at)
    done = 0
    for box in page.boxes:
        start, end = span = page.spans[box.index]
        if box.outer not in reach or start < done:
            continue
        first, last = reach[box.outer]
        is_amid, is_unlinked = first < start < last, page.linked_share(span) < MOSTLY_LINKS
        if box.element.tag in _PROSE_TAGS:
            belongs = is_amid or (is_unlinked and chances[start] > _MIN_CHANCE_BESIDE_PROSE)
        else:  # a call-out or a caption
            belongs = (
                is_amid
                and is_unlinked
                and end - start <= _MAX_CALL_OUT
                and chances[start] > _MIN_CHANCE_AMID_PROSE
                and not is_named_chrome(box)
            )
        if belongs:
            keep[start:end] = [True] * (end - start)
            done = end


def _is_paragraph(block: Block) -> bool:
    """Mail and many editors write each paragraph as a `div`."""
    box = block.box
    return box.element.tag == "p" or (
        box.element.tag == "div" and box.end - box.start == 1 and block.size >= _MIN_DIV_PARAGRAPH
    )


def keep_figures(choice: Choice) -> None:
    """Keeps the formulas and captioned figures amid the content, which have too few words for the model."""
    page, keep, core = choice.page, choice.keep, choice.core
    inside = [at for at in range(*core) if keep[at]]
    if not inside or sum([page.sizes[at] for at in inside]) < _NEARLY_ALL * page.size_of(core):
        return
    for at in range(inside[0], inside[-1]):
        box = page.blocks[at].box
        if box in page.layout.with_formula:
            keep[at] = True
        elif box.element.tag == "figcaption" and not keep[at]:
            keep[at] = not any(map(is_named_chrome, islice(page.layout.outwards(box), _FIGURE_DEPTH)))


def keep_structures_whole(choice: Choice) -> None:
    """A data table or a plain list is kept or dropped as one. Code and tabs amid the content are kept."""
    page, keep, core = choice.page, choice.keep, choice.core
    kept = running([size * each for size, each in zip(page.sizes, keep)])
    parts = Counter(box.outer for box in page.boxes)
    done = 0
    for box in page.boxes:
        start, end = span = page.spans[box.index]
        element = box.element
        if start < done or (element.tag not in _STRUCTURES and "role" not in element.attrs):
            continue
        share = (kept[end] - kept[start]) / page.size_of(span)
        in_core = core[0] <= start and end <= core[1]
        if element.tag == "pre":
            is_kept = in_core or share > 0
        elif element.tag == "table" or element.attrs.get("role") in ("table", "grid", "treegrid"):
            if not _holds_data(page, box):
                continue
            is_kept = share > _PART_OF_TABLE or (in_core and page.linked_share(span) < MOSTLY_LINKS)
        elif element.tag in _LISTS:
            if share <= _MOST or end - start > _MAX_ITEM_BLOCKS * parts[box.index]:
                continue
            is_kept = True
        elif element.tag == "blockquote":
            if share <= _MOST:
                continue
            is_kept = True
        elif element.attrs.get("role") in ("tabpanel", "tablist") and _sibling_is_kept(page, box, kept):
            is_kept = True
        else:
            continue
        keep[start:end] = [is_kept] * (end - start)
        done = end


def _holds_data(page: Candidates, table: Box) -> bool:
    """In a table that lays a page out, one cell holds many blocks or another table."""
    boxes = page.layout.boxes
    for index in range(table.index + 1, len(boxes)):
        box = boxes[index]
        if box.outer < table.index:
            break
        if box.element.tag == "table" or (box.element.tag == "td" and box.end - box.start > _MAX_CELL_BLOCKS):
            return False
    return True


def _sibling_is_kept(page: Candidates, panel: Box, kept: list[float]) -> bool:
    start, end = page.spans[panel.outer]
    return kept[end] > kept[start]


def keep_headings(choice: Choice) -> None:
    """Keeps each heading right above kept content, and the h1."""
    page, keep = choice.page, choice.keep
    blocks = page.blocks
    for at in range(len(blocks) - 2, -1, -1):
        if keep[at + 1] and not keep[at]:
            tag, below = blocks[at].box.element.tag, blocks[at + 1].box.element.tag
            if tag in HEADINGS or tag in ("summary", "dt"):
                keep[at] = below not in HEADINGS or tag < below
    headline = blocks[page.title]
    if headline.box.element.tag == "h1" and headline.linked < 1:
        keep[page.title] = True
