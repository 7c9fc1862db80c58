"""Words gathered into lines. The rest of the reader takes all that concerns lines from here."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from operator import attrgetter

from ..html.tree import Element, new_element
from .japanese import mark_blanks, mark_vertical, set_ruby_apart
from .page import Page, Style, Word
from .spelling import MARKER, UNSPACED, Piece, pieces_of
from .turning import turn_level, turned
from .wrapping import nested, unwrapped

# The widest gap within a line, in ems. Columns can be as close as the words of justified text,
# but a column is drawn whole before the next, so words drawn in a row may lie further apart.
_GAP = 0.7
_GAP_IN_A_ROW = 1.5
_GAP_WITH_REASON = 3.5
_LONGEST_OWN_LINE = 45  # characters
_BAND = 6  # points; lines are looked up by the band that holds their baseline


class Line:
    """Words on one baseline with no wide gap, from the left. Its style is that of most of its text.

    A block of sideways text counts as one line, so that its order holds wherever it is placed.
    """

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
            if self.words[0].turn:
                level = _level(self.words)
                self._pieces = unwrapped(
                    [pieces_of([level[index] for index in row.indexes]) for row in _rows(level)]
                )
            else:
                self._pieces = pieces_of(self.words)
        return self._pieces

    @property
    def text(self) -> str:
        return "".join([piece.text for piece in self.pieces])


def upright(page: Page) -> None:
    """Prepare the page, in place, to be read as level lines, whichever way its text runs."""
    is_japanese = UNSPACED.search("".join([word.text for word in page.words]))
    if is_japanese:
        mark_vertical(page.words)
    turn_level(page)
    if is_japanese:
        set_ruby_apart(page)
        mark_blanks(page)
    _lower_drop_caps(page.words)


def _lower_drop_caps(words: list[Word]) -> None:
    """A large initial that hangs beside several lines becomes a plain letter of the first."""
    for cap, word in zip(words, words[1:]):
        size = word.style.size
        if (
            cap.style.size > 1.8 * size
            and len(cap.text.lstrip('"\u201c\u2018')) == 1
            and cap.text.isupper()
            and word.text[:1].isalpha()
            and cap.turn == word.turn == 0
            and -size < word.left - cap.right < size
            and cap.top < word.baseline < cap.baseline - 0.7 * size
        ):
            cap.style, cap.top, cap.bottom, cap.baseline = word.style, word.top, word.bottom, word.baseline
            cap.right = word.left - (0.25 * size if word.follows_space else 0)
            cap.left = cap.right - 0.5 * size


def lines_of(words: Iterable[Word]) -> list[Line]:
    """The lines, from the top and then from the left; sideways ones last. Give words in the order drawn."""
    by_turn: dict[int, list[Word]] = {}
    for word in words:
        by_turn.setdefault(word.turn, []).append(word)
    lines = []
    for turn, group in sorted(by_turn.items()):
        rows = _rows(_level(group))
        orders = [sorted(block.indexes) for block in _blocks(rows)] if turn else [row.indexes for row in rows]
        lines += [Line([group[index] for index in order]) for order in orders]
    return lines


def inline(lines: Sequence[Line]) -> list[Element | str]:
    """The content of one paragraph or cell."""
    breaks = {index for index in range(1, len(lines)) if _is_break(lines[index - 1], lines[index])}
    return nested(unwrapped([line.pieces for line in lines], breaks))


def passage(lines: Sequence[Line], fewest: int) -> list[Element | str]:
    """As `inline`, but `fewest` or more lines that each start afresh, as in an address, keep their breaks."""
    if len(lines) < fewest or not all(map(_stands_alone, lines, lines[1:])):
        return inline(lines)
    return [part for line in lines for part in (new_element("br"), *inline([line]))][1:]


def _stands_alone(line: Line, following: Line) -> bool:
    first = next(filter(str.isalnum, following.text), "")
    is_short = len(line.text) <= _LONGEST_OWN_LINE and following.top > line.baseline - 0.3 * line.style.size
    is_cut = line.text[-1:] in "-\xad/" or UNSPACED.search(line.text)
    return is_short and not is_cut and (first.isupper() or first.isdecimal())


def _is_break(line: Line, following: Line) -> bool:
    """Whether a line ends by design, as a label does, and not for want of room."""
    size = line.style.size
    if len(line.text) == len(following.text) == 1:  # a word spread over a wide cell
        return False
    if following.top < line.baseline:
        return following.bottom > line.baseline and following.left - line.right < 20 * size
    # The line below may be the odd one, and run into the margin.
    is_short = following.left < line.right < following.right - max(4 * size, (line.right - line.left) / 3)
    return is_short or abs(following.style.size - size) > 0.2 * size


def _level(words: list[Word]) -> list[Word]:
    turn = words[0].turn
    return [turned(word, turn) for word in words] if turn else words


class _Row:
    """A line that is still growing to the right."""

    __slots__ = ("baseline", "indexes", "left", "right", "size")

    def __init__(self, word: Word) -> None:
        self.indexes: list[int] = []
        self.baseline, self.size, self.left, self.right = word.baseline, word.style.size, word.left, word.left


def _rows(words: list[Word]) -> list[_Row]:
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
    return _in_reading_order(rows)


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
            else:
                fits = gap < _GAP_IN_A_ROW * large or (
                    gap < _GAP_WITH_REASON * large and _spans_gap(row, words, index)
                )
            if fits and (large < 2.2 * small or shift < 0.1 * small or abs(index - last) == 1):
                best, least = row, shift
    return best


def _spans_gap(row: _Row, words: list[Word], index: int) -> bool:
    """Whether a wide gap follows a list's marker, spreads a Japanese word, or justifies the line."""
    before, word = words[row.indexes[-1]], words[index]
    if len(row.indexes) == 1 and MARKER.fullmatch(before.text):
        return True
    if UNSPACED.fullmatch(before.text) and UNSPACED.fullmatch(word.text):
        return True
    gap = word.left - before.right
    pairs = (words[max(index - 2, 0) : index], words[index : index + 2])
    is_even = any(abs(pair[-1].left - pair[0].right - gap) < 0.02 * gap for pair in pairs if pair)
    return is_even and (word.text[:1].islower() or before.text[:1].islower())


def _in_reading_order(rows: list[_Row]) -> list[_Row]:
    levels: list[list[_Row]] = []
    for row in sorted(rows, key=attrgetter("baseline")):
        if levels and row.baseline - levels[-1][0].baseline < 0.3 * row.size:
            levels[-1].append(row)
        else:
            levels.append([row])
    return [row for level in levels for row in sorted(level, key=attrgetter("left"))]


def _blocks(rows: list[_Row]) -> list[_Row]:
    """Merges each row into the one just above it."""
    blocks: list[_Row] = []
    for row in rows:
        for block in blocks[-8:]:
            if (
                row.baseline - block.baseline < 3.2 * row.size
                and row.left < block.right
                and block.left < row.right
            ):
                block.indexes += row.indexes
                block.baseline = row.baseline
                block.left, block.right = min(block.left, row.left), max(block.right, row.right)
                break
        else:
            blocks.append(row)
    return blocks
