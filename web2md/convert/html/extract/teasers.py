"""Runs of teasers for other stories, which can outweigh the short story that they stand beside."""

from __future__ import annotations

from collections import defaultdict
from itertools import compress

from .blocks import Block, running
from .candidates import Candidates
from .choice import Choice

_MIN_RUN = 3  # teasers
_MAX_TEASER = 6  # blocks
_MOSTLY = 0.6
_MIN_HEADLINE, _PARAGRAPH = 25, 80  # letters
_MIN_BODY = 200
_ALL_LINKED = 0.9
_MARGIN = 0.2  # by which the model must prefer the body
_UNLIKELY = 0.5


def drop_teaser_runs(choice: Choice) -> None:
    """Drops the runs outside the box that holds a story's paragraphs. Those inside it may be its entries."""
    page, keep, chances = choice.page, choice.keep, choice.chances
    blocks, sizes = page.blocks, page.sizes
    if not any(map(_is_headline, compress(blocks, keep))) or not _is_story(page):
        return
    runs = _teaser_runs(page)
    in_runs = {at for run in runs for at in run}
    prose = [
        block.size if keep[at] and at not in in_runs and _is_paragraph(block) else 0
        for at, block in enumerate(blocks)
    ]
    start, end = core = page.core(running(prose))
    body_size = sum(prose[start:end])
    if page.title >= end or body_size < max(_MIN_BODY, _MOSTLY * sum(prose), page.size_of(core) / 2):
        return  # no one body stands below the headline

    def mean_chance(places: list[int]) -> float:
        return sum([chances[at] * sizes[at] for at in places]) / sum([sizes[at] for at in places])

    threshold = mean_chance([at for at in range(start, end) if prose[at]]) - _MARGIN
    for run in runs:
        outside = [at for at in run if not start <= at < end and at != page.title]
        may_be_round_up = sum([sizes[at] for at in outside]) > body_size
        if outside and mean_chance(outside) < (min(threshold, _UNLIKELY) if may_be_round_up else threshold):
            for at in outside:
                keep[at] = False


def _is_story(page: Candidates) -> bool:
    """Open Graph's type alone is not enough: many listings call themselves articles."""
    signals = page.signals
    if signals.forum or signals.product_or_list or not signals.article:
        return False
    return (
        signals.json_ld_article
        or signals.dated
        or any("articleBody" in box.element.attrs.get("itemprop", "") for box in page.boxes)
    )


def _is_headline(block: Block) -> bool:
    return block.linked > _ALL_LINKED and block.size >= _MIN_HEADLINE


def _is_paragraph(block: Block) -> bool:
    return block.size * (1 - block.linked) > _PARAGRAPH


def _is_teaser(blocks: list[Block]) -> bool:
    """A linked headline, and at most a summary."""
    return any(map(_is_headline, blocks)) and sum(map(_is_paragraph, blocks)) <= 1


def _teaser_runs(page: Candidates) -> list[list[int]]:
    """The blocks of small boxes of one pattern, most of which are teasers."""
    cards: dict[int, list[range]] = defaultdict(list)
    for box in page.boxes[1:]:
        start, end = span = page.spans[box.index]
        if end - start <= _MAX_TEASER and span != page.spans[box.outer]:
            cards[page.box_patterns[box.index]].append(range(start, end))
    runs = []
    for alike in cards.values():
        teasers = sum([_is_teaser(page.blocks[card.start : card.stop]) for card in alike])
        if teasers >= max(_MIN_RUN, _MOSTLY * len(alike)):
            runs.append([at for card in alike for at in card])
    return runs
