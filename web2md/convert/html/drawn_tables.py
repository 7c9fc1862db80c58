"""Rewrites tables that only a style sheet makes as `table` elements.

extension/capture/drawn-tables.js finds them, and marks each cell with its row and column.
"""

from __future__ import annotations

from ...text.patterns import lazy_pattern
from .tree import Element, append, child_elements, descendants, new_element, text_of

_MARK = "data-web2md-cell"
_PLACE = lazy_pattern(r"(\d{1,7}) (\d\d?)")

_Row = list[tuple[int, Element]]  # each cell after its column


def rewrite_drawn_tables(root: Element, elements: list[Element]) -> None:
    """`elements` are all those below the root."""
    tables = _tables_of([element for element in elements if _MARK in element.attrs])
    if not tables:
        return
    # What a selector matched still names its parent in the page.
    parents = {child: element for element in (root, *elements) for child in child_elements(element)}
    for rows in tables:
        _rewrite(rows, parents)


def _tables_of(cells: list[Element]) -> list[list[_Row]]:
    """Those that have a header and a row under it."""
    tables: list[dict[int, _Row]] = []
    last = (0, 0)
    inner: set[Element] = set()
    for cell in cells:
        place = _PLACE.fullmatch(cell.attrs[_MARK])
        if not place or cell in inner:  # Markdown has no table within a table
            continue
        inner.update(descendants(cell))
        row, column = map(int, place.groups())
        if not tables or row < last[0] or (not row and column < last[1]):
            tables.append({})
        tables[-1].setdefault(row, []).append((column, cell))
        last = row, column
    return [list(rows.values()) for rows in tables if 0 in rows and len(rows) > 1]


def _rewrite(rows: list[_Row], parents: dict[Element, Element]) -> None:
    """The table goes where its header was, but outside it: a box named "header" is not main content."""
    around_body = set(_lineage(rows[1][0][1], parents)[1:])
    header = next(node for node in _lineage(rows[0][0][1], parents) if parents[node] in around_body)
    holder, table = parents[header], new_element("table")
    holder.child_list().insert(holder.children.index(header), table)
    table.parent = holder
    columns = sorted({column for row in rows for column, _ in row})
    moved: set[Element] = set()
    for row in rows:
        cells = [cell for _, cell in row]
        slots = {column: new_element("th" if row is rows[0] else "td") for column in columns}
        line = parents[cells[0]]
        if line is not holder and _holds_only(line, cells):
            moved.add(line)  # itself, since a fragment may name it
        else:
            line = new_element("tr")
            moved.update(cells)
        for column, cell in row:
            append(slots[column], cell)
        if line.tag == "a":
            _link_first_words(list(slots.values()), line.attrs.get("href", ""))
        line.tag = "tr"
        line.adopt(list(slots.values()))
        append(table, line)
    for parent in {parents[node] for node in moved}:
        parent.children = [child for child in parent.children if child not in moved]


def _holds_only(line: Element, cells: list[Element]) -> bool:
    if len(cells) < 2 or len(line.children) > 2 * len(cells) + 1:
        return False
    return [child for child in line.children if type(child) is Element or child.strip()] == cells


def _link_first_words(cells: list[Element], href: str) -> None:
    """A row that is a link gives it to the cell that names the row."""
    first = next(filter(text_of, cells), None)
    if first and not any(node.tag == "a" for node in descendants(first)):
        first.adopt([new_element("a", *first.children, href=href)])


def _lineage(element: Element, parents: dict[Element, Element]) -> list[Element]:
    nodes = [element]
    while nodes[-1] in parents:
        nodes.append(parents[nodes[-1]])
    return nodes
