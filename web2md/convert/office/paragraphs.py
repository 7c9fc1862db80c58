"""From a word processor's flat runs and paragraphs to nested emphasis, lists, quotes and code."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple, Union

from ..html.render.lists import FlatItem, nested
from ..html.tree import Element, new_element, text_of

_MONOSPACE = re.compile(r"courier|consolas|menlo|monaco|lucida console|\bmono\b|\bcode\b", re.IGNORECASE)
_KINDS_BY_STYLE = (
    (re.compile(r"title"), "h1"),
    (re.compile(r"(source |macro )?code( ?block| listing)?|(html )?preformatted( text)?"), "pre"),
    (re.compile(r"(intense |block ?)?quot(e|ations?)|block text"), "blockquote"),
)
_PLAIN_NUMBER = re.compile(r"([0-9]{1,9})\.")
_INDENT_STEP = 5  # points; a smaller difference is untidiness, not nesting
_LONGEST_HEADING = 300  # characters; contracts give whole clauses a heading's style, to number them
_LONGEST_COLUMN_NAME = 200


class Run(NamedTuple):
    content: Element | str
    marks: tuple[str, ...] = ()  # tags, outermost first
    link: str = ""


class Item(NamedTuple):
    """A paragraph's place in a list."""

    label: str  # such as "2." or "(a)"; empty for a bullet
    list_id: str
    level: int
    indent: float = 0  # points


@dataclass
class Paragraph:
    runs: list[Run]
    kind: str = "p"  # or h1 to h6, pre, blockquote
    item: Item | None = None


Block = Union[Paragraph, Element]


def is_monospace(font: str) -> bool:
    return bool(_MONOSPACE.search(font))


def kind_of_style(name: str) -> str:
    """What a paragraph style's name says that it is, if anything."""
    name = name.lower()
    return next((kind for pattern, kind in _KINDS_BY_STYLE if pattern.fullmatch(name)), "")


def heading(level: int) -> str:
    return f"h{max(1, min(level, 6))}"


def marks_of(on: dict[str, bool]) -> tuple[str, ...]:
    return tuple(tag for tag in ("b", "i", "s", "sup", "sub", "code") if on.get(tag))


def formula(tex: str, is_displayed: bool = False) -> Element:
    return Element("math", {"data-tex": tex, "display": "block" if is_displayed else "inline"})


def is_blank(runs: list[Run]) -> bool:
    return all(not it.strip() if isinstance(it, str) else it.tag == "br" for it, _, _ in runs)


def arrange(blocks: Iterable[Block]) -> list[Element]:
    elements: list[Element] = []
    for kind, group in groupby(_classified(blocks), lambda pair: pair[0]):
        members = [block for _, block in group]
        paragraphs = [block for block in members if isinstance(block, Paragraph)]
        if not paragraphs:
            elements += [block for block in members if isinstance(block, Element)]
        elif kind == "li":
            elements += nested(_list_items(paragraphs))
        elif kind == "pre":
            elements.append(new_element("pre", "\n".join(map(_code_line, paragraphs))))
        elif kind == "blockquote":
            elements.append(new_element(kind, *(new_element("p", *_labelled(it)) for it in paragraphs)))
        else:
            elements += [new_element(kind, *_labelled(it)) for it in paragraphs]
    return elements


def cell_of(blocks: list[Element], across: int = 1, down: int = 1) -> Element:
    """A lone paragraph is unwrapped, so that a table within a cell keeps each row on one line."""
    content = blocks[0].children if len(blocks) == 1 and blocks[0].tag == "p" else blocks
    return new_element("td", *content, colspan=str(across), rowspan=str(down))


def table_of(rows: list[list[Element]], header_rows: int = 0) -> Element:
    """Few authors mark their header, so the first row is taken for one unless it is prose or a form's."""
    if not header_rows and len(rows) > 1 and max(map(len, rows)) > 1 and not all(map(_is_form_row, rows[:2])):
        header_rows = all(len(text_of(cell)) <= _LONGEST_COLUMN_NAME for cell in rows[0])
        # "Sales" over "2023" and "2024", beside cells that reach down through both rows.
        if header_rows and any(int(cell.attrs.get("colspan", 1)) > 1 for cell in rows[0]):
            depth = max(int(cell.attrs.get("rowspan", 1)) for cell in rows[0])
            header_rows = depth if depth < min(len(rows), 4) else 1
    for row in rows[: header_rows if header_rows < len(rows) else min(header_rows, 1)]:
        for cell in row:
            cell.tag = "th"
    return new_element("table", *(new_element("tr", *row) for row in rows))


