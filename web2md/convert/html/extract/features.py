"""The numbers by which the model judges each block, as one column a feature."""

from __future__ import annotations

import re
from collections import Counter
from itertools import repeat
from math import fsum
from operator import truediv
from typing import NamedTuple

from ..tree import Element
from .blocks import running
from .candidates import Candidates
from .columns import Columns

_NAME_WORD = re.compile(r"[A-Z]?[a-z]{2,}|[A-Z]{2,}(?![a-z])")
_LOWER_CASE_WORD = re.compile(r"[a-z][a-z]+")  # the same where there is no capital, and quicker
_TEXT_WORD = re.compile(r"[^\W\d]+|[$€£¥©%?:|@]|\d")
_ASCII_WORD = re.compile(r"[a-z_]+|[$%?:|@0-9]")  # the same in ASCII, and quicker
_OPENING = 48  # letters of a block whose words are weighed
_SENTENCE_ENDS = frozenset('.!?:"”’)。！？」）：؟।')
_PROSE = 80  # unlinked letters that make a paragraph
_FULL_PARAGRAPH = 200  # letters
_MAX_CLASSES = 200  # characters
_NEIGHBOURS = 4  # blocks on either side
# Tags as numbers, with like ones side by side so that a tree can split them off together.
_TAG_KINDS = {"p": 1, "pre": 2, "table": 3, "ul": 4, "ol": 4, "dl": 4, "li": 5, "td": 6, "h1": 10, "h2": 9}
_TAG_KINDS.update(h3=8, h4=7, h5=7, h6=7, figcaption=-1, figure=-1)


class Vocabulary(NamedTuple):
    """Weights of words: positive speaks for content."""

    names: dict[str, float]  # in the tags, classes and ids around a block
    openings: dict[str, float]  # at the start of a block
    headings: dict[str, float]  # in the heading above a block


def name_of(element: Element) -> str:
    attrs = element.attrs
    if not attrs:
        return element.tag
    get = attrs.get
    classes = get("class", "")[:_MAX_CLASSES]
    return f"{element.tag} {classes} {get('id', '')} {get('role', '')} {get('itemprop', '')}"


def name_words(name: str) -> set[str]:
    """Whole words only: `FeedbackLoops` holds `feedback`, but not `feed`."""
    if name.islower():
        return set(_LOWER_CASE_WORD.findall(name))
    return set(map(str.lower, _NAME_WORD.findall(name)))


def opening_words(text: str) -> list[str]:
    opening = text[:_OPENING].lower()
    return (_ASCII_WORD if opening.isascii() else _TEXT_WORD).findall(opening)


def weigh(words: set[str] | list[str], weights: dict[str, float]) -> float:
    """An exact sum, since a set's order varies by process and a last digit can change a whole fit."""
    return fsum(map(weights.get, words, repeat(0.0))) / (len(words) or 1) ** 0.5  # type: ignore[no-any-return]


def word_columns(page: Candidates, vocabulary: Vocabulary) -> Columns:
    known: dict[str, float] = {}
    weights = vocabulary.names
    own = [0.0] * len(page.spans)
    for box in page.named_boxes():
        name = name_of(box.element)
        weight = known.get(name)
        if weight is None:
            weight = known[name] = weigh(name_words(name), weights)
        own[box.index] = weight
    paths = {0: (0.0, 0.0, 0.0)}
    for box in page.boxes[1:]:
        total, worst, best = paths[box.outer]
        weight = own[box.index]
        paths[box.index] = (
            total + weight,
            weight if weight < worst else worst,
            weight if weight > best else best,
        )
    for hint in {block.hint for block in page.blocks}:
        known[hint] = weigh(name_words(hint), weights)
    totals, worsts, bests = zip(*[paths[block.box.index] for block in page.blocks])
    headings = page.headings()
    above = {
        each: weigh(opening_words(each.text), vocabulary.headings) if each else 0.0 for each in set(headings)
    }
    names = [total + known[block.hint] for total, block in zip(totals, page.blocks)]
    mean = sum([name * size for name, size in zip(names, page.sizes)]) / page.total
    return {
        "names": names,
        "names_above_mean": [name - mean for name in names],
        "worst_name": worsts,
        "best_name": bests,
        "opening": [weigh(opening_words(block.text), vocabulary.openings) for block in page.blocks],
        "heading": [above[each] for each in headings],
    }


