"""The size of a reply. UTF-8 bytes follow tokens across scripts: a CJK character is three, near one token."""

from __future__ import annotations

import re

from .jsonbytes import valid_unicode

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def size_of(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode("utf-8", "surrogatepass"))


def start_of(text: str, room: int) -> str:
    """The longest start of the text that fits."""
    room = max(0, room)
    return valid_unicode(text[:room]).encode()[:room].decode("utf-8", "ignore")


def clip(text: str, room: int) -> str:
    return text if size_of(text) <= room else start_of(text, room - 3) + "…"


def without_controls(text: str) -> str:
    """A page could otherwise send commands to the terminal that shows it."""
    return _CONTROLS.sub("", text)


def one_line(text: str, room: int = 600) -> str:
    """A page's own words cannot add lines to what we write, nor swamp it."""
    return clip(without_controls(" ".join(text.split())), room)
