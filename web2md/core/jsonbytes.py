"""JSON as bytes that every reader accepts."""

from __future__ import annotations

import json

from ..text.unicode import valid_unicode


def dump(value: object) -> bytes:
    return valid_unicode(json.dumps(value, ensure_ascii=False, separators=(",", ":"))).encode()


def dump_indented(value: object) -> bytes:
    """For a file that people read too."""
    return (json.dumps(value, indent=2) + "\n").encode()
