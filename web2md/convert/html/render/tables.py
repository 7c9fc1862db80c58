"""Tells data tables from layout, and lays their cells out on a grid."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from io import StringIO
from itertools import islice
from typing import TypeVar

from ..tree import HEADINGS, Element, descendants, is_small, names, text_of
from ..visibility import is_hidden, leaves_a_gap
from .code import is_gutter
from .escaping import MAY_NEED_ESCAPE, escape_inline, paired_delimiters, strip_invisible
from .icons import is_ligature

T = TypeVar("T")

TABLE_ROLES = names("table grid treegrid")
_CELL_ROLES = names("cell gridcell columnheader rowheader")
_PAGE_PARTS = HEADINGS | names("pre blockquote hr article nav")
_ALIGNMENTS = {"left": ":--", "center": ":-:", "right": "--:"}
_CODE_CELL = re.compile(r"code|line-content|lntd")
_BOLD = re.compile(r"\*\*[^*]+\*\*")
_PLAIN_ATTRIBUTES = names("class align")
_MAX_SPAN = 1000
_MAX_REPEATED = 120  # a longer cell that spans rows is written once
_MAX_CELL_TEXT = 1500  # with no header, a longer cell means that the table lays out the page


@dataclass
class Row:
    __slots__ = ("cells", "is_header")
    cells: list[Element]
    is_header: bool


@dataclass
class Table:
    rows: list[Row]
    outside: list[Element | str]  # the caption, and whatever strayed between the cells


class Written(str):
    """One line that `to_markdown` wrote, which `table` does not escape again."""


def table(rows: Iterable[Sequence[str]]) -> str:
    """A table of plain strings. The first row is its header."""
    grid = [list(map(write_cell, row)) for row in rows]
    width = max(map(len, grid), default=0)
    return _write_grid(grid, ["---"] * width) if width else ""


def read_table(element: Element) -> Table:
    """The rows of a table element or of an ARIA grid."""
    result = Table([], [])
    stack: list[tuple[Iterator[Element | str], Row | None, bool]] = [(iter(element.children), None, False)]
    while stack:
        children, row, in_head = stack[-1]
        for node in children:
            if type(node) is not Element:
                if not node.isspace():
                    result.outside += (node, " ")
                continue
            tag = node.tag
            if row and (tag in ("td", "th") or node.attrs.get("role") in _CELL_ROLES):
                if not is_hidden(node) or leaves_a_gap(node):
                    row.cells.append(node)
                continue
            if tag == "tr" or node.attrs.get("role") == "row":
                row = Row([], in_head)
                result.rows.append(row)
            elif tag == "table" and element.tag != "table":
                pass  # a grid often wraps its rows in tables
            elif tag not in ("thead", "tbody", "tfoot") and not _holds_rows_or_cells(node):
                result.outside.append(node)
                continue
            stack.append((iter(node.children), row, in_head or tag == "thead"))
            break
        else:
            stack.pop()
    result.rows = sorted((row for row in result.rows if row.cells), key=_is_in_foot)
    for row in result.rows:
        row.is_header = row.is_header or _names_columns(row.cells, is_first=row is result.rows[0])
    return result


def is_code_listing(data: Table) -> bool:
    """Line numbers in one column, code in the next."""
    cells = data.rows[0].cells if data.rows else []
    if len(cells) not in (2, 3):
        return False
    if len(data.rows) == 1 and len(cells) == 2 and _counts_lines_of(*cells):
        return True
    if not _CODE_CELL.search(cells[-1].attrs.get("class", "")):
        return False
    return any(map(is_gutter, (cells[0], *islice(descendants(cells[0]), 4))))


def _is_picture_beside(cell: Element) -> bool:
    return cell.attrs.get("rowspan") == "2" and is_small(cell, 4) and not text_of(cell).strip()


def is_layout(element: Element, data: Table) -> bool:
    rows = data.rows
    if not rows or element.attrs.get("role") in ("presentation", "none"):
        return True
    if "equation" in element.attrs.get("class", ""):  # a formula, and its number at the margin
        return True
    if [len(row.cells) for row in rows] == [2, 1] and _is_picture_beside(rows[0].cells[0]):
        return True  # a note: an icon beside a label and a text
    has_header = any(_is_header_cell(cell) for row in rows[:2] for cell in row.cells) or rows[0].is_header
    width = max(len(row.cells) for row in rows)
    if has_header and width > 1:
        return False
    if not has_header and all(sum(map(_has_content, row.cells)) < 2 for row in rows):
        return True
    if not has_header and len(rows) == 1 and not all(is_small(cell, 4) for cell in rows[0].cells):
        return True
    return any(_holds_part_of_a_page(cell) for row in rows for cell in row.cells)


def plain_cell(cell: Element) -> str | None:
    """Its text, if that is also its Markdown, as in most cells of a large table."""
    attrs = cell.attrs
    if len(cell.children) != 1 or not isinstance(text := cell.children[0], str):
        return None if cell.children or attrs else ""
    if attrs and (not attrs.keys() <= _PLAIN_ATTRIBUTES or is_ligature(attrs.get("class", ""))):
        return None
    text = text.strip(" \t\n")
    return text if _needs_no_work(text) and "$$" not in text else None


def write_table(rows: list[Row], texts: list[str]) -> str:
    """The texts are those of the cells, in order. Empties `rows`, to free a large table as it is written."""
    header_count = 0
    while header_count < len(rows) and rows[header_count].is_header:
        header_count += 1
    if header_count == len(rows) or len(rows) == 1:
        header_count = 1
    first_cells = rows[0].cells
    grid, used = _lay_out(rows, texts, header_count)
    if not used:
        return ""
    alignments = ["---"] * len(used)
    if header_count and len(first_cells) == len(used):
        alignments = [_ALIGNMENTS.get(cell.attrs.get("align", ""), "---") for cell in first_cells]
    if max(map(len, grid)) > len(used):
        kept = set(used)
        grid = [[text for column, text in enumerate(line) if column in kept] for line in grid]
    if not header_count and len(grid) > 1 and all(_BOLD.fullmatch(text) for text in grid[0] if text):
        header_count, grid[0] = 1, [text.strip("*") for text in grid[0]]
    # Several header rows become one, each column named by all the headers above it.
    header = [
        " ".join(dict.fromkeys(line[c] for line in grid[:header_count] if c < len(line) and line[c]))
        for c in range(len(used))
    ]
    grid = [header, *filter(any, grid[header_count:])]
    return _write_grid(grid, alignments)


def _lay_out(rows: list[Row], texts: list[str], header_count: int) -> tuple[list[list[str]], list[int]]:
    """The grid, and the columns in which some text starts."""
    next_text = iter(texts).__next__
    grid = []
    used = set()
    budget = 20 * len(texts) + 2000  # slots that spans may fill, so that output stays linear in input
    reaching_down: dict[int, tuple[int, str]] = {}  # column: the last row covered, and the text
    count, above = len(rows), rows[0]
    for number, row in enumerate(_drained(rows)):
        if reaching_down:
            spans = reaching_down.items() if _group_of(row) is _group_of(above) else ()
            reaching_down = {column: span for column, span in spans if span[0] >= number}
        above = row
        line: list[str] = []
        for cell in row.cells:
            while len(line) in reaching_down:
                line.append(reaching_down[len(line)][1])
            text, start = next_text(), len(line)
            if text:
                used.add(start)
            if not cell.attrs:
                line.append(text)
                continue
            across = _span(cell, "colspan") or 1
            down = min(_span(cell, "rowspan") or count, count - number)
            if across * down == 1 or across * down > budget:
                line.append(text)
                continue
            budget -= across * down
            repeated = text if len(text) <= _MAX_REPEATED else ""
            line += [text] + [repeated if number < header_count - 1 else ""] * (across - 1)
            for column in range(start, start + across) if down > 1 else ():
                reaching_down[column] = (number + down - 1, repeated if column == start else "")
        for column in range(len(line), max(reaching_down) + 1) if reaching_down else ():
            line.append(reaching_down.get(column, (0, ""))[1])
        grid.append(line)
    return grid, sorted(used)


def _write_grid(grid: list[list[str]], alignments: list[str]) -> str:
    """Empties the grid."""
    width = len(alignments)
    # Markdown allows rows with missing cells, so they are padded only if that adds little.
    fill = width * len(grid) <= 10 * sum(map(len, grid))
    output = StringIO()
    for number, row in enumerate(_drained(grid)):
        line = "".join([" " + cell.replace("|", "\\|") + " |" if cell else " |" for cell in row or [""]])
        if fill or not number:
            line += " |" * (width - (len(row) or 1))
        output.write(f"\n|{line}" if number else f"|{line}\n| {' | '.join(alignments)} |")
    return output.getvalue()


def _drained(items: list[T]) -> Iterator[T]:
    items.reverse()
    while items:
        yield items.pop()


def write_cell(text: str) -> str:
    if isinstance(text, Written) or _needs_no_work(text):
        return text
    return "<br>".join(map(_escape_cell, text.strip().splitlines()))


def _needs_no_work(text: str) -> bool:
    return (
        text.isprintable() and "  " not in text and text == text.strip() and not MAY_NEED_ESCAPE.search(text)
    )


def _escape_cell(text: str) -> str:
    text = strip_invisible(" ".join(text.split()))
    return escape_inline(text, paired_delimiters(text))


def _group_of(row: Row) -> Element | None:
    line = row.cells[0].parent
    return line.parent if line and line.tag == "tr" else None


def _is_in_foot(row: Row) -> bool:
    group = _group_of(row)
    return group is not None and group.tag == "tfoot"


def _span(cell: Element, name: str) -> int:
    value = (cell.attrs.get(name) or cell.attrs.get("aria-" + name) or "1").strip()
    return min(int(value[:6]), _MAX_SPAN) if value.isdecimal() else 1


def _counts_lines_of(gutter: Element, code: Element) -> bool:
    has_pre = any(node.tag == "pre" for node in islice(descendants(code), 4))
    if not has_pre or any(node.tag == "table" for node in descendants(gutter)):
        return False
    numbers = text_of(gutter).split()
    return numbers == [str(count + 1) for count in range(len(numbers) or 1)]


def _has_content(cell: Element) -> bool:
    return (
        not is_small(cell, 8)
        or bool(text_of(cell))
        or any(node.attrs.get("alt") for node in descendants(cell))
    )


def _is_header_cell(cell: Element) -> bool:
    return cell.tag == "th" or cell.attrs.get("role") == "columnheader"


def _names_columns(cells: list[Element], is_first: bool) -> bool:
    if cells[-1].children and not _is_header_cell(cells[-1]):  # settles most rows at once
        return False
    labelled = [cell for cell in cells if cell.children] or cells
    return all(map(_is_header_cell, labelled)) and (is_first or len(labelled) > 1)


def _holds_rows_or_cells(element: Element) -> bool:
    if element.tag == "table" or element.attrs.get("role") in TABLE_ROLES:
        return False
    for node in islice(descendants(element), 40):
        if node.attrs.get("role") == "row" or node.attrs.get("role") in _CELL_ROLES or node.tag == "tr":
            return element.tag != "caption"
    return False


def _holds_part_of_a_page(cell: Element) -> bool:
    length = 0
    stack = list(cell.children)
    while stack:
        node = stack.pop()
        if isinstance(node, str):
            length += len(node.strip())
        elif node.tag == "table" or node.tag in _PAGE_PARTS or node.attrs.get("role") in TABLE_ROLES:
            return True
        else:
            stack += node.children
    return length > _MAX_CELL_TEXT
