"""Which lines of some Markdown are code."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

_OPENING = re.compile(r"([ \t>]*(?:(?:[-*+]|\d+[.)]) +)*)(`{3,}(?=[^`]*$)|~{3,})")


def with_fences(lines: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each line, with the opening line of the code block that is still open after it, or ""."""
    opening = fence = ""
    for line in lines:
        if fence:
            bare = line.strip(" \t>")
            if bare.startswith(fence) and not bare.strip(fence[0]):
                opening = fence = ""
        elif ("```" in line or "~~~" in line) and (found := _OPENING.match(line)):
            opening, fence = line, found[2]
        yield line, opening


def closing_line(opening: str) -> str:
    """The line that closes this opening line's block, inside the same list item or quote."""
    found = _OPENING.match(opening)
    assert found is not None
    return re.sub(r"[^\t>]", " ", found[1]) + found[2]