def shape_columns(page: Candidates) -> Columns:
    signals = page.signals
    blocks, sizes, before, total = page.blocks, page.sizes, page.size_before, page.total
    count = len(blocks)
    linked = page.linked_before
    prose = running([size if size * (1 - block.linked) > _PROSE else 0 for block, size in zip(blocks, sizes)])
    images = running([block.images for block in blocks])
    all_prose = prose[-1] + 1
    title = page.title
    copies = Counter([block.text for block in blocks])
    patterns = page.patterns_grouped
    pattern_sizes = patterns.sums(sizes)
    top_pattern = max(pattern_sizes)
    repeats = Counter(patterns.numbers).values()
    columns: Columns = {
        "size": sizes,
        "linked": [block.linked for block in blocks],
        "controls": [block.controls for block in blocks],
        "item_size": [block.size / block.items if block.items else 0 for block in blocks],
        "tag": [_TAG_KINDS.get(block.box.element.tag, 0) for block in blocks],
        "sentence": [block.text[-1] in _SENTENCE_ENDS for block in blocks],
        "images": [block.images for block in blocks],
        "copies": [copies[block.text] for block in blocks],
        "position": [size / total for size in before[:-1]],
        "prose_before": [size / all_prose for size in prose[:-1]],
        "blocks_from_title": range(-title, count - title),
        "prose_from_title": [size - prose[title] for size in prose[:-1]],
        "pattern_count": patterns.column(repeats),
        "pattern_share": patterns.column([size / total for size in pattern_sizes]),
        "pattern_size": patterns.column(map(truediv, pattern_sizes, repeats)),
        "pattern_rank": patterns.column([size / top_pattern for size in pattern_sizes]),
        "with_title": _shared_with(page, title, prose),
        "in_main": _inside(page, "main"),
        "in_article": _inside(page, "article"),
    }
    for level, regions in enumerate(page.regions_grouped):
        rows = []
        for start, end in regions.keys:
            size = before[end] - before[start]
            rows.append(
                (
                    size / total,
                    (linked[end] - linked[start]) / size,
                    (prose[end] - prose[start]) / all_prose,
                    size / (end - start),
                    (images[end] - images[start]) / (end - start),
                    start <= title < end,
                )
            )
        for name, values in zip(
            ("share", "linked", "prose", "block_size", "images", "has_title"), zip(*rows)
        ):
            columns[f"region{level}_{name}"] = regions.column(values)
    for name, value in (
        ("page_size", total),
        ("page_prose", all_prose / total),
        ("page_linked", linked[-1] / total),
        ("page_top_pattern", top_pattern / total),
        ("page_article", _rank(signals.json_ld_article, signals.open_graph_article)),
        ("page_product", _rank(signals.one_product, signals.item_list and not signals.one_product)),
        ("page_forum", signals.forum),
    ):
        columns[name] = [value]
    return columns


def _rank(strong: bool, weak: bool) -> int:
    """Two signs as one number that rises with the evidence, so that a tree needs only one split."""
    return 2 * strong + weak


def context_columns(page: Candidates, chances: list[float]) -> Columns:
    """What the first forest made of a block's surroundings."""
    sizes, before = page.sizes, page.size_before
    expected = [chance * size for chance, size in zip(chances, sizes)]
    content = running(expected)
    all_content = content[-1] + 1
    count = len(sizes)
    padded = [0.0, *chances, 0.0]
    anchor = max(range(count), key=lambda at: chances[at] * min(sizes[at], _FULL_PARAGRAPH))
    rest = [size - kept for size, kept in zip(before, content)]
    patterns = page.patterns_grouped
    core_start, core_end = page.core(content)
    columns: Columns = {
        "first": chances,
        "previous": padded[:-2],
        "next": padded[2:],
        "behind": [
            (content[at] - content[start]) / (before[at] - before[start] + 1)
            for at, start in zip(range(count), [0] * _NEIGHBOURS + [*range(count)])
        ],
        "ahead": [
            (content[end] - content[at]) / (before[end] - before[at] + 1)
            for at, end in zip(
                range(1, count + 1), [*range(_NEIGHBOURS + 1, count + 1)] + [count] * _NEIGHBOURS
            )
        ],
        "content_before": [size / all_content for size in content[:-1]],
        "pattern_mean": patterns.column(map(truediv, patterns.sums(expected), patterns.sums(sizes))),
        "with_anchor": _shared_with(page, anchor, content),
        "anchor_pattern": patterns.column([pattern == page.patterns[anchor] for pattern in patterns.keys]),
        "gap_from_title": [abs(size - rest[page.title]) / all_content for size in rest[:-1]],
        "below_top": [chance / chances[anchor] for chance in chances],
        "in_core": [core_start <= at < core_end for at in range(count)],
        "page_content": [all_content],
        "page_content_share": [all_content / page.total],
        "page_sureness": [sum([a * b for a, b in zip(expected, chances)]) / all_content],
    }
    for level, regions in enumerate(page.regions_grouped):
        columns[f"region{level}_mean"] = regions.column(
            [(content[end] - content[start]) / (before[end] - before[start]) for start, end in regions.keys]
        )
    return columns


def _inside(page: Candidates, landmark: str) -> list[float]:
    """The share of the page's text in the innermost such landmark; 0 outside, -1 if there is none."""
    before = page.size_before
    shares: list[float] = []
    for box in page.boxes[1:]:
        element = box.element
        if element.tag == landmark or element.attrs.get("role") == landmark:
            start, end = page.spans[box.index]
            shares = shares or [0.0] * len(page.blocks)
            shares[start:end] = [(before[end] - before[start]) / page.total] * (end - start)
    return shares or [-1.0]


def _shared_with(page: Candidates, anchor: int, amounts: list[float]) -> list[float]:
    """For each block, the share of `amounts` (prefix sums) in the smallest box around it and the anchor."""
    shares: list[float] = [0.0] * len(page.blocks)
    inner_start, inner_end = anchor, anchor + 1
    box = page.blocks[anchor].box
    while True:
        start, end = page.spans[box.index]
        share = (amounts[end] - amounts[start]) / (amounts[-1] + 1)
        shares[start:inner_start] = [share] * (inner_start - start)
        shares[inner_end:end] = [share] * (end - inner_end)
        if not box.index:
            return shares
        box, inner_start, inner_end = page.layout.boxes[box.outer], start, end
