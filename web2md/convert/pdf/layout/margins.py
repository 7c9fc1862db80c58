"""Headers and footers: the lines that stand apart at a page's top and bottom."""

from __future__ import annotations

from collections import defaultdict

from ....text.patterns import lazy_pattern
from ..lines import Line
from ..page import Block, Box, Page

_ZONE = 0.13  # of the page's height
_NUMBER = lazy_pattern(r"\d{1,5}")


def margin_lines(page: Page, lines: list[Line], tables: list[Block]) -> list[Line]:
    """Those within either zone that white space parts from the rest of the page."""
    found = []
    things: list[tuple[Line | Box, Line | None]] = [(line, line) for line in lines]
    things += [(table.box, None) for table in tables]
    for is_top in (True, False):
        # Distances from the page's edge to the near and far side of each thing.
        spans = [
            (box.top, box.bottom, line) if is_top else (page.height - box.bottom, page.height - box.top, line)
            for box, line in things
        ]
        waiting: list[Line] = []
        reach = 0.0
        for near, far, line in sorted(spans, key=lambda span: span[0]):
            if waiting and near - reach > 0.9 * waiting[-1].style.size:
                found += waiting
                waiting = []
            if line is None or far > _ZONE * page.height:
                break
            waiting.append(line)
            reach = max(reach, far)
        else:
            found += waiting
    return sorted({id(line): line for line in found}.values(), key=lambda line: (line.baseline, line.left))


def looks_marginal(page: Page, line: Line, body_size: float, *, is_alone: bool) -> bool:
    """Whether it is a header or footer, though it does not recur. `is_alone`: the only page."""
    size = line.style.size
    if line.text.isdecimal() or size < body_size + (0.5 if line.top > page.height / 2 else -0.5):
        return True
    return is_alone and line.bottom < 0.07 * page.height and size < 1.33 * body_size


def running_lines(margins: list[list[Line]], body_size: float) -> tuple[set[int], set[int]]:
    """Of each page's margin lines, the ids of those that run from page to page, and of the spare copies.

    Two lines are the same if they differ only in a number that counts the pages: an invoice's total stays.
    """
    places: dict[tuple[str, int | None, int], list[tuple[int, Line]]] = defaultdict(list)
    for index, lines in enumerate(margins):
        for line in lines:
            text, size = line.text, round(line.style.size)
            if size > 1.25 * body_size:  # slides repeat their titles
                continue
            places[text, None, size].append((index, line))
            for number in _NUMBER.finditer(text[:200]):
                rest = text[: number.start()] + text[number.end() :]
                places[rest.strip(), int(number[0]) - index, size].append((index, line))
    running, spare = set(), set()
    for (text, offset, _), copies in places.items():
        repeats = [
            (before, line)
            for (earlier, before), (index, line) in zip(copies, copies[1:])
            if 0 < index - earlier <= 2 and abs(line.baseline - before.baseline) < line.style.size
        ]
        for before, line in repeats:
            running |= {id(before), id(line)}
            spare.add(id(line))
            if offset == 1 and not any(map(str.isalpha, text)):  # the page mark says as much
                spare.add(id(before))
    return running, spare
