"""Fonts with one byte to a glyph: Type 1, TrueType and Type 3."""

from __future__ import annotations

import re
from functools import cached_property
from typing import Any

from ..file import PdfFile
from .characters import picture_text, text_of_name
from .font import SYMBOLIC, Font, Glyph, number
from .latin import follows_ascii, standard_widths
from .programs import cff_encoding, type1_encoding
from .tables import table

# Where TeX's text fonts depart from ASCII: the original layout (OT1), and the 8-bit one (T1).
_OT1 = dict(enumerate([*"ΓΔΘΛΞΠΣΥΦΨΩ", "ff", "fi", "fl", "ffi", "ffl", *"ıȷ`´ˇ˘¯˚¸ßæœøÆŒØ"]))
_OT1.update(zip(b"\"'<>\\_`{|}", "”’¡¿“˙‘–—˝"))
_T1 = dict(enumerate([*"“”„«»–—", "", "", "ı", "ȷ", "ff", "fi", "fl", "ffi", "ffl"], 16))
_T1.update({code: chr(code) for code in range(192, 255)} | {39: "’", 96: "‘", 215: "Œ", 247: "œ", 255: "ß"})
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
        self._known: dict[int, Glyph] = {}

    def glyphs(self, data: bytes) -> list[Glyph]:
        try:
            return [self._known[code] for code in data]
        except KeyError:
            for code in set(data).difference(self._known):
                self._known[code] = Glyph(self._text(code), self._width(code) * self._unit, code == 32)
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
        if (text := self._stated_text(code)) is not None:
            return text
        name = self._glyph_name(code)
        if self._pictures == "dingbats" and name in table("standard-fonts")["dingbats"]:
            return str(table("standard-fonts")["dingbats"][name])
        if self._pictures not in ("", "symbol"):
            return picture_text(self._pictures, self._picture_code(code, name))
        if text := text_of_name(name):
            return text
        if (glyph := self._true_type.own_codes.get(code)) and (text := self._true_type.text(glyph)):
            return text
        return self._text_by_position(code, name)

    def _picture_code(self, code: int, name: str) -> int:
        """A picture font's own code, where the file has given the glyph another."""
        if re.fullmatch("uniF0[0-9A-F]{2}", name):
            return int(name[-2:], 16)
        return code

    def _text_by_position(self, code: int, name: str) -> str | None:
        """For a glyph whose name is a bare number, or that has none."""
        if not self._follows_ascii or (name and not re.search(rf"(?i){code}$|{code:02x}$|^.?.$", name)):
            return " " if code == 32 and not name else None
        if self._kind == "Type3":  # TeX's bitmap fonts
            is_t1 = any(
                self._widths.get(ligature) for ligature in (21, 22, 27, 28, 29)
            ) and not self._widths.get(12)
            layout = _T1 if is_t1 else _OT1
            return layout.get(code, chr(code) if 32 <= code < 127 else None)
        return chr(code) if 32 <= code < 127 else None

    @cached_property
    def _follows_ascii(self) -> bool:
        return follows_ascii(self._widths, self.is_monospace or self._kind == "Type3")
