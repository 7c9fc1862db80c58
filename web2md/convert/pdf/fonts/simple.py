"""Fonts with one byte to a glyph: Type 1, TrueType and Type 3."""

from __future__ import annotations

import re
from functools import cached_property
from typing import Any

from ..file import PdfFile
from .characters import as_seen, misnamed_symbol, picture_text, private_text, text_of_name, whole_ligature
from .font import SYMBOLIC, Font, Glyph, number
from .latin import (
    ascii_shift,
    has_typewriter_letters,
    is_math_italic,
    is_not_latin,
    is_typewriter_ascii,
    shifted_text,
    standard_widths,
)
from .programs import cff_encoding, type1_encoding
from .tables import table

# Where TeX's text fonts depart from ASCII: the original layout (OT1), and the 8-bit one (T1).
_OT1 = dict(enumerate([*"ΓΔΘΛΞΠΣΥΦΨΩ", "ff", "fi", "fl", "ffi", "ffl", *"ıȷ`´ˇ˘¯˚¸ßæœøÆŒØ"]))
_OT1.update(zip(b"\"'<>\\_`{|}", "”’¡¿“˙‘–—˝"))
_T1 = dict(enumerate([*"“”„«»–—", "", "", "ı", "ȷ", "ff", "fi", "fl", "ffi", "ffl"], 16))
_T1.update({code: chr(code) for code in range(192, 255)} | {39: "’", 96: "‘", 215: "Œ", 247: "œ", 255: "ß"})
_MATH_ITALIC = dict(enumerate("ΓΔΘΛΞΠΣΥΦΨΩαβγδϵζηθικλμνξπρστυϕχψωεϑϖϱςφ↼↽⇀⇁↪↩▷◁0123456789.,</>⋆∂"))
_MATH_ITALIC.update(zip(b"[\\]^_`{|}~", "♭♮♯⌣⌢ℓıȷ℘\u20d7"))
_WINDOWS = dict(enumerate("‘’“”•–—", 0x91))  # the same in the code pages of all its alphabets
_USUAL_WIDTH = 0.52  # of a letter, in em


