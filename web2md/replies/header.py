"""The header that opens every converted page."""

from __future__ import annotations

from ..convert.html import escape_text
from ..core.document import NOT_READ, Document
from ..text.size import clip, one_line, size_of
from .titles import without_title

_FIELD_NAMES = "# \n\nSource: \n"
_LEAST_LINE = 60
_MORE_NOTES = "Note: more are left out here."


def title_of(document: Document) -> str:
    return one_line(document.title or document.url)


def header(document: Document, room: int = 20_000, *, is_brief: bool = False, position: str = "") -> str:
    """With little room, the title and address are clipped to make way for the notes."""
    words, minutes = document.length
    facts = [f"Words: {words}", f"Reading time: {minutes} min", f"Via: {document.via}"]
    facts += filter(None, (document.id and f"Id: {document.id}", position))
    # The browser profile and the notes on what is missing get room before the author and date.
    cautions = _lines(("Profile", document.profile), *map(_note_field, document.notes))
    wanted = min(sum(size_of(line) + 1 for line in cautions), room // 2)
    fields_room = max(80, room - size_of(_FIELD_NAMES + " · ".join(facts)) - wanted)
    url = one_line(document.url, min(fields_room * 2 // 3, 4000))
    title = one_line(escape_text(title_of(document)), fields_room - size_of(url))
    lines = [f"# {title}", "", f"Source: {url}", " · ".join(facts)]
    if is_brief:
        return "\n".join(lines)
    left = room - size_of("\n".join(lines))
    if cautions and sum(size_of(line) + 1 for line in cautions) > left:
        cautions = _shortened(cautions, left)
    left -= sum(size_of(line) + 1 for line in cautions)
    lines += cautions
    for line in _lines(("Author", document.author), ("Date", document.date)):
        if left > min(_LEAST_LINE, size_of(line)):
            lines.append(clip(line, left - 1))
            left -= size_of(lines[-1]) + 1
    return "\n".join(lines)


def _note_field(note: str) -> tuple[str, str]:
    return (
        (NOT_READ.rstrip(": "), note.removeprefix(NOT_READ)) if note.startswith(NOT_READ) else ("Note", note)
    )


def _lines(*fields: tuple[str, str]) -> list[str]:
    return [one_line(f"{name}: {value}", 800) for name, value in fields if value]


def _shortened(lines: list[str], room: int) -> list[str]:
    """Each line clipped to fit. If some must be left out, a last line says so."""
    if room // len(lines) > _LEAST_LINE:
        return [clip(line, room // len(lines) - 1) for line in lines]
    count = max(0, room - size_of(_MORE_NOTES) - 1) // (_LEAST_LINE + 1)
    return [*(clip(line, _LEAST_LINE) for line in lines[:count]), _MORE_NOTES]


def body_under_header(document: Document) -> str:
    """The text, less an opening heading that only repeats the title."""
    return without_title(document.markdown, title_of(document))


def whole_header(document: Document) -> str:
    """With the page's standing, which `header` leaves out: a later read must not move where parts begin."""
    return "\n".join([header(document), *document.standing])


def page_text(document: Document) -> str:
    return f"{whole_header(document)}\n\n{body_under_header(document)}".rstrip()
