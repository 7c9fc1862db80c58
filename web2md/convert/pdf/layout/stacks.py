"""Gathers a page's lines into stacks: runs of lines set closely, one below another."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from ..lines import Line
from ..page import Box, Page, Word
from .marks import is_only_mark

_NEARBY = 24  # lines, in order down the page, among which a neighbour is sought


def box_around(parts: Sequence[Line] | Sequence[Box]) -> Box:
    return Box(
        min(part.left for part in parts),
        min(part.top for part in parts),
        max(part.right for part in parts),
        max(part.bottom for part in parts),
    )


def is_long(line: Line) -> bool:
    return line.right - line.left > 10 * line.style.size


def rejoined(lines: list[Line], drawn: dict[Word, int]) -> list[Line]:
    """Close the wide gaps that are not between columns: after a bullet, at a tab, in a stretched line."""
    starts = Counter(round(line.left / 2) for line in lines if is_long(line))
    result: list[Line] = []
    for row in _rows(lines):
        groups = [[row[0]]]
        for before, line in zip(row, row[1:]):
            gap = (line.left - before.right) / max(line.style.size, 1)
            in_turn = 0 < min(map(drawn.__getitem__, line.words)) - drawn.get(before.words[-1], 0) <= 2
            is_code = line.style.is_monospace and before.style.is_monospace and line.text.isascii()
            is_tabbed = is_code or (starts[round(line.left / 2)] < 3 and (gap < 3 or not is_long(line)))
            is_labelled = len(groups[-1]) == 1 and is_only_mark(before.text)
            is_alike = abs(line.style.size - before.style.size) < 0.2 * line.style.size
            if (is_labelled and gap < (7 if in_turn else 2.5 if before.text.isdecimal() else 4)) or (
                in_turn and is_alike and is_tabbed
            ):
                groups[-1].append(line)
            else:
                groups.append([line])
        result += [
            Line([word for line in group for word in line.words]) if group[1:] else group[0]
            for group in groups
        ]
    return sorted(result, key=lambda line: line.baseline)


def with_drawn_bullets(lines: list[Line], page: Page) -> list[Line]:
    """Browsers draw a bullet as a shape. Put the character in its place."""
    dots: dict[int, list[Box]] = defaultdict(list)
    for box in page.pictures + page.fills:
        width = box.right - box.left
        if 1.5 < width < 9 and abs(box.bottom - box.top - width) < 0.5:
            dots[int(box.bottom // 10)].append(box)
    result = []
    for line in lines:
        size, band, bulleted = line.style.size, int(line.baseline // 10), line
        for dot in dots[band][:_NEARBY] + dots[band - 1][:_NEARBY]:
            is_level = line.baseline - 0.7 * size < dot.top and dot.bottom < line.baseline + 0.05 * size
            if (
                is_level
                and 0.2 * size < line.left - dot.right < 1.5 * size
                and dot.right - dot.left < size / 2
            ):
                bullet = Word("•", dot.left, line.top, dot.right, line.bottom, line.baseline, line.style)
                bulleted = Line([bullet, *line.words])
        result.append(bulleted)
    return result


def _rows(lines: list[Line]) -> list[list[Line]]:
    rows: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: line.baseline):
        if (
            rows
            and not line.words[0].turn + rows[-1][0].words[0].turn
            and (line.baseline - rows[-1][0].baseline < 0.3 * line.style.size)
        ):
            rows[-1].append(line)
        else:
            rows.append([line])
    return [sorted(row, key=lambda line: line.left) for row in rows]


def neighbours(lines: list[Line]) -> list[tuple[Line, Line]]:
    """Each line with the one below it, where neither has a second such neighbour beside the first."""
    pairs = []
    for index, upper in enumerate(lines):
        size, first = upper.style.size, None
        for lower in lines[index + 1 : index + _NEARBY]:
            drop = lower.baseline - upper.baseline
            if drop > 3 * size or (first and lower.baseline - first.baseline > 0.5 * size):
                break
            if drop > 0.5 * size and lower.left < upper.right and upper.left < lower.right:
                pairs.append((upper, lower))
                first = first or lower
    uppers, lowers = Counter(id(pair[0]) for pair in pairs), Counter(id(pair[1]) for pair in pairs)
    return [(upper, lower) for upper, lower in pairs if uppers[id(upper)] == lowers[id(lower)] == 1]


def usual_leading(pairs: Iterable[tuple[Line, Line]]) -> dict[int, float]:
    """For each size of type, the distance between the baselines of a paragraph."""
    drops: dict[int, list[float]] = defaultdict(list)
    for upper, lower in pairs:
        size = round(upper.style.size)
        is_wrapped = is_long(upper) and upper.right > lower.right - size and upper.text[-1:] not in ".:。"
        if is_wrapped and size == round(lower.style.size):
            drops[size].append(lower.baseline - upper.baseline)
    return {size: sorted(found)[len(found) // 2] for size, found in drops.items() if len(found) > 2}


def stacks_of(
    lines: list[Line], pairs: list[tuple[Line, Line]], leading: dict[int, float]
) -> list[list[Line]]:
    above = {}
    for upper, lower in pairs:
        size = upper.style.size
        limit = max(1.15 * leading.get(round(size), 1.4 * size), 1.25 * size)
        if lower.baseline - upper.baseline <= limit and abs(size - lower.style.size) <= 0.12 * size:
            above[id(lower)] = id(upper)
    stacks: list[list[Line]] = []
    ending_with: dict[int, list[Line]] = {}
    for line in lines:
        stack = ending_with.pop(above.get(id(line), 0), [])
        if not stack:
            stacks.append(stack)
        stack.append(line)
        ending_with[id(line)] = stack
    return stacks
