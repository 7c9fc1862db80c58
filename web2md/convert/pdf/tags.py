"""Makes a document of a tagged file, whose author has said what is a heading, a paragraph or a table."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from ..html.tree import Element, names, new_element, page_mark
from .file import PdfFile
from .layout.elements import elements_of
from .layout.headings import mark_headings
from .layout.marks import SENTENCE_END, item_mark
from .layout.paragraphs import Paragraph, commonest_style, paragraphs_of
from .layout.stacks import box_around, is_long
from .lines import Line, inline, lines_of, upright
from .page import ARTIFACT, Block, Box, Page, Word
from .structure import Part, Run, Structure
from .syntax import Damaged
from .tables import find_tables

# Shares of the text, and of the paragraphs, past which the layout is the better guide.
MOST_UNTAGGED = 0.02
MOST_ARTIFACTS = 0.3
MOST_CUT_PARAGRAPHS = 0.15

_HEADING = re.compile(r"H([1-9]?)|Title")
_PARAGRAPHS = names("P LI TOCI Caption BibEntry Note FENote")
_GROUPS = names("Document DocumentFragment Part Art Sect Div Aside BlockQuote TOC Index L Table TR TD TH")
_DIGITS = re.compile(r"\d+")
_NOWHERE = Box(0, 0, 0, 0)

Placed = tuple[int, "Paragraph | Block"]  # with its page's number


def tagged_tree(
    file: PdfFile, pages: Sequence[Page], outline: Sequence[tuple[int, str, int]] = ()
) -> Element | None:
    """None unless the tags hold nearly all the text, and divide it as a reader would."""
    if not file.get(file.catalog, "StructTreeRoot"):
        return None
    for page in pages:
        upright(page)
    try:
        structure = Structure(file, pages)
    except Damaged:
        return None
    if not _covers(structure, pages):
        return None
    placed = list(_parts(structure.root, 0))
    paragraphs = [part for _, part in placed if isinstance(part, Paragraph)]
    if _are_mere_lines(paragraphs) or _misses_tables(structure, pages):
        return None

    by_page: dict[int, list[Paragraph | Block]] = {page.number: [] for page in pages}
    for number, part in placed:
        by_page[number].append(part)
    _add_unclaimed(structure, pages, by_page)
    body = commonest_style(line for paragraph in paragraphs for line in paragraph.lines)
    if not any(paragraph.level for paragraph in paragraphs):  # many authors make headings by hand
        mark_headings([(page, by_page[page.number]) for page in pages], outline, body)
    children = []
    for page in pages:
        children += [page_mark(page.number), *elements_of(by_page[page.number], page.number, body)]
        children += [new_element("blockquote", new_element("p", f"Comment: {text}")) for text in page.comments]
    return new_element("div", *children)


def _covers(structure: Structure, pages: Sequence[Page]) -> bool:
    total = sum([len(word.text) for page in pages for word in page.words])
    untagged = artifacts = 0
    for (_, mark), words in structure.unclaimed.items():
        if mark == ARTIFACT:
            artifacts += sum([len(word.text) for word in words])
        elif any(not word.style.font for word in words):
            return False  # a form's values, which mean something only in their places
        else:
            untagged += sum([len(word.text) for word in words])
    return untagged < MOST_UNTAGGED * total and artifacts < MOST_ARTIFACTS * total


def _are_mere_lines(paragraphs: list[Paragraph]) -> bool:
    """Some producers tag each line as a paragraph, and others a whole page."""
    cut = sum(
        len(one.lines) == 1
        and is_long(one.lines[0])
        and not (one.level or one.is_code or item_mark(following.text) or SENTENCE_END.search(one.text))
        and following.text[:1].islower()
        for one, following in zip(paragraphs, paragraphs[1:])
    )
    lines = [len(paragraph.lines) for paragraph in paragraphs if not paragraph.is_code]
    return cut > max(2, MOST_CUT_PARAGRAPHS * len(paragraphs)) or 2 * sum(n for n in lines if n > 30) > sum(lines)


def _misses_tables(structure: Structure, pages: Sequence[Page]) -> bool:
    return "Table" not in structure.roles and any(find_tables(page)[0] for page in pages if page.rules)


def _add_unclaimed(structure: Structure, pages: Sequence[Page], by_page: dict[int, list[Paragraph | Block]]) -> None:
    """Artifacts are mostly running headers and page numbers, but a letterhead is one too: each comes once."""
    unclaimed = {word for words in structure.unclaimed.values() for word in words}
    seen = set()
    for page in pages:
        above: list[Paragraph | Block] = []
        for line in lines_of([word for word in page.words if word in unclaimed]):
            is_margin = not 0.15 < line.baseline / page.height < 0.85
            key = _DIGITS.sub("", line.text) if is_margin else line.text
            if line.words[0].mark == ARTIFACT and (key in seen or not any(map(str.isalnum, key))):
                continue
            seen.add(key)
            paragraph = Paragraph([line])
            paragraph.is_margin, paragraph.is_code = True, False
            (above if line.top < page.height / 4 else by_page[page.number]).append(paragraph)
        by_page[page.number][:0] = above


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


def _parts(part: Part, depth: int, label: Sequence[Run] = ()) -> Iterator[Placed]:
    """`depth` counts the sections around it, and `label` is a list item's, which its first paragraph takes."""
    if part.role == "Figure":
        yield part.page, Block(_NOWHERE, new_element("p", new_element("img", alt=part.description)))
        return
    if part.role == "Table" and _is_grid(part):
        yield from _table(part)
        return
    runs, asides = list(label), []
    inner: list[Placed] = []
    for child in _flattened(part):
        if isinstance(child, Run):
            runs += [child] * bool(child.words)
        elif child.role in ("Figure", "Note", "FENote") and part.role not in _GROUPS:
            asides += _parts(child, depth)  # so as not to cut the sentence
        elif part.role == "LI" and not inner and child.role not in _GROUPS:
            inner += _parts(child, depth, runs)
            runs = []
        else:
            inner += _paragraphs(part, runs, depth)
            inner += _parts(child, depth + (part.role == "Sect"))
            runs = []
    inner += _paragraphs(part, runs, depth)
    if part.role == "LI" and inner and isinstance(first := inner[0][1], Paragraph):
        inner[0] = inner[0][0], _bulleted(first)
    yield from inner + asides


