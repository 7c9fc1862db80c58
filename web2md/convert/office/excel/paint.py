"""What an .xlsx file's colours hide (white on white), and what they alone say (the bars of a schedule)."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Container

from ..colours import BLENDED, WHITE, blends
from ..drawings.shapes import Unread
from ..namespaces import SHORT_NAMES
from ..package import Node, Package, attribute, child, children, integer
from ..theme import colour_in, theme_of
from .sheet import LAST_COLUMN, LAST_ROW, Area, Row, Sheet, area_of, column_number

_FORMAT_COLOUR = re.compile(r"\[(black|blue|cyan|green|magenta|red|yellow|color)", re.I)
_EVERYWHERE = Area(1, 1, LAST_ROW, LAST_COLUMN)
_SAMPLED_ROWS = 1000  # of each sheet, in the search for bars
_FEWEST_MARKS, _FEWEST_MARKED_ROWS = 10, 3
_BAND_SHARE = 0.6  # a colour that fills this much of a row or column is only its background


class Paint:
    def __init__(self, package: Package, mixed_strings: Container[int]) -> None:
        self._package, self._mixed_strings = package, mixed_strings
        self._white_styles: set[str] = set()
        self._fills: dict[str, str] = {}  # by style, unless white
        self._white_cells: list[tuple[int, int]] = []
        self._filled: dict[int, dict[int, str]] = {}

    def read_styles(self, root: Node) -> None:
        light = colour_in(
            child(theme_of(self._package, self._package.main_part), "a:clrScheme", "a:lt1"), None
        )
        has_own_palette = child(root, "x:colors", "x:indexedColors") is not None

        def is_white(colour: Node | None) -> bool:
            if colour is None or colour.get("tint", "0").startswith("-"):
                return False
            if "theme" in colour.attrib:
                return colour.get("theme") == "0" and blends(light, WHITE)
            is_listed = colour.get("indexed") in ("1", "9") and not has_own_palette
            return is_listed or blends(colour.get("rgb", "")[-6:], WHITE)

        def is_blank(pattern: Node | None) -> bool:
            kind = "gradient" if pattern is None else pattern.get("patternType", "none")
            return kind == "none" or (kind == "solid" and is_white(child(pattern, "x:fgColor")))

        fonts, fills = (children(child(root, f"x:{it}s"), f"x:{it}") for it in ("font", "fill"))
        white = {n for n, it in enumerate(fonts) if is_white(child(it, "x:color"))}
        filled = {n for n, it in enumerate(fills) if not is_blank(child(it, "x:patternFill"))}
        coloured = {
            it.get("numFmtId")
            for it in root.iter("x:numFmt")
            if _FORMAT_COLOUR.search(it.get("formatCode", ""))
        } | {"6", "8", "38", "40"}  # built in, with red negatives
        for number, style in enumerate(children(child(root, "x:cellXfs"), "x:xf")):
            if integer(style.get("fillId")) in filled:
                self._fills[str(number)] = style.get("fillId", "")
            elif integer(style.get("fontId")) in white and style.get("numFmtId") not in coloured:
                self._white_styles.add(str(number))

    def see(self, cells: Node, number: int, row: Row) -> None:
        is_sampled = self._fills and number <= _SAMPLED_ROWS
        if not is_sampled and not (
            self._white_styles and any(it.get("s", "0") in self._white_styles for it in cells)
        ):
            return
        column, fills, white = 0, {}, []
        for cell in cells:
            reference, style = cell.get("r"), cell.get("s", "0")
            column = column_number(reference.rstrip("0123456789")) if reference else column + 1
            if style in self._fills:
                fills[column] = self._fills[style]
            elif style in self._white_styles and column in row and not self._has_runs(cell):
                white.append(column)
        if is_sampled:
            self._filled[number] = fills
        if cells.get("s", "") not in self._fills:  # long text runs on over empty neighbours, and their fills
            bare = fills.keys() - row.keys()
            self._white_cells += [(number, it) for it in white if not bare]

    def _has_runs(self, cell: Node) -> bool:
        """Runs have colours of their own."""
        if cell.get("t") == "s":
            return integer(cell[-1].text) in self._mixed_strings
        return any(SHORT_NAMES[it.tag] == "x:r" for it in cell.iter())

    def start_sheet(self) -> None:
        self._white_cells, self._filled = [], {}

    def finish_sheet(self, part: str, rest: Node, sheet: Sheet, unread: Unread) -> None:
        """`rest` is all of the sheet but its rows."""
        if marks := self._count_marks(sheet):
            unread.add("empty cells marked only by colour", marks)
        # Conditional formats are stored after the rows, so those of a cut sheet are unknown.
        if not self._white_cells or sheet.cut_after is not None:
            return
        doubtful = self._doubtful_areas(part, rest)
        for number, column in self._white_cells:
            if column in sheet.rows.get(number, ()) and not _covered(doubtful, number, column):
                del sheet.rows[number][column]
                unread.add(BLENDED)
                if not sheet.rows[number]:
                    del sheet.rows[number]

    def _doubtful_areas(self, part: str, rest: Node) -> list[Area]:
        """Where something other than a cell's style may colour it."""
        package = self._package
        if package.related(part, "pivotTable") or rest.find("x:picture") is not None:
            return [_EVERYWHERE]
        ranges = [it.get("sqref", "") for it in rest.iter("x:conditionalFormatting")]
        ranges += [it.text or "" for it in rest.iter() if it.tag.endswith("sqref")]
        ranges += [attribute(package.xml(table), "ref") for table in package.related(part, "table")]
        areas = [area_of(it) or _EVERYWHERE for it in " ".join(ranges).split()]
        for it in rest.iter("x:col"):
            if it.get("style", "") in self._fills:
                areas.append(Area(1, integer(it.get("min")) - 1, LAST_ROW, integer(it.get("max")) + 1))
        for anchor in (it for name in package.related(part, "drawing") for it in package.xml(name)):
            ends = [
                child(anchor, end, axis) for end in ("xdr:from", "xdr:to") for axis in ("xdr:row", "xdr:col")
            ]
            corners = [integer(it.text) + 1 for it in ends if it is not None]
            areas.append(Area(*corners) if len(corners) == 4 else _EVERYWHERE)
        return areas

    def _count_marks(self, sheet: Sheet) -> int:
        filled = {number: fills for number, fills in self._filled.items() if number not in sheet.hidden_rows}
        down = Counter(pair for fills in filled.values() for pair in fills.items())
        width = len({column for column, _ in down}.union(*(sheet.rows.get(number, ()) for number in filled)))
        height = sum(1 for number, fills in filled.items() if fills or number in sheet.rows)
        counts = []
        for number, fills in filled.items():
            row, across = sheet.rows.get(number, {}), Counter(fills.values())
            behind_text = {fill for column, fill in fills.items() if column in row}
            marks = [
                column
                for column, fill in fills.items()
                if row
                and fill not in behind_text
                and across[fill] < _BAND_SHARE * width
                and down[column, fill] < _BAND_SHARE * height
            ]
            merges = [it for it in sheet.merges if it.top <= number <= it.bottom] if marks else []
            counts.append(sum(not _covered(merges, number, column) for column in marks))
        is_many = sum(counts) >= _FEWEST_MARKS and sum(map(bool, counts)) >= _FEWEST_MARKED_ROWS
        return sum(counts) if is_many else 0


def _covered(areas: list[Area], row: int, column: int) -> bool:
    return any(it.top <= row <= it.bottom and it.left <= column <= it.right for it in areas)
