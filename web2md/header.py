"""The header that opens every converted page."""

from __future__ import annotations

import re

from .convert import escape_text
from .document import Document
from .words import measure

_LONGEST_FIELD = 300


def one_line(text: str, limit: int = _LONGEST_FIELD) -> str:
    """A page's own words cannot add lines to the header, nor swamp it."""
    line = " ".join(text.split())
    return line if len(line) <= limit else line[: limit - 1] + "…"


def title_of(document: Document) -> str:
    return one_line(document.title or document.url)


def header(document: Document) -> str:
    words, minutes = measure(document.markdown)
    lines = [
        f"# {escape_text(title_of(document))}",
        "",
        f"Source: {one_line(document.url, 2000)}",
        f"Words: {words} · Reading time: {minutes} min · Via: {document.via}",
    ]
    facts = [("Author", document.author), ("Date", document.date)]
    lines += [f"{name}: {one_line(value)}" for name, value in facts if value]
    lines += [f"Note: {one_line(note, 500)}" for note in document.notes]
    return "\n".join(lines)


def body_under_header(document: Document) -> str:
    """The text, less an opening heading that only repeats the title."""
    first, _, rest = document.markdown.partition("\n")
    plain = re.sub(r"\\(.)", r"\1", first)
    return rest.lstrip("\n") if plain == f"# {title_of(document)}" else document.markdown


def page_text(document: Document) -> str:
    return f"{header(document)}\n\n{body_under_header(document)}".rstrip()
