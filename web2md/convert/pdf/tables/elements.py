"""Writes a grid as a table element, and heads the later parts of a table that runs across pages."""

from __future__ import annotations

from ...html.tree import Element, append, child_elements, new_element, text_of
from ..lines import Line, lines_of, passage
from .grid import Cell, Grid
from .phrases import BULLET


def table_element(grid: Grid) -> Element:
    rows = [new_element("tr") for _ in range(grid.rows.count)]
    cells = [part for cell in grid.cells for part in _said_once(cell, grid.header_rows)]
    for cell in sorted(cells, key=lambda cell: cell.columns.start):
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


def _said_once(cell: Cell, header_rows: int) -> list[Cell]:
    """A cell is repeated in each row that it spans. That suits a label, but not a passage beside them."""
    is_label = cell.rows.start < header_rows or not cell.columns.start or len(cell.phrases) < 4
    if is_label or len(cell.rows) == 1:
        return [cell]
    return [Cell(cell.rows[:1], cell.columns, cell.phrases), Cell(cell.rows[1:], cell.columns, [])]


def carry_header(previous: Element, following: Element) -> None:
    """Gives a page's first table the header of the last on the page before, if they are one table.

    The parts stay apart, so that each row is cited by its own page.
    """
    ours, theirs = (table.attrs.get("columns", "").split() for table in (previous, following))
    if not ours or len(ours) != len(theirs):
        return
    head, body = child_elements(following)
    our_head = child_elements(previous)[0]
    rows = child_elements(head) + child_elements(body)
    if not our_head.children or text_of(rows[0]) == text_of(child_elements(our_head)[0]):
        return
    if all(map(_line_up, ours, theirs)) and not _has_own_header(rows):
        for cell in [cell for row in rows for cell in child_elements(row)]:
            cell.tag = "td"
        following.adopt([_copy(our_head), new_element("tbody", *rows)])


def _copy(element: Element) -> Element:
    children = [_copy(child) if isinstance(child, Element) else child for child in element.children]
    return new_element(element.tag, *children, **element.attrs)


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
    return [part for lines in paragraphs for part in (new_element("br"), *passage(lines, 3))][1:]
