"""Word's tables, whose merged cells continue from row to row."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from ...html.tree import Element
from ..colours import WHITE
from ..package import Node, child, integer
from ..paragraphs import cell_of, table_of
from .blended import fill_of
from .styles import is_on, value

_WRAPPERS = ("w:sdt", "w:sdtContent", "w:customXml", "w:ins", "w:moveTo")


def read_table(table: Node, read_cell: Callable[[Node], list[Element]]) -> Element:
    rows: list[list[Element]] = []
    header_rows = 0
    above: dict[int, Element] = {}  # the cell that starts at each column of the row before
    for row in _within(table, "w:tr"):
        properties = row.find("w:trPr")
        if child(properties, "w:del") is not None or is_on(child(properties, "w:hidden")):
            continue
        column = max(0, integer(value(properties, "w:gridBefore")))
        cells = [cell_of([], column)] if column else []
        starts: dict[int, Element] = {}
        continued = []
        for node in _within(row, "w:tc"):
            settings = node.find("w:tcPr")
            if child(settings, "w:cellDel") is not None:
                continue
            span = max(1, integer(value(settings, "w:gridSpan"), 1))
            if _continues(settings, "w:vMerge") and column in above:
                starts[column] = above[column]
                continued.append(above[column])
            elif _continues(settings, "w:hMerge") and cells:
                _grow(cells[-1], "colspan", span)
                cells[-1].adopt([*cells[-1].children, *read_cell(node)])
            else:
                starts[column] = cell_of(read_cell(node), span)
                cells.append(starts[column])
                if (fill := fill_of(child(settings, "w:shd"))) and fill.upper() != WHITE:
                    cells[-1].set("bgcolor", fill)
            column += span
        if cells:
            for cell in continued:
                _grow(cell, "rowspan", 1)
            header_rows += header_rows == len(rows) and is_on(child(properties, "w:tblHeader"))
            rows.append(cells)
            above = starts
    return table_of(rows, header_rows)


def _within(parent: Node, tag: str) -> Iterator[Node]:
    for node in parent:
        if node.tag == tag:
            yield node
        elif node.tag in _WRAPPERS:
            yield from _within(node, tag)


def _continues(settings: Node | None, merge: str) -> bool:
    return child(settings, merge) is not None and value(settings, merge) != "restart"


def _grow(cell: Element, span: str, by: int) -> None:
    cell.set(span, str(int(cell.attrs[span]) + by))
