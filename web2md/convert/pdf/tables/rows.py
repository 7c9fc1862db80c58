"""Tells the strips that start a row from those that carry on the cells above."""

from __future__ import annotations

from ....text.patterns import lazy_pattern
from ..page import Box
from .columns import Columns
from .phrases import BULLET, Phrase, Strip
from .rules import NEAR, Rules

_MAX_HEADER_STRIPS = 8
_UNFINISHED = lazy_pattern(r"( [a-z]{1,3}|[-,&/]|[^\x00-\u2fff])$")


class Rows:
    def __init__(
        self, strips: list[Strip], box: Box, columns: Columns, across: Rules, down: Rules, header: int
    ) -> None:
        self._strips, self._columns, self._down = strips, columns, down
        self._cells = [{columns.under(p).start: p for p in reversed(strip.phrases)} for strip in strips]
        self._widest: dict[int, float] = {}
        for cells in self._cells:
            for column, phrase in cells.items():
                if len(columns.under(phrase)) == 1:
                    self._widest[column] = max(self._widest.get(column, 0), phrase.right - phrase.left)
        self.ruled: set[float] = set()
        starts, full = [0], []
        middles = [(a + b) / 2 for a, b in zip(columns.edges, columns.edges[1:])]
        for number, (above, strip) in enumerate(zip(strips, strips[1:]), 1):
            rules = [
                rule
                for rule in across.between(above.middle, strip.middle)
                if any(rule.start < x < rule.end for x in middles)
                and not any(_underlines(phrase, rule.start, rule.end) for phrase in above.phrases)
            ]
            if rules:
                self.ruled.update(rule.at for rule in rules)
                starts.append(number)
            if all(any(rule.start < x < rule.end for rule in rules) for x in middles):
                full.append(number)
        header = header or self._header_length(full)
        if self._is_form(header):
            header = min([*starts[1:2], header])
        self.has_header = not all(
            0 in cells and cells[0].text.endswith((":", "：")) for cells in self._cells[:2]
        )
        breaks = [] if header in starts else [header]
        if not columns.ruled:
            breaks += [n for n in range(1, header) if n not in starts and self._ends_a_group(n - 1)]
        body = sorted({header, len(strips), *(start for start in starts if start > header)})
        for start, end in zip(body, body[1:]):
            if self._holds_rows(start, end, len(body) - 1):
                breaks += self._row_starts(start, end)
            else:
                breaks += filter(self._follows_a_blank_line, range(start + 1, end))
        gaps = {(strips[n - 1].middle + strips[n].middle) / 2 for n in breaks}
        self.edges = [box.top, *sorted(self.ruled | gaps), box.bottom]
        self.count = len(self.edges) - 1
        self.header_bottom = strips[header].middle

    def _header_length(self, full: list[int]) -> int:
        """The header ends at the first rule right across, or else above the first labelled figures."""
        limit = min(_MAX_HEADER_STRIPS + 1, len(self._strips))
        figures = next((n for n in range(1, limit) if self._has_figures(n) and 0 in self._cells[n]), 0)
        ends = (n for n in full if any(len(cells) > 1 for cells in self._cells[:n]))
        ruled = next((n for n in ends if n >= limit or not self._has_subheadings(n)), 0)
        is_past_data = figures and sum(map(self._has_figures, range(figures, ruled))) > 2
        if ruled and (self._columns.ruled or ruled < limit) and not is_past_data:
            return ruled
        while figures > 1 and list(self._cells[figures - 1]) == [0]:
            figures -= 1
        labelled = [n for n in range(figures) if self._is_labelled(n)]
        is_set_off = all(self._cells[n][0].words[0].style.is_bold for n in labelled)
        return labelled[1] if labelled[1:] and not is_set_off else figures or 1

    def _is_form(self, header: int) -> bool:
        """Headings divide on the way down. Boxes that also merge again are the fields of a form."""
        return any(
            self._down.separate(x, x, above.middle) and not self._down.separate(x, x, strip.middle)
            for above, strip in zip(self._strips, self._strips[1:header])
            for x in self._columns.ruled
        )

    def _is_labelled(self, number: int) -> bool:
        cells = self._cells[number]
        return 0 in cells and len(cells) > 1 and not cells[0].continues

    def _has_subheadings(self, number: int) -> bool:
        """Whether the strip divides the boxes above it further, and with words."""
        above, strip = self._strips[number - 1 : number + 1]
        return (
            not self._has_figures(number)
            and len(strip.phrases) > 1
            and number < len(self._strips) - 2
            and any(
                self._down.separate(x, x, strip.middle) and not self._down.separate(x, x, above.middle)
                for x in self._columns.ruled
            )
        )

    def _has_figures(self, number: int) -> bool:
        values = [phrase.is_value for column, phrase in self._cells[number].items() if column]
        return 2 * sum(values) >= len(values) > 0

    def _ends_a_group(self, number: int) -> bool:
        """Whether the strip holds a heading over several of the headings below."""
        phrases, below = self._strips[number].phrases, self._strips[number + 1].phrases
        if (
            len(phrases) == 1
            and len(below) > 1
            and self._cells[number].keys().isdisjoint(self._cells[number + 1])
        ):
            return 0 not in self._cells[number]
        return any(
            sum(other.left < phrase.right and other.right > phrase.left for other in below) > 1
            or (len(self._columns.under(phrase)) > 1 and len(below) > len(phrases))
            for phrase in phrases
        )

    def _holds_rows(self, start: int, end: int, bands: int) -> bool:
        """Whether the text between two rules is several rows, and not one row of wrapped cells."""
        if bands < (2 if self._columns.ruled else 3):
            return True
        rows = [n for n in range(start, end) if self._has_figures(n) and len(self._cells[n]) > 1]
        labels = [n for n in rows if 0 in self._cells[n] and not self._cells[n][0].continues]
        if self._columns.ruled:
            return len(labels) > 1 and (len(labels) > 2 or end - start == 2)
        return len(rows) > 1 or (bool(rows) and end - start > 1 and 2 * bands < len(self._strips) - bands)

    def _follows_a_blank_line(self, number: int) -> bool:
        above, strip = self._strips[number - 1 : number + 1]
        return self._is_labelled(number) and strip.top - above.bottom > strip.size and len(self.ruled) < 4

    def _row_starts(self, start: int, end: int) -> list[int]:
        strips = self._strips
        steps = [strips[n].middle - strips[n - 1].middle for n in range(start + 1, end)]
        size = strips[start].size
        leading = max(1.1 * size, min((step for step in steps if step > 0.9 * size), default=0))
        is_spaced = sum(step > 1.25 * leading for step in steps) > len(steps) / 8
        found = []
        row = dict(self._cells[start])
        for number, step in enumerate(steps, start + 1):
            cells = self._cells[number]
            if self._starts_row(
                row, cells, step / (strips[number].size or 1), step > 1.25 * leading, is_spaced
            ):
                found.append(number)
                row = {}
            row.update(cells)
        return found

    def _starts_row(
        self, row: dict[int, Phrase], cells: dict[int, Phrase], step: float, is_far: bool, is_spaced: bool
    ) -> bool:
        shared = [column for column in cells if column in row]
        if any(row[c].is_value and cells[c].is_value and (c or len(cells) > 1) for c in shared):
            return True
        if any(sum(c in row for c in self._columns.under(phrase)) > 1 for phrase in cells.values()):
            return True  # joining it would merge the cells above
        if step < 0.9:  # a cell centred beside a wrapped one
            return False
        carried = [c for c in shared if cells[c].continues and self._wraps(row[c], cells[c], c)]
        if step < 1.7 and 2 * sum(len(row[c].words) > 2 for c in carried) >= len(cells):
            return False
        if is_far:
            return 0 in cells or not all(BULLET.match(phrase.text) for phrase in cells.values())
        if 0 not in shared:
            return 0 in cells and bool(shared)
        if len(shared) > 1 and len(cells) == len(row) and any(p.is_value for p in cells.values()):
            return True
        if len(shared) > 1 and not all(self._wraps(row[c], cells[c], c) for c in shared):
            return not (is_spaced and any(phrase.continues for phrase in cells.values()))
        if cells[0].continues:
            return False
        is_label = row[0].text.endswith(":") or row[0].words[0].style != cells[0].words[0].style
        is_tight = is_spaced and (len(cells) < len(row) or any(p.continues for p in cells.values()))
        is_unfinished = len(row) == 1 and (len(cells) == 1 or _UNFINISHED.search(row[0].text))
        return is_label or not self._wraps(row[0], cells[0], 0) or not (is_tight or is_unfinished)

    def _wraps(self, above: Phrase, phrase: Phrase, column: int) -> bool:
        """Whether its first word would not have fitted on the line above."""
        word = phrase.words[0]
        needed = above.right - above.left + word.right - word.left + phrase.size / 4
        return not above.is_value and needed > self._widest.get(column, 0)


def _underlines(phrase: Phrase, start: float, end: float) -> bool:
    return phrase.left - NEAR / 2 < start and end < phrase.right + NEAR / 2
