"""Turns the cells that an .xlsx file stores into the text that Excel shows."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import NamedTuple

from ...html.render.tables import Written
from ...html.tree import Element, new_element
from ..drawings.shapes import PICTURES, Unread
from ..namespaces import SHORT_NAMES
from ..numbers import Formatter, builtin_code, number_formatter, serial_of, text_formatter
from ..package import Node, Package, attribute, child, children, integer
from .paint import Paint
from .sheet import Row, Sheet, column_number, marked_up, with_breaks
from .streaming import streamed

TRUE = ("1", "true")
_ESCAPE = re.compile(r"_x(?![Dd][89A-Fa-f])([0-9A-Fa-f]{4})_")
_LINK_FORMULA = re.compile(r'HYPERLINK\("([^"]+)"[,)]')
_OTHER_EAST_ASIAN_CHARSETS = ("129", "134", "136")


class _Style(NamedTuple):
    number: Formatter
    text: Callable[[str], str] | None = None
    is_struck: bool = False


def string_of(item: Node, keeps_markup: bool = True) -> str:
    """Phonetic runs, which spell out the kanji for sorting, are left out."""
    if len(item) == 1 and SHORT_NAMES[item[0].tag] == "x:t":
        return _unescaped(item[0].text or "")
    runs = []
    for node in item:
        if _name(node) in ("x:t", "x:r"):
            text = _unescaped("".join(it.text or "" for it in node.iter() if _name(it) == "x:t"))
            runs.append((text, keeps_markup and _is_struck(node)))
    if not any(is_struck for _, is_struck in runs):
        return "".join(text for text, _ in runs)
    pieces: list[Element | str] = [new_element("del" if it else "span", *with_breaks(t)) for t, it in runs]
    return marked_up(*pieces)


def linked(text: str, address: str) -> str:
    if isinstance(text, Written):
        return Written(f"{text} {linked(address, address)}")
    return marked_up(new_element("a", *with_breaks(text), href=address))


class CellReader:
    def __init__(self, package: Package, workbook: Node, unread: Unread) -> None:
        main = package.main_part
        self._unread = unread
        self._starts_1904 = attribute(child(workbook, "x:workbookPr"), "date1904") in TRUE
        # Libraries that cannot calculate store 0 as each result, and ask Excel to calculate on opening.
        self.distrusts_zeros = attribute(child(workbook, "x:calcPr"), "fullCalcOnLoad") in TRUE
        self._strings: list[str] = []
        mixed = set()
        for part in package.related(main, "sharedStrings"):
            for tag, item in streamed(package, part, ("x:sst",)):
                if tag == "x:si":
                    if len(item) and SHORT_NAMES[item[0].tag] == "x:r":
                        mixed.add(len(self._strings))
                    self._strings.append(string_of(item))
        self.paint = Paint(package, mixed)
        self._styles: dict[str | None, _Style] = {}
        for part in package.related(main, "styles"):
            self._read_styles(root := package.xml(part))
            self.paint.read_styles(root)
        self._plain = self._styles.get("0") or _Style(number_formatter(""))
        self.zeros: list[tuple[Row, int, str]] = []  # formulas whose 0 may be no result

    def _read_styles(self, root: Node) -> None:
        codes = {
            it.get("numFmtId"): it.get("formatCode", "")
            for it in children(child(root, "x:numFmts"), "x:numFmt")
        }
        fonts = children(child(root, "x:fonts"), "x:font")
        struck = {str(number) for number, font in enumerate(fonts) if _is_struck(font)}
        charsets = [it.get("val") for it in root.iter("x:charset")]
        is_japanese = next((it for it in charsets if it in ("128", *_OTHER_EAST_ASIAN_CHARSETS)), "") == "128"
        for number, style in enumerate(children(child(root, "x:cellXfs"), "x:xf")):
            key = style.get("numFmtId")
            code = codes.get(key) or builtin_code(integer(key), is_japanese)
            self._styles[str(number)] = _Style(
                number_formatter(code, self._starts_1904), text_formatter(code), style.get("fontId") in struck
            )

    def row(self, cells: Node, sheet: Sheet) -> Row:
        """The hot loop of a large workbook."""
        row: Row = {}
        column, styles, plain, names = 0, self._styles, self._plain, SHORT_NAMES
        for cell in cells:
            reference = cell.get("r")
            column = column_number(reference.rstrip("0123456789")) if reference else column + 1
            if not len(cell):
                continue
            kind, style, stored = cell.get("t"), styles.get(cell.get("s"), plain), cell[0]
            if names[stored.tag] == "x:v" and kind != "inlineStr":
                text = self._shown(stored.text or "", kind, style)
            else:
                text = self._composite(cell, style, sheet, row, column)
            if kind == "e" and cell.get("vm"):  # stored as an error for programs that lack pictures in cells
                self._unread.add(PICTURES)
            elif text and not text.isspace():
                if style.is_struck and not isinstance(text, Written):
                    text = marked_up(new_element("del", *with_breaks(text)))
                row[column] = text
        return row

    def _composite(self, cell: Node, style: _Style, sheet: Sheet, row: Row, column: int) -> str:
        """A cell with a formula, or with a string of its own."""
        parts = {_name(node): node for node in cell}
        if "x:is" in parts:
            return _formatted_text(string_of(parts["x:is"]), style)
        kind, stored = cell.get("t"), parts["x:v"].text or "" if "x:v" in parts else None
        if "x:f" not in parts:
            return self._shown(stored or "", kind, style)
        formula = f"={parts['x:f'].text or '…'}"  # a copied formula is stored once, in its first cell
        if stored is None or (not stored and kind != "str"):
            sheet.uncalculated += 1
            return formula
        if self.distrusts_zeros:
            self.zeros.append((row, column, formula))
            self.distrusts_zeros = stored == "0"
        text = self._shown(stored, kind, style)
        link = _LINK_FORMULA.match(formula, 1)
        return linked(text, link[1]) if link and text else text

    def _shown(self, stored: str, kind: str | None, style: _Style) -> str:
        try:
            if kind is None or kind == "n":
                return style.number(float(stored))
            if kind == "s":
                text = self._strings[int(stored)]
                return text if style.text is None else _formatted_text(text, style)
            if kind == "d":
                is_formatted = style.number is not self._plain.number
                return style.number(serial_of(stored, self._starts_1904)) if is_formatted else stored
        except (ValueError, IndexError):
            if kind == "s" and stored:
                self._unread.add("damaged cells")
                return ""
        if kind == "b" and stored:
            return "TRUE" if stored in TRUE else "FALSE"
        return _formatted_text(_unescaped(stored), style)


def _formatted_text(text: str, style: _Style) -> str:
    return style.text(text) if style.text and text and not isinstance(text, Written) else text


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda code: chr(int(code[1], 16)), text) if "_x" in text else text


def _is_struck(node: Node) -> bool:
    return any(_name(it) == "x:strike" and it.get("val", "1") in TRUE for it in node.iter())


def _name(node: Node) -> str:
    return SHORT_NAMES[node.tag]
