"""Type 0 fonts: a CMap turns codes of one or more bytes into CIDs, which number the glyphs."""

from __future__ import annotations

import struct
from functools import cached_property
from typing import Any

from ..file import PdfFile
from ..syntax import Stream
from .characters import as_seen, picture_text, plain, text_of_name, whole_ligature
from .cmap import CMap, parse_cmap, predefined_cmap
from .font import Font, Glyph, number
from .latin import ascii_shift, shifted_text
from .programs import cff_glyphs
from .tables import table

_COLLECTIONS = ("Japan1", "GB1", "CNS1", "Korea1", "KR")


class CompositeFont(Font):
    def __init__(self, file: PdfFile, font: dict[str, Any]) -> None:
        descendants = file.get(font, "DescendantFonts")
        face = file.resolve(descendants[0]) if isinstance(descendants, list) and descendants else descendants
        self._face = face = face if isinstance(face, dict) else {}
        super().__init__(file, font, face)
        self._cmap, cmap_name = self._encoding(font)
        self.is_vertical = self._cmap.is_vertical
        self._has_two_byte_codes = all(len(low) == 2 for low, _ in self._cmap.spaces)
        ordering = self._get(self._get(face, "CIDSystemInfo", {}), "Ordering", b"").decode("latin-1")
        self._collection = table("cmap-collections").get(cmap_name, ordering)
        self._codec = ""  # if the codes are Unicode
        if cmap_name.startswith("Uni") or ordering == "UCS":
            self._codec = "utf-32-be" if "UTF32" in cmap_name else "utf-16-be"
        self._claims_unicode = self._get(font, "ToUnicode", "").startswith("Identity")
        self._widths = self._read_widths("W2", 3) if self.is_vertical else self._read_widths("W", 1)
        self._default_width = number(file.get(face, "DW"), 1000)
        if self.is_vertical:
            self._default_width = number([None, *self._list(face, "DW2")][-1], -1000)
        self._known: dict[int, Glyph] = {}

    def glyphs(self, data: bytes) -> list[Glyph]:
        known = self._known
        if self._has_two_byte_codes:
            codes = struct.unpack_from(f">{len(data) // 2}H", data)
            return [known.get(code) or self._learn(code, 2) for code in codes]
        sized = ((int.from_bytes(code, "big"), len(code)) for code in self._cmap.split(data))
        return [known.get(code) or self._learn(code, size) for code, size in sized]

    def _encoding(self, font: dict[str, Any]) -> tuple[CMap, str]:
        """The CMap, and the name of the predefined one that it is or adds to."""
        name = self._get(font, "Encoding", "")
        if predefined := predefined_cmap(name):
            return predefined, name
        cmap = parse_cmap(self._data(font, "Encoding"))
        if isinstance(stream := self._file.get(font, "Encoding"), Stream):
            cmap.parent = cmap.parent or self._get(stream.info, "UseCMap", "")
            cmap.is_vertical |= self._file.get(stream.info, "WMode") == 1
        parent = predefined_cmap(cmap.parent)
        cmap.spaces = (parent.spaces if parent else []) + cmap.spaces or [(b"\0\0", b"\xff\xff")]
        return cmap, cmap.parent

    def _read_widths(self, key: str, stride: int) -> dict[int, float]:
        """Entries are `first [widths]` or `first last width`; a vertical width has two numbers after it."""
        items = self._list(self._face, key)
        widths: dict[int, float] = {}
        at, room = 0, 1 << 18  # runs that overlap must not take long
        while at + 1 < len(items) and room > 0:
            first, following = int(number(items[at])), items[at + 1]
            if isinstance(following, list):
                run = [number(self._file.resolve(width)) for width in following[::stride]]
                at += 2
            else:
                count = min(int(number(following)) - first + 1, 0x10000)
                run = [number(width) for width in items[at + 2 : at + 3]] * count
                at += 2 + stride
            widths.update(enumerate(run, first))
            room -= len(run)
        return widths

    def _learn(self, code: int, size: int) -> Glyph:
        cid = self._cmap.value(code)
        width = self._widths.get(-1 if cid is None else cid, self._default_width) / 1000
        text = self._stated_text(code)
        if code < 127 and text == chr(code) and self._ascii_shift:
            text = None  # a ToUnicode that only repeats the glyphs' numbers
        if cid and text and text in "fil" and 0.5 <= width < 1 and not self.is_monospace:  # too wide
            text = whole_ligature(text, self._text_of_cid(cid))
        if text is None and self._codec:
            text = plain(
                code.to_bytes(4 if "32" in self._codec else size, "big").decode(self._codec, "replace")
            )
        if text is None and cid:
            text = self._text_of_cid(cid)
        if text is None:
            text = self._unknown
        glyph = self._known[code] = Glyph(
            as_seen(text), -width if self.is_vertical else width, (code, size) == (32, 1)
        )
        return glyph

    def _text_of_cid(self, cid: int) -> str | None:
        for collection in _COLLECTIONS:
            if collection == self._collection or (
                self._collection not in _COLLECTIONS and collection in self._cff[1]
            ):
                characters = table(f"{collection}-characters")
                return plain(characters[cid]) if cid < len(characters) else None
        if cid < len(self._cff[0]) and (text := text_of_name(self._cff[0][cid])):
            return text
        glyph = int.from_bytes(self._glyph_map[2 * cid : 2 * cid + 2], "big") if self._glyph_map else cid
        if self._pictures and glyph in self._true_type.symbol_codes:
            return picture_text(self._pictures, self._true_type.symbol_codes[glyph])
        if text := self._true_type.text(glyph):
            return text
        if self._claims_unicode and cid <= 0xFFFF and (self._glyph_map or self._ascii_shift == 0):
            return plain(chr(cid))
        if self._true_type.is_blank(glyph):
            return " "
        return None if self._ascii_shift is None else shifted_text(cid, self._ascii_shift, self.name)

    @cached_property
    def _cff(self) -> tuple[list[str], list[str]]:
        return cff_glyphs(self._data(self._descriptor, "FontFile3"))

    @cached_property
    def _glyph_map(self) -> bytes:
        return self._data(self._face, "CIDToGIDMap")

    @cached_property
    def _ascii_shift(self) -> int | None:
        return ascii_shift(self._widths)
