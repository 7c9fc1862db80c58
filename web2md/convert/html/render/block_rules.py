"""What each block element becomes."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import islice

from ..tree import Element, child_elements, descendants, is_small, text_of
from .code import code_text, is_gutter, language_of
from .context import Context, Step
from .icon_cells import UNREAD_ICONS, fill_icon_cells
from .inline import STRONG, Mark
from .lists import FlatItem, box_of, boxes_by_class, flat_items, lettering, nested, tree_item, word_item
from .tables import Table, is_code_listing, is_layout, plain_cell, read_table, write_table
from .widgets import label_panels
from .writer import HEADING, ITEM, LIST, PARAGRAPH, QUOTE, RULE, TABLE, Container, Writer


def block(context: Context, element: Element) -> None:
    context.enter_block(element.children)


def paragraph(context: Context, element: Element) -> None:
    context.enter_block(element.children)
    container = context.writer.containers[-1]
    if (
        container.kind == ITEM and container.last
    ):  # paragraphs deep inside an item, as in a list of posts, keep their gaps
        container.tight = False


def gutter(context: Context, element: Element) -> None:
    if not is_gutter(element):
        context.enter_block(element.children)


def heading(context: Context, element: Element) -> None:
    writer = context.writer
    writer.end_paragraph()
    level = element.tag[1:] if element.tag[1:].isdecimal() else element.attrs.get("aria-level", "")
    writer.heading_level = int(level) if level in ("1", "2", "3", "4", "5", "6") else 2
    if _is_kept_empty(context, element):
        writer.add_block(HEADING, "#" * writer.heading_level)

    def leave() -> None:
        writer.end_paragraph()
        writer.heading_level = 0

    context.then(leave)
    link = context.heading_links.pop(element, None)
    if link:
        context.enter_marked(element.children, link)
    else:
        context.enter(element.children)


def quote(context: Context, element: Element) -> None:
    writer = context.writer
    depth = writer.push(Container(QUOTE, "> ", "> "))
    if _is_kept_empty(context, element):
        writer.add_block(PARAGRAPH, "")
    context.enter(element.children, partial(writer.pop_to, depth))


def item_list(context: Context, element: Element) -> None:
    items = child_elements(element)
    if element.attrs or (items and items[0].attrs):
        context.task_boxes.update(boxes_by_class(element, items))
    # A list that `nested` has made has no parent.
    if element.parent and (flat := flat_items(element, items)):
        context.enter_block(nested(flat))
        return
    start, step, letters = None, 1, ""
    if element.tag == "ol":
        letters = lettering(element)
        step = -1 if "reversed" in element.attrs else 1
        start = _number(element.attrs.get("start", ""))
        if start is None:
            start = 1 if step > 0 else len(items)
    loose = any(map(_has_paragraphs, items))
    depth = context.writer.push_list(start, step, not loose, letters)
    context.enter(element.children, partial(context.writer.pop_to, depth))


def word_list(context: Context, element: Element) -> None:
    if first := word_item(element):
        _run_of_items(context, first, word_item)
    else:
        paragraph(context, element)


def tree_rows(context: Context, element: Element) -> None:
    if first := tree_item(element):
        _run_of_items(context, first, tree_item)
    else:
        block(context, element)


def _run_of_items(context: Context, first: FlatItem, as_item: Callable[[Element], FlatItem | None]) -> None:
    """Takes the elements that follow too, for as long as they are items."""
    items, steps = [first], context.steps
    while steps:
        step = steps[-1]
        if isinstance(step, Element) and "hidden" not in step.attrs and (following := as_item(step)):
            items.append(following)
        elif not (isinstance(step, str) and step.isspace()):
            break
        steps.pop()
    context.enter_block(nested(items))


def item(context: Context, element: Element) -> None:
    writer, attrs = context.writer, element.attrs
    if attrs and writer.containers[-1].finished and _holds_only_a_list(element):
        context.enter(element.children)  # editors give a sublist an item of its own, with no bullet
        return
    depth = writer.push_item(_number(attrs.get("value", "")))
    if box := context.task_boxes.pop(element, "") or (attrs and box_of(element)):
        writer.containers[-1].marker += f"{box} "
    if _is_kept_empty(context, element):
        writer.add_block(PARAGRAPH, "")

    def leave() -> None:
        writer.pop_to(depth + 1)
        writer.lead = ""  # the letter of an empty item
        if len(writer.containers) > depth:
            writer.containers[depth].finished = True
            if writer.containers[depth - 1].kind != LIST:
                writer.end_item()

    context.enter(element.children, leave)


def editor_block(context: Context, element: Element) -> None:
    """BlockNote has no list elements: a block says that it is an item, and holds its sub-items."""
    attrs = next((child.attrs for child in child_elements(element)), {})
    if not attrs.get("data-content-type", "").endswith("ListItem"):
        context.enter_block(element.children)
        return
    number = _number(attrs.get("data-index", ""))
    marker = "- " if number is None else f"{number}. "
    depth = context.writer.push(Container(ITEM, marker, " " * len(marker), tight=True))
    context.enter(element.children, partial(context.writer.pop_to, depth))


def footnote(context: Context, element: Element) -> None:
    writer = context.writer
    writer.end_item()
    label = context.footnotes.labels[element]
    depth = writer.push(Container(ITEM, f"[^{label}]: ", "    ", tight=not _has_paragraphs(element)))
    was_in_note, context.in_note = context.in_note, True

    def leave() -> None:
        writer.pop_to(depth)
        context.in_note = was_in_note

    context.enter(element.children, leave)


def term(context: Context, element: Element) -> None:
    """A term in bold, with its definition on the next line."""
    writer = context.writer
    writer.end_paragraph()

    def leave() -> None:
        attach = writer.inline.has_content()
        writer.end_paragraph()
        writer.attach_next = attach

    context.then(leave)
    context.enter_marked(element.children, Mark(STRONG))


def summary(context: Context, element: Element) -> None:
    if any(node.tag[1:].isdecimal() for node in islice(descendants(element), 8)):
        context.enter_block(element.children)
    else:
        _bold_line(context, [*element.children])


def rule(context: Context, element: Element) -> None:
    context.writer.add_rule()


def page_mark(context: Context, element: Element) -> None:
    context.writer.end_paragraph()
    context.writer.add_block(RULE, f"<!-- page {element.attrs['number']} -->")


def preformatted(context: Context, element: Element) -> None:
    if is_gutter(element):
        return
    text = code_text(element)
    if not context.verbatim:
        text = text[text.rfind("\n", 0, len(text) - len(text.lstrip())) + 1 :].rstrip()
    if text.strip() or (context.verbatim and not element.attrs):
        context.writer.add_code(text, language_of(element))


def tab_list(context: Context, element: Element) -> None:
    labels = label_panels(element)
    context.panel_labels.update(labels)
    if not labels:
        context.enter_block(element.children)


def tab_panel(context: Context, element: Element) -> None:
    context.enter_block(element.children)
    _bold_line(context, [context.panel_labels.pop(element, "")])


def table(context: Context, element: Element) -> None:
    data = read_table(element)
    if is_code_listing(data):
        _code_listing(context, data)
    elif context.writer.in_cell or is_layout(element, data):
        context.enter_block(element.children)
    else:
        _data_table(context, data)


def layout_cell(context: Context, element: Element) -> None:
    """Short cells of one row share a line."""
    if (
        context.writer.in_cell
        and context.writer.inline.has_content()
        and is_small(element, 8)
        and text_of(element)
        and not _follows_its_name(element)
    ):
        context.writer.inline.pending.append(" / ")  # a table within a cell has no columns to part them
    if any(len(child) > 80 if isinstance(child, str) else child.tag == "br" for child in element.children):
        context.enter_block(element.children)
    else:
        context.then(" ", *element.children, " ")


def _follows_its_name(cell: Element) -> bool:
    """Whether it is the second of two, and the first ends in a colon."""
    cells = child_elements(cell.parent) if cell.parent and is_small(cell.parent, 20) else []
    return cells[1:] == [cell] and text_of(cells[0]).endswith((":", "："))


def _code_listing(context: Context, data: Table) -> None:
    cells = [row.cells[-1] for row in data.rows]
    sources = [next((node for node in descendants(cell) if node.tag == "pre"), cell) for cell in cells]
    text = "".join(code_text(source).removesuffix("\n") + "\n" for source in sources)
    context.then(partial(context.writer.add_code, text, language_of(sources[0])))
    context.enter_block(data.outside)


def _data_table(context: Context, data: Table) -> None:
    outer = context.writer
    texts: list[str] = []
    cells = (cell for row in data.rows for cell in row.cells)

    def read_on() -> None:
        for cell in cells:
            if context.keeps_lines or (text := plain_cell(cell)) is None:
                context.writer = Writer(in_cell=True)
                context.then(cell, end_cell)
                return
            texts.append(text)
        context.writer = outer
        if "" in texts and fill_icon_cells(data.rows, texts):
            context.not_read.add(UNREAD_ICONS)
        if markdown := write_table(data.rows, texts):
            outer.add_block(TABLE, markdown)

    def end_cell() -> None:
        texts.append(context.writer.result())
        read_on()

    context.then(read_on)
    context.enter_block(data.outside)


def _bold_line(context: Context, content: list[Step]) -> None:
    context.writer.end_paragraph()
    context.then(context.writer.end_paragraph)
    context.enter_marked(content, Mark(STRONG))


def _holds_only_a_list(element: Element) -> bool:
    children = element.children
    return len(children) == 1 and isinstance(children[0], Element) and children[0].tag in ("ul", "ol")


def _has_paragraphs(element: Element) -> bool:
    return any(child.tag == "p" for child in child_elements(element))


def _is_kept_empty(context: Context, element: Element) -> bool:
    """Whether the author left it empty, and it was not emptied by us or left for a script to fill."""
    if not context.verbatim or element.attrs or context.writer.in_cell:
        return False
    return all(isinstance(child, str) and child.isspace() for child in element.children)


def _number(text: str) -> int | None:
    text = text.strip()
    return int(text) if text.isdecimal() and len(text) < 10 else None
