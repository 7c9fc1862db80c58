"""CMaps: how a string splits into codes, and the CID or the text that each code stands for."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache

from ....text.patterns import lazy_pattern
from .tables import table

_SECTION = lazy_pattern(rb"begin(codespacerange|(?:bf|cid)(?:char|range))([^n]*)")  # up to its "end"
_TOKEN = lazy_pattern(rb"<([0-9A-Fa-f\s]*)>|(\d{1,9})|([][])")
_WIDE = -1  # the key in CMap.ranges of those that cross a multiple of 256
_NOTHING = b"FEFF"  # for `<>`, the text of a glyph whose neighbour spells the whole cluster
_MOST_SPACES = 100  # as many as one section may have; each is tried for every code


class CMap:
    def __init__(self) -> None:
        self.parent = ""  # the predefined CMap that this one adds to
        self.is_vertical = False
        self.spaces: list[tuple[bytes, bytes]] = []  # the lowest and highest bytes of each form of code
        # By code // 256: first code, last code, and the first one's value. Text is kept as a number too.
        self.ranges: dict[int, list[tuple[int, int, int]]] = {}

    def add(self, low: int, high: int, value: int) -> None:
        self.ranges.setdefault(low >> 8 if low >> 8 == high >> 8 else _WIDE, []).append((low, high, value))

    def value(self, code: int) -> int | None:
        for key in (code >> 8, _WIDE):
            for low, high, first in reversed(self.ranges.get(key, ())):
                if low <= code <= high:
                    return first + code - low
        parent = predefined_cmap(self.parent)
        return parent.value(code) if parent else None

    def text(self, code: int) -> str | None:
        value = self.value(code)
        if value is None:
            return None
        return value.to_bytes((value.bit_length() + 15) // 16 * 2 or 2, "big").decode("utf-16-be", "replace")

    def split(self, data: bytes) -> Iterator[bytes]:
        """The codes in a string. Bytes that fit no form make a code of the shortest length."""
        shortest = min(len(low) for low, _ in self.spaces)
        start = 0
        while start < len(data):
            for low, high in self.spaces:
                code = data[start : start + len(low)]
                if all(least <= byte <= most for least, byte, most in zip(low, code, high)):
                    break
            else:
                code = data[start : start + shortest]
            yield code
            start += len(code)


def parse_cmap(data: bytes) -> CMap:
    """Read what can be read: a damaged entry costs at most the rest of its section."""
    cmap = CMap()
    data = re.sub(rb"%[^\r\n]*", b"", data)
    if parent := re.search(rb"/([\w-]+)\s+usecmap", data):
        cmap.parent = parent[1].decode()
    cmap.is_vertical = bool(re.search(rb"/WMode\s+1", data))
    for kind, body in _SECTION.findall(data):
        tokens = _TOKEN.findall(body)
        if kind == b"codespacerange":
            ends = [b"".join(digits.split()).decode() for digits, _, _ in tokens]
            for low, high in zip(ends[::2], ends[1::2]):
                if len(low) == len(high) in (2, 4, 6, 8) and len(cmap.spaces) < _MOST_SPACES:
                    cmap.spaces.append((bytes.fromhex(low), bytes.fromhex(high)))
        else:
            _add_entries(cmap, map(_token_value, tokens), is_range=kind.endswith(b"range"))
    return cmap


def _token_value(token: tuple[bytes, bytes, bytes]) -> int | None:
    """A number, or None for a bracket."""
    digits, decimal, bracket = token
    if bracket:
        return None
    return int(decimal) if decimal else int(b"".join(digits.split())[:1024] or _NOTHING, 16)


def _add_entries(cmap: CMap, values: Iterator[int | None], is_range: bool) -> None:
    for low in values:
        high = next(values, None) if is_range else low
        if low is None or high is None:
            return
        if (first := next(values, None)) is not None:
            cmap.add(low, high, first)
            continue
        for code, value in enumerate(values, low):  # an array, with a value for each code
            if value is None:
                break
            cmap.add(code, code, value)


def predefined_cmap(name: str) -> CMap | None:
    if name in ("Identity-H", "Identity-V") or (name and name in table("cmap-collections")):
        return _unpack(name)
    return None


@cache
def _unpack(name: str) -> CMap:
    cmap = CMap()
    cmap.is_vertical = name.endswith("V")
    if name.startswith("Identity"):
        cmap.spaces = [(b"\0\0", b"\xff\xff")]
        cmap.add(0, 0xFFFF, 0)
        return cmap
    packed = table(table("cmap-collections")[name] + "-cmaps")[name]
    cmap.parent = packed["parent"]
    cmap.spaces = [(bytes.fromhex(low), bytes.fromhex(high)) for low, high in packed["spaces"]]
    cmap.spaces = cmap.spaces or _unpack(cmap.parent).spaces
    low = 0
    for step, extent, cid in packed["ranges"]:
        low += step
        cmap.add(low, low + extent, cid)
    return cmap
