"""A long page in parts that together hold it exactly once."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ..core.document import Document
from ..core.errors import BridgeError
from ..text.blocks import cut
from ..text.markdown import blocks_of, heading_of, indent_of, is_list_item, plain_text
from ..text.size import one_line, size_of
from .header import body_under_header, header

_DEEPEST_LIST = 30
_FOOTER_ROOM = 300  # also covers "Part 1 of 3" in the header, and a reopened list


def split(markdown: str, room: int) -> Iterator[list[str]]:
    """The blocks of each part. Only a block too large for any part is cut."""
    part: list[str] = []
    left = room
    for block in blocks_of(markdown):
        is_oversized = size_of(block) > room
        for piece in cut(block, left if left > room // 4 else room, room) if is_oversized else [block]:
            size = size_of(piece)
            if size > left and part:
                # A heading belongs with what follows it.
                moves = len(part) > 1 and heading_of(part[-1]) and size_of(part[-1]) + 2 + size <= room
                carried = [part.pop()] if moves else []
                yield part
                part, left = carried, room - sum(size_of(heading) + 2 for heading in carried)
            part.append(piece)
            left -= size + 2
    yield part


def part_reply(document: Document, number: int, budget: int, remarks: Sequence[str] = ()) -> str:
    """One part under its header. Where parts begin depends on the page and the budget alone."""
    remark_room, outline_room = budget // 12, budget // 14
    remark_lines = [one_line(remark, remark_room // len(remarks) - 1) for remark in remarks]
    body = body_under_header(document)
    room = budget - size_of(header(document, budget // 4)) - remark_room - _FOOTER_ROOM
    parts = [[body]] if size_of(body) <= room else list(split(body, room - outline_room))
    if not 1 <= number <= len(parts):
        raise BridgeError(
            "invalid_argument", f"page {document.id} has no part {number}", f"Ask for 1 to {len(parts)}."
        )
    position = f"Part {number} of {len(parts)}" if len(parts) > 1 else ""
    sections = [
        "\n".join([header(document, budget // 4, is_brief=number > 1, position=position), *remark_lines])
    ]
    if position and number == 1:
        sections.append(_outline(parts, outline_room - 2))
    sections += [_reopened_list(parts, number), *parts[number - 1]]
    if number < len(parts):
        sections.append(f'Next: read_page(id="{document.id}", part={number + 1})')
    return "\n\n".join(filter(None, sections))


def _reopened_list(parts: list[list[str]], number: int) -> str:
    """A part that starts deep in a list, such as a thread's replies, would read as indented code."""
    depth = indent_of("".join(parts[number - 1][:1])) // 2
    earlier = (block for part in reversed(parts[: number - 1]) for block in reversed(part))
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
