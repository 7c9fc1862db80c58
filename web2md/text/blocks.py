"""Cuts a block of Markdown so that each piece still reads as what it was."""

from __future__ import annotations

import functools
import re
from collections.abc import Iterator
from typing import NamedTuple

from .markdown import closing_line, is_table_rule, with_fences
from .size import size_of, start_of

_BREAKS = (re.compile(r".*(?:[.!?] |[。！？])", re.DOTALL), re.compile(r".*[ ,、，]", re.DOTALL))


class Piece(NamedTuple):
    opening: str  # the lines that repeat a fence or a table's header
    text: str  # a stretch of the block, as it is
    closing: str


def cut(block: str, first_room: int, room: int) -> Iterator[str]:
    return map("".join, pieces_of(block, first_room, room))


def pieces_of(block: str, first_room: int, room: int) -> Iterator[Piece]:
    """Pieces that fit, cut between lines if possible. Code is reopened, and a table's header repeated."""
    piece: list[str] = []
    left, reopened = first_room, 0  # `reopened` counts the lines that repeat a fence or a table's header
    opening, previous = "", ""
    header: list[str] = []
    for line, opening_after in with_fences(block.split("\n")):
        if header and not line.lstrip(" >").startswith("|"):
            header = []
        spare = min(_closing_size(opening_after), room // 3)
        at = 0
        while (size := size_of(rest := line[at : at + room + 1])) + spare > left:
            carried, closing = ([opening], [closing_line(opening)]) if opening else (header, [])
            if _size(carried + closing) > room // 3:
                carried = closing = []
            fits_alone = size + spare + _size(carried) <= room
            if not fits_alone and (left - spare > room // 4 or len(piece) == reopened) and left - spare >= 6:
                piece.append(_head(rest, left - spare))
                at += len(piece[-1])
            if len(piece) > reopened:
                yield _piece(piece, reopened, closing)
            piece, left, reopened = list(carried), room - _size(carried), len(carried)
        piece.append(rest)
        left -= size + 1
        if not opening_after and is_table_rule(line):
            header = [previous, line]
        opening, previous = opening_after, line
    yield _piece(piece, reopened, [])


def _piece(lines: list[str], reopened: int, closing: list[str]) -> Piece:
    return Piece("\n".join([*lines[:reopened], ""]), "\n".join(lines[reopened:]), "\n".join(["", *closing]))


def start_of_block(block: str, room: int) -> str:
    """As much as fits, with no code left open to swallow what follows."""
    piece = next(cut(block, room, room))
    *_, (_, opening) = with_fences(piece.split("\n"))
    if not opening:
        return piece
    closing = closing_line(opening)
    piece = start_of(piece, room - _size([closing]))
    return f"{piece}\n{closing}" if opening + "\n" in piece else ""


@functools.lru_cache(maxsize=1)
def _closing_size(opening: str) -> int:
    return _size([closing_line(opening)]) if opening else 0


def _size(lines: list[str]) -> int:
    return sum(size_of(line) + 1 for line in lines)


def _head(line: str, room: int) -> str:
    """As much of a long line as fits, to the end of a sentence or a word if one is near."""
    start = start_of(line, room)
    ends = (pattern.match(start) for pattern in _BREAKS)
    return next((end[0] for end in ends if end and end.end() > len(start) // 2), start)
