"""Words gathered into lines. The rest of the reader takes all that concerns lines from here."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from operator import attrgetter

from ..html import Element
from .page import Style, Word
from .spelling import Piece, pieces_of
from .turning import turned, upright
from .wrapping import joined

__all__ = ["Line", "inline", "lines_of", "upright"]

# The widest gap within a line, in ems. Columns can be as close as the words of justified text,
# but a column is drawn whole before the next, so words drawn in a row may lie further apart.
_GAP = 0.7
_GAP_IN_A_ROW = 1.5
_GAP_AFTER_MARKER = 3.5
_MARKER = re.compile(r"[^\w\s]|[(（]?(\d{1,2}(\.\d{1,2})*|[a-zA-Z]|[ivx]{2,4})[.)）．]|\d{1,2}(\.\d{1,2})+")
_BAND = 6  # points; lines are looked up by the band that holds their baseline


class Line:
    """Words on one baseline with no wide gap, from the left. Its style is that of most of its text."""

    __slots__ = ("_pieces", "baseline", "bottom", "left", "right", "style", "top", "words")

    def __init__(self, words: list[Word]) -> None:
        self.words = words
        self._pieces: list[Piece] | None = None
        letters: dict[Style, int] = {}
        for word in words:
            letters[word.style] = letters.get(word.style, 0) + len(word.text)
        self.style = max(letters, key=letters.__getitem__)
        self.baseline = next(word.baseline for word in words if word.style == self.style)
        self.left, self.right = min([word.left for word in words]), max([word.right for word in words])
        self.top, self.bottom = min([word.top for word in words]), max([word.bottom for word in words])

    @property
    def pieces(self) -> list[Piece]:
        if self._pieces is None:
            turn = self.words[0].turn
            self._pieces = pieces_of([turned(word, turn) for word in self.words] if turn else self.words)
        return self._pieces

    @property
    def text(self) -> str:
        return "".join([piece.text for piece in self.pieces])


def lines_of(words: Iterable[Word]) -> list[Line]:
    """The lines, from the top and then from the left; sideways ones last. Give words in the order drawn."""
    by_turn: dict[int, list[Word]] = {}
    for word in words:
        by_turn.setdefault(word.turn, []).append(word)
    lines = []
    for turn, group in sorted(by_turn.items()):
        level = [turned(word, turn) for word in group] if turn else group
        lines += [Line([group[index] for index in row]) for row in _rows(level)]
    return lines


def inline(lines: Sequence[Line]) -> list[Element | str]:
    """The content of one paragraph or cell."""
    return joined([line.pieces for line in lines])


class _Row:
    """A line that is still growing to the right."""

    __slots__ = ("baseline", "indexes", "left", "right", "size")

    def __init__(self, word: Word) -> None:
        self.indexes: list[int] = []
        self.baseline, self.size, self.left, self.right = word.baseline, word.style.size, word.left, word.left


def _rows(words: list[Word]) -> list[list[int]]:
    """Sweeps from the left, adding each word to the line that it continues best."""
    rows: list[_Row] = []
    bands: dict[int, list[_Row]] = {}
    latest: dict[float, _Row] = {}  # by exact baseline, which spares most words the search
    for _, index in sorted([(word.left, index) for index, word in enumerate(words)]):
        word = words[index]
        size = word.style.size
        row = latest.get(word.baseline)
        if row is None or row.size != size or not -0.3 * size < word.left - row.right < 0.5 * size:
            row = _continued(words, index, bands)
            if row is None:
                rows.append(row := _Row(word))
                bands.setdefault(int(word.baseline // _BAND), []).append(row)
            elif size > row.size:
                row.baseline, row.size = word.baseline, size
            latest[word.baseline] = row
        row.indexes.append(index)
        if word.right > row.right:
            row.right = word.right
    return [row.indexes for row in _in_reading_order(rows)]


def _continued(words: list[Word], index: int, bands: dict[int, list[_Row]]) -> _Row | None:
    word = words[index]
    size, band = word.style.size, int(word.baseline // _BAND)
    best, least = None, float("inf")
    for near in range(band - 2, band + 3):
        for row in bands.get(near, ())[-4:]:  # earlier ones ended further left
            small, large = (size, row.size) if size < row.size else (row.size, size)
            shift, gap = abs(word.baseline - row.baseline), word.left - row.right
            if shift > 0.6 * large or shift > small or shift >= least:
                continue
            last = row.indexes[-1]
            if abs(index - last) != 1:
                fits = -large < gap < _GAP * small and (shift < 0.3 * small or gap > -0.3 * large)
            elif shift > 0.25 * large:
                fits = gap < _GAP * large
            elif len(row.indexes) == 1 and _MARKER.fullmatch(words[last].text):
                fits = gap < _GAP_AFTER_MARKER * large
            else:
                fits = gap < _GAP_IN_A_ROW * large
            if fits and (large < 2.2 * small or shift < 0.1 * small or abs(index - last) == 1):
                best, least = row, shift
    return best


def _in_reading_order(rows: list[_Row]) -> list[_Row]:
    levels: list[list[_Row]] = []
    for row in sorted(rows, key=attrgetter("baseline")):
        if levels and row.baseline - levels[-1][0].baseline < 0.3 * row.size:
            levels[-1].append(row)
        else:
            levels.append([row])
    return [row for level in levels for row in sorted(level, key=attrgetter("left"))]
