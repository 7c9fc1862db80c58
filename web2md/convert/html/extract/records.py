"""Records are sibling boxes of one pattern: the posts of a thread, the cards or rows of a listing."""

from __future__ import annotations

import re
from collections import Counter
from itertools import islice

from .blocks import MOSTLY_LINKS, Block, running
from .candidates import Candidates
from .choice import Choice

_AUTHOR = re.compile(r"[^a-z](?:author|user(?:name)?|poster|creator|byline|nick(?:name)?)(?![a-z])")
_LETTERS = re.compile(r"[^\W\d]{2}")
_MAX_BYLINE = 90  # letters
_MAX_LEAD = 12  # blocks of a record that are searched for its author
_MIN_POSTS = 3
_SLOT_DEPTH = 3  # boxes searched for a class
# How much of the kept text the posts must come to; less if the page says that it is a forum.
_THREAD_SHARE, _FORUM_THREAD_SHARE = 0.5, 0.25
_MOSTLY = 0.6


def complete_records(choice: Choice) -> None:
    """A part that is kept in most records is kept in all, so that a short reply or row is not lost."""
    page, keep, records = choice.page, choice.keep, choice.page.records
    if choice.is_article:
        return
    sizes = page.sizes
    kept_sizes = page.by_pattern([size * kept for size, kept in zip(sizes, keep)])
    all_sizes = page.by_pattern(sizes)
    done = 0
    for record in records:
        start, end = page.spans[record.index]
        for at in range(max(start, done), end):
            if kept_sizes[at] > _MOSTLY * all_sizes[at]:
                keep[at] = True
        done = max(done, end)


def keep_authors(choice: Choice) -> None:
    """A post that is partly kept keeps the line that says who wrote it."""
    if choice.is_article:
        return
    page, keep, records = choice.page, choice.keep, choice.page.records
    kept_before = running(keep)
    for record in records:
        start, end = page.spans[record.index]
        if 0 < kept_before[end] - kept_before[start] < end - start:
            _keep_byline(page, keep, start, end)


def keep_every_post(choice: Choice) -> None:
    """In a thread, each stretch from one author's name to the next is a post. Sets `is_thread`."""
    page, keep = choice.page, choice.keep
    blocks = page.blocks
    named = [
        at for at, block in enumerate(blocks) if block.size <= _MAX_BYLINE and is_named_author(page, block)
    ]
    if len(named) < _MIN_POSTS:
        return
    slots = [_slot(page, block) for block in blocks]
    author_slot = Counter(slots[at] for at in named).most_common(1)[0][0]
    authors = [at for at in named if slots[at] == author_slot]
    first, last = authors[0], authors[-1]
    weights: Counter[str] = Counter()
    for at in range(first, last):
        weights[slots[at]] += int(blocks[at].size * (1 - blocks[at].linked)) * (blocks[at].size > _MAX_BYLINE)
    if len(authors) < _MIN_POSTS or not any(weights.values()):
        return
    body_slot, body_size = weights.most_common(1)[0]
    kept = running([size * each for size, each in zip(page.sizes, keep)])
    is_thread = kept[last] - kept[first] > _THREAD_SHARE * kept[-1] or (
        page.signals.forum and body_size > _FORUM_THREAD_SHARE * kept[-1]
    )
    if is_thread:
        choice.is_thread = True
        for at in range(first, len(blocks)):
            if slots[at] == body_slot or (slots[at] == author_slot and at <= last):
                keep[at] = True


def _slot(page: Candidates, block: Block) -> str:
    """The first class of the nearest box that has one, which stays the same in a nested reply."""
    for box in islice(page.layout.outwards(block.box), _SLOT_DEPTH):
        if name := box.element.attrs.get("class"):
            return name.partition(" ")[0]
    return str(page.box_patterns[block.box.index])


def _keep_byline(page: Candidates, keep: list[bool], start: int, end: int) -> None:
    """The block that is named as the author; failing that, the record's first line."""
    blocks = page.blocks
    ends = (*range(start, min(end, start + _MAX_LEAD)), *range(max(start + _MAX_LEAD, end - _MAX_LEAD), end))
    lines = [at for at in ends if _may_be_byline(blocks[at])]
    named = [at for at in lines if is_named_author(page, blocks[at])]
    if named:  # the name is usually a link, among a date and a rank that are not
        keep[next((at for at in named if blocks[at].linked > MOSTLY_LINKS), named[0])] = True
    elif lines and not any(keep[start : lines[0]]):
        keep[lines[0]] = True


def _may_be_byline(block: Block) -> bool:
    return block.size <= _MAX_BYLINE and block.controls < 1 and bool(_LETTERS.search(block.text))


def is_named_author(page: Candidates, block: Block) -> bool:
    box, outer = block.box.element.attrs, page.layout.boxes[block.box.outer].element.attrs
    name = f" {block.hint} {box.get('class', '')} {box.get('itemprop', '')} {outer.get('class', '')}"
    return bool(_AUTHOR.search(name.lower()))