def _paragraphs(part: Part, runs: list[Run], depth: int) -> Iterator[Placed]:
    heading = _HEADING.fullmatch(part.role)
    for number, on_page in groupby(runs, lambda run: run.page):
        lines = _lines([word for run in on_page for word in run.words])
        if heading or part.role in _PARAGRAPHS:
            paragraph = Paragraph(lines)
            if heading and len(lines) < 5:
                paragraph.level = min(6, int(heading[1] or (depth + 1 if part.role == "H" else 1)))
                paragraph.is_code = False
            yield number, paragraph
        else:
            for paragraph in paragraphs_of(lines, box_around(lines).right, finds_code=True):
                yield number, paragraph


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


def _bulleted(item: Paragraph) -> Paragraph:
    """Browsers draw a bullet as a shape, so the text has none."""
    first = item.lines[0]
    if item.level or item_mark(item.text) or not first.text[:1].isalpha() or len(first.words[0].text) < 2:
        return item
    size = first.style.size
    bullet = Word("•", first.left - size, first.top, first.left - size / 2, first.bottom, first.baseline, first.style)
    item = Paragraph([Line([bullet, *first.words]), *item.lines[1:]])
    item.is_code = False
    return item


def _within(part: Part, roles: Sequence[str]) -> list[Part]:
    """The outermost parts below it that have one of these roles."""
    children = [child for child in part.children if isinstance(child, Part)]
    return [found for child in children for found in ([child] if child.role in roles else _within(child, roles))]


def _is_grid(table: Part) -> bool:
    """Not a frame around paragraphs, nor a table that lays out the page."""
    rows = [_within(row, ("TD", "TH")) for row in _within(table, ("TR",))]
    return any(len(row) > 1 for row in rows) and any(run.words for run in table.runs())


def _table(table: Part) -> Iterator[Placed]:
    rows, in_cells = [], set()
    for row in _within(table, ("TR",)):
        cells = _within(row, ("TD", "TH"))
        in_cells.update([id(run) for cell in cells for run in cell.runs()])
        if row.runs():  # else it is on a page that was not asked for
            rows.append(new_element("tr", *map(_cell, cells)))
    runs = [run for run in table.runs() if run.words]
    yield from _paragraphs(table, [run for run in runs if id(run) not in in_cells], 0)  # its caption
    yield runs[0].page, Block(_NOWHERE, new_element("table", *rows))


def _cell(cell: Part) -> Element:
    children = [
        part.element if isinstance(part, Block) else new_element("p", *inline(part.lines))
        for _, part in _parts(cell, 0)
    ]
    return new_element(cell.role.lower(), *children, **cell.spans)
