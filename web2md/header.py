"""The header that opens every converted page."""

from __future__ import annotations

import re

from .convert import escape_text
from .document import Document
from .size import one_line, size_of

_FACTS_ROOM = 100


def title_of(document: Document) -> str:
    return one_line(document.title or document.url)


def header(document: Document, room: int = 20_000, *, is_brief: bool = False, position: str = "") -> str:
    """With little room, the title and address are clipped and the last lines left out."""
    words, minutes = document.length
    facts = [f"Words: {words}", f"Reading time: {minutes} min", f"Via: {document.via}"]
    facts += filter(None, (document.id and f"Id: {document.id}", position))
    field_room = max(30, (room - _FACTS_ROOM) // 2)
    lines = [
        f"# {one_line(escape_text(title_of(document)), field_room)}",
        "",
        f"Source: {one_line(document.url, min(field_room, 2000))}",
        " · ".join(facts),
    ]
    # What matters most comes first: whose eyes the page was read with, and what is missing.
    extras = [("Profile", document.profile), *(("Note", note) for note in document.notes)]
    extras += [("Author", document.author), ("Date", document.date)]
    left = room - size_of("\n".join(lines))
    for name, value in [] if is_brief else extras:
        if value and left > 40:
            lines.append(one_line(f"{name}: {value}", min(left - 1, 800)))
            left -= size_of(lines[-1]) + 1
    return "\n".join(lines)


def body_under_header(document: Document) -> str:
    """The text, less an opening heading that only repeats the title."""
    if not document.markdown.startswith("# "):
        return document.markdown
    first, _, rest = document.markdown.partition("\n")
    plain = re.sub(r"\\(.)", r"\1", first)
    return rest.lstrip("\n") if plain == f"# {title_of(document)}" else document.markdown


def page_text(document: Document) -> str:
    return f"{header(document)}\n\n{body_under_header(document)}".rstrip()
