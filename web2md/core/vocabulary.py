"""Reads extension/capture/vocabulary.js, so that both sides know panels and loading signs by the same marks.

The extension holds the file because a content script can read no other, and the popup captures with no job.
"""

from __future__ import annotations

import json
from functools import cache
from pathlib import Path

from .errors import BridgeError

_PACKAGE = Path(__file__).absolute().parents[1]


@cache
def entries(name: str) -> list[str]:
    """One of the file's lists. Read on first use, so that doctor can run without the extension."""
    bundle = _PACKAGE / "_bundle"  # where a wheel keeps the extension
    path = (bundle if bundle.is_dir() else _PACKAGE.parent) / "extension" / "capture" / "vocabulary.js"
    try:
        source = path.read_text("utf-8").partition("const VOCABULARY =")[2]
        return list(json.loads(source.rstrip().removesuffix(";"))[name])
    except (OSError, ValueError, KeyError) as error:
        raise BridgeError(
            "file_error", f"{path} is missing or damaged", "Run the installer again."
        ) from error


@cache
def pattern(name: str) -> str:
    """A list of patterns as one, in Python's syntax."""
    source = "|".join(entries(name)).replace(r"\P{L}", r"[\W\d_]")
    return f"(?:{source.replace('WORD', pattern('waitingWords')) if 'WORD' in source else source})"
