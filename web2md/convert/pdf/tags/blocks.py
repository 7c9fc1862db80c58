"""The paragraphs, tables and figures that the tags describe, in their order."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby, takewhile
from typing import Union

from ....text.patterns import lazy_pattern
from ...html.tree import Element, names, new_element
from ..layout.marks import SENTENCE_END, item_mark
from ..layout.paragraphs import Paragraph, paragraphs_of
from ..layout.stacks import box_around, is_long
from ..lines import Line, inline, lines_of
from ..page import Block, Box, Word
from .grid import filled_in
from .structure import Part, Run

_HEADING = lazy_pattern(r"H([1-9]?)|Title")
_PARAGRAPHS = names("P LI TOCI Caption BibEntry Note FENote")
_GROUPS = names("Document DocumentFragment Part Art Sect Div Aside BlockQuote TOC Index L Table TR TD TH")
_MOST_HEADER_ROWS = 4
_NOWHERE = Box(0, 0, 0, 0)

Placed = tuple[int, Union[Paragraph, Block]]  # with its page's number


def _is_block(part: Part) -> bool:
    return part.role in _PARAGRAPHS or part.role in _GROUPS or bool(_HEADING.fullmatch(part.role))


def _flattened(part: Part) -> Iterator[Part | Run]:
    """Its runs and the blocks directly within it. Spans and links add nothing that the words lack."""
    for child in part.children:
        if isinstance(child, Run) or _is_block(child):
            yield child
        else:
            yield from _flattened(child)
            if child.description and child.role in ("Figure", "Formula"):
                yield Part("Figure", child.page, description=child.description)


def blocks_of(part: Part, depth: int, label: Sequence[Run] = ()) -> Iterator[Placed]:
    """`depth` counts the sections around it. A list item's first paragraph takes its `label`."""
    if part.role == "Figure":
        yield part.page, Block(_NOWHERE, new_element("p", new_element("img", alt=part.description)))
        return
    if part.role == "Table" and _is_grid(part):
        yield from _table(part)
        return
    runs = list(label)
    asides: list[Placed] = []
    inner: list[Placed] = []
    for child in _flattened(part):
        if isinstance(child, Run):
            runs += [child] * bool(child.words)
        elif child.role in ("Figure", "Note", "FENote") and part.role not in _GROUPS:
            asides += blocks_of(child, depth)  # so as not to cut the sentence
        elif part.role == "LI" and not inner and child.role not in _GROUPS:
            inner += blocks_of(child, depth, runs)
            runs = []
        else:
            inner += _paragraphs(part, runs, depth)
            inner += blocks_of(child, depth + (part.role == "Sect"))
            runs = []
    inner += _paragraphs(part, runs, depth)
    if (
        part.role == "LI"
        and inner
        and isinstance(first := inner[0][1], Paragraph)
        and not _has_label(part, first)
    ):
        inner[0] = inner[0][0], _bulleted(first)
    yield from inner + asides


def _paragraphs(part: Part, runs: list[Run], depth: int) -> Iterator[Placed]:
    heading = _HEADING.fullmatch(part.role)
    for number, same_page in groupby(runs, lambda run: run.page):
        on_page = list(same_page)
        lines = _lines([word for run in on_page for word in run.words])
        whole = Paragraph(lines)
        if heading and len(lines) < 5:
            whole.level = min(6, int(heading[1] or (depth + 1 if part.role == "H" else 1)))
            whole.is_code = False
        if whole.level or whole.is_code:
            yield number, whole
        elif part.role in _PARAGRAPHS:
            yield from ((number, Paragraph(group)) for group in _split(lines, _is_broken))
        else:
            # Bare text, as in a web page's boxes. Each box that starts a line has a mark of its own.
            starts = {run.words[0] for run in on_page}
            for group in _split(lines, partial(_starts_box, starts)):
                for paragraph in paragraphs_of(group, box_around(group).right, finds_code=True):
                    yield number, paragraph


def _split(lines: list[Line], is_apart: Callable[[Line, Line], bool]) -> list[list[Line]]:
    groups = [[lines[0]]]
    for before, line in zip(lines, lines[1:]):
        if is_apart(before, line):
            groups.append([])
        groups[-1].append(line)
    return groups


def _is_broken(before: Line, line: Line) -> bool:
    """Whether the author ended a line by hand: the next word would easily have fitted."""
    first, size = line.words[0], line.style.size
    needed = first.right - first.left if first.text.isascii() else size
    is_below = line.top > before.top and line.left < before.right
    return is_below and line.right - before.right > needed + 5 * size and not line.text[:1].islower()


