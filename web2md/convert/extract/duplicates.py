"""Pages repeat a passage for another screen width, or to loop a carousel."""

from __future__ import annotations

from itertools import accumulate

from ..tree import names
from .blocks import Box
from .candidates import Candidates

_MIN_SIZE = 50  # letters; shorter lines repeat for good reasons
_QUOTED_OPENING = 60  # characters
_QUOTED = names("p div blockquote")
_MAY_REPEAT = names("pre table dl blockquote")


def drop_duplicates(page: Candidates, keep: list[bool], records: list[Box]) -> None:
    """Drops a box whose kept text was kept before, unless each copy belongs to a record of its own."""
    blocks = page.blocks
    sizes = list(accumulate([block.size * kept for block, kept in zip(blocks, keep)], initial=0))
    prints = list(accumulate([hash(block.text) for block in blocks], initial=0))
    record_indexes = {record.index for record in records}
    owners = {0: 0}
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
            first = seen.setdefault(prints[end] - prints[start], box)
            first_start, first_end = page.spans[first.index]
            if first is box or sizes[first_end] - sizes[first_start] < size:
                continue
            if not _are_separate_entries(page, first, box, owners):
                keep[start:end] = [False] * (end - start)
                done = end


def _are_separate_entries(page: Candidates, first: Box, second: Box, owners: dict[int, int]) -> bool:
    """Two people may post the same words, a log may repeat a row, and two sections a sentence."""
    if page.box_patterns[first.index] != page.box_patterns[second.index]:
        return False
    if owners[second.index] == second.index:
        return not page.signals.described
    if owners[first.index] != owners[second.index]:
        return True
    return second.element.tag != "p" and not page.signals.described


def shorten_quotations(page: Candidates, keep: list[bool]) -> None:
    """A reply that quotes a whole earlier paragraph keeps its opening, enough to tell what it answers."""
    seen = set()
    quoted = {0: False}
    for box in page.boxes[1:]:
        quoted[box.index] = quoted[box.outer] or box.element.tag == "blockquote"
    for block, kept in zip(page.blocks, keep):
        if kept and len(block.text) > 2 * _QUOTED_OPENING:
            box, letters = block.box, "".join(block.text.split())
            if (
                letters in seen
                and quoted[box.index]
                and box.end - box.start == 1
                and box.element.tag in _QUOTED
            ):
                opening = " ".join(block.text[:_QUOTED_OPENING].split())
                box.element.children = [f"{opening.rpartition(' ')[0] or opening} …"]
            seen.add(letters)
