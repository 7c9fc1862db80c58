"""Writes a grid as a table element, and joins the parts of a table that runs across pages."""

from __future__ import annotations

from ...html.tree import Element, append, child_elements, new_element, text_of
from ..lines import inline, lines_of
from .grid import Cell, Grid


def table_element(grid: Grid) -> Element:
    rows = [new_element("tr") for _ in range(grid.rows.count)]
    for cell in grid.cells:
        tag = "th" if cell.rows.start < grid.header_rows else "td"
        spans = {"rowspan": str(len(cell.rows)), "colspan": str(len(cell.columns))}
        append(rows[cell.rows.start], new_element(tag, *_content(cell), **spans))
    edges = " ".join(str(round(x - grid.box.left)) for x in grid.columns.edges)
    return new_element("table", *rows, edges=edges)


def join_continued(previous: Element, following: Element) -> bool:
    """Moves the rows of a page's first table into the last of the page before, if they are one table."""
    if previous.tag != "table" or following.tag != "table":
        return False
    ours, theirs = (table.attrs.get("edges", "").split() for table in (previous, following))
    if not ours or len(ours) != len(theirs):
        return False
    rows = child_elements(following)
    header = [row for row in rows if any(cell.tag == "th" for cell in child_elements(row))]
    if list(map(text_of, header)) == list(map(text_of, child_elements(previous)[: len(header)])):
        rows = rows[len(header) :]
    elif any(abs(int(a) - int(b)) > 4 for a, b in zip(ours, theirs)) or _has_own_header(rows):
        return False
    for row in rows:
        for cell in child_elements(row):
            cell.tag = "td"
        append(previous, row)
    return True


def _has_own_header(rows: list[Element]) -> bool:
    """Whether the first row is unlike the last: words over figures, or bold over plain."""
    first, last = child_elements(rows[0]), child_elements(rows[-1])
    if len(first) != len(last):
        return True
    has_digits = [any(text_of(cell)[:1].isdigit() for cell in row[1:]) for row in (first, last)]
    is_bold = [any(part.tag in ("b", "strong") for part in child_elements(row[-1])) for row in (first, last)]
    return has_digits == [False, True] or is_bold == [True, False]


def _content(cell: Cell) -> list[Element | str]:
    words = [word for phrase in cell.phrases for word in phrase.words]
    return inline(lines_of(words)) if words else []
