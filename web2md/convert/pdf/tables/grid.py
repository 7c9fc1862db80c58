"""Sorts a region's words into cells, some of which span several rows or columns."""

from __future__ import annotations

from bisect import bisect_right
from dataclasses import dataclass

from ..page import Box
from .columns import Columns
from .phrases import Phrase, Strip
from .rows import Rows
from .rules import NEAR, Rules


@dataclass(eq=False)
class Cell:
    rows: range
    columns: range
    phrases: list[Phrase]


class Grid:
    """Every slot lies in exactly one cell, and so does every word."""

    def __init__(self, strips: list[Strip], box: Box, across: Rules, down: Rules, header: int = 0) -> None:
        """`header` counts the strips of the header, where that is already known."""
        self.box, self._across, self._down = box, across, down
        self.columns = Columns(strips, box, down)
        self.strips = strips = self.columns.divided(strips)
        self.rows = Rows(strips, box, self.columns, across, down, header)
        by_row: list[list[Phrase]] = [[] for _ in range(self.rows.count)]
        for strip in strips:
            by_row[self._row_at(strip.middle)] += strip.phrases
        self.header_rows = self._row_at(self.rows.header_bottom) if self.rows.has_header else 0
        self.cells: list[Cell] = []
        above: dict[range, Cell] = {}
        for row, phrases in enumerate(by_row):
            current = {}
            for cell in self._cells_of(row, phrases):
                upper = above.get(cell.columns)
                if upper and self._reaches_down(upper, cell):
                    upper.rows = range(upper.rows.start, row + 1)
                    upper.phrases += cell.phrases
                    current[cell.columns] = upper
                else:
                    self.cells.append(cell)
                    current[cell.columns] = cell
            above = current
        self.filled = [cell for cell in self.cells if cell.phrases]

    def by_column(self) -> list[list[Cell]]:
        """The cells with text, by the column in which they start."""
        columns: list[list[Cell]] = [[] for _ in range(self.columns.count)]
        for cell in self.filled:
            columns[cell.columns.start].append(cell)
        return columns

    def _row_at(self, y: float) -> int:
        return bisect_right(self.rows.edges, y, 1, self.rows.count) - 1

    def _cells_of(self, row: int, phrases: list[Phrase]) -> list[Cell]:
        columns = self.columns
        spans = [columns.under(phrase) for phrase in phrases]
        joined = {column for span in spans for column in span[1:]}  # to the column on their left
        used = {column for span in spans for column in span}
        middle = (self.rows.edges[row] + self.rows.edges[row + 1]) / 2
        walls = [
            column
            for column, x in enumerate(columns.edges[1:-1], 1)
            if x not in columns.ruled or self._down.separate(x, x, middle)
        ]
        for start, end in zip([0, *walls], [*walls, columns.count]):
            inside = [phrase for phrase, span in zip(phrases, spans) if start <= span.start < end]
            is_split = len(used.intersection(range(start, end)) - joined) > 1
            is_spaced_out = all(len(phrase.text) < 3 and not phrase.is_value for phrase in inside)
            if (
                (is_spaced_out and end - start < columns.count)
                if is_split
                else self._fills(inside, start, end)
            ):
                joined.update(range(start + 1, end))
        if row < self.header_rows - 1:
            joined |= self._under_group_headings(row, phrases, used)
        starts = [column for column in range(columns.count) if column not in joined]
        ends = [*starts[1:], columns.count]
        cells = [Cell(range(row, row + 1), range(start, end), []) for start, end in zip(starts, ends)]
        for phrase, span in zip(phrases, spans):
            cells[bisect_right(starts, span.start) - 1].phrases.append(phrase)
        return cells

    def _fills(self, phrases: list[Phrase], start: int, end: int) -> bool:
        """Whether text in a box of several columns belongs to them all: it is centred, or at the left."""
        if not phrases:
            return True
        left, right = min(p.left for p in phrases), max(p.right for p in phrases)
        low, high = self.columns.edges[start], self.columns.edges[end]
        return self.columns.at(left) <= start or abs(left + right - low - high) < 2 * phrases[0].size

    def _under_group_headings(self, row: int, phrases: list[Phrase], used: set[int]) -> set[int]:
        """An unboxed heading covers the columns of the rule below it, or else those it is centred over."""
        edges, y = self.columns.edges, self.rows.edges[row + 1]
        joined: set[int] = set()
        for phrase in phrases:
            span = self.columns.under(phrase)
            centre = (phrase.left + phrase.right) / 2
            rule = next((r for r in self._across.between(y, y) if r.start < centre < r.end), None)
            if not rule and len(span) == 1 and len(phrases) > 1:
                continue
            low, high = span.start, span.stop
            while low > 1 and self._is_open(low, phrase) and low - 1 not in used:
                low -= 1
            while high < self.columns.count and self._is_open(high, phrase) and high not in used:
                high += 1
            if rule:
                first, last = self.columns.at(rule.start + 3 * NEAR), self.columns.at(rule.end - 3 * NEAR)
                low, high = min(span.start, max(low, first)), max(span.stop, min(high, last + 1))
            if not rule or (low, high) != (max(first, 1), last + 1):
                _, low, high = min(
                    (abs(edges[a] + edges[b] - 2 * centre) - (b - a) * phrase.size, a, b)
                    for a in range(low, span.start + 1)
                    for b in range(span.stop, high + 1)
                )
            joined.update(range(low + 1, high))
            used.update(range(low, high))
        return joined

    def _is_open(self, edge: int, phrase: Phrase) -> bool:
        x = self.columns.edges[edge]
        return not self._down.separate(x, x, (phrase.top + phrase.bottom) / 2)

    def _reaches_down(self, upper: Cell, cell: Cell) -> bool:
        y = self.rows.edges[cell.rows.start]
        x = (self.columns.edges[cell.columns.start] + self.columns.edges[cell.columns.stop]) / 2
        if self._across.separate(y, y, x):
            return False
        if cell.rows.start < self.header_rows:
            return True
        if y not in self.rows.ruled or cell.rows.start == self.header_rows:
            return False
        if upper.phrases and cell.phrases:
            last, first = upper.phrases[-1], cell.phrases[0]
            return (
                bool(self.columns.ruled)
                and not (last.is_value and first.is_value)
                and first.top - last.bottom < first.size
            )
        return True
