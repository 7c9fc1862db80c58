"""The difference between two versions of a page, written so that it can be read without either."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from ..core.document import NOT_READ, Document, Kept
from ..text.difference import changed_spans, hunks
from ..text.markdown import heading_of, is_table_rule, plain_text, with_fences
from ..text.size import one_line
from .compose import page_reply

TITLE, TOP, UNDER = "The title", "At the top", "Under: "
_LONG_LINE = 500
_AROUND_CHARS = 120
_LEAST_LEFT_OUT = 40
_BLOCK_CHARS = 1500  # a part may start at any block, so each repeats the heading and the column names


class _Place(NamedTuple):
    heading: str
    columns: str  # the header row, for a line in a table


def changes_of(old: Document | None, new: Document, summary: str) -> Document:
    """A page whose text is the difference. `summary` says what is compared, or why nothing is."""
    blocks = [summary]
    if old:
        signed = list(signed_lines(old, new))
        if any(note.startswith(NOT_READ) for note in old.notes + new.notes):
            blocks.append("Part of the page was not read, so a line may only seem to have come or gone.")
        blocks += _blocks(signed) if signed else ["They differ only in blank lines."]
    return Document(
        "\n\n".join(blocks),
        new.title,
        new.url,
        via=new.via,
        notes=new.notes,
        profile=new.profile,
        id=new.id,
        standing=new.standing,
    )


def changes_reply(changes: Document, budget: int, part: int) -> str:
    text = page_reply(Kept(changes), budget, part=part)
    more = f'Next: read_page(id="{changes.id}", part={part + 1})'
    return f"{text[:-1]}, changes=true)" if text.endswith(more) else text


def signed_lines(before: Document, after: Document) -> Iterator[tuple[_Place, str]]:
    """Each line that is gone (-) or new (+), with where it stands."""
    if before.title != after.title:
        for sign, page in (("-", before), ("+", after)):
            yield _Place(TITLE, ""), f"{sign} {one_line(page.title)}"
    (old, old_places), (new, new_places) = _lines(before.markdown), _lines(after.markdown)
    for gone, come in hunks(old, new):
        removed, added = old[gone.start : gone.stop], new[come.start : come.stop]
        _shorten_paragraphs(removed, added)
        yield from ((old_places[at], f"- {line}") for at, line in zip(gone, removed))
        yield from ((new_places[at], f"+ {line}") for at, line in zip(come, added))


def _lines(markdown: str) -> tuple[list[str], list[_Place]]:
    """The lines that have text, and where each stands."""
    lines: list[str] = []
    places: list[_Place] = []
    above: list[tuple[int, str]] = []
    place = _Place(TOP, "")
    for line, opening in with_fences(markdown.split("\n")):
        if place.columns and not line.lstrip(" >").startswith("|"):
            place = _Place(place.heading, "")
        if not line.strip():
            continue
        if not opening and (heading := heading_of(line)):
            above = [*(each for each in above if each[0] < heading[0]), heading]
            names = (one_line(plain_text(text[:1000]), 120) for _, text in above[-2:])
            place = _Place(UNDER + " > ".join(names), "")
        places.append(place)
        if not opening and not place.columns and lines and "-" in line and is_table_rule(line):
            place = _Place(place.heading, one_line(lines[-1], 1000))
        lines.append(line)
    return lines, places


def _shorten_paragraphs(removed: list[str], added: list[str]) -> None:
    """Of the long ones, keep what is near a change. A table's row stays whole, to match its columns."""
    sides = removed, added
    places = [
        [at for at, line in enumerate(lines) if len(line) >= _LONG_LINE and line.lstrip(" >")[:1] != "|"]
        for lines in sides
    ]
    if not all(places):
        return
    texts = ["\n".join(lines[at] for at in long) for lines, long in zip(sides, places)]
    changes = list(changed_spans(*texts))
    for side, lines in enumerate(sides):
        short = _around(texts[side], [each[side] for each in changes])
        for at, line in zip(places[side], short.split("\n")):
            lines[at] = line


def _around(text: str, changes: list[range]) -> str:
    """Each long stretch between changes becomes an ellipsis, in each line that it is in."""
    pieces, kept = [], 0
    starts = [0, *(change.stop + _AROUND_CHARS for change in changes)]
    ends = [*(change.start - _AROUND_CHARS for change in changes), len(text)]
    for start, end in zip(starts, ends):
        if changes and end - start > _LEAST_LEFT_OUT:
            pieces += [text[kept:start], re.sub(".+", "…", text[start:end])]
            kept = end
    return "".join([*pieces, text[kept:]])


def _blocks(signed: list[tuple[_Place, str]]) -> Iterator[str]:
    for place, group in groupby(signed, key=lambda pair: pair[0]):
        runs: list[list[str]] = []
        left = 0
        for _, line in group:
            if len(line) > left:
                runs.append([f"  {place.columns}"] * bool(place.columns))
                left = _BLOCK_CHARS
            runs[-1].append(line)
            left -= len(line) + 1
        yield from ("\n".join([place.heading, "```diff", *run, "```"]) for run in runs)
