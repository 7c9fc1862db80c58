"""Turns the model's chances, one a block, into a choice that reads as a whole."""

from __future__ import annotations

from collections import Counter
from itertools import islice
from operator import mul

from ..tree import HEADINGS, names
from .articles import trim_article
from .asides import drop_asides
from .blocks import Box, running
from .candidates import Candidates, Span
from .comments import drop_comments
from .details import keep_answers, keep_closing_sections, keep_facts, keep_footnotes
from .duplicates import drop_duplicates
from .records import complete_records, find_records, keep_every_post, keep_record_headings
from .screens import is_named_chrome, is_screen, keep_screen
from .shops import keep_goods
from .teasers import drop_teaser_runs

# Where the model is unsure the bar falls, since losing content is worse than keeping a menu.
_BAR = 0.62
_ARTICLE_BAR = 0.8  # a declared article has one body, whose gaps are closed afterwards
_BAR_OUTSIDE_ARTICLE = 0.75
_BAR_BESIDE_PROSE = 0.3
_BAR_AMID_PROSE = 0.1
_NEARLY_ALL = 0.75
_SENTENCE = 60  # letters
_MAX_ASIDE = 4  # blocks
_PROSE_TAGS = names("p pre blockquote ul ol dl table figure") | HEADINGS
_LISTS = names("ul ol")
_MAX_CELL_BLOCKS = 4  # a table with more blocks to a cell lays a page out


def choose(page: Candidates, chances: list[float], comments: Span | None) -> list[bool]:
    expected = [chance * size for chance, size in zip(chances, page.sizes)]
    sureness = sum([size * chance for size, chance in zip(expected, chances)]) / sum(expected)
    is_article = page.signals.article > 1 and not page.signals.forum
    bar = (_ARTICLE_BAR if is_article else _BAR) * sureness
    keep = [chance > bar for chance in chances]
    core = page.core(running([size * kept for size, kept in zip(page.sizes, keep)]))
    if is_article:
        for at in (*range(core[0]), *range(core[1], len(keep))):
            keep[at] = chances[at] > _BAR_OUTSIDE_ARTICLE
    records = find_records(page)
    if is_screen(page, keep):
        keep_screen(page, keep)
    _mend_prose(page, keep, chances)
    _close_gaps(page, keep, core)
    _keep_structures_whole(page, keep, core)
    is_thread = keep_every_post(page, keep) or page.signals.forum
    if not is_article:
        complete_records(page, keep, records)
    keep_goods(page, keep, records)
    keep_facts(page, keep)
    keep_answers(page, keep)
    drop_asides(page, keep, chances, is_thread)
    keep_closing_sections(page, keep)
    keep_footnotes(page, keep)
    if comments:
        drop_comments(page, keep, comments)
    drop_teaser_runs(page, keep, chances)
    keep_record_headings(page, keep, records)
    _settle_headings(page, keep)
    if page.signals.article and not page.signals.forum:
        trim_article(page, keep, chances)
    drop_duplicates(page, keep, records)
    return keep


def choose_all(page: Candidates, comments: Span | None) -> list[bool]:
    """Everything but an article's comments and repeated passages."""
    keep = [True] * len(page.blocks)
    if comments:
        drop_comments(page, keep, comments)
    drop_duplicates(page, keep, find_records(page))
    return keep


def _mend_prose(page: Candidates, keep: list[bool], chances: list[float]) -> None:
    """Keeps the paragraphs, lists and headings that stand among kept paragraphs of the same parent."""
    reach: dict[int, Span] = {}
    for at, block in enumerate(page.blocks):
        if keep[at] and block.box.element.tag == "p":
            reach[block.box.outer] = (reach.get(block.box.outer, (at, at))[0], at)
    done = 0
    for box in page.boxes:
        start, end = span = page.spans[box.index]
        if box.outer not in reach or start < done:
            continue
        first, last = reach[box.outer]
        is_amid, is_unlinked = first < start < last, page.linked_share(span) < 0.5
        if box.element.tag in _PROSE_TAGS:
            belongs = is_amid or (is_unlinked and chances[start] > _BAR_BESIDE_PROSE)
        else:  # a call-out or a caption
            belongs = (
                is_amid
                and is_unlinked
                and end - start <= _MAX_ASIDE
                and chances[start] > _BAR_AMID_PROSE
                and not is_named_chrome(box)
            )
        if belongs:
            keep[start:end] = [True] * (end - start)
            done = end


def _close_gaps(page: Candidates, keep: list[bool], core: Span) -> None:
    """In a box that is nearly all kept, keeps the remaining sentences, figures and formulas too."""
    inside = [at for at in range(*core) if keep[at]]
    if not inside or sum([page.sizes[at] for at in inside]) < _NEARLY_ALL * page.size_of(core):
        return
    sizes, kept_sizes = page.by_pattern(page.sizes), page.by_pattern(map(mul, page.sizes, keep))
    for before, after in zip(inside, inside[1:]):
        for at in range(before + 1, after):
            block = page.blocks[at]
            is_sentence = block.size >= _SENTENCE and block.linked < 0.5 and after - before <= _MAX_ASIDE + 1
            if kept_sizes[at] > _NEARLY_ALL * sizes[at] or block.box in page.layout.with_formula:
                keep[at] = True
            elif (is_sentence and block.controls < 0.5) or block.box.element.tag == "figcaption":
                keep[at] = not any(map(is_named_chrome, islice(page.layout.outwards(block.box), 3)))


def _keep_structures_whole(page: Candidates, keep: list[bool], core: Span) -> None:
    """A data table or a plain list is kept or dropped as one. Code and tabs amid the content are kept."""
    kept = running([size * each for size, each in zip(page.sizes, keep)])
    parts = Counter(box.outer for box in page.boxes)
    done = 0
    for box in page.boxes:
        start, end = span = page.spans[box.index]
        if start < done:
            continue
        element = box.element
        share = (kept[end] - kept[start]) / page.size_of(span)
        in_core = core[0] <= start and end <= core[1]
        if element.tag == "pre":
            verdict = in_core or share > 0
        elif element.tag == "table" or element.attrs.get("role") in ("table", "grid", "treegrid"):
            if not _holds_data(page, box):
                continue
            verdict = share > 0.1 or (in_core and page.linked_share(span) < 0.5)
        elif element.tag in _LISTS:
            if share <= 0.5 or end - start > 2 * parts[box.index]:
                continue
            verdict = True
        elif element.tag == "blockquote":
            if share <= 0.5:
                continue
            verdict = True
        elif element.attrs.get("role") in ("tabpanel", "tablist") and _sibling_is_kept(page, box, kept):
            verdict = True
        else:
            continue
        keep[start:end] = [verdict] * (end - start)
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


def _settle_headings(page: Candidates, keep: list[bool]) -> None:
    """Keeps each heading right above kept content, and the h1."""
    blocks = page.blocks
    for at in range(len(blocks) - 2, -1, -1):
        if keep[at + 1] and not keep[at]:
            tag, below = blocks[at].box.element.tag, blocks[at + 1].box.element.tag
            if tag in HEADINGS or tag in ("summary", "dt"):
                keep[at] = below not in HEADINGS or tag < below
    headline = blocks[page.title]
    if headline.box.element.tag == "h1" and headline.linked < 1:
        keep[page.title] = True
