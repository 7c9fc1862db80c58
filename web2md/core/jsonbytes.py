"""JSON as bytes that every reader accepts."""

from __future__ import annotations

import json
import re

_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


def valid_unicode(text: str) -> str:
    """JavaScript strings and JSON escapes can hold half a character, which breaks strict clients."""
    return _LONE_SURROGATE.sub("\ufffd", text)


def dump(value: object) -> bytes:
    return valid_unicode(json.dumps(value, ensure_ascii=False, separators=(",", ":"))).encode()


def dump_indented(value: object) -> bytes:
    """For a file that people read too."""
    return (json.dumps(value, indent=2) + "\n").encode()
