"""Undoes the ways in which a PDF packs a stream, apart from those for pictures."""

from __future__ import annotations

import base64
import re
import zlib
from itertools import accumulate
from typing import Any

from ...core import limits
from .syntax import Damaged, hex_string

_CLEAR, _END = 256, 257  # LZW's two control codes


class Cut(Damaged):
    """A stream that could be unpacked only up to some point."""

    def __init__(self, start: bytes) -> None:
        super().__init__("a stream is cut short")
        self.start = start


def decode(data: bytes, name: str, parameters: dict[str, Any]) -> bytes:
    if name in ("FlateDecode", "Fl"):
        return _unpredict(_inflate(data), parameters)
    if name in ("LZWDecode", "LZW"):
        return _unpredict(_lzw(data, parameters.get("EarlyChange") != 0), parameters)
    if name in ("ASCII85Decode", "A85"):
        return _ascii85(data)
    if name in ("ASCIIHexDecode", "AHx"):
        return hex_string(data.partition(b">")[0])
    if name in ("RunLengthDecode", "RL"):
        return _run_length(data)
    if name == "Crypt":  # undone already
        return data
    raise Damaged("a stream is packed in an unknown way")


def _check_size(size: int) -> None:
    if size > limits.MAX_PDF_STREAM_BYTES:
        raise Damaged(f"a stream unpacks to over {limits.MAX_PDF_STREAM_BYTES // limits.MIB} MiB")


def _inflate(data: bytes) -> bytes:
    # With no header, zlib asks for no checksum either, which some producers leave out.
    inflater, result, step = zlib.decompressobj(-zlib.MAX_WBITS), bytearray(), 1024
    data = data.lstrip(b"\r\n")
    try:
        for at in range(2, len(data), step):
            result += inflater.decompress(data[at : at + step])
            _check_size(len(result))
            if inflater.eof:
                return bytes(result)
    except zlib.error:
        raise Cut(bytes(result)) from None
    if len(data) > 2 and b"\x00\x00\xff\xff" not in data[-10:]:  # flushed, though never closed
        raise Cut(bytes(result))
    return bytes(result)


def _lzw(data: bytes, is_early: bool) -> bytes:
    table = [bytes([code]) for code in range(256)] + [b"", b""]
    result, previous = bytearray(), b""
    bits = count = 0
    for byte in data:
        bits, count = bits << 8 | byte, count + 8
        width = min(12, (len(table) + is_early).bit_length())
        if count < width:
            continue
        count -= width
        code, bits = bits >> count, bits & ((1 << count) - 1)
        if code == _END:
            break
        if code == _CLEAR:
            del table[_END + 1 :]
            previous = b""
            continue
        if code > len(table):
            raise Cut(bytes(result))
        entry = table[code] if code < len(table) else previous + previous[:1]
        if previous and len(table) < 4096:
            table.append(previous + entry[:1])
        result += entry
        previous = entry
        _check_size(len(result))
    return bytes(result)


def _ascii85(data: bytes) -> bytes:
    try:
        return base64.a85decode(
            re.sub(rb"[^!-uz]+", b"", data.strip().removeprefix(b"<~").partition(b"~")[0])
        )
    except ValueError:
        raise Damaged("a stream is garbled") from None


def _run_length(data: bytes) -> bytes:
    result, at = bytearray(), 0
    while at < len(data) and (length := data[at]) != 128:
        if length < 128:
            result += data[at + 1 : at + length + 2]
            at += length + 2
        else:
            result += data[at + 1 : at + 2] * (257 - length)
            at += 2
        _check_size(len(result))
    return bytes(result)


def _unpredict(data: bytes, parameters: dict[str, Any]) -> bytes:
    """Bytes may be stored as differences from their neighbours, as in PNG and TIFF."""
    defaults = {"Predictor": 1, "Colors": 1, "BitsPerComponent": 8, "Columns": 1}
    numbers = [parameters.get(key, default) for key, default in defaults.items()]
    if not all(isinstance(number, int) and number > 0 for number in numbers):
        raise Damaged("a stream's predictor is garbled")
    predictor, colours, bits, columns = numbers
    if predictor == 1:
        return data
    pixel, width = (colours * bits + 7) // 8, min(len(data), (colours * bits * columns + 7) // 8) or 1
    is_png = predictor >= 10
    result, above = bytearray(), bytearray(width)
    for at in range(0, len(data), width + is_png):
        kind, row = data[at] if is_png else 1, bytearray(data[at + is_png : at + is_png + width])
        if kind == 1:
            for first in range(min(pixel, len(row))):
                row[first::pixel] = bytes(total & 255 for total in accumulate(row[first::pixel]))
        elif kind == 2:
            row = bytearray((byte + up) & 255 for byte, up in zip(row, above))
        elif kind in (3, 4):
            for i, byte in enumerate(row):
                left, corner = (row[i - pixel], above[i - pixel]) if i >= pixel else (0, 0)
                guess = (left + above[i]) // 2 if kind == 3 else _paeth(left, above[i], corner)
                row[i] = (byte + guess) & 255
        result += row
        above = row
    return bytes(result)


def _paeth(left: int, up: int, corner: int) -> int:
    return min((left, up, corner), key=lambda byte: abs(left + up - corner - byte))
