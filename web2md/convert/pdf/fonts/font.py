"""What every kind of font has: a name, a style, and a glyph for each code."""

from __future__ import annotations

import re
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from ....text.patterns import lazy_pattern
from ..file import PdfFile
from ..syntax import Damaged, Stream
from .characters import picture_family, picture_text, plain, private_text
from .cmap import parse_cmap
from .programs import TrueType

T = TypeVar("T")
# Bits of a descriptor's Flags.
SYMBOLIC, _ITALIC, _FORCE_BOLD = 1 << 2, 1 << 6, 1 << 18
_BOLD_NAME = lazy_pattern(
    r"(?i:bold|black|heavy|demi(?!light)|-medi(?:ital)?$)|[-.,](?:B|Bd|BI|BdIt|BdCn|Blk|Hv|Sb|SB|DB|EB|H)$"
    r"|W[6-9]\b|^(?i:cm|ec|sf|tc)(?i:bx|b\d|ssbx|sx|mib|bsy)|(?:Lin\w+|txtt)[TO]?[BZ]I?$"
)
_ITALIC_NAME = lazy_pattern(
    r"(?i:ital|obli|slant|kursiv)|It$|[-.,]B?I$|^(?i:cm|ec|sf)(?i:ti|bxti|bi|sl|ssi|mi)|Lin\w+[TO][BZ]?I$"
)
_SIGNS_NAME = lazy_pattern("(?i)^cmb?sy|symbol")  # flagged as italic, which in a sign is no emphasis
_MONOSPACE_NAME = lazy_pattern(
    r"(?i)courier|mono(?!type)|consol|menlo|monaco|typewriter|nimbusmon|(?:source|fira|cascadia) ?code"
    r"|letter ?gothic|^(?:cm|ec|sf|tx|t1x)(?:i|sl)?tt"
)
# Icons, and the pieces from which LaTeX draws lines and circles.
_DRAWING_NAME = lazy_pattern(r"(?i)awesome|icons|icomoon|mdl2|^(?:linew?|lcirclew?)10|^xy[a-z]{4}\d*(?:-|$)")
_BARE_NAME = lazy_pattern(r"(?:CIDFont\+)?F\d+|(?:MS)?TT[0-9A-Fa-f]\w*|font\w+|")


class Glyph(NamedTuple):
    text: str | None  # None if the file does not say which character it is
    advance: float  # as a share of the font size that the page sets: rightward, or down in a vertical font
    is_word_space: bool  # whether word spacing applies


def number(value: object, default: float = 0.0) -> float:
    return float(value) if isinstance(value, (int, float)) and abs(value) < 1e9 else default


class Font:
    is_vertical = False
    size_scale = 1.0  # the em, as a share of the font size that the page sets

    def __init__(self, file: PdfFile, font: dict[str, Any], face: dict[str, Any]) -> None:
        """`face` describes the glyphs: it is a composite font's descendant, or else the font itself."""
        self._file = file
        descriptor: dict[str, Any] = self._get(face, "FontDescriptor", {})
        self._descriptor = descriptor
        name = self._get(face, "BaseFont", "") or self._get(descriptor, "FontName", "")
        self.name = re.sub(r"^\w{6}\+|-Identity-[HV]$", "", name[:127])
        self._flags = int(number(file.get(descriptor, "Flags")))
        weight = number(file.get(descriptor, "FontWeight"))
        self.is_bold = bool(_BOLD_NAME.search(self.name) or self._flags & _FORCE_BOLD or weight >= 600)
        self.is_italic = bool(_ITALIC_NAME.search(self.name) or self._flags & _ITALIC)
        self.is_italic &= not _SIGNS_NAME.search(self.name)
        # The FixedPitch flag is no guide to code: most Japanese text fonts have it.
        self.is_monospace = bool(_MONOSPACE_NAME.search(self.name))
        if _BARE_NAME.fullmatch(self.name):  # as printer drivers write them
            self.is_bold |= self._true_type.is_bold
            self.is_italic |= self._true_type.is_italic
        self._unknown = "" if _DRAWING_NAME.search(self.name) else None  # the text of a glyph that has none
        self._pictures = picture_family(self.name)
        self._to_unicode = parse_cmap(self._data(font, "ToUnicode"))
        if not self._to_unicode.parent.startswith("Identity"):
            self._to_unicode.parent = ""  # any other gives CIDs, not text

    def glyphs(self, data: bytes) -> list[Glyph]:
        raise NotImplementedError

    def _get(self, holder: dict[str, Any], key: str, default: T) -> T:
        """An entry, if it is of the default's type."""
        value = self._file.get(holder, key)
        return value if isinstance(value, type(default)) else default

    def _list(self, holder: dict[str, Any], key: str) -> list[Any]:
        items: list[Any] = self._get(holder, key, [])
        return [self._file.resolve(item) for item in items]

    def _data(self, holder: dict[str, Any], key: str) -> bytes:
        """A stream's bytes. Without them, the font's other parts may still give the text."""
        stream = self._file.get(holder, key)
        try:
            return self._file.data(stream) if isinstance(stream, Stream) else b""
        except Damaged:
            return b""

    @cached_property
    def _true_type(self) -> TrueType:
        return TrueType(
            self._data(self._descriptor, "FontFile2") or self._data(self._descriptor, "FontFile3")
        )

    def _stated_text(self, code: int) -> str | None:
        """What ToUnicode says. For a picture font, it often only repeats the font's own code."""
        text = self._to_unicode.text(code)
        if text and len(text) == 1:
            if "\uf020" <= text <= "\uf0ff":
                return private_text(text, self.name)
            if text <= "\xff" and self._pictures not in ("", "symbol"):
                return picture_text(self._pictures, ord(text))
        return plain(text)
