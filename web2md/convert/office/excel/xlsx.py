"""Excel's .xlsx and .xlsm."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator

from ....core.document import Document
from ....core.errors import BridgeError
from ...formats import Content
from ...html.tree import Element
from ...options import Options
from ..drawings.shapes import DAMAGED, OBJECTS, ShapeReader, Unread
from ..package import Node, Package, child, children, damaged, integer, normalise
from .book import write_book
from .cells import TRUE, CellReader, linked, string_of
from .layout import joined
from .portion import Portion
from .sheet import LAST_COLUMN, Comment, Sheet, area_of
from .streaming import streamed

_CONTAINERS = ("x:worksheet", "x:sheetData")
_LONGEST_LINKED_AREA = 100  # rows or columns


def convert(content: Content, options: Options) -> Document:
    package, unread = Package(content.response.body), Unread()
    portion = Portion(content)
    sheets = _sheets(package, unread, portion, options.full)
    return write_book(sheets, unread, package, content, portion, options.full)


def _sheets(package: Package, unread: Unread, portion: Portion, shows_hidden: bool) -> Iterator[Sheet]:
    main = package.main_part
    workbook = package.xml(main)
    if workbook.tag != "x:workbook":
        raise damaged("it holds no workbook")
    cells = CellReader(package, workbook, unread)
    people = {
        person.get("id", ""): person.get("displayName", "")
        for part in package.related(main, "person")
        for person in package.xml(part)
    }
    for number, entry in enumerate(children(child(workbook, "x:sheets"), "x:sheet"), 1):
        sheet = Sheet(entry.get("name", ""), entry.get("state", "visible") != "visible")
        sheet.first_row = portion.first_row(number)
        unread.place = f'"{sheet.name}"'
        link = package.relationships(main).get(entry.get("r:id", ""))
        if number >= portion.first_sheet and (shows_hidden or not sheet.is_hidden):
            try:
                part = link.target if link else "a sheet"
                _read_cells(package, part, cells, sheet, unread, portion)
                sheet.comments = _comments(package, part, people)
                sheet.drawings = _drawings(package, part, unread) if sheet.first_row == 1 else []
                _add_boxes(package, part, sheet)
            except BridgeError:
                unread.add(DAMAGED)
        yield sheet


def _read_cells(
    package: Package, part: str, cells: CellReader, sheet: Sheet, unread: Unread, portion: Portion
) -> None:
    rest = Node("")  # all but the rows
    number = 0
    cells.paint.start_sheet()
    try:
        for tag, node in streamed(package, part, _CONTAINERS):
            if tag != "x:row":
                rest.extend([] if tag in _CONTAINERS else [node])
                continue
            if portion.is_full():
                sheet.cut_after = number
                break
            number = integer(node.get("r"), number + 1)
            if number < sheet.first_row and sheet.first_row > 1:
                continue
            if node.get("hidden") in TRUE or node.get("ht") == "0":
                sheet.hidden_rows.add(number)
            if row := cells.row(node, sheet):
                sheet.rows[number] = {**sheet.rows[number], **row} if number in sheet.rows else row
            cells.paint.see(node, number, row)
            portion.spend(len(row))
    finally:  # the rows before any damage are kept, so their hidden columns must be known
        normalise(rest, part)
        _hide_columns(rest, sheet)
    for row, column, formula in cells.zeros if cells.distrusts_zeros else ():
        row[column] = formula
        sheet.uncalculated += 1
    cells.zeros.clear()
    sheet.merges = [area for node in rest.iter("x:mergeCell") if (area := area_of(node.get("ref", "")))]
    cells.paint.finish_sheet(part, rest, sheet, unread)
    _add_links(package, part, rest, sheet)
    for _ in rest.iter("x:oleObject"):
        unread.add(OBJECTS)


def _hide_columns(root: Node, sheet: Sheet) -> None:
    for node in list(root.iter("x:col"))[:LAST_COLUMN]:
        if node.get("hidden") in TRUE or node.get("width") == "0":
            first, last = max(1, integer(node.get("min"))), min(integer(node.get("max")), LAST_COLUMN)
            sheet.hidden_columns.update(range(first, last + 1))


def _add_links(package: Package, part: str, root: Node, sheet: Sheet) -> None:
    for node in root.iter("x:hyperlink"):
        link, area = package.relationships(part).get(node.get("r:id", "")), area_of(node.get("ref", ""))
        if not link or not area:
            continue
        address = "#".join(filter(None, (link.target, node.get("location"))))
        for number in range(area.top, area.bottom + 1)[:_LONGEST_LINKED_AREA]:
            row = sheet.rows.get(number, {})
            for column in row.keys() & range(area.left, area.right + 1)[:_LONGEST_LINKED_AREA]:
                row[column] = linked(row[column], address)


def _comments(package: Package, sheet: str, people: dict[str, str]) -> list[Comment]:
    threads = [
        Comment(area.top, area.left, people.get(node.get("personId", ""), ""), node.findtext("text") or "")
        for part in package.related(sheet, "threadedComment")
        for node in package.xml(part)
        if (area := area_of(node.get("ref", "")))
    ]
    # Each thread is stored again as a note, for older editions.
    threaded = {comment[:2] for comment in threads}
    notes = []
    for root in map(package.xml, package.related(sheet, "comments")):
        authors = {str(number): node.text or "" for number, node in enumerate(root.iter("x:author"))}
        for node in root.iter("x:comment"):
            area, body = area_of(node.get("ref", "")), child(node, "x:text")
            if area and body is not None and area[:2] not in threaded:
                author = authors.get(node.get("authorId", ""), "")
                notes.append(Comment(area.top, area.left, author, string_of(body, keeps_markup=False)))
    return threads + notes


def _drawings(package: Package, sheet: str, unread: Unread) -> list[Element]:
    blocks = []
    for part in package.related(sheet, "drawing"):
        reader = ShapeReader(package, part, "xdr", unread)
        for anchor in sorted(package.xml(part), key=_corner):
            blocks += [block for shape in anchor for block in reader.blocks(shape)]
        blocks += reader.connections()
    return blocks


def _corner(anchor: Node) -> list[int]:
    corner = child(anchor, "xdr:from")
    return [] if corner is None else [integer(corner.findtext(tag)) for tag in ("xdr:row", "xdr:col")]


def _add_boxes(package: Package, part: str, sheet: Sheet) -> None:
    """A form's tick boxes, each into the cell under it. Excel's VML is often not well-formed XML."""
    for name in package.related(part, "vmlDrawing"):
        for shape in package.read(name).decode(errors="replace").split("<v:shape ")[1:]:
            anchor = re.search(r"<x:Anchor>([\d\s,]{1,200})<", shape)
            corners = [integer(number.strip()) for number in anchor[1].split(",")] if anchor else []
            is_box = re.search('ObjectType="(Checkbox|Radio)"', shape) and "visibility:hidden" not in shape
            if not is_box or len(corners) != 8:
                continue
            label = shape.partition("<v:textbox")[2].partition(">")[2].partition("</v:textbox")[0]
            words = html.unescape(re.sub("<[^<>]*>", "", label)).split()
            box = " ".join(["☑" if "<x:Checked>1" in shape else "☐", *words])
            number, column = (corners[2] + corners[6]) // 2 + 1, corners[0] + 1
            number, column = next(
                (a[:2] for a in sheet.merges if a.top <= number <= a.bottom and a.left <= column <= a.right),
                (number, column),
            )
            row = sheet.rows.setdefault(number, {})
            text = row.get(column, "")
            # A box with no label of its own stands before the cell's text.
            row[column] = joined([text, box] if words else [box, text])
