"""Image files: their kind and size, read from their first bytes."""

from __future__ import annotations

import struct

from ..core.http import Response
from ..core.limits import MAX_PICTURE_BYTES, MAX_UNSCALED_SIDE
from ..core.pictures import Picture

_JPEG_FRAME_MARKERS = (0xC0, 0xC1, 0xC2)


def image_kind(data: bytes) -> str:
    """The usual suffix of the file's format, if browsers show it."""
    if data.startswith(b"\x89PNG"):
        return "png"
    if data.startswith(b"\xff\xd8\xff"):
        return "jpg"
    if data.startswith((b"GIF87a", b"GIF89a")):
        return "gif"
    if data.startswith(b"RIFF") and data[8:12] == b"WEBP":
        return "webp"
    return "avif" if data[4:12] == b"ftypavif" else ""


def picture_of(response: Response) -> Picture:
    """The image as the browser scaled it. With no browser, the file itself, if clients take it as it is."""
    if response.pictures:
        return response.pictures[0]
    data, kind = response.body, image_kind(response.body)
    try:
        width, height = _size(data, kind)
    except (struct.error, IndexError):
        return Picture()
    if len(data) > MAX_PICTURE_BYTES or not 0 < min(width, height) <= max(width, height) <= MAX_UNSCALED_SIDE:
        return Picture()
    return Picture("", data, f"image/{kind.replace('jpg', 'jpeg')}", width, height)


def _size(data: bytes, kind: str) -> tuple[int, ...]:
    if kind == "png":
        return struct.unpack_from(">II", data, 16)
    if kind == "gif":
        return struct.unpack_from("<HH", data, 6)
    if kind == "jpg":
        at = 2
        while data[at + 1] not in _JPEG_FRAME_MARKERS and at < MAX_PICTURE_BYTES:
            at += 2 + struct.unpack_from(">H", data, at + 2)[0]
        return struct.unpack_from(">HH", data, at + 5)[::-1]
    if data[12:16] == b"VP8X":
        return tuple(int.from_bytes(data[at : at + 3], "little") + 1 for at in (24, 27))
    if data[12:16] == b"VP8L":
        (bits,) = struct.unpack_from("<I", data, 21)
        return (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
    if data[12:16] == b"VP8 ":
        return tuple(side & 0x3FFF for side in struct.unpack_from("<HH", data, 26))
    return 0, 0
