"""What each block element becomes."""

from __future__ import annotations

from functools import partial
from itertools import islice

from ..tree import Element, child_elements, descendants, is_small, text_of
from .code import code_text, is_gutter, language_of
from .inline import STRONG, Mark
from .state import Step, Walk
from .tables import Table, is_code_listing, is_layout, read_table, write_table
from .widgets import label_panels
from .writer import HEADING, ITEM, LIST, PARAGRAPH, QUOTE, TABLE, Container, Writer


def block(walk: Walk, element: Element) -> None:
    walk.enter_block(element.children)


def paragraph(walk: Walk, element: Element) -> None:
    walk.enter_block(element.children)
    container = walk.writer.containers[-1]
    if (
        container.kind == ITEM and container.last
    ):  # paragraphs deep inside an item, as in a list of posts, keep their gaps
        container.tight = False


def gutter(walk: Walk, element: Element) -> None:
    if not is_gutter(element):
        walk.enter_block(element.children)


def heading(walk: Walk, element: Element) -> None:
    writer = walk.writer
    writer.end_paragraph()
    level = element.tag[1:] if element.tag[1:].isdecimal() else element.attrs.get("aria-level", "")
    writer.heading_level = int(level) if level in ("1", "2", "3", "4", "5", "6") else 2
    if _is_kept_empty(walk, element):
        writer.add_block(HEADING, "#" * writer.heading_level)

    def leave() -> None:
        writer.end_paragraph()
        writer.heading_level = 0

    walk.then(leave)
    link = walk.heading_links.pop(element, None)
    if link:
        walk.enter_marked(element.children, link)
    else:
        walk.enter(element.children)


def quote(walk: Walk, element: Element) -> None:
    writer = walk.writer
    depth = writer.push(Container(QUOTE, "> ", "> "))
    if _is_kept_empty(walk, element):
        writer.add_block(PARAGRAPH, "")
    walk.enter(element.children, partial(writer.pop_to, depth))


def item_list(walk: Walk, element: Element) -> None:
    items = child_elements(element)
    start, step = None, 1
    if element.tag == "ol":
        step = -1 if "reversed" in element.attrs else 1
        start = _number(element.attrs.get("start", ""))
        if start is None:
            start = 1 if step > 0 else len(items)
    loose = any(map(_has_paragraphs, items))
    depth = walk.writer.push_list(start, step, tight=not loose)
    walk.enter(element.children, partial(walk.writer.pop_to, depth))


def item(walk: Walk, element: Element) -> None:
    writer = walk.writer
    depth = writer.push_item(_number(element.attrs.get("value", "")))
    if _is_kept_empty(walk, element):
        writer.add_block(PARAGRAPH, "")

    def leave() -> None:
        writer.pop_to(depth + 1)
        if len(writer.containers) > depth:
            writer.containers[depth].finished = True
            if writer.containers[depth - 1].kind != LIST:
                writer.end_item()

    walk.enter(element.children, leave)


def footnote(walk: Walk, element: Element) -> None:
    writer = walk.writer
    writer.end_item()
    label = walk.footnotes.labels[element]
    depth = writer.push(Container(ITEM, f"[^{label}]: ", "    ", tight=not _has_paragraphs(element)))
    was_in_note, walk.in_note = walk.in_note, True

    def leave() -> None:
        writer.pop_to(depth)
        walk.in_note = was_in_note

    walk.enter(element.children, leave)


def term(walk: Walk, element: Element) -> None:
    """A term in bold, with its definition on the next line."""
    writer = walk.writer
    writer.end_paragraph()

    def leave() -> None:
        attach = writer.inline.has_content()
        writer.end_paragraph()
        writer.attach_next = attach

    walk.then(leave)
    walk.enter_marked(element.children, Mark(STRONG))


def summary(walk: Walk, element: Element) -> None:
    if any(node.tag[1:].isdecimal() for node in islice(descendants(element), 8)):
        walk.enter_block(element.children)
    else:
        _bold_line(walk, [*element.children])


def rule(walk: Walk, element: Element) -> None:
    walk.writer.add_rule()


def preformatted(walk: Walk, element: Element) -> None:
    if is_gutter(element):
        return
    text = code_text(element)
    if not walk.verbatim:
        text = text[text.rfind("\n", 0, len(text) - len(text.lstrip())) + 1 :].rstrip()
    if text.strip() or (walk.verbatim and not element.attrs):
        walk.writer.add_code(text, language_of(element))


def tab_list(walk: Walk, element: Element) -> None:
    labels = label_panels(element)
    walk.panel_labels.update(labels)
    if not labels:
        walk.enter_block(element.children)


def tab_panel(walk: Walk, element: Element) -> None:
    walk.enter_block(element.children)
    _bold_line(walk, [walk.panel_labels.pop(element, "")])


def table(walk: Walk, element: Element) -> None:
    data = read_table(element)
    if is_code_listing(data):
        _code_listing(walk, data)
    elif walk.writer.in_cell or is_layout(element, data):
        walk.enter_block(element.children)
    else:
        _data_table(walk, data)


def layout_cell(walk: Walk, element: Element) -> None:
    """Short cells of one row share a line."""
    if walk.writer.in_cell and walk.writer.inline.has_content() and is_small(element, 8) and text_of(element):
        walk.writer.inline.pending.append(" / ")  # a table within a cell has no columns to part them
    if any(len(child) > 80 if isinstance(child, str) else child.tag == "br" for child in element.children):
        walk.enter_block(element.children)
    else:
        walk.then(" ", *element.children, " ")


def _code_listing(walk: Walk, data: Table) -> None:
    cells = [row.cells[-1] for row in data.rows]
    sources = [next((node for node in descendants(cell) if node.tag == "pre"), cell) for cell in cells]
    text = "".join(code_text(source).removesuffix("\n") + "\n" for source in sources)
    walk.then(partial(walk.writer.add_code, text, language_of(sources[0])))
    walk.enter_block(data.outside)


def _data_table(walk: Walk, data: Table) -> None:
    outer = walk.writer
    texts: list[str] = []

    def start_cell() -> None:
        walk.writer = Writer(in_cell=True)

    def end_cell() -> None:
        texts.append(walk.writer.result())

    def leave() -> None:
        walk.writer = outer
        if markdown := write_table(data.rows, texts):
            outer.add_block(TABLE, markdown)

    steps: list[Step] = []
    for row in data.rows:
        for cell in row.cells:
            steps += (start_cell, cell, end_cell)
    walk.enter(steps, leave)
    walk.enter_block(data.outside)


def _bold_line(walk: Walk, content: list[Step]) -> None:
    walk.writer.end_paragraph()
    walk.then(walk.writer.end_paragraph)
    walk.enter_marked(content, Mark(STRONG))


def _has_paragraphs(element: Element) -> bool:
    return any(child.tag == "p" for child in child_elements(element))


def _is_kept_empty(walk: Walk, element: Element) -> bool:
    """Written empty by the author, as opposed to emptied here or left for a script to fill."""
    if not walk.verbatim or element.attrs or walk.writer.in_cell:
        return False
    return all(isinstance(child, str) and child.isspace() for child in element.children)


def _number(text: str) -> int | None:
    text = text.strip()
    return int(text) if text.isdecimal() and len(text) < 10 else None
