"""The size of a reply, which bounds both its characters and its tokens: three units are about one token."""

from __future__ import annotations

import re
import string

from .unicode import valid_unicode

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_CHEAP = (string.ascii_lowercase + " ").encode()
_DENSE = (string.ascii_uppercase + string.digits + string.punctuation).encode() + b"\xf0"  # starts emoji
_KINDS = bytes.maketrans(_CHEAP + _DENSE, b"a" * len(_CHEAP) + b"A" * len(_DENSE))


def size_of(text: str) -> int:
    """Bytes of UTF-8, plus extra for text rich in digits, capitals and signs, which cost a token each.

    Joined texts are never larger than the sum of their sizes, so callers may add sizes up.
    """
    kinds = text.encode("utf-8", "surrogatepass").translate(_KINDS)
    return len(kinds) + max(0, 2 * kinds.count(b"A") - kinds.count(b"a") // 2)


def start_of(text: str, room: int) -> str:
    """The longest start of the text that fits."""
    text = valid_unicode(text[: max(0, room)])
    fits, too_long = 0, len(text) + 1
    while too_long - fits > 1:
        middle = (fits + too_long) // 2
        fits, too_long = (middle, too_long) if size_of(text[:middle]) <= room else (fits, middle)
    return text[:fits]


def clip(text: str, room: int) -> str:
    return text if size_of(text) <= room else start_of(text, room - 3) + "…"


def without_controls(text: str) -> str:
    """A page could otherwise send commands to the terminal that shows it."""
    return _CONTROLS.sub("", text)


def one_line(text: str, room: int = 600) -> str:
    """A page's text as one clipped line, so that it cannot forge lines of our reply or fill it."""
    return clip(without_controls(" ".join(text.split())), room)