def _starts_box(starts: set[Word], before: Line, line: Line) -> bool:
    is_wrapped = line.text[:1].islower() or (is_long(before) and not SENTENCE_END.search(before.text))
    return line.words[0] in starts and not is_wrapped


def _lines(words: list[Word]) -> list[Line]:
    """Where the words go back up the page, they have started another column."""
    columns: list[list[Word]] = [[]]
    for before, word in zip([words[0], *words], words):
        if word.bottom < before.top - word.style.size and not word.turn:
            columns.append([])
        columns[-1].append(word)
    lines: list[Line] = []
    for line in (line for column in columns for line in lines_of(column)):
        last = lines[-1] if lines else None
        if last and abs(last.baseline - line.baseline) < 1 and last.right <= line.left:  # after a tab
            lines[-1] = Line(last.words + line.words)
        else:
            lines.append(line)
    return lines


def _has_label(item: Part, first: Paragraph) -> bool:
    labels = [child for child in item.children if isinstance(child, Part) and child.role == "Lbl"]
    if labels:
        return any(run.words for label in labels for run in label.runs())
    return not first.text[:2].isalpha()  # Word leaves the label in the text


def _bulleted(item: Paragraph) -> Paragraph:
    """Browsers draw a bullet as a shape, so the text has none."""
    first = item.lines[0]
    if item.level or item_mark(item.text):
        return item
    size = first.style.size
    bullet = Word(
        "•", first.left - size, first.top, first.left - size / 2, first.bottom, first.baseline, first.style
    )
    item = Paragraph([Line([bullet, *first.words]), *item.lines[1:]])
    item.is_code = False
    return item


def _within(part: Part, roles: Sequence[str]) -> list[Part]:
    """The outermost parts below it that have one of these roles."""
    children = [child for child in part.children if isinstance(child, Part)]
    return [
        found for child in children for found in ([child] if child.role in roles else _within(child, roles))
    ]


def _is_grid(table: Part) -> bool:
    """Not a frame around paragraphs, nor a table that lays out the page."""
    rows = [_within(row, ("TD", "TH")) for row in _within(table, ("TR",))]
    return any(len(row) > 1 for row in rows) and any(run.words for run in table.runs())


def _table(table: Part) -> Iterator[Placed]:
    # A row with no runs is empty, or on a page that was not asked for.
    rows = [_within(row, ("TD", "TH")) for row in _within(table, ("TR",))]
    spanned = any("rowspan" in cell.spans for row in rows for cell in row)
    rows = filled_in([row for row in rows if spanned or any(cell.runs() for cell in row)] or rows)
    in_cells = {id(run) for row in rows for cell in row for run in cell.runs()}
    runs = [run for run in table.runs() if run.words]
    yield from _paragraphs(table, [run for run in runs if id(run) not in in_cells], 0)  # its caption
    has_headers = any(cell.role == "TH" for row in rows for cell in row)
    heads = list(takewhile(lambda row: all(cell.role == "TH" for cell in row), rows))[:_MOST_HEADER_ROWS]
    heads = heads if has_headers else rows[:1]
    for index, (number, on_page) in enumerate(_by_page(rows, runs[0].page)):
        elements = [
            new_element(
                "tr", *[_cell(cell, cell.role == "TH" if has_headers else row is rows[0]) for cell in row]
            )
            for row in (heads + on_page if index else on_page)
        ]
        yield number, Block(_NOWHERE, new_element("table", *elements))


def _by_page(rows: list[list[Part]], first: int) -> list[tuple[int, list[list[Part]]]]:
    """The rows by the page on which they start, so that each is cited by it. Merged rows stay together."""
    parts: list[tuple[int, list[list[Part]]]] = [(first, [])]
    free = 1  # the first row that no cell above reaches
    for index, row in enumerate(rows):
        number = min([run.page for cell in row for run in cell.runs() if run.words], default=0)
        if number > parts[-1][0] and index >= free:
            parts.append((number, []))
        parts[-1][1].append(row)
        free = max([free, *[index + int(cell.spans.get("rowspan", 1)) for cell in row]])
    return parts


def _cell(cell: Part, is_header: bool) -> Element:
    children = [
        part.element if isinstance(part, Block) else new_element("p", *inline(part.lines))
        for _, part in blocks_of(cell, 0)
    ]
    return new_element("th" if is_header else "td", *children, **cell.spans)
