"""Reads code with a row for each line, in a table or in boxes: line numbers, a sign, and one text or two."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from ..render.code import code_text, is_gutter_or_control
from ..tree import Element, child_elements, classes_of, descendants, is_small, names, text_of
from .blocks import PROSE
from .diffs import SIGNS, Line, drawn_sign, sign_of, tint_of

_CELL_CLASSES = names(
    "blob-code lines-code line_content line-content diff-code diff-text-cell diff-line-content "
    "d2h-code-line d2h-code-side-line hljs-ln-code"
)
_SIGN_CLASS = re.compile(r"prefix|marker|sign\b|indicator|content-operator")
_MARGIN = re.compile(r"[\d\s+−.…-]*")
_HUNK = re.compile(r"@@ -\d")
_DEEPEST_CELL = 6  # below what holds the rows
_MAX_TOKENS = 50_000  # in a line, which may be a whole minified file
_MAX_OTHER_PARTS = 100


class Row(NamedTuple):
    element: Element
    lines: list[Line]  # two if side by side; none if it is something else, such as a reviewer's comment
    numbers: list[str]


class Listing(NamedTuple):
    holder: Element
    rows: list[Row]


def code_cells(elements: list[Element], blocks: list[Element]) -> list[Element]:
    """`blocks` are those of the elements that are a `pre` or are marked as code."""
    classes = {element.attrs["class"] for element in elements if "class" in element.attrs}
    used = _CELL_CLASSES.intersection(" ".join(classes).split())  # on most pages, none
    parents = {block.parent for block in blocks if block.tag == "pre"}
    around_pre = {each for each in parents if each and each.tag == "td" and len(child_elements(each)) == 1}
    return [
        element
        for element in (elements if used or around_pre else blocks)
        if "data-web2md-code" in element.attrs
        or (used and not used.isdisjoint(classes_of(element)))
        or element in around_pre
    ]


def read_listings(cells: list[Element]) -> list[Listing]:
    listings = (_read(holder, rows) for holder, rows in _rows_by_holder(cells).items())
    return [listing for listing in listings if listing]


def upward(element: Element) -> Iterator[Element]:
    node: Element | None = element
    for _ in range(_DEEPEST_CELL):
        if node:
            yield node
            node = node.parent


def _rows_by_holder(cells: list[Element]) -> dict[Element, dict[Element, list[Element]]]:
    """For each table or box, the code cells of each of its rows."""
    found: dict[Element, dict[Element, list[Element]]] = defaultdict(lambda: defaultdict(list))
    branches: dict[Element | None, set[Element]] = defaultdict(set)
    known, loose = set(cells), []
    for cell in cells:
        path = list(upward(cell))
        td = next((node for node in path if node.tag == "td"), None)
        if td and td.parent:
            table = next((node for node in upward(td) if node.tag == "table"), None)
            if table and td not in found[table][td.parent][-1:]:
                found[table][td.parent].append(td)
        elif known.isdisjoint(path[1:]):
            loose.append(path)
            for node in path:
                branches[node.parent].add(node)
    for path in loose:
        # Two cells may be the sides of one row.
        rows = [node for least in (3, 2) for node in path if len(branches[node.parent]) >= least]
        if rows and rows[0].parent:
            found[rows[0].parent][rows[0]].append(path[0])
    return found


def _read(holder: Element, cells_by_row: dict[Element, list[Element]]) -> Listing | None:
    if holder.tag == "table":
        elements = [row for group in child_elements(holder) for row in _rows_in(group)]
    elif any(isinstance(child, str) and child.strip() for child in holder.children):
        return None  # a sentence with code in it
    else:
        elements = child_elements(holder)
    texts = {
        cell: _cell_text(cell) for row, cells in cells_by_row.items() if _may_be_a_line(row) for cell in cells
    }
    if any("\n" in text for _, text in texts.values()):
        return None
    # Numbers and signs may be styled as code too. Their columns hold nothing else.
    code_columns = {
        (len(cells), column)
        for cells in cells_by_row.values()
        for column, cell in enumerate(cells)
        if cell in texts and not _MARGIN.fullmatch(texts[cell][1]) and not _HUNK.match(texts[cell][1])
    }
    rows = []
    for element in elements:
        cells = [cell for cell in cells_by_row.get(element, ()) if cell in texts]
        code = [cell for at, cell in enumerate(cells) if (len(cells), at) in code_columns] or cells[-1:]
        rows.append(_read_row(element, {cell: texts[cell] for cell in code}))
    return Listing(holder, rows) if sum(bool(row.lines) for row in rows) >= min(2, len(rows)) > 0 else None


def _may_be_a_line(row: Element) -> bool:
    others = 0
    for count, node in enumerate(descendants(row)):
        others += node.tag not in ("span", "ins", "del", "mark", "a")
        if node.tag in PROSE or node.tag == "table" or others > _MAX_OTHER_PARTS or count > _MAX_TOKENS:
            return False
    return True


def _rows_in(group: Element) -> list[Element]:
    return child_elements(group) if group.tag in ("thead", "tbody", "tfoot") else [group]


def _cell_text(cell: Element) -> tuple[str, str]:
    """The sign that it starts with, if that is set apart, and the line."""
    sign = ""
    pieces: list[str] = []
    stack: list[Element | str] = [cell]
    while stack:
        node = stack.pop()
        if isinstance(node, str):
            if not (node.isspace() and "\n" in node):  # the markup's own indentation
                pieces.append(node)
        elif not pieces and _is_sign(node):
            sign = SIGNS.get(text_of(node)) or sign_of([node])
        elif node.tag == "pre" or (node.tag == "br" and pieces):
            pieces.append(code_text(node) if node.children else "\n" * (node.tag == "br"))
        elif node is cell or not is_gutter_or_control(node):
            if "data-web2md-apart" in node.attrs and pieces and not pieces[-1][-1:].isspace():
                pieces.append(" ")
            stack += node.children[::-1]
    text = "".join(pieces).replace("\xa0", " ").replace("\u200b", "").rstrip("\n")
    if sum(node.tag == "div" and bool(text_of(node)) for node in child_elements(cell)) > 2:
        text += "\n"  # lines of its own
    return sign, "" if text == " " else text


def _is_sign(element: Element) -> bool:
    is_named = "data-web2md-sign" in element.attrs or _SIGN_CLASS.search(element.attrs.get("class", ""))
    is_short = is_named and element.tag != "td" and is_small(element, 3)
    return bool(is_short) and text_of(element) in ("", *SIGNS)


def _read_row(row: Element, code: dict[Element, tuple[str, str]]) -> Row:
    other = Row(row, [], [])
    if not _may_be_a_line(row):
        return other
    if hunk := next(
        (text for text in (*(text for _, text in code.values()), text_of(row)) if _HUNK.match(text)), ""
    ):
        return Row(row, [Line(hunk, "@")], [])
    lines: list[Line] = []
    numbers: list[str] = []
    margin_sign = ""
    stack: list[Element | str] = [row]
    while stack:
        node = stack.pop()
        if isinstance(node, str):
            if not _MARGIN.fullmatch(node) or (len(lines) == len(code) and node.strip()):
                return other
            margin_sign = SIGNS.get(node.strip(), margin_sign)
            numbers += re.findall(r"\d+", node)
        elif node in code:
            lines.append(_line_of(node, row, *code[node], margin_sign, is_alone=len(code) == 1))
            margin_sign = ""
        elif node.tag not in ("button", "svg"):
            margin_sign = drawn_sign(node) or margin_sign
            stack += node.children[::-1]
    return Row(row, lines, numbers) if len(lines) <= 2 else other


def _line_of(cell: Element, row: Element, sign: str, text: str, margin_sign: str, is_alone: bool) -> Line:
    # What wraps the whole line may name its change. A part of the line may be a keyword, such as `del`.
    wrappers = [cell]
    for node in islice(descendants(cell), 3):
        if (
            node.tag in ("div", "code")
            or "data-code-marker" in node.attrs
            or "data-web2md-sign" in node.attrs
        ):
            wrappers.append(node)
    for node in islice(upward(cell), 1, None) if cell is not row else ():
        if node is not row or is_alone:
            wrappers.append(node)
        if node is row:
            break
    drawn = sign or margin_sign or "".join(map(drawn_sign, wrappers))[:1]
    return Line(text, drawn or sign_of(wrappers), tint_of(wrappers), is_sign_apart=bool(drawn))
