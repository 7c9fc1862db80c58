"""Reads Markdown: its code fences, blocks, headings, lists, tables and links.

It goes line by line and builds no tree, which is enough to cut, search and summarise a page.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from .patterns import lazy_pattern

_LIST_MARKER = r"(?:[-*+]|\d+[.)])"
_LIST_ITEM = lazy_pattern(rf" *{_LIST_MARKER} ")
_BEFORE_ITEM = lazy_pattern(rf"\n(?={_LIST_MARKER} )")
_HEADING = lazy_pattern(r"(#{1,6}) +(.+)")
_TABLE_RULE = lazy_pattern(r"[ >]*\|(?: *:?-+:? *\|)+ *")
_CELL_BORDER = lazy_pattern(r"(?<!\\)\|")
_LINK = lazy_pattern(r"!?\[([^\[\]]*)\]\([^\s)]*\)")
# The history's index is built from what this leaves, so a change here is a change of its format.
_LINK_TARGET = lazy_pattern(r'\]\([^\s()]*(?:\([^\s()]*\)[^\s()]*)*(?: "(?:[^"\\\n]|\\.){0,500}")?\)')
_SYNTAX = lazy_pattern(r"\\(\W)|^[ >]*(?:[-*+]|#+) |!?\[|[\]*`]|~~|<br>")
# An escape, or a star of emphasis: not that of "count(*)" or "select * from".
_ESCAPE_OR_EMPHASIS = lazy_pattern(r"\\(\W|_)|(?<![( ])\*|\*(?![) ])")
_OPENING = lazy_pattern(rf"([ \t>]*(?:{_LIST_MARKER} +)*)(`{{3,}}(?=[^`]*$)|~{{3,}})")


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


def may_hold_code(markdown: str) -> bool:
    """A quick test that is never wrong when it says no."""
    return "```" in markdown or "~~~" in markdown


def is_code(block: str) -> bool:
    return block.lstrip().startswith(("```", "~~~"))


def lines_outside_code(markdown: str) -> list[str]:
    """The lines that have text, less code blocks and their fences."""
    lines = with_fences(markdown.split("\n"))
    return [line for line, opening in lines if line and not opening and "```" not in line]


def blocks_of(markdown: str) -> Iterator[str]:
    """Runs of lines between blank ones. A code block is never parted, and a heading stands alone."""
    lines: list[str] = []
    for line, opening in with_fences(markdown.split("\n")):
        is_heading = not opening and line.startswith("#") and _HEADING.match(line)
        if (opening or line.strip()) and not is_heading:
            lines.append(line)
            continue
        if lines:
            yield "\n".join(lines)
        if is_heading:
            yield line
        lines = []
    if lines:
        yield "\n".join(lines)


def heading_of(block: str) -> tuple[int, str] | None:
    """The level and text, if the block is a heading."""
    found = _HEADING.fullmatch(block) if block.startswith("#") else None
    return (len(found[1]), found[2]) if found else None


def is_table(block: str) -> bool:
    lines = block.split("\n", 2)
    return len(lines) == 3 and bool(_TABLE_RULE.fullmatch(lines[1]))


def indent_of(block: str) -> int:
    return len(block) - len(block.lstrip(" "))


def is_table_rule(line: str) -> bool:
    """Whether it is the line of dashes under a table's header."""
    return bool(_TABLE_RULE.fullmatch(line))


def cells_of(row: str) -> list[str]:
    """The cells that have text. The line under a table's header has none."""
    return [cell.strip() for cell in _CELL_BORDER.split(row) if cell.strip(" :-")]


def is_list_item(text: str) -> bool:
    return bool(_LIST_ITEM.match(text))


def items_of(block: str) -> list[str]:
    """A list's outermost items, each with what is nested in it."""
    return _BEFORE_ITEM.split(block)


def outdented(text: str) -> str:
    """Without its first line's indent, which outside its list would make it read as code."""
    return re.sub(f"(?m)^ {{1,{indent}}}", "", text) if (indent := indent_of(text)) else text


def without_link_targets(markdown: str) -> str:
    return _LINK_TARGET.sub("]", markdown) if "]" in markdown else markdown


def without_links(line: str) -> str:
    """Without links and images, their labels included."""
    return _LINK.sub("", line)


def plain_text(line: str) -> str:
    """A line's words, for summaries and outlines. Every bracket, star and backtick goes, syntax or not."""
    return _SYNTAX.sub(r"\1", without_link_targets(line)).strip()


def quotable_text(line: str) -> str:
    """Like `plain_text`, but keeps the brackets and stars of an error message or of JSON."""
    return _ESCAPE_OR_EMPHASIS.sub(r"\1", _LINK.sub(r"\1", line)).strip("#>-` ")
