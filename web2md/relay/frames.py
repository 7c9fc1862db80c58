"""Length-prefixed JSON objects, as native messaging has them; the TCP link uses the same."""

from __future__ import annotations

import asyncio
import json
from collections.abc import Iterator
from typing import Any, BinaryIO

from ..core import jsonbytes
from ..core.limits import MAX_FRAME_TO_BROWSER

Message = dict[str, Any]


class FrameError(Exception):
    """The peer does not speak this protocol; nothing after this can be trusted."""


def encode(message: Message) -> bytes:
    payload = jsonbytes.dump(message)
    return len(payload).to_bytes(4, "little") + payload


def encode_for_browser(message: Message) -> Iterator[bytes]:
    """One frame, or pieces where one would pass Chrome's limit and close the port."""
    frame = encode(message)
    if len(frame) <= MAX_FRAME_TO_BROWSER:
        yield frame
        return
    text = frame[4:].decode()
    step = MAX_FRAME_TO_BROWSER // 5  # a character of JSON text takes at most 4 bytes when quoted
    for start in range(0, len(text), step):
        yield encode({"op": "piece", "text": text[start : start + step], "last": start + step >= len(text)})


def read(stream: BinaryIO, limit: int) -> Message | None:
    """The next message of a blocking stream, or None at its end."""
    header = stream.read(4)
    if len(header) < 4:
        return None
    size = _size(header, limit)
    payload = stream.read(size)
    return _decode(payload) if len(payload) == size else None


async def receive(stream: asyncio.StreamReader, limit: int) -> Message | None:
    """The next message of a socket, or None at its end."""
    try:
        return _decode(await stream.readexactly(_size(await stream.readexactly(4), limit)))
    except (asyncio.IncompleteReadError, OSError):
        return None


def _size(header: bytes, limit: int) -> int:
    size = int.from_bytes(header, "little")
    if size > limit:
        raise FrameError(f"a frame of {size:,} bytes is over the limit of {limit:,}")
    return size


def _decode(payload: bytes) -> Message:
    try:
        message = json.loads(payload)
    except (ValueError, RecursionError):
        raise FrameError("a frame is not JSON") from None
    if not isinstance(message, dict):
        raise FrameError("a frame is not a JSON object")
    return message
