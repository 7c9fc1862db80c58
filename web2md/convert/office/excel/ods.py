"""OpenDocument spreadsheets, which store each cell's text as it is shown."""

from __future__ import annotations

from collections.abc import Iterator

from ....core.document import Document
from ...formats import Content
from ...html.tree import names
from ...options import Options
from ..drawings.opendocument import OpenShapeReader
from ..drawings.shapes import Unread
from ..package import Node, Package, children, integer, normalise
from .book import write_book
from .portion import Portion
from .sheet import LAST_COLUMN, LAST_ROW, Area, Comment, Row, Sheet, marked_up
from .streaming import streamed

_CONTAINERS = names(
    "office:document-content office:body office:spreadsheet table:table table:table-rows table:table-columns "
    "table:table-header-rows table:table-header-columns table:table-row-group table:table-column-group"
)
_VALUES = [f"office:{kind}value" for kind in ("string-", "", "date-", "time-", "boolean-")]
_BREAKS = {"text:s": " ", "text:tab": " ", "text:line-break": "\n"}
_CHARACTERS_A_CELL = 100  # a long text that is repeated takes the room of several cells


def convert(content: Content, options: Options) -> Document:
    package, unread = Package(content.response.body), Unread()
    portion = Portion(content)
    sheets = _Reader(package, unread, portion, options.full).sheets()
    return write_book(sheets, unread, package, content, portion, options.full)


class _Reader:
    def __init__(self, package: Package, unread: Unread, portion: Portion, shows_hidden: bool) -> None:
        self._package, self._unread, self._shows_hidden = package, unread, shows_hidden
        self._reader = OpenShapeReader(package, Node(""), unread)
        self._portion, self._sheet_number = portion, 0
        self._shapes: list[Node] = []
        self._next_row = self._next_column = 1

    def sheets(self) -> Iterator[Sheet]:
        sheet = None
        for tag, node in streamed(self._package, "content.xml", _CONTAINERS):
            if tag in _CONTAINERS:
                if tag == "table:table":
                    yield from self._finished(sheet)
                    sheet = self._started(Node(node.tag, node.attrib))
                continue
            normalise(node, "content.xml")
            if tag == "office:automatic-styles":
                self._reader = OpenShapeReader(self._package, node, self._unread)
            elif not sheet or not self._is_wanted(sheet):
                continue
            elif tag == "table:shapes" and sheet.first_row == 1:
                self._shapes += node
            elif tag == "table:table-column":
                columns = _repeated(node, "columns", self._next_column, LAST_COLUMN)
                sheet.hidden_columns.update(columns if _is_hidden(node) else ())
                self._next_column += len(columns)
            elif tag == "table:table-row":
                self._add_rows(node, sheet)
                if sheet.cut_after is not None:
                    break
        yield from self._finished(sheet)

    def _is_wanted(self, sheet: Sheet) -> bool:
        return self._sheet_number >= self._portion.first_sheet and (self._shows_hidden or not sheet.is_hidden)

    def _started(self, table: Node) -> Sheet:
        normalise(table, "content.xml")
        self._next_row = self._next_column = 1
        self._unread.place = f'"{table.get("table:name", "")}"'
        is_hidden = self._reader.style_of(table, "table", "table", "table:display") == "false"
        self._sheet_number += 1
        first_row = self._portion.first_row(self._sheet_number)
        return Sheet(table.get("table:name", ""), is_hidden, first_row=first_row)

    def _finished(self, sheet: Sheet | None) -> Iterator[Sheet]:
        if sheet:
            sheet.drawings = self._reader.page(self._shapes)
            self._shapes = []
            yield sheet

    def _add_rows(self, node: Node, sheet: Sheet) -> None:
        numbers = _repeated(node, "rows", self._next_row, LAST_ROW)
        row = self._row(node, sheet) if numbers.stop > sheet.first_row else {}
        self._next_row += len(numbers)
        numbers = range(max(numbers.start, sheet.first_row), numbers.stop)
        if _is_hidden(node):
            sheet.hidden_rows.update(numbers if row else numbers[:1000])
        cost = len(row) + sum(map(len, row.values())) // _CHARACTERS_A_CELL
        for number in numbers if row else ():
            if self._portion.is_full():
                sheet.cut_after = number - 1
                return
            sheet.rows[number] = dict(row)
            self._portion.spend(cost)

    def _row(self, node: Node, sheet: Sheet) -> Row:
        row: Row = {}
        number, column = self._next_row, 1
        for cell in node:
            columns = _repeated(cell, "columns", column, LAST_COLUMN)
            if cell.tag == "table:table-cell" and (text := self._text(cell, sheet)):
                row.update(dict.fromkeys(columns, text))
                if (
                    "table:number-rows-spanned" in cell.attrib
                    or "table:number-columns-spanned" in cell.attrib
                ):
                    down, across = (
                        max(1, min(integer(cell.get(f"table:number-{what}-spanned")), LAST_COLUMN))
                        for what in ("rows", "columns")
                    )
                    sheet.merges.append(Area(number, column, number + down - 1, column + across - 1))
            for inner in cell:
                if inner.tag == "office:annotation":
                    text = "\n".join(map(_plain, inner.iter("text:p")))
                    sheet.comments.append(Comment(number, column, inner.findtext("dc:creator", ""), text))
                elif inner.tag.startswith("draw:"):
                    self._shapes.append(inner)
            column += len(columns)
        return row

    def _text(self, cell: Node, sheet: Sheet) -> str:
        lines = children(cell, "text:p")
        if any(len(line) and next(line.iter("text:a"), None) is not None for line in lines):
            return marked_up(*self._reader.text.blocks(lines))
        if lines:
            return "\n".join(map(_plain, lines)).strip()
        value = next((cell.attrib[name] for name in _VALUES if name in cell.attrib), None)
        if value is None and (formula := cell.get("table:formula")):
            sheet.uncalculated += 1
            return formula.removeprefix("of:")
        return value or ""


def _repeated(node: Node, what: str, first: int, last: int) -> range:
    count = node.get(f"table:number-{what}-repeated")
    return range(first, first + 1 if count is None else min(first + max(1, integer(count)), last + 1))


def _is_hidden(node: Node) -> bool:
    return node.get("table:visibility", "visible") != "visible"


def _plain(node: Node) -> str:
    text = _BREAKS.get(node.tag) or node.text or ""
    for inner in node:
        text += ("" if inner.tag == "text:ruby-text" else _plain(inner)) + (inner.tail or "")
    return text
