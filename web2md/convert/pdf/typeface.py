"""A font as a page uses it."""

from __future__ import annotations

from typing import NamedTuple

from .fonts import Font
from .page import Style
from .syntax import hex_string, unescape

UNREADABLE = "\ufffd"


class Piece(NamedTuple):
    """Glyphs of one string with no space between them, or one space."""

    text: str  # " " for any space
    advance: float
    glyphs: int
    is_word_space: bool


class Typeface:
    """A font, with the pieces of each string that it has shown: most strings come again."""

    def __init__(self, font: Font) -> None:
        self.font = font
        self.by_word: dict[bytes, list[Piece]] = {}
        self.by_glyph: dict[bytes, list[Piece]] = {}
        self.styles: dict[tuple[float, int, bool], Style] = {}

    def pieces(self, token: bytes, is_spread: bool) -> list[Piece]:
        """Split a string, given as it is written but for its closing mark."""
        data = unescape(token[1:]) if token[0] == ord("(") else hex_string(token)
        pieces = []
        run, width, count = "", 0.0, 0
        for text, advance, is_word_space in self.font.glyphs(data):
            if text is None:
                text = " " if is_word_space else UNREADABLE
            if is_word_space or is_spread or text.isspace():
                if count:
                    pieces.append(Piece(run, width, count, False))
                    run, width, count = "", 0.0, 0
                pieces.append(Piece(" " if text.isspace() else text, advance, 1, is_word_space))
            else:
                run += text
                width += advance
                count += 1
        if count:
            pieces.append(Piece(run, width, count, False))
        (self.by_glyph if is_spread else self.by_word)[token] = pieces
        return pieces

    def style(self, size: float, colour: int, is_stroked: bool) -> Style:
        key = (size, colour, is_stroked)
        if key not in self.styles:
            font = self.font
            is_bold = font.is_bold or is_stroked
            self.styles[key] = Style(
                font.name, round(size, 2), is_bold, font.is_italic, font.is_monospace, colour
            )
        return self.styles[key]
