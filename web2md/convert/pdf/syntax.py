"""PDF's notation for objects.

They come out as plain Python: a dict with str keys, a list, a number, a bool or None. A name is a str,
without its slash, and a string is bytes.
"""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Any, Callable, NamedTuple

from ...core import limits
from ...text.patterns import lazy_pattern


class Damaged(Exception):
    """The file breaks the format's rules, or passes a limit, at the part being read."""


class Locked(Exception):
    """Says what the file needs before it opens."""


class Ref(NamedTuple):
    number: int


@dataclass(eq=False)
class Stream:
    info: dict[str, Any]
    raw: bytes | memoryview  # as stored; PdfFile.data decodes it
    number: int = 0
    generation: int = 0


_SPACE = rb"[\x00\t\n\x0c\r ]"
_REGULAR = rb"[^\x00\t\n\x0c\r ()<>\[\]{}/%]"
_TOKEN = lazy_pattern(
    _SPACE + rb"*(?:/(?P<name>" + _REGULAR + rb"*)"
    rb"|(?P<ref>\d{1,10})" + _SPACE + rb"+\d{1,5}" + _SPACE + rb"+R(?![A-Za-z])"
    rb"|(?P<real>[-+]*\d{0,20}\.\d*)|(?P<int>[-+]*\d{1,20})"
    rb"|(?P<open><<|\[)|(?P<close>>>|\])|<(?P<hex>[^<>]*)>|(?P<string>\()"
    rb"|(?P<comment>%[^\r\n]*)|(?P<word>" + _REGULAR + rb"+|[^\x00\t\n\x0c\r ]))"
)
_CONSTANTS = {b"true": True, b"false": False}
_ENDS = (b"endobj", b"stream", b"obj", b"startxref")
_STRING_PART = lazy_pattern(rb"\\.|[()]", re.S)
_ESCAPE = lazy_pattern(rb"\\([0-7]{1,3}|\r\n|.)", re.S)
_ESCAPES = {b"n": b"\n", b"r": b"\r", b"t": b"\t", b"b": b"\b", b"f": b"\f"}
_ESCAPES.update(dict.fromkeys((b"\r\n", b"\r", b"\n"), b""))
_NAME_ESCAPE = lazy_pattern(rb"#([0-9A-Fa-f]{2})")
_NOT_HEX = lazy_pattern(rb"[^0-9A-Fa-f]+")
# Where PDFDocEncoding differs from Latin-1.
_DOC_ENCODING = {
    **dict(enumerate("˘ˇˆ˙˝˛˚˜", 0x18)),
    **dict(enumerate("•†‡…—–ƒ⁄‹›−‰„“”‘’‚™ﬁﬂŁŒŠŸŽıłœšž\ufffd€", 0x80)),
}


def parse(data: bytes, at: int = 0, decrypt: Callable[[bytes], bytes] | None = None) -> tuple[Any, int]:
    """The object that starts at an offset, and the offset after it."""
    items: list[Any] = []
    outer: list[tuple[list[Any], bytes]] = []
    value: Any
    while token := _TOKEN.match(data, at):
        at, kind = token.end(), token.lastgroup or ""
        text = token[kind]
        if kind == "name":
            value = name(text)
        elif kind == "ref":
            value = Ref(int(text))
        elif kind == "int":
            value = int(text.lstrip(b"+-")) * (-1 if text[0] == 0x2D else 1)
        elif kind == "real":
            value = float(b"0" + text.lstrip(b"+-")) * (-1 if text[0] == 0x2D else 1)
        elif kind == "open":
            if len(outer) == limits.MAX_PDF_NESTING:
                raise Damaged("its objects are nested too deeply")
            outer.append((items, text))
            items = []
            continue
        elif kind == "close" and outer:
            value, (items, opening) = items, outer.pop()
            if opening == b"<<":
                value = _dictionary(value)
        elif kind in ("string", "hex"):
            value, at = (hex_string(text), at) if kind == "hex" else literal_string(data, at)
            if decrypt:
                value = decrypt(value)
        elif kind == "comment":
            continue
        elif text in _ENDS:
            break
        else:
            value = _CONSTANTS.get(text)
        if not outer:
            return value, at
        items.append(value)
    raise Damaged("an object is cut short")


def _dictionary(items: list[Any]) -> dict[str, Any]:
    """Steps over anything but a name where a key should be. A null value is the same as none."""
    entries, rest = {}, iter(items)
    for key in rest:
        if isinstance(key, str) and (value := next(rest, None)) is not None:
            entries[key] = value
    return entries


def name(text: bytes) -> str:
    """A name's bytes, one character each."""
    if b"#" in text:
        text = _NAME_ESCAPE.sub(lambda found: bytes([int(found[1], 16)]), text)
    return text.decode("latin-1")


def hex_string(digits: bytes) -> bytes:
    digits = _NOT_HEX.sub(b"", digits)
    return bytes.fromhex(digits.decode() + "0" * (len(digits) % 2))


def literal_string(data: bytes, start: int) -> tuple[bytes, int]:
    """The string whose opening parenthesis is just before an offset, and the offset after it."""
    depth = 1
    for part in _STRING_PART.finditer(data, start):
        depth += (part[0] == b"(") - (part[0] == b")")
        if not depth:
            return unescape(data[start : part.start()]), part.end()
    raise Damaged("a string is cut short")


def unescape(text: bytes) -> bytes:
    return _ESCAPE.sub(_escaped, text) if b"\\" in text else text


def _escaped(found: re.Match[bytes]) -> bytes:
    code = found[1]
    return bytes([int(code, 8) & 0xFF]) if code[0] in b"01234567" else _ESCAPES.get(code, code)


def text_string(string: object) -> str:
    """A string that is meant for people, such as a title. Anything but a string has no text."""
    if not isinstance(string, bytes):
        return ""
    if string.startswith((b"\xfe\xff", b"\xff\xfe")):
        text = string.decode("utf-16", "replace")
    elif string.startswith(b"\xef\xbb\xbf"):
        text = string.decode("utf-8-sig", "replace")
    else:
        text = string.decode("latin-1").translate(_DOC_ENCODING)
    return re.sub("\x1b[^\x1b]{1,4}\x1b|\x00", "", text)  # language marks lie between escapes
