"""Makes a document of the words on its pages: order, paragraphs, headings, lists and notes."""

from __future__ import annotations

from collections.abc import Sequence

from ...html.tree import Element, new_element
from ..lines import Line, lines_of, upright
from ..page import Block, Box, Page, Style, Word
from ..tables import carry_header, find_tables
from .elements import page_elements
from .fractions import flatten_fractions
from .headings import mark_headings
from .margins import looks_marginal, margin_lines, running_lines
from .order import Piece, in_reading_order
from .paragraphs import Paragraph, commonest_style, join_across_columns, paragraphs_of
from .stacks import box_around, is_long, neighbours, rejoined, stacks_of, usual_leading, with_drawn_bullets


class _Sheet:
    """A page, as its tables and the lines outside them."""

    def __init__(self, page: Page) -> None:
        upright(page)
        flatten_fractions(page)
        self.page = page
        self.tables, words = find_tables(page)
        self.drawn: dict[Word, int] = {word: index for index, word in enumerate(page.words)}
        self.lines = rejoined([line for line in lines_of(words) if line.text.strip()], self.drawn)
        self.lines = with_drawn_bullets(self.lines, page)
        self.margins = margin_lines(page, self.lines, self.tables)
        if len(self.margins) == len(self.lines) and not self.tables:  # they are all that the page says
            self.margins = [line for line in self.margins if line.text.isdecimal()]


def document_tree(pages: Sequence[Page], outline: Sequence[tuple[int, str, int]]) -> Element:
    sheets = [_Sheet(page) for page in pages]
    body = _body_style(sheets)
    running, spare = running_lines([sheet.margins for sheet in sheets], body.size)
    for sheet in sheets:
        sheet.margins = [
            line
            for line in sheet.margins
            if id(line) in running or looks_marginal(sheet.page, line, body.size, is_alone=len(sheets) == 1)
        ]
    laid_out = [(sheet.page, _parts_of(sheet, body, spare)) for sheet in sheets]
    mark_headings(laid_out, outline, body)
    children: list[Element] = []
    open_table = None
    for page, parts in laid_out:
        flow = [part for part in parts if isinstance(part, Block) or not part.is_margin]
        first, last = (flow[0], flow[-1]) if flow else (None, None)
        if open_table and isinstance(first, Block):
            carry_header(open_table, first.element)
        open_table = last.element if isinstance(last, Block) else None
        children += page_elements(page, join_across_columns(parts), body)
    return new_element("div", *children)


def _body_style(sheets: list[_Sheet]) -> Style:
    """The style of running text. Code, notes and labels may well outnumber it."""
    lines = [line for sheet in sheets for line in sheet.lines if line not in sheet.margins]
    prose = [line for line in lines if not (line.style.is_monospace and line.text.isascii())]
    lines = prose if len(prose) > 0.15 * len(lines) else lines
    commonest = commonest_style(lines)
    larger = [
        line
        for line in lines
        if is_long(line) and 1.05 * commonest.size < line.style.size < 1.5 * commonest.size
    ]
    rival = commonest_style(larger)
    count = sum(line.style == rival for line in larger)
    is_common = count > 3 and count > 0.3 * sum(line.style == commonest for line in lines)
    return rival if is_common and not rival.is_bold else commonest


def _parts_of(sheet: _Sheet, body: Style, spare: set[int]) -> list[Paragraph | Block]:
    """The page's paragraphs and tables, in reading order."""
    middle = sheet.page.height / 2
    apart = set(map(id, sheet.margins))
    lines = [line for line in sheet.lines if id(line) not in apart]
    pairs = neighbours(lines)
    pieces = [
        Piece(box_around(stack), sheet.drawn.get(stack[0].words[-1], 0), sum(map(is_long, stack)) > 2, stack)
        for stack in stacks_of(lines, pairs, usual_leading(pairs))
    ]
    pieces += [Piece(table.box, _first_drawn(sheet.page, table.box), False, table) for table in sheet.tables]
    prose = [piece.box for piece in pieces if piece.is_prose]
    parts: list[Paragraph | Block] = []
    for box, _, is_prose, content in in_reading_order(pieces):
        if isinstance(content, Block):
            parts.append(content)
        else:
            edges = [] if is_prose else [other.right for other in prose if abs(other.left - box.left) < 40]
            margin = max(box.right, min(edges, default=0))
            parts += paragraphs_of(content, margin, finds_code=not body.is_monospace)
    kept = [line for line in sheet.margins if id(line) not in spare]
    return [
        *_margin_paragraphs([line for line in kept if line.top <= middle]),
        *parts,
        *_margin_paragraphs([line for line in kept if line.top > middle]),
    ]


def _first_drawn(page: Page, box: Box) -> int:
    inside = (
        index
        for index, word in enumerate(page.words)
        if box.left <= word.right and word.left <= box.right and box.top <= word.baseline <= box.bottom
    )
    return next(inside, 0)


def _margin_paragraphs(lines: list[Line]) -> list[Paragraph]:
    paragraphs = [
        paragraph
        for stack in stacks_of(lines, neighbours(lines), {})
        for paragraph in paragraphs_of(stack, box_around(stack).right, finds_code=False)
    ]
    for paragraph in paragraphs:
        paragraph.is_margin = True
    return paragraphs
