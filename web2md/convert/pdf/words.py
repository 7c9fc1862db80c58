"""Places the strings that a page shows, and gathers them into words."""

from __future__ import annotations

import math
from typing import Optional

from .fonts.characters import as_seen
from .geometry import IDENTITY, Matrix, placed
from .operators import SHOWN
from .page import Box, Style, Word
from .state import UNKNOWN_COLOUR, State

# In ems.
ASCENT, DESCENT = 0.8, 0.2
WORD_GAP = 0.11  # wider than kerning, narrower than a squeezed space
LETTER_SPACING = 0.19  # character spacing beyond this is there to set words or cells apart
NO_GAP = 0.03  # some producers draw a space within a word, and take its width back
OVERLAP = 0.35
SAME_BASELINE = 0.1

SMALLEST_SIZE = 1.0  # points

# What a word's glyphs share: style, direction (x, y), mark, clip, whether painted, whether kept.
_Setting = tuple[Style, float, float, Optional[int], Box, bool, bool]


class Typesetter:
    """Works along each string's own baseline, so that turned and vertical text need no code of their own."""

    def __init__(self) -> None:
        self.words: list[Word] = []
        self.unpainted: list[Word] = []  # drawn with no ink, as an OCR layer is
        self.line: Matrix = IDENTITY
        self.offset = 0.0  # how far the pen has gone since the line's start, in text space
        self.mark: int | None = None
        self.actual_text: str | None = None  # stands for the glyphs to come; empty once it is used
        self.is_switched_off = False
        self._is_vertical = False
        # The word being built.
        self._text = ""
        self._start = self._end = self._across = 0.0
        self._follows_space = self._has_space = False
        self._setting: _Setting | None = None

    def move(self, x: float, y: float) -> None:
        a, b, c, d, e, f = self.line
        self.line = (a, b, c, d, x * a + y * c + e, x * b + y * d + f)
        self.offset = 0.0

    def show(self, operands: bytes, state: State) -> None:
        """Place strings, with the adjustments between them."""
        typeface, font_size = state.typeface, state.font_size
        if typeface is None:
            return
        is_vertical = typeface.font.is_vertical
        if is_vertical != self._is_vertical:  # the pen turns where it stands
            self.move(*((0, -self.offset) if self._is_vertical else (self.offset, 0)))
            self._is_vertical = is_vertical
        a, b, c, d, e, f = self.line
        g, h, i, j, k, m = state.matrix
        x_x, x_y, y_x, y_y = a * g + b * i, a * h + b * j, c * g + d * i, c * h + d * j
        x, y = e * g + f * i + k + state.rise * y_x, e * h + f * j + m + state.rise * y_y
        run_x, run_y = (-y_x, -y_y) if is_vertical else (x_x, x_y)
        scale = math.hypot(run_x, run_y)
        stretch = 1.0 if is_vertical else state.stretch
        if not scale * font_size * stretch:
            return
        if font_size * stretch < 0:
            scale = -scale
        run_x, run_y = run_x / scale, run_y / scale
        size = abs((x_x * y_y - x_y * y_x) / scale * font_size * typeface.font.size_scale)
        origin, across = x * run_x + y * run_y, y * run_x - x * run_y
        unit = scale * stretch
        em = unit * font_size
        char_spacing, word_spacing, step = state.char_spacing * unit, state.word_spacing * unit, em / 1000
        if is_vertical:
            across += (ASCENT - 0.5) * size  # its glyphs hang from their middle
            char_spacing, word_spacing, step = -char_spacing, -word_spacing, -step

        mode = state.render_mode & 3
        alpha = state.stroke_alpha if mode == 1 else state.fill_alpha
        is_painted = state.render_mode == 7 or (mode != 3 and alpha * state.group_alpha > 0.02)
        colour = state.stroke if mode == 1 or (mode == 2 and state.fill == 0xFFFFFF) else state.fill
        style = typeface.style(size, UNKNOWN_COLOUR if state.render_mode == 7 else colour, mode == 2)
        is_kept = size >= SMALLEST_SIZE and not self.is_switched_off
        setting = (style, run_x, run_y, self.mark, state.clip, is_painted, is_kept)
        if setting != self._setting or abs(across - self._across) > SAME_BASELINE * size:
            self.end_word()
            self._setting, self._across = setting, across

        width = em * typeface.font.size_scale
        is_spread = char_spacing > LETTER_SPACING * width
        known = typeface.by_glyph if is_spread else typeface.by_word
        widest, no_gap, least = WORD_GAP * width, NO_GAP * width, -OVERLAP * width
        if not is_spread and char_spacing > 0:
            widest = max(widest, char_spacing + no_gap)
        pen = origin + self.offset * scale
        word, end, has_space, actual = self._text, self._end, self._has_space, self.actual_text
        for literal, hexadecimal, adjustment in SHOWN.findall(operands):
            if adjustment:
                pen -= float(adjustment) * step
                continue
            token = literal or hexadecimal
            for text, advance, glyphs, is_word_space in known.get(token) or typeface.pieces(token, is_spread):
                start = pen
                pen += advance * em + glyphs * char_spacing
                if actual is not None:
                    text, actual = as_seen(actual) or "", ""
                    self.actual_text = ""
                if text == " ":
                    has_space = True
                elif word and (least < start - end < (no_gap if has_space else widest) or not text):
                    word += text
                    end, has_space = pen - char_spacing, False
                elif text:
                    if word:
                        self._add(word, end)
                    self._start, self._follows_space = start, has_space
                    word, end, has_space = text, pen - char_spacing, False
                if is_word_space:
                    pen += word_spacing
        self._text, self._end, self._has_space = word, end, has_space
        self.offset = (pen - origin) / scale

    def count(self) -> int:
        """The painted words so far, with the one being built."""
        return len(self.words) + bool(self._text)

    def end_word(self) -> None:
        if self._text:
            self._add(self._text, self._end)
            self._text = ""

    def _add(self, text: str, end: float) -> None:
        assert self._setting
        style, run_x, run_y, mark, clip, is_painted, is_kept = self._setting
        start, across, size = self._start, self._across, style.size
        if end < start:
            start, end = end, start
        top, bottom = across - ASCENT * size, across + DESCENT * size
        if run_x == 1.0:
            word = Word(text, start, top, end, bottom, across, style)
        else:
            box = placed((start, top, end, bottom), (run_x, run_y, -run_y, run_x, 0, 0))
            is_level = abs(run_x) >= abs(run_y)
            baseline = start * run_y + across * run_x if is_level else start * run_x - across * run_y
            word = Word(text, *box, baseline, style)
            word.turn = (0 if run_x > 0 else 180) if is_level else (90 if run_y > 0 else 270)
        slack = size / 5  # a word of which only an edge is in view cannot be read
        if (
            is_kept
            and word.right >= clip[0]
            and word.left <= clip[2]
            and word.bottom - slack > clip[1]
            and word.top + slack < clip[3]
            and word.right - word.left < 1e6
        ):
            word.follows_space, word.mark = self._follows_space, mark
            (self.words if is_painted else self.unpainted).append(word)
