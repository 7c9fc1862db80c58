"""Reads entries of a file's dictionaries as the type that they should have, or as empty."""

from __future__ import annotations

from typing import Any

from .file import PdfFile
from .syntax import Stream, text_string

Entries = dict[str, Any]


def as_entries(file: PdfFile, value: Any) -> Entries:
    value = file.resolve(value)
    return value.info if isinstance(value, Stream) else value if isinstance(value, dict) else {}


def entries_at(file: PdfFile, owner: Entries, *path: str) -> Entries:
    for key in path:
        owner = as_entries(file, owner.get(key))
    return owner


def items_at(file: PdfFile, owner: Entries, key: str) -> list[Any]:
    """An array's items, not resolved. A lone value counts as an array of one."""
    value = file.get(owner, key)
    return value if isinstance(value, list) else [] if value is None else [owner[key]]


def numbers_at(file: PdfFile, owner: Entries, key: str) -> list[float]:
    values = map(file.resolve, items_at(file, owner, key))
    return [float(value) for value in values if isinstance(value, (int, float)) and abs(value) < 1e12]


def number_at(file: PdfFile, owner: Entries, key: str, default: float = 0) -> float:
    return (numbers_at(file, owner, key) or [default])[0]


def name_at(file: PdfFile, owner: Entries, key: str) -> str:
    value = file.get(owner, key)
    return value if isinstance(value, str) else ""


def as_text(file: PdfFile, value: Any) -> str:
    value = file.resolve(value)
    return text_string(file.data(value) if isinstance(value, Stream) else value)
