"""Tells tables from charts, columns of prose, lists, contents pages and framed boxes."""

from __future__ import annotations

import re
from collections import Counter

from ....text.patterns import lazy_pattern
from ..page import Box, Page
from .grid import Cell, Grid
from .phrases import Phrase
from .regions import CAPTION
from .rules import shaded_cells

_MAX_BARS = 200  # enough to judge by
_MARKER = lazy_pattern(
    r"\W{1,2}|[(\[（第.]?(\d{1,3}(\.\d+)*|[a-zA-Zア-ン]|[ivxIVX]+|[①-⑳])[.)\]）．条]?( \W)?"
)
_FIELD = lazy_pattern(r".{2,30}[:：]")
_PAGE_NUMBER = lazy_pattern(r"[. ]*(\d{1,4}|[ivxl]+)")
_EQUATION_NUMBER = lazy_pattern(r"\([A-Z]?[\d.]+[a-z]?\)")


def is_framed_table(grid: Grid, page: Page) -> bool:
    rows = _full_rows(grid)
    if grid.rows.count < 2 or not rows or len(grid.filled) < 3:
        return False
    if rows < 2 and grid.filled[1].rows.start:  # not even a blank form, but the page's own frame
        return False
    return len(grid.filled) > 0.15 * len(grid.cells) and not _is_chart(grid, page)


def is_open_table(grid: Grid, page: Page, has_rules: bool) -> bool:
    """With no rules between its columns, text has to prove that it is a table."""
    rows = _full_rows(grid)
    if rows < (2 if has_rules else 3) or len(grid.filled) < 0.5 * len(grid.cells) or _is_chart(grid, page):
        return False
    columns = [cells for cells in grid.by_column() if len(cells) > 1]
    if len(columns) < 2 or _is_contents(columns) or _is_scattered(columns) or _is_listing(columns):
        return False
    if sum(len(cell.columns) > 1 for cell in grid.filled if cell.rows.start >= grid.header_rows) > rows:
        return False
    is_lined = has_rules and len(grid.rows.ruled) > 0
    if not is_lined and any(CAPTION.match(phrase.text) for phrase in _phrases(grid.filled)):
        return False
    if is_lined and (len(columns) > 2 or len(grid.rows.ruled) > 2):
        return not all(_is_prose(_phrases(cells)) for cells in columns) or len(grid.rows.ruled) > 2
    if len(columns) == 2 and _share(columns[0], _FIELD) == 1:  # read by columns, values lose their names
        return True
    telling = [
        cells
        for cells in columns
        if not _is_prose(_phrases(cells))
        and _share(cells, _EQUATION_NUMBER) < 0.5
        and not (cells is columns[0] and _share(cells, _MARKER) > 0.7)
    ]
    figures = [
        cells for cells in telling if 2 * sum(c.phrases[0].is_value for c in cells) > max(len(cells), 4)
    ]
    headed = sum(
        all(cell.phrases[0].is_value == bool(cell.rows.start) for cell in cells) for cells in telling
    )
    return len(telling) > 1 and (bool(figures) or headed > 2 or (len(telling) > 2 and rows > 3))


def prose_beside(grid: Grid) -> float | None:
    """Where to cut a region whose first or last column is running text."""
    columns = grid.by_column()
    if len(columns) > 2:
        for cells, edge in ((columns[0], 1), (columns[-1], -2)):
            if _is_prose(_phrases(cells)):
                return grid.columns.edges[edge]
    return None


def _phrases(cells: list[Cell]) -> list[Phrase]:
    return [phrase for cell in cells for phrase in cell.phrases]


def _full_rows(grid: Grid) -> int:
    return sum(count > 1 for count in Counter(cell.rows.start for cell in grid.filled).values())


def _share(cells: list[Cell], pattern: re.Pattern[str]) -> float:
    return sum(bool(pattern.fullmatch(cell.phrases[0].text)) for cell in cells) / len(cells)


def _is_prose(phrases: list[Phrase]) -> bool:
    running = sum(phrase.continues or not phrase.text[0].isascii() for phrase in phrases)
    return 2 * sum(phrase.is_prose for phrase in phrases) > len(phrases) and 4 * running > len(phrases)


