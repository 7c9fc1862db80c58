"""What an embedded font program says of its glyphs. A damaged one says nothing."""

from __future__ import annotations

import re
import struct
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from ....text.patterns import lazy_pattern
from .characters import plain, text_of_name
from .tables import table

_DAMAGE = (struct.error, IndexError, KeyError, ValueError)
_MOST_MAPPINGS = 200_000  # a font has at most 65,535 glyphs, but a damaged range can claim billions


def _standard_encoding() -> dict[int, str]:
    return dict(enumerate(table("standard-fonts")["encodings"]["StandardEncoding"]))


def type1_encoding(program: bytes) -> dict[int, str]:
    """Glyph names by code."""
    clear_text = program.partition(b"eexec")[0]
    if re.search(rb"/Encoding\s+StandardEncoding", clear_text):
        return _standard_encoding()
    entries = re.findall(rb"dup\s+(8#[0-7]{1,3}|\d{1,3})\s*/([^\s/]+)\s+put", clear_text)
    return {int(code[2:], 8) if b"#" in code else int(code): name.decode("latin-1") for code, name in entries}


def _numbers(data: bytes, start: int, count: int, kind: str = "H") -> tuple[int, ...]:
    return struct.unpack_from(f">{count}{kind}", data, start)


def _cff_index(data: bytes, start: int) -> tuple[list[bytes], int]:
    """An INDEX's items, and where it ends."""
    (count,) = _numbers(data, start, 1)
    if not count:
        return [], start + 2
    size = data[start + 2]
    base = start + 2 + (count + 1) * size
    ends = [base + int.from_bytes(data[at : at + size], "big") for at in range(start + 3, base + 1, size)]
    if ends != sorted(ends):
        raise ValueError("items overlap")
    return [data[left:right] for left, right in zip(ends, ends[1:])], ends[-1]


_CFF_TOKEN = lazy_pattern(
    rb"\x1c..|\x1d....|\x1e.*?[\x0f\x1f/?O_o\x7f\x8f\x9f\xaf\xbf\xcf\xdf\xef\xff]|[\x0c\xf7-\xfe].|.", re.S
)


def _cff_settings(data: bytes) -> dict[bytes, int]:
    """Each operator of a DICT with its last operand, which is right only if it is an offset."""
    settings, operand = {}, 0
    for token in _CFF_TOKEN.findall(data):
        if token[0] < 22:
            settings[token] = operand
        elif token[0] < 30:
            operand = int.from_bytes(token[1:], "big")
        else:
            operand = token[0] - 139 if token[0] < 247 else (token[0] - 247) * 256 + token[-1] + 108
    return settings


def _cff_charset(data: bytes, settings: dict[bytes, int]) -> list[int]:
    """The number of each glyph's name."""
    start, (count,) = settings.get(b"\x0f", 0), _numbers(data, settings[b"\x11"], 1)
    if start <= 2:  # predefined; only the first, which is in order, is met in practice
        return list(range(count)) if start == 0 else []
    if data[start] == 0:
        return [0, *_numbers(data, start + 1, count - 1)]
    run = struct.Struct(">HB" if data[start] == 1 else ">HH")
    names, at = [0], start + 1
    while len(names) < count:
        first, more = run.unpack_from(data, at)
        names += range(first, first + more + 1)
        at += run.size
    return names[:count]


def _cff_font(data: bytes) -> tuple[dict[bytes, int], list[str]]:
    """The first font's settings, and the strings that they refer to by number."""
    tops, end = _cff_index(data, _cff_index(data, data[2])[1])
    own_strings = [string.decode("latin-1") for string in _cff_index(data, end)[0]]
    return _cff_settings(tops[0][:1024]), table("standard-fonts")["cff_strings"] + own_strings


def cff_encoding(data: bytes) -> dict[int, str]:
    """Glyph names by code."""
    try:
        settings, strings = _cff_font(data)
        start = settings.get(b"\x10", 0)
        if start <= 1:
            return _standard_encoding() if start == 0 else {}
        charset = _cff_charset(data, settings)
        form, count = data[start], data[start + 1]
        end = start + 2 + count * (2 if form & 1 else 1)
        codes = list(data[start + 2 : end])
        if form & 1:
            runs = zip(codes[::2], codes[1::2])
            codes = [code for first, more in runs for code in range(first, first + more + 1)]
        names = dict(zip(codes, charset[1:]))
        if form & 0x80:  # further codes for glyphs that have one
            names.update(struct.iter_unpack(">BH", data[end + 1 : end + 1 + 3 * data[end]]))
        return {code: strings[number] for code, number in names.items()}
    except _DAMAGE:
        return {}


def cff_glyphs(data: bytes) -> tuple[list[str], list[str]]:
    """Each glyph's name; or, if the glyphs are CIDs, the strings among which their collection is named."""
    try:
        settings, strings = _cff_font(data)
        if b"\x0c\x1e" in settings:
            return [], strings
        return [strings[number] for number in _cff_charset(data, settings)], []
    except _DAMAGE:
        return [], []


