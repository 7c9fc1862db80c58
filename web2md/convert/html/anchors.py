"""Finds where the element that a #fragment names has come to lie in a page's Markdown.

The page is rendered again with a mark in that element's first and last words. Where the two renderings
differ is the place, so the renderer needs to know nothing of it, and the page's own text is untouched.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from itertools import compress, count, dropwhile, islice
from operator import ne
from typing import NamedTuple
from urllib.parse import quote, unquote

from ...core.document import LEFT_OUT, Span
from .render.code import code_text, is_gutter
from .tree import HEADINGS, Element, child_elements, descendants, text_of
from .visibility import is_hidden

_MARK = "ǂ"
_MARKED = 3  # pieces at each end, since the renderer may drop one, such as a button's label
_LINES_AFTER_ONE = 40  # of a source file, when the fragment names one line
_NEAR = 4  # how far up a heading or a term is looked for
_LINES = re.compile(r"([A-Za-z-]*(\d{1,9}))(?:-L?(\d{1,9}))?")  # 120-130, l00120, n120


class _Piece(NamedTuple):
    """A run of words, or a picture."""

    parent: Element
    node: Element | str


class Anchor:
    """Make it before the tree is pruned, which removes empty anchors."""

    def __init__(self, root: Element, target: Element) -> None:
        self._is_term = False
        self._pieces = list(_pieces_in(target))
        if is_hidden(target):
            return
        if not self._pieces:
            heading = _heading_of(target)
            self._pieces = list(_pieces_in(heading) if heading else islice(_after(root, target), _MARKED))
        term = _around(self._pieces[0].parent, {"dt"}) if self._pieces else None
        if term and not any(node is term for node in descendants(target)):
            self._is_term = True
            self._pieces = [piece for part in _definition(term) for piece in _pieces_in(part)]

    def span(self, root: Element, markdown: str, render: Callable[[], str]) -> Span:
        """`root` is what was rendered as `markdown`. It is changed."""
        present = {root, *descendants(root)}
        pieces = [piece for piece in self._pieces if piece.parent in present]
        marked_ids = {id(piece.node) for piece in pieces[:_MARKED] + pieces[-_MARKED:]}
        for parent in {piece.parent for piece in pieces if id(piece.node) in marked_ids}:
            parent.children = [
                part
                for node in parent.children
                for part in (_marked(node) if id(node) in marked_ids else [node])
            ]
        marked = render() if pieces else markdown
        if marked == markdown:
            return LEFT_OUT
        start = _shared_length(markdown, marked)
        end = len(markdown) - _shared_length(markdown[::-1], marked[::-1])
        return Span(start, max(start, end), self._is_term)


class CodeLines(NamedTuple):
    """Lines of a listing whose numbers are the anchors. The Markdown has the code, and not the numbers."""

    lines: list[str]
    first: int
    last: int
    number: Anchor  # for a listing that does not come out as code

    def span(self, root: Element, markdown: str, render: Callable[[], str]) -> Span:
        wanted = [line.strip() for line in self.lines]
        written = markdown.split("\n")
        # White space at the ends of lines, and blank lines at the ends of the block, may have changed.
        code, text = "\n".join(wanted), "\n".join(line.strip() for line in written)
        if (found := text.find(code.strip())) < 0:
            return self.number.span(root, markdown, render)
        top = text.count("\n", 0, found)
        blank, bottom = len(code) - len(code.lstrip()), top + code.strip().count("\n")
        lines = (max(top, min(top + at - blank, bottom)) for at in (self.first, self.last))
        start, end = (sum(len(line) + 1 for line in written[:at]) for at in lines)
        return Span(start, end, True)


def find_anchor(root: Element, name: str) -> Anchor | CodeLines | None:
    target = _element_named(root, name)
    if (numbered := _LINES.fullmatch(name)) and (start := target or _element_named(root, numbered[1])):
        more = _LINES_AFTER_ONE if target else max(0, int(numbered[3]) - int(numbered[2]))
        if place := _line_beside(root, start):
            return CodeLines(*place, place[1] + more, Anchor(root, start))
    return target and Anchor(root, target)


def _line_beside(root: Element, number: Element) -> tuple[list[str], int] | None:
    """The listing's lines, and which of them the number stands beside: in a column, or in that line's row."""
    if (column := _around(number, {"pre"})) and is_gutter(column):
        later = islice(dropwhile(lambda node: node is not column, descendants(root)), 1, None)
        code, numbers = next((node for node in later if node.tag == "pre"), None), text_of(column).split()
        if code and text_of(number) in numbers:
            return code_text(code).split("\n"), numbers.index(text_of(number))
    elif (row := number.parent) and row.parent and any(map(is_gutter, child_elements(row)[:2])):
        rows = [each for each in child_elements(row.parent) if not is_hidden(each)]
        lines = [code_text(each).strip("\n") for each in rows]
        if len(rows) > 1 and row in rows and not any("\n" in line for line in lines):
            return lines, rows.index(row)
    return None


def _element_named(root: Element, name: str) -> Element | None:
    # GitHub and its like put a prefix before the ids that users write.
    spellings = (name, quote(name), f"user-content-{name}", f"user-content-{quote(name)}")
    found: dict[str, Element] = {}
    for element in descendants(root):
        for given in (element.attrs.get("id"), element.tag == "a" and element.attrs.get("name")):
            if given and (given in spellings or ("%" in given and (given := unquote(given)) == name)):
                found.setdefault(given, element)
    return next((found[spelling] for spelling in spellings if spelling in found), None)


def _shared_length(one: str, other: str) -> int:
    return next(compress(count(), map(ne, one, other)), min(len(one), len(other)))


def _marked(node: Element | str) -> list[Element | str]:
    if isinstance(node, Element):
        return [_MARK, node, _MARK]
    words = node.strip()
    return [node.replace(words, _MARK + words + _MARK, 1)]


def _nodes_in(element: Element) -> Iterator[_Piece]:
    stack = [_Piece(element, node) for node in reversed(element.children)]
    while stack:
        yield (piece := stack.pop())
        if isinstance(node := piece.node, Element) and node.tag not in ("script", "head"):
            stack += [_Piece(node, child) for child in reversed(node.children)]


def _shows(piece: _Piece) -> bool:
    node = piece.node
    return any(map(str.isalnum, node)) if isinstance(node, str) else node.tag == "img"


def _pieces_in(element: Element) -> Iterator[_Piece]:
    if element.tag == "img" and element.parent:
        return iter([_Piece(element.parent, element)])
    return filter(_shows, _nodes_in(element))


def _after(root: Element, target: Element) -> Iterator[_Piece]:
    return filter(_shows, dropwhile(lambda piece: piece.node is not target, _nodes_in(root)))


def _around(element: Element | None, tags: set[str] | frozenset[str]) -> Element | None:
    for _ in range(_NEAR):
        if not element or element.tag in tags:
            return element
        element = element.parent
    return None


def _heading_of(empty: Element) -> Element | None:
    """The heading that an empty anchor is in, or whose permalink it is."""
    if "href" in empty.attrs and empty.parent:
        first, *others = child_elements(empty.parent)
        if first.tag in HEADINGS and others[:1] == [empty]:
            return first
    return _around(empty, HEADINGS)


def _definition(term: Element) -> Iterator[Element]:
    """The term, any others that share its description, and that description."""
    siblings = child_elements(term.parent) if term.parent else [term]
    is_described = False
    for element in siblings[siblings.index(term) :]:
        if is_described and element.tag == "dt":
            return
        is_described |= element.tag == "dd"
        yield element
