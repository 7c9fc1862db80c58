"""Files list shapes from back to front, which says little of the order in which people read them."""

from __future__ import annotations

from typing import NamedTuple

from ...html.tree import Element

_DEEPEST_CUT = 20


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float


class Placed(NamedTuple):
    box: Box | None
    blocks: list[Element]


def in_reading_order(shapes: list[Placed]) -> list[Element]:
    """Shapes with no known place come first, in the file's order."""
    unplaced = [block for box, blocks in shapes if box is None for block in blocks]
    return unplaced + _ordered([(box, blocks) for box, blocks in shapes if box and blocks], 0)


_Shapes = list[tuple[Box, list[Element]]]


def _ordered(shapes: _Shapes, depth: int) -> list[Element]:
    """Cut at the widest gap, across or down, so that a column's heading stays with its text."""
    if len(shapes) > 1 and depth < _DEEPEST_CUT:
        (down, rows), (across, columns) = _cut(shapes, 1), _cut(shapes, 0)
        # Three or more rows of one height that pair up are labels and values, however far apart.
        parts = columns if across > down and not _are_pairs(rows) else rows
        if len(parts) > 1:
            return [block for part in parts for block in _ordered(part, depth + 1)]
    return [block for _, blocks in sorted(shapes, key=lambda it: (it[0].top, it[0].left)) for block in blocks]


def _are_pairs(rows: list[_Shapes]) -> bool:
    heights = [max(box.height for box, _ in row) for row in rows]
    return len(rows) > 2 and all(len(row) > 1 for row in rows) and max(heights) < 1.5 * min(heights)


def _cut(shapes: _Shapes, axis: int) -> tuple[float, list[_Shapes]]:
    """The widest gap along an axis, and the parts between the gaps that are nearly as wide."""
    shapes = sorted(shapes, key=lambda it: it[0][axis])
    gaps: list[float] = []
    reach = shapes[0][0][axis]
    for box, _ in shapes:
        margin = box[axis + 2] * 0.03  # boxes often overlap a little
        gaps.append(box[axis] + margin - reach if gaps else 0.0)
        reach = max(reach, box[axis] + box[axis + 2] - margin)
    widest = max(gaps)
    parts: list[_Shapes] = [[]]
    for gap, shape in zip(gaps, shapes):
        if gap > 0.7 * widest:
            parts.append([])
        parts[-1].append(shape)
    return widest, parts