def _mappings(data: bytes, start: int) -> Iterator[tuple[int, int]]:
    """The codes of one subtable of a TrueType cmap, each with its glyph."""
    (form,) = _numbers(data, start, 1)
    if form == 0:
        yield from enumerate(data[start + 6 : start + 262])
    elif form == 6:
        first, count = _numbers(data, start + 6, 2)
        yield from enumerate(_numbers(data, start + 10, count), first)
    elif form == 4:
        (size,) = _numbers(data, start + 6, 1)
        columns = [
            _numbers(data, start + at, size // 2) for at in (14, 16 + size, 16 + 2 * size, 16 + 3 * size)
        ]
        for index, (last, first, shift, offset) in enumerate(zip(*columns)):
            codes = range(first, min(last + 1, 0xFFFF))
            if offset and codes:
                glyphs = _numbers(data, start + 16 + 3 * size + 2 * index + offset, len(codes))
                yield from ((code, glyph and (glyph + shift) & 0xFFFF) for code, glyph in zip(codes, glyphs))
            else:
                yield from ((code, (code + shift) & 0xFFFF) for code in codes)
    elif form == 12:
        for index in range(_numbers(data, start + 12, 1, "L")[0]):
            first, last, glyph = _numbers(data, start + 16 + 12 * index, 3, "L")
            yield from enumerate(range(glyph, glyph + last - first + 1), first)


def _true_type_parts(program: bytes) -> dict[bytes, bytes]:
    try:
        records = struct.iter_unpack(">4sLLL", program[12 : 12 + 16 * _numbers(program, 4, 1)[0]])
    except struct.error:
        return {}
    places = {tag: slice(at, at + size) for tag, _, at, size in records}
    return {tag: program[places[tag]] for tag in (b"cmap", b"head", b"loca", b"post") if tag in places}


class TrueType:
    def __init__(self, program: bytes) -> None:
        self.own_codes: dict[int, int] = {}  # glyphs by a simple font's codes
        self.symbol_codes: dict[int, int] = {}  # the reverse
        self.is_for_windows = False
        self._characters: dict[int, int] = {}
        self._names: list[str] = []
        parts = _true_type_parts(program)
        head = parts.get(b"head", b"").ljust(54, b"\0")
        self.is_bold, self.is_italic = bool(head[45] & 1), bool(head[45] & 2)
        self._outline_starts, self._start_size = parts.get(b"loca", b""), 4 if head[51] else 2
        with suppress(*_DAMAGE):
            self._read_maps(parts[b"cmap"])
        with suppress(*_DAMAGE):
            self._read_names(parts[b"post"])

    def is_blank(self, glyph: int) -> bool:
        size = self._start_size
        ends = self._outline_starts[glyph * size : (glyph + 2) * size]
        return len(ends) == 2 * size and ends[:size] == ends[size:]

    def text(self, glyph: int) -> str | None:
        if glyph in self._characters and (text := plain(chr(self._characters[glyph]))):
            return text
        return text_of_name(self._names[glyph]) if glyph < len(self._names) else None

    def _read_maps(self, data: bytes) -> None:
        records = struct.iter_unpack(">HHL", data[4 : 4 + 8 * _numbers(data, 2, 1)[0]])
        starts = {(platform, encoding): start for platform, encoding, start in records}
        for kind in ((3, 10), (0, 4), (3, 1), (0, 3), (0, 1), (0, 0)):
            if kind in starts:
                # Where characters share a glyph, the lowest is the usual one, but for radicals.
                for code, glyph in islice(_mappings(data, starts[kind]), _MOST_MAPPINGS):
                    known = self._characters.get(glyph, 0)
                    if glyph and code < 0x110000 and (known < 32 or 0x2E80 <= known < 0x2FE0):
                        self._characters[glyph] = code
                break
        self.is_for_windows = (3, 0) in starts
        for kind in ((1, 0), (3, 0)):
            if kind in starts:
                mappings = islice(_mappings(data, starts[kind]), _MOST_MAPPINGS)
                self.own_codes.update({code & 0xFF: glyph for code, glyph in mappings if glyph})
        self.symbol_codes = {glyph: code for code, glyph in self.own_codes.items()}

    def _read_names(self, data: bytes) -> None:
        if data[:4] != b"\0\2\0\0":
            return
        numbers = _numbers(data, 34, _numbers(data, 32, 1)[0])
        names, at = list(table("standard-fonts")["mac_glyphs"]), 34 + 2 * len(numbers)
        while at < len(data):
            names.append(data[at + 1 : at + 1 + data[at]].decode("latin-1"))
            at += 1 + data[at]
        self._names = [names[number] for number in numbers]
