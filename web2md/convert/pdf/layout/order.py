"""Reading order: cut the page at its white bands and gutters, and let the order of drawing settle doubts."""

from __future__ import annotations

from typing import NamedTuple

from ..lines import Line
from ..page import Block, Box

_DEEPEST_CUT = 12
_MOST_IN_COLUMNS = 400  # more pieces than this are labels on a map or a chart


class Piece(NamedTuple):
    box: Box
    drawn: int  # its place in the order of drawing
    is_prose: bool
    content: list[Line] | Block


def in_reading_order(pieces: list[Piece], depth: int = 0) -> list[Piece]:
    if len(pieces) < 2 or depth > _DEEPEST_CUT:
        return pieces
    parts = _sections(pieces)
    if len(parts) == 1:
        parts = _split(pieces, across=True)
    if len(parts) == 1:
        return sorted(pieces, key=lambda piece: piece.drawn)
    return [piece for part in parts for piece in in_reading_order(part, depth + 1)]


def _split(pieces: list[Piece], *, across: bool) -> list[list[Piece]]:
    """The columns, from the left, or the bands, from the top."""
    start, end = (0, 2) if across else (1, 3)
    parts: list[list[Piece]] = []
    reach = 0.0
    for piece in sorted(pieces, key=lambda piece: piece.box[start]):
        if not parts or piece.box[start] > reach - 1:
            parts.append([])
            reach = piece.box[end]
        parts[-1].append(piece)
        reach = max(reach, piece.box[end])
    return parts


def _sections(pieces: list[Piece]) -> list[list[Piece]]:
    """The bands, with those joined through which the same columns run."""
    sections: list[list[Piece]] = []
    for band in _split(pieces, across=False):
        if sections and _columns_run_on(sections[-1], band):
            sections[-1] += band
            while len(sections) > 1 and _columns_run_on(sections[-2], sections[-1]):
                sections[-2:] = [sections[-2] + sections[-1]]
        else:
            sections.append(band)
    return sections


def _columns_run_on(above: list[Piece], below: list[Piece]) -> bool:
    if len(above) + len(below) > _MOST_IN_COLUMNS:
        return False
    columns = _split(above + below, across=True)
    if len(columns) < 2:
        return False
    gap = min(piece.box.top for piece in below) - max(piece.box.bottom for piece in above)
    if gap < 14 and _has_prose_columns(above) and _has_prose_columns(below):
        return True
    # Otherwise only if something below was drawn before something that is above it and in a later column.
    lower = set(map(id, below))
    earliest = float("inf")
    for column in columns:
        if any(piece.drawn > earliest for piece in column if id(piece) not in lower):
            return True
        earliest = min([earliest, *(piece.drawn for piece in column if id(piece) in lower)])
    return False


def _has_prose_columns(pieces: list[Piece]) -> bool:
    return sum(any(piece.is_prose for piece in column) for column in _split(pieces, across=True)) > 1