def _is_form_row(row: list[Element]) -> bool:
    """Whether it is pairs of a label and its value."""
    return len(row) % 2 == 0 and all(_is_label(cell) == (at % 2 == 0) for at, cell in enumerate(row))


def _is_label(cell: Element) -> bool:
    parts = [it for it in cell.children if isinstance(it, Element) or it.strip()]
    is_bold = bool(parts) and all(isinstance(it, Element) and it.tag == "b" for it in parts)
    return is_bold or "bgcolor" in cell.attrs or text_of(cell).endswith((":", "："))


def _classified(blocks: Iterable[Block]) -> Iterator[tuple[str, Block]]:
    """Empty paragraphs are spacing, which ends no list. Only code keeps them."""
    kind = ""
    for block in blocks:
        if isinstance(block, Element):
            kind = ""
        elif not is_blank(block.runs) or (block.item and block.item.label):
            kind = _kind_of(block)
        elif kind != "pre":
            continue
        yield kind, block


def _kind_of(paragraph: Paragraph) -> str:
    kind, runs = paragraph.kind, paragraph.runs
    if kind[0] == "h":
        if sum(len(run.content) for run in runs if isinstance(run.content, str)) <= _LONGEST_HEADING:
            return kind
        kind = "p"
    if paragraph.item:
        return "li"
    if kind == "pre" or all("code" in run.marks or is_blank([run]) for run in runs):
        # A code block has no room for a link, a picture or a footnote.
        is_text = all(not link and (isinstance(it, str) or it.tag == "br") for it, _, link in runs)
        return "pre" if is_text else "p"
    return kind


def _code_line(paragraph: Paragraph) -> str:
    return "".join(run.content if isinstance(run.content, str) else "\n" for run in paragraph.runs)


def _list_items(paragraphs: list[Paragraph]) -> Iterator[FlatItem]:
    above: list[Item] = []
    for paragraph in paragraphs:
        if item := paragraph.item:
            while above and not _is_deeper(item, above[-1]):
                above.pop()
            above.append(item)
            # Any other label, such as (b) or 2.1, stays as it is: clauses are cited by it.
            if number := _PLAIN_NUMBER.fullmatch(item.label):
                yield FlatItem(len(above), "ol", new_element("li", *_inline(paragraph.runs), value=number[1]))
            else:
                yield FlatItem(len(above), "ul", new_element("li", *_labelled(paragraph)))


def _is_deeper(item: Item, other: Item) -> bool:
    if item.list_id == other.list_id or abs(item.indent - other.indent) < _INDENT_STEP:
        return item.level > other.level
    return item.indent > other.indent


def _labelled(paragraph: Paragraph) -> list[Element | str]:
    content = _inline(paragraph.runs)
    return [f"{paragraph.item.label} ", *content] if paragraph.item and paragraph.item.label else content


def _inline(runs: list[Run]) -> list[Element | str]:
    content: list[Element | str] = []
    if all("code" in run.marks for run in runs) and len(runs) > 1:  # a typeface, where it sets nothing apart
        runs = [run._replace(marks=run.marks[:-1]) for run in runs]
    for link, group in groupby(runs, lambda run: run.link):
        marked = _marked(list(group), 0)
        content += [new_element("a", *marked, href=link)] if link else marked
    return content


def _marked(runs: list[Run], depth: int) -> list[Element | str]:
    """Editors split text into runs at will, so neighbours that look alike share one element."""
    content: list[Element | str] = []
    for tags, group in groupby(runs, lambda run: run.marks[depth : depth + 1]):
        if tags:
            content.append(new_element(tags[0], *_marked(list(group), depth + 1)))
        else:
            for run in group:
                if content and _is_formula(content[-1]) and _is_formula(run.content):
                    content.append(" ")  # or their dollar signs would meet
                content.append(run.content)
    return content


def _is_formula(content: Element | str) -> bool:
    return isinstance(content, Element) and content.tag == "math"
