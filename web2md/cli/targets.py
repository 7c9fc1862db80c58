"""What the words given to `convert` name: URLs, files, folders and lists of them."""

from __future__ import annotations

import csv
import glob
import os
import re
import sys
from pathlib import Path
from typing import NamedTuple

from ..convert.formats import DOCUMENT_SUFFIXES
from ..convert.html import decode
from ..convert.saved import split_file_name
from ..core.errors import BridgeError
from ..core.limits import MAX_PAGE_BYTES, MIB
from ..service.bounds import LIGHT_FILE_BYTES
from ..text.patterns import lazy_pattern

_PAGE_SUFFIXES = (".html", ".htm", ".xhtml", ".mhtml", ".mht", *DOCUMENT_SUFFIXES)
_PATH_START = lazy_pattern(r"\.{1,2}[/\\]|~|/(?!/)|\\|[a-zA-Z]:[/\\]")
_BULLET = lazy_pattern(r"^(?:[-*•]|\d+[.)])\s+")
_URL_IN_LINE = lazy_pattern(r"https?://[^\s\"<>]+", re.IGNORECASE)
_COLUMN_NAME = lazy_pattern(r"\W*(?:urls?|links?|address(?:es)?)\W*", re.IGNORECASE)


class Target(NamedTuple):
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
        names = [name for name in names if not Path(name).name.startswith("~$")]  # Office's lock files
        if "*" in word and "://" not in word:  # Windows shells leave wildcards to the program
            names = sorted(glob.glob(word))
        targets += [Target(name, _is_file(name)) for name in names or [word]]
    return targets


def are_quick_files(targets: list[Target]) -> bool:
    """Whether all are files, and at most one may be heavy."""
    return all(target.is_file for target in targets) and sum(map(_may_be_heavy, targets)) <= 1


def _may_be_heavy(file: Target) -> bool:
    is_page = file.text.lower().endswith((".html", ".htm")) and os.path.isfile(file.text)
    return not is_page or os.path.getsize(file.text) > LIGHT_FILE_BYTES


def read_file(name: str) -> bytes:
    try:
        if name == "-":
            data = sys.stdin.buffer.read(MAX_PAGE_BYTES + 1)
        else:
            with open(split_file_name(name)[0], "rb") as file:
                data = file.read(MAX_PAGE_BYTES + 1)
    except IsADirectoryError:
        raise BridgeError("file_error", f"the folder {name} holds no HTML, PDF or Office files") from None
    except (OSError, ValueError) as error:
        raise BridgeError("file_error", f"{name}: {getattr(error, 'strerror', error)}") from None
    if len(data) > MAX_PAGE_BYTES:
        raise BridgeError("too_large", f"{name} is over {MAX_PAGE_BYTES // MIB} MiB", "Split it.")
    return data


def _is_file(word: str) -> bool:
    """A missing page.html is a missing file, not a host to look up."""
    word = split_file_name(word)[0]
    if word == "-" or os.path.exists(word) or _PATH_START.match(word):
        return True
    first, slash, _ = word.replace("\\", "/").partition("/")
    if not slash:
        return word.lower().endswith((*_PAGE_SUFFIXES, ".txt", ".csv", ".json", ".xml"))
    return bool(first) and not re.search(r"[.:]|^localhost$", first)


def _listed(text: str) -> list[str]:
    """The targets in a list as people keep one: plain lines, notes with links, or a spreadsheet."""
    lines = [line.strip() for line in text.splitlines()]
    lines = [line for line in lines if line.strip('",; \t') and not line.startswith(("#", "```", "sep="))]
    for index, line in enumerate(lines[:5]):
        for delimiter in "\t;,":
            names = line.split(delimiter)
            column = next((n for n, name in enumerate(names) if _COLUMN_NAME.fullmatch(name)), None)
            if column is not None and len(names) > 1 and not _URL_IN_LINE.search(line):
                rows = csv.reader(lines[index + 1 :], delimiter=delimiter)
                return [row[column] for row in rows if len(row) > column and row[column].strip()]
    return [word for line in lines if not _COLUMN_NAME.fullmatch(line) for word in _targets_in(line)]


def _targets_in(line: str) -> list[str]:
    entry = _BULLET.sub("", line.strip(",;\t "))
    urls = _URL_IN_LINE.findall(re.sub(r"[,;](?=https?://)", " ", entry))
    # A URL may hold a space, but not before a dash, a comment or a new column.
    is_alone = len(urls) == 1 and entry.startswith(urls[0]) and not re.search(r'\t|"|\s[-–—#(|]', entry)
    if is_alone or not urls:
        return [entry]
    return [url.rstrip(",;.")[: -1 if url.count(")") > url.count("(") else None] for url in urls]
