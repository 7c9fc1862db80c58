"""Writes a grid as a table element, and joins the parts of a table that runs across pages."""

from __future__ import annotations

from ...html.tree import Element, append, child_elements, new_element, text_of
from ..lines import Line, inline, lines_of
from .grid import Cell, Grid
from .phrases import BULLET


def table_element(grid: Grid) -> Element:
    rows = [new_element("tr") for _ in range(grid.rows.count)]
    for cell in grid.cells:
        tag = "th" if cell.rows.start < grid.header_rows else "td"
        spans = {"rowspan": str(len(cell.rows)), "colspan": str(len(cell.columns))}
        append(rows[cell.rows.start], new_element(tag, *_content(cell), **spans))

    head, body = (
        new_element("thead", *rows[: grid.header_rows]),
        new_element("tbody", *rows[grid.header_rows :]),
    )
    return new_element(
        "table", head, body, columns=" ".join(f"{left:.0f},{right:.0f}" for left, right in _extents(grid))
    )


def join_continued(previous: Element, following: Element) -> bool:
    """Moves the rows of a page's first table into the last of the page before, if they are one table."""
    if previous.tag != "table" or following.tag != "table":
        return False
    ours, theirs = (table.attrs.get("columns", "").split() for table in (previous, following))
    if not ours or len(ours) != len(theirs):
        return False
    head, body = child_elements(following)
    our_head, our_body = child_elements(previous)
    rows = child_elements(body)
    if not head.children or text_of(head) != text_of(our_head):
        rows = child_elements(head) + rows
        if not all(map(_line_up, ours, theirs)) or _has_own_header(rows):
            return False
    for row in rows:
        for cell in child_elements(row):
            cell.tag = "td"
        append(our_body, row)
    return True


def _extents(grid: Grid) -> list[tuple[float, float]]:
    """Where each column lies: between its rules, or else where its text usually starts and ends."""
    extents = list(zip(grid.columns.edges, grid.columns.edges[1:]))
    for number, cells in enumerate(() if grid.columns.ruled else grid.by_column()):
        if phrases := [phrase for cell in cells for phrase in cell.phrases]:
            extents[number] = _middle([p.left for p in phrases]), _middle([p.right for p in phrases])
    return [(left - grid.box.left, right - grid.box.left) for left, right in extents]


def _middle(places: list[float]) -> float:
    return sorted(places)[len(places) // 2]


def _line_up(ours: str, theirs: str) -> bool:
    """Whether two columns share their left, their right or their centre."""
    left, right = (int(a) - int(b) for a, b in zip(ours.split(","), theirs.split(",")))
    return min(abs(left), abs(right), abs(left + right) / 2) <= 4


def _has_own_header(rows: list[Element]) -> bool:
    """Whether the first row is unlike the last: words over figures, or bold over plain."""
    first, last = child_elements(rows[0]), child_elements(rows[-1])
    if len(first) != len(last):
        return True
    has_digits = [any(text_of(cell)[:1].isdigit() for cell in row[1:]) for row in (first, last)]
    is_bold = [any(part.tag in ("b", "strong") for part in child_elements(row[-1])) for row in (first, last)]
    return has_digits == [False, True] or is_bold == [True, False]


def _content(cell: Cell) -> list[Element | str]:
    words = [word for phrase in cell.phrases for word in phrase.inked]
    paragraphs: list[list[Line]] = []
    for line in lines_of(words):
        above = paragraphs[-1][-1] if paragraphs else None
        is_item = BULLET.match(line.words[0].text)
        if not above or is_item or line.top - above.bottom > 0.8 * line.style.size:
            paragraphs.append([])
        paragraphs[-1].append(line)
    return [part for lines in paragraphs for part in (new_element("br"), *inline(lines))][1:]
