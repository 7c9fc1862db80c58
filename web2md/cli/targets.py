"""What the words given to `convert` name: URLs, files, folders and lists of them."""

from __future__ import annotations

import os
import re
import sys
from dataclasses import dataclass
from pathlib import Path

from ..convert import decode
from ..errors import BridgeError
from ..limits import MAX_PAGE_BYTES, MIB

_PAGE_SUFFIXES = (".html", ".htm", ".xhtml", ".mhtml", ".mht")
_PATH_START = re.compile(r"\.{1,2}[/\\]|~|/(?!/)|\\|[a-zA-Z]:[/\\]")
_BULLET = re.compile(r"^(?:[-*•]|\d+[.)])\s+")
_URL_IN_LINE = re.compile(r"https?://[^\s\"<>]+", re.IGNORECASE)
_COLUMN_NAME = re.compile(r"\W*(?:urls?|links?|address(?:es)?)\W*", re.IGNORECASE)


@dataclass(frozen=True)
class Target:
    text: str
    is_file: bool


def collect(words: list[str], list_file: str | None) -> list[Target]:
    if list_file:
        words = words + _listed(decode(read_file(list_file), "text/plain"))
    if not words:
        raise BridgeError("invalid_argument", "there is nothing to convert", "Give a URL, a file, or --list.")
    targets = []
    for word in words:
        pages = sorted(Path(word).iterdir()) if os.path.isdir(word) else []
        names = [str(page) for page in pages if page.suffix.lower() in _PAGE_SUFFIXES]
        targets += [Target(name, _is_file(name)) for name in names or [word]]
    return targets


def read_file(name: str) -> bytes:
    try:
        if name == "-":
            data = sys.stdin.buffer.read(MAX_PAGE_BYTES + 1)
        else:
            with open(name, "rb") as file:
                is_oversized = os.fstat(file.fileno()).st_size > MAX_PAGE_BYTES
                data = bytes(MAX_PAGE_BYTES + 1) if is_oversized else file.read(MAX_PAGE_BYTES + 1)
    except IsADirectoryError:
        raise BridgeError("file_error", f"the folder {name} holds no HTML files") from None
    except (OSError, ValueError) as error:
        raise BridgeError("file_error", f"{name}: {getattr(error, 'strerror', error)}") from None
    if len(data) > MAX_PAGE_BYTES:
        raise BridgeError("too_large", f"{name} is over {MAX_PAGE_BYTES // MIB} MiB", "Split it.")
    return data


def _is_file(word: str) -> bool:
    """A missing page.html is a missing file, not a host to look up."""
    if word == "-" or os.path.exists(word) or _PATH_START.match(word):
        return True
    first, slash, _ = word.replace("\\", "/").partition("/")
    if not slash:
        return word.lower().endswith(_PAGE_SUFFIXES)
    return bool(first) and not re.search(r"[.:]|^localhost$", first)


def _listed(text: str) -> list[str]:
    """One target a line, as editors and spreadsheets leave them: bullets, quotes, empty cells and all."""
    words: list[str] = []
    for raw in text.splitlines():
        line = _BULLET.sub("", raw.strip().strip(",;\t "))
        if not line.strip('",; \t') or line.startswith("#") or (not words and _COLUMN_NAME.fullmatch(line)):
            continue
        has_columns = "\t" in line or len(_URL_IN_LINE.findall(line)) > 1 or " #" in line
        words += (_URL_IN_LINE.findall(line) if has_columns else None) or [line]
    return words
