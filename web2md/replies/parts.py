"""A long page in parts that together hold it exactly once.

The page is laid out once. After that a part costs only what it holds, however long the page is.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ..core.document import Document
from ..core.errors import BridgeError
from ..text.blocks import Piece, pieces_of
from ..text.markdown import blocks_of, heading_of, indent_of, is_list_item, plain_text
from ..text.size import one_line, size_of
from .header import body_under_header, header

LONG_PAGE_CHARS = 200_000  # from here on, the layout is worth storing with the text
_DEEPEST_LIST = 30
_FOOTER_ROOM = 300  # also covers "Part 1 of 3" in the header, and a reopened list

Reader = Callable[[int, int], str]  # gives markdown[start:end]


class _Placed(NamedTuple):
    start: int
    piece: Piece

    @property
    def text(self) -> str:
        return "".join(self.piece)


def _split(markdown: str, room: int) -> Iterator[list[_Placed]]:
    """The blocks of each part. Only a block too large for any part is cut."""
    part: list[_Placed] = []
    left, at = room, 0
    for block in blocks_of(markdown):
        is_oversized = size_of(block) > room
        first_room = left if left > room // 4 else room
        for piece in pieces_of(block, first_room, room) if is_oversized else [Piece("", block, "")]:
            placed = _Placed(markdown.index(piece.text, at), piece)
            at, size = placed.start + len(piece.text), size_of(placed.text)
            at += markdown.startswith("\n", at)
            if size > left and part:
                # A heading belongs with what follows it.
                last = part[-1].text
                moves = len(part) > 1 and heading_of(last) and size_of(last) + 2 + size <= room
                carried = [part.pop()] if moves else []
                yield part
                part, left = carried, room - (size_of(last) + 2) * len(carried)
            part.append(placed)
            left -= size + 2
    yield part


def _room(document: Document, budget: int) -> int:
    """Any usual header counts the same, so that a read under another address does not move the parts."""
    return budget - max(size_of(header(document, budget // 4)), budget // 30) - budget // 12 - _FOOTER_ROOM


def is_laid_out(document: Document, budget: int) -> bool:
    return document.layout.get("for") == [budget, _room(document, budget)]


def lay_out(document: Document, budget: int) -> None:
    """Each part is a stretch of the Markdown, and a frame: what reopens and closes a block that it cuts."""
    if is_laid_out(document, budget):
        return
    markdown, body, room = document.markdown, body_under_header(document), _room(document, budget)
    parts = [] if size_of(body) <= room else list(filter(None, _split(body, room - budget // 14)))
    texts = [[placed.text for placed in part] for part in parts]
    # The body ends as the Markdown does, but may open with other lines in place of the title.
    shift = len(markdown) - len(body)
    own = len(body) - len(markdown.partition("\n")[2].lstrip("\n")) if body != markdown else 0
    frames: dict[tuple[str, str, str], int] = {}
    starts, ends, framed = [], [], []
    for number, part in enumerate(parts or [[_Placed(0, Piece("", body, ""))]], 1):
        start, end = part[0].start, part[-1].start + len(part[-1].piece.text)
        opening = part[0].piece.opening + body[start : min(end, own)]
        frame = _reopened_list(texts, number) if parts else "", opening, part[-1].piece.closing
        framed.append(frames.setdefault(frame, len(frames)))
        starts.append(max(start, own) + shift)
        ends.append(max(end, own) + shift)
    document.layout = {
        "for": [budget, room],
        "characters": len(markdown),
        "is_split": bool(parts),
        "outline": _outline(texts, budget // 14 - 2) if len(parts) > 1 else "",
        "starts": starts,
        "ends": ends,
        "framed": framed,
        "frames": list(frames),
    }


def reader_of(document: Document) -> Reader:
    return lambda start, end: document.markdown[start:end]


def part_before(document: Document, offset: int) -> tuple[int, str]:
    """Where the part starts that holds this character, and the fence or table header that is open there."""
    layout = document.layout
    index = bisect_right(layout["starts"], offset) - 1
    return (layout["starts"][index], layout["frames"][layout["framed"][index]][1]) if index > 0 else (0, "")


def part_reply(
    document: Document, number: int, budget: int, remarks: Sequence[str] = (), read: Reader | None = None
) -> str:
    """One part under its header. With `read`, a document that is laid out need not hold its text."""
    lay_out(document, budget)
    layout, count = document.layout, len(document.layout["starts"])
    if not 1 <= number <= count:
        raise BridgeError(
            "invalid_argument", f"page {document.id} has no part {number}", f"Ask for 1 to {count}."
        )
    in_list, opening, closing = layout["frames"][layout["framed"][number - 1]]
    stretch = (read or reader_of(document))(layout["starts"][number - 1], layout["ends"][number - 1])
    text = opening + stretch + closing
    position = f"Part {number} of {count}" if count > 1 else ""
    top = header(document, budget // 4, is_brief=number > 1, position=position)
    sections = [
        "\n".join([top, *(one_line(remark, budget // 12 // len(remarks) - 1) for remark in remarks)]),
        layout["outline"] * (number == 1),
        in_list,
        *(blocks_of(text) if layout["is_split"] else [text]),
        f'Next: read_page(id="{document.id}", part={number + 1})' * (number < count),
    ]
    return "\n\n".join(filter(None, sections))


def _reopened_list(parts: list[list[str]], number: int) -> str:
    """A part that starts deep in a list, such as a thread's replies, would read as indented code."""
    depth = indent_of("".join(parts[number - 1][:1])) // 2
    earlier = (block for index in range(number - 2, -1, -1) for block in reversed(parts[index]))
    lines = (line for block in earlier for line in reversed(block.split("\n")))
    if depth and is_list_item(next((line for line in lines if line[:1].strip()), "")):
        return "- " * min(depth, _DEEPEST_LIST) + "(continued)"
    return ""


def _outline(parts: list[list[str]], room: int) -> str:
    """The headings in each part: when room is short, the deepest levels are left out first."""
    headings = [
        (number, found[0], found[1])
        for number, part in enumerate(parts, 1)
        for block in part
        if (found := heading_of(block))
    ]
    levels = sorted({level for _, level, _ in headings}, reverse=True)
    for deepest in levels:
        chosen = [heading for heading in headings if heading[1] <= deepest]
        above = sum(level < deepest for _, level, _ in chosen)
        # With too few higher headings to navigate by, show every nth of this level instead of none.
        step = max(1, len(chosen) * 8 // room)
        while size_of(outline := _write_outline(chosen[::step], step > 1)) > room and above < 3:
            step += 1 + step // 4
        if size_of(outline) <= room and (step == 1 or above < 3):
            return outline
    return ""


def _write_outline(headings: list[tuple[int, int, str]], is_partial: bool) -> str:
    names: dict[int, list[str]] = {}
    for number, _, text in headings:
        names.setdefault(number, []).append(one_line(plain_text(text[:1000]), 80))
    lines = [f"- Part {number}: {'; '.join(texts)}" for number, texts in names.items()]
    return "\n".join(["Outline (some headings):" if is_partial else "Outline:", *lines])