class SimpleFont(Font):
    def __init__(self, file: PdfFile, font: dict[str, Any]) -> None:
        super().__init__(file, font, font)
        self._kind = self._get(font, "Subtype", "")
        encoding: dict[str, Any] = self._get(font, "Encoding", {})
        self._base = self._get(font, "Encoding", "") or self._get(encoding, "BaseEncoding", "")
        self._differences: dict[int, str] = {}
        code = 0
        for item in self._list(encoding, "Differences"):
            if isinstance(item, str):
                self._differences[code] = item
            code = code + 1 if isinstance(item, str) else int(number(item))
        self._unit = (
            number([*self._list(font, "FontMatrix"), None][0], 0.001) if self._kind == "Type3" else 0.001
        )
        first = int(number(file.get(font, "FirstChar")))
        self._widths = dict(enumerate(map(number, self._list(font, "Widths")), first))
        if self._kind == "Type3" and (drawn := [abs(width) for width in self._widths.values() if width]):
            # Its glyphs may be in any unit, such as a printer's dots.
            em = sum(drawn) / len(drawn) * abs(self._unit) / _USUAL_WIDTH
            self.size_scale = em if em and not 0.3 < em < 3 else 1.0
        self.is_monospace |= self._kind != "Type3" and has_typewriter_letters(self._widths)
        self._known: dict[int, Glyph] = {}

    def glyphs(self, data: bytes) -> list[Glyph]:
        try:
            return [self._known[code] for code in data]
        except KeyError:
            for code in set(data).difference(self._known):
                self._known[code] = Glyph(
                    as_seen(self._text(code)), self._width(code) * self._unit, code == 32
                )
            return self.glyphs(data)

    def _width(self, code: int) -> float:
        if self._widths:
            return self._widths.get(code, number(self._file.get(self._descriptor, "MissingWidth")))
        widths = standard_widths(self.name, self.is_bold, self.is_monospace)
        return widths.get(self._glyph_name(code), widths.get("n", 600))

    def _glyph_name(self, code: int) -> str:
        return self._differences.get(code) or self._base_names.get(code, "")

    @cached_property
    def _base_names(self) -> dict[int, str]:
        encodings = table("standard-fonts")["encodings"]
        base = {"symbol": "SymbolEncoding", "dingbats": "ZapfDingbatsEncoding"}.get(
            self._pictures, self._base
        )
        if base not in encodings:
            if program := self._data(self._descriptor, "FontFile"):
                return type1_encoding(program)
            if program := self._data(self._descriptor, "FontFile3"):
                return cff_encoding(program)
            if self._kind == "Type3" or (self._flags & SYMBOLIC and "FontFile2" in self._descriptor):
                return {}
            base = "WinAnsiEncoding" if self._kind == "TrueType" else "StandardEncoding"
        return dict(enumerate(encodings[base]))

    def _text(self, code: int) -> str | None:
        name = self._differences.get(code, "")
        if (text := misnamed_symbol(name, self.name) or self._stated_text(code)) is not None:
            return whole_ligature(text, text_of_name(name)) if name and len(text) == 1 else text
        name = self._glyph_name(code)
        if self._pictures == "dingbats" and name in table("standard-fonts")["dingbats"]:
            return str(table("standard-fonts")["dingbats"][name])
        if re.fullmatch("uniF0[2-9A-F][0-9A-F]", name):
            return private_text(chr(int(name[3:], 16)), self.name) or self._unknown
        if self._pictures not in ("", "symbol"):
            return picture_text(self._pictures, code)
        if self._unknown is not None:
            return self._unknown
        if code != 32 and self._is_mislabelled:
            return None
        if text := text_of_name(name):
            return text
        glyph = self._true_type.own_codes.get(code)
        if glyph and (text := self._true_type.text(glyph)):
            return text
        if glyph and self._true_type.is_blank(glyph):
            return " "
        return self._texts_by_widths.get(code)

    @cached_property
    def _is_mislabelled(self) -> bool:
        """Old fonts for other scripts, and some subsets, claim a Latin encoding that they do not follow."""
        is_embedded = any(key.startswith("FontFile") for key in self._descriptor)
        is_claimed = self._base in ("WinAnsiEncoding", "MacRomanEncoding") and not self._differences
        return is_embedded and is_claimed and not self._pictures and is_not_latin(self._widths)

    @cached_property
    def _texts_by_widths(self) -> dict[int, str | None]:
        """For glyphs whose names are bare numbers, or that have none."""
        names = {code: self._glyph_name(code) for code, width in self._widths.items() if width and code < 256}
        for numbers in (_numbers_in(names, 10), _numbers_in(names, 16), {code: code for code in names}):
            widths = {glyph: self._widths[code] for code, glyph in numbers.items()}
            shift = ascii_shift(widths)
            if (self.is_monospace or self._kind == "Type3") and is_typewriter_ascii(widths):
                shift = 0
            if shift is not None:
                layout = {} if shift else self._layout(widths)
                return {
                    code: layout.get(glyph, shifted_text(glyph, shift, self.name))
                    for code, glyph in numbers.items()
                }
        return {}

    def _layout(self, widths: dict[int, float]) -> dict[int, str]:
        """What a font that follows ASCII has besides."""
        if self._kind != "Type3":
            return _WINDOWS if self._true_type.is_for_windows or self.name.startswith("MSTT") else {}
        if is_typewriter_ascii(widths):
            return {}
        if is_math_italic(widths):
            return _MATH_ITALIC
        return _T1 if 12 not in widths and widths.keys() & {16, 21, 22, 27, 28, 29} else _OT1


def _numbers_in(names: dict[int, str], base: int) -> dict[int, int]:
    """By code, the number in a name such as a65, G41 or glyph36."""
    pattern = r"\D*(\d{1,5})" if base == 10 else r"\D?([0-9A-Fa-f]{2,4})"
    matches = {code: re.fullmatch(pattern, name) for code, name in names.items()}
    return {code: int(match[1], base) for code, match in matches.items() if match}