def _is_scattered(columns: list[list[Cell]]) -> bool:
    """Whether many phrases line up with no other of their column, as the labels of a drawing do."""
    total = stray = 0
    for cells in columns:
        phrases = _phrases([cell for cell in cells if cell.rows.start and len(cell.columns) == 1])
        places = [(round(p.left / 2), round((p.left + p.right) / 4), round(p.right / 2)) for p in phrases]
        counts = Counter(pair for place in places for pair in enumerate(place))
        for place in places if places[1:] else ():
            total += 1
            stray += all(sum(counts[way, x + d] for d in (-1, 0, 1)) < 2 for way, x in enumerate(place))
    return stray > 0.25 * total


def _is_contents(columns: list[list[Cell]]) -> bool:
    """Titles, perhaps numbered, and then page numbers that never fall."""
    if len(columns) > 3 or _share(columns[-1], _PAGE_NUMBER) < 0.7:
        return False
    if len(columns) == 3 and sum(cell.phrases[0].is_value for cell in columns[1]) > len(columns[1]) / 2:
        return False
    texts = (phrase.text.strip(". ") for phrase in _phrases(columns[-1]))
    numbers = [int(text) for text in texts if text.isdecimal() and len(text) < 5]
    return sum(a > b for a, b in zip(numbers, numbers[1:])) <= len(numbers) // 10


def _is_listing(columns: list[list[Cell]]) -> bool:
    """Code, with its lines numbered in another font."""
    numbers = [word for phrase in _phrases(columns[0]) for word in phrase.inked]
    rest = [word for cells in columns[1:] for phrase in _phrases(cells) for word in phrase.inked]
    is_numbered = 2 * sum(word.text.isdecimal() and not word.style.is_monospace for word in numbers) > len(
        numbers
    )
    return is_numbered and 2 * sum(word.style.is_monospace for word in rest) > len(rest)


def _is_chart(grid: Grid, page: Page) -> bool:
    """Whether curves or bars take up the region. A picture larger than the region is its background."""
    box = grid.box
    area = _overlap(box, box)
    drawn = sum(shared for other in page.pictures if (shared := _overlap(box, other)) < 0.9 * area)
    fills = shaded_cells([fill for fill in page.fills if _overlap(box, fill) > 30])[:_MAX_BARS]
    density = len(grid.filled) / (grid.columns.count * grid.rows.count)
    figures = sum(all(phrase.is_value for phrase in cell.phrases) for cell in grid.filled) / len(grid.filled)
    if (
        (figures > 0.9 and density < 0.8)
        or (figures > 0.75 and density < 0.4)
        or (figures > 0.5 and density < 0.9 and _are_bars(fills))
    ):
        return True
    if figures == 1 and fills and not grid.columns.ruled:  # figures on bars, with no word to name them
        return True
    bars = {
        (round(fill.right - fill.left), round(fill.bottom - fill.top))
        for fill in fills
        if not all(any(abs(x - edge) < 8 for edge in grid.columns.edges) for x in (fill.left, fill.right))
        and not any(
            fill.left < p.right and p.left < fill.right
            for strip in grid.strips
            if fill.top < strip.middle < fill.bottom
            for p in strip.phrases
        )
    }
    return (density < 0.6 or not grid.rows.ruled) and (drawn > 0.2 * area or len(bars) > 3)


def _are_bars(fills: list[Box]) -> bool:
    """Shaded cells line up both ways. Stacked bars of one thickness end at staggered places."""
    for spans in ({(f.top, f.bottom) for f in fills}, {(f.left, f.right) for f in fills}):
        if sum(any(a + 3 < c < b - 3 and d > b + 3 for c, d in spans) for a, b in spans) > 2:
            return True
    return False


def _overlap(a: Box, b: Box) -> float:
    width = min(a.right, b.right) - max(a.left, b.left)
    return max(width, 0) * max(min(a.bottom, b.bottom) - max(a.top, b.top), 0)
