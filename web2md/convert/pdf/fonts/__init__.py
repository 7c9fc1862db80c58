"""Fonts: from the bytes of a shown string to characters and their widths."""

from __future__ import annotations

from typing import Any

from ..file import PdfFile
from .composite import CompositeFont
from .font import Font, Glyph
from .simple import SimpleFont

__all__ = ["Font", "Glyph", "load_font"]


def load_font(file: PdfFile, font: dict[str, Any]) -> Font:
    return CompositeFont(file, font) if file.get(font, "Subtype") == "Type0" else SimpleFont(file, font)
