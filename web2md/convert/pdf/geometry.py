"""Matrices and boxes."""

from __future__ import annotations

from collections.abc import Sequence

from .page import Box

Matrix = Sequence[float]  # a b c d e f, as PDF writes them
IDENTITY: Matrix = (1.0, 0.0, 0.0, 1.0, 0.0, 0.0)


def multiply(first: Matrix, then: Matrix) -> Matrix:
    a, b, c, d, e, f = first
    g, h, i, j, k, m = then
    return (a * g + b * i, a * h + b * j, c * g + d * i, c * h + d * j, e * g + f * i + k, e * h + f * j + m)


def placed(corners: Sequence[float], matrix: Matrix) -> Box:
    """The box around a rectangle, given by two opposite corners, once the matrix has moved it."""
    x0, y0, x1, y1 = corners
    a, b, c, d, e, f = matrix
    xs = (a * x0 + c * y0, a * x0 + c * y1, a * x1 + c * y0, a * x1 + c * y1)
    ys = (b * x0 + d * y0, b * x0 + d * y1, b * x1 + d * y0, b * x1 + d * y1)
    return Box(min(xs) + e, min(ys) + f, max(xs) + e, max(ys) + f)


def overlap(one: Box, other: Box) -> Box:
    """What two boxes share. Its sides are crossed if they share nothing."""
    return Box(max(one[0], other[0]), max(one[1], other[1]), min(one[2], other[2]), min(one[3], other[3]))


def union(one: Box, other: Box) -> Box:
    return Box(min(one[0], other[0]), min(one[1], other[1]), max(one[2], other[2]), max(one[3], other[3]))


def is_empty(box: Box) -> bool:
    return not (box[0] <= box[2] and box[1] <= box[3])


def area(box: Box) -> float:
    return 0.0 if is_empty(box) else (box[2] - box[0]) * (box[3] - box[1])
