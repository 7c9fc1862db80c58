"""Pages repeat a passage for another screen width, or to loop a carousel."""

from __future__ import annotations

from array import array
from itertools import accumulate, islice

from ..tree import HEADINGS, names
from .blocks import NEARBY_BOXES, Box
from .candidates import Candidates
from .choice import Choice

_MIN_SIZE = 50  # letters; shorter lines repeat for good reasons
_MAX_LABEL = 100  # letters
_MAY_REPEAT = names("pre table dl blockquote")


def drop_duplicates(choice: Choice) -> None:
    """Drops a box whose kept text was kept before, unless each copy belongs to a record of its own."""
    page, keep, records = choice.page, choice.keep, choice.page.records
    _drop_short_copies(page, keep)
    blocks = page.blocks
    sizes = array("q", accumulate([block.size * kept for block, kept in zip(blocks, keep)], initial=0))
    hash_sums = list(accumulate([hash(block.text) for block in blocks], initial=0))
    record_indexes = {record.index for record in records}
    owners = [0] * len(page.spans)
    seen: dict[int, Box] = {}
    done = 0
    for box in page.boxes[1:]:
        start, end = span = page.spans[box.index]
        size = sizes[end] - sizes[start]
        if start < done or size < _MIN_SIZE:
            continue
        owners[box.index] = box.index if box.index in record_indexes else owners[box.outer]
        if box.element.tag in _MAY_REPEAT or (
            end - start == 1 and blocks[start].box.element.tag in _MAY_REPEAT
        ):
            done = end
        elif span != page.spans[box.outer]:
            first = seen.setdefault(hash_sums[end] - hash_sums[start], box)
            first_start, first_end = page.spans[first.index]
            if first is box or sizes[first_end] - sizes[first_start] < size:
                continue
            if not _are_separate_entries(page, first, box, owners):
                keep[start:end] = [False] * (end - start)
                done = end


def _are_separate_entries(page: Candidates, first: Box, second: Box, owners: list[int]) -> bool:
    """Two people may post the same words, a log may repeat a row, and two sections a sentence."""
    if _have_own_labels(page, first, second) or _is_in_own_entry(page, first, second):
        return True
    if page.box_patterns[first.index] != page.box_patterns[second.index]:
        return False
    if _is_step_of_two_procedures(page, first, second):
        return True
    if owners[second.index] == second.index:
        return not page.signals.described
    if owners[first.index] != owners[second.index]:
        return True
    return second.element.tag != "p" and not page.signals.described


def _is_in_own_entry(page: Candidates, first: Box, second: Box) -> bool:
    """A reference describes each member under its heading, in words that its summary or another has too."""
    one, other = (page.spans[box.index][0] for box in (first, second))
    for box in islice(page.layout.outwards(second), 1, NEARBY_BOXES):
        start = page.spans[box.index][0]
        if start <= one:
            break
        if box.element.tag in ("section", "details"):
            opening = page.blocks[start : min(other, start + 2)]
            if any(block.box.element.tag in HEADINGS and _has_id(page, block.box) for block in opening):
                return True
    return False


def _has_id(page: Candidates, heading: Box) -> bool:
    """Links can lead to it. The copy for another screen width could not have the same id."""
    return any("id" in box.element.attrs for box in islice(page.layout.outwards(heading), 2))


def _is_step_of_two_procedures(page: Candidates, first: Box, second: Box) -> bool:
    """The copies stand under different headings, or in different numbered lists."""
    if page.signals.forum:  # its headings are the authors' names, each above the same profile
        return False
    one, other = (page.last_headings[page.spans[box.index][0]] for box in (first, second))
    return bool(one and one != other) or (
        first.outer != second.outer and page.layout.boxes[first.outer].element.tag == "ol"
    )


def _have_own_labels(page: Candidates, first: Box, second: Box) -> bool:
    """Each copy comes right after its own heading or speaker, which would otherwise stand over nothing."""
    starts = [page.spans[box.index][0] for box in (first, second)]
    if not starts[0]:
        return False
    one, other = (page.blocks[start - 1] for start in starts)
    tag = one.box.element.tag
    if one.text == other.text or tag != other.box.element.tag or max(one.size, other.size) > _MAX_LABEL:
        return False
    return (
        tag in HEADINGS
        or tag in ("dt", "summary")
        or (one.box.index, other.box.index) == (first.outer, second.outer)
    )


def _drop_short_copies(page: Candidates, keep: list[bool]) -> None:
    """A short paragraph is a copy only if it follows itself in a wrapper of another kind."""
    blocks = page.blocks
    for at, (before, block) in enumerate(zip(blocks, blocks[1:]), 1):
        if block.text == before.text and keep[at - 1] and page.patterns[at] != page.patterns[at - 1]:
            is_paragraph = block.box.element.tag == before.box.element.tag == "p"
            keep[at] = keep[at] and not (
                is_paragraph and block.text.count(" ") > 1 and block.size < _MIN_SIZE
            )
