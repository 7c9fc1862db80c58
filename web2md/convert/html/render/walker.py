"""Walks the tree, and chooses a rule for each element by its tag, role, class and style."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import lru_cache, partial

from ..tree import BLOCKS, HEADINGS, PAGE_MARK, Element, child_elements, names
from . import block_rules, drawings, inline_rules, link_rules
from .code import is_copy_control
from .context import Context
from .dates import real_date
from .icons import is_ligature
from .inline import EMPHASIS, STRONG, STRUCK, Mark
from .maths import FORMULA_CLASSES
from .tables import TABLE_ROLES

Rule = Callable[[Context, Element], None]


def to_markdown(
    element: Element,
    base_url: str = "",
    *,
    verbatim: bool = False,
    not_read: list[str] | None = None,
    own_url: str = "",
) -> str:
    """Render an element, leaving the tree as it is.

    `verbatim` keeps what is otherwise dropped as noise: empty items, repeated tooltips and images.
    Notes on what could not be written are added to `not_read`.
    Links to `own_url`, the page itself, are written as their fragment alone.
    """
    context = Context(element, base_url, verbatim, own_url)
    steps, notes = context.steps, context.footnotes.labels
    while steps:
        step = steps.pop()
        if isinstance(step, str):
            if context.keeps_lines:
                context.add_lines(step)
            else:
                context.writer.inline.pending.append(step)
        elif not isinstance(step, Element):
            step()
        elif notes and step in notes and not context.writer.in_cell:
            block_rules.footnote(context, step)
        else:
            rule = _TAG_RULES.get(step.tag)
            if step.attrs:
                rule = _rule_by_attributes(context, step, rule)
            if rule:
                rule(context, step)
            else:
                steps += step.children[::-1]
    if not_read is not None:
        not_read += sorted(context.not_read)
    return context.writer.result()


def _rule_by_attributes(context: Context, element: Element, rule: Rule | None) -> Rule | None:
    attrs = element.attrs
    if "hidden" in attrs:
        return drawings.canvas if element.tag == "canvas" else _skip
    if "aria-pressed" in attrs or "aria-selected" in attrs or element.tag == "button":
        inline_rules.mark_if_chosen(context, element)
    if "class" in attrs:
        by_class = _rule_for_classes(attrs["class"])
        if by_class and (rule in _GENERIC or by_class is inline_rules.ligature):
            return by_class
        if element.tag == "span":
            rule = inline_rules.styled_span
    if "role" in attrs and (rule in _GENERIC or (attrs["role"] in _OVERRIDING_ROLES and element.tag != "li")):
        rule = _ROLE_RULES.get(attrs["role"], rule)
    if not element.children:
        if (rule in _GENERIC or element.tag == "i") and inline_rules.add_icon(context, element):
            return _skip
    elif "title" in attrs and rule in _INLINE and real_date(element):
        return inline_rules.date
    if rule in _GENERIC and ("data-tex" in attrs or "data-latex" in attrs or "data-math" in attrs):
        return inline_rules.formula
    if "style" in attrs:
        if element.tag == "p" and "mso-list" in attrs["style"]:
            return block_rules.word_list
        return _apply_style(context, element, rule)
    return rule


@lru_cache(maxsize=4096)
def _rule_for_classes(value: str) -> Rule | None:
    for name in value.split():
        if name in _CLASS_RULES:
            return _CLASS_RULES[name]
    if is_ligature(value):
        return inline_rules.ligature
    return _unless_copy_control if "copy" in value.lower() or "clipboard" in value else None


def _apply_style(context: Context, element: Element, rule: Rule | None) -> Rule | None:
    style = _read_style(element.attrs["style"])
    if not style:
        return rule
    display, spaces = style.get("display", ""), style.get("white-space", "")
    is_block = display in _BLOCK_DISPLAYS or (element.tag in BLOCKS and not display)
    if spaces in ("pre", "pre-wrap") and is_block and rule in _GENERIC and _is_code(element):
        return block_rules.preformatted
    if spaces and (spaces in _LINE_KEEPING) != context.keeps_lines:
        context.then(partial(setattr, context, "keeps_lines", context.keeps_lines))
        context.keeps_lines = not context.keeps_lines
    if display.startswith("inline") and rule in (_division, block_rules.paragraph):
        rule = None if display == "inline" else inline_rules.inline_box
    elif is_block and element.tag not in BLOCKS and element.tag != "br":
        _start_block(context)
    elif display == "table-cell":
        rule = inline_rules.inline_box if rule in _GENERIC else rule
    if element.tag == "span":  # editors write emphasis as styled spans
        inline = context.writer.inline
        for value in style.values():
            delimiter = _STYLED_MARKS.get(value)
            is_redundant = delimiter == STRONG and context.writer.heading_level
            if delimiter and not is_redundant and not inline.is_inside(delimiter):
                inline.open(Mark(delimiter))
                context.then(inline.close)
    return rule


@lru_cache(maxsize=1024)
def _read_style(style: str) -> dict[str, str]:
    return dict(_DECLARATION.findall(style.lower()))


def _is_code(element: Element) -> bool:
    """An editor or viewer that shows code without a pre."""
    return bool(_CODE_HINT.search(element.attrs.get("class", "") + element.attrs["style"])) and (
        len(child_elements(element)) > 1 or any(isinstance(c, str) and "\n" in c for c in element.children)
    )


def _start_block(context: Context) -> None:
    """Start a block, and end it after the steps that are added next. A heading stays on one line."""
    writer = context.writer
    if writer.heading_level:
        writer.inline.pending.append(" ")
        context.steps.append(" ")
    else:
        writer.end_paragraph()
        context.steps.append(writer.end_paragraph)


def _division(context: Context, element: Element) -> None:
    if "data-web2md-depth" in element.attrs:
        block_rules.tree_rows(context, element)
        return
    _start_block(context)
    context.steps += element.children[::-1]


def _skip(context: Context, element: Element) -> None:
    pass


def _unless_copy_control(context: Context, element: Element) -> None:
    if not is_copy_control(element):
        (_TAG_RULES.get(element.tag) or _children_only)(context, element)


def _children_only(context: Context, element: Element) -> None:
    context.enter(element.children)


_DECLARATION = re.compile(
    r"(?:^|;)\s*(display|white-space|font-weight|font-style|text-decoration(?:-line)?)\s*:\s*([\w-]+)"
)
_BLOCK_DISPLAYS = names("block flex grid list-item flow-root table table-row -webkit-box")
_LINE_KEEPING = names("pre pre-wrap pre-line break-spaces")
_CODE_HINT = re.compile(r"\bcode|mono(?:space|\b)|courier|consolas", re.IGNORECASE)
_STYLED_MARKS = {"bold": STRONG, "700": STRONG, "italic": EMPHASIS, "line-through": STRUCK}

_TAG_RULES: dict[str, Rule] = {
    **dict.fromkeys(BLOCKS, block_rules.block),
    **dict.fromkeys(HEADINGS, block_rules.heading),
    **dict.fromkeys(("ul", "ol", "menu", "dir"), block_rules.item_list),
    **dict.fromkeys(("td", "th"), block_rules.layout_cell),
    **dict.fromkeys(inline_rules.DELIMITERS, inline_rules.emphasis),
    **dict.fromkeys(("code", "kbd", "samp", "tt"), inline_rules.code),
    **dict.fromkeys(("sub", "sup"), inline_rules.super_or_subscript),
    **dict.fromkeys(("input", "select", "textarea"), inline_rules.field),
    **dict.fromkeys(("iframe", "frame", "video", "audio"), link_rules.embed),
    **dict.fromkeys(("math", "mjx-container"), inline_rules.formula),
    "label": inline_rules.label,
    **dict.fromkeys(("text", "foreignobject", "option"), inline_rules.inline_box),
    **dict.fromkeys(("progress", "meter"), inline_rules.labelled_value),
    **dict.fromkeys(("embed", "object"), drawings.embedded_file),
    "svg": drawings.svg,
    **dict.fromkeys(("time", "relative-time", "time-ago"), inline_rules.date),
    "head": _skip,
    "div": _division,
    "p": block_rules.paragraph,
    "blockquote": block_rules.quote,
    "li": block_rules.item,
    "dt": block_rules.term,
    "summary": block_rules.summary,
    "hr": block_rules.rule,
    PAGE_MARK: block_rules.page_mark,
    "pre": block_rules.preformatted,
    "table": block_rules.table,
    "a": link_rules.link,
    "img": link_rules.image,
    "br": inline_rules.line_break,
    "button": inline_rules.button,
    "clipboard-copy": inline_rules.button,
    "q": inline_rules.quotation,
    "rt": inline_rules.ruby_text,
    "script": inline_rules.script,
}
_BOX_ROLES = names("checkbox switch radio menuitemcheckbox menuitemradio")
_OVERRIDING_ROLES = _BOX_ROLES | {"tablist"}  # they count on any tag
_ROLE_RULES: dict[str, Rule] = {
    **dict.fromkeys(TABLE_ROLES, block_rules.table),
    **dict.fromkeys(("cell", "gridcell", "columnheader", "rowheader"), block_rules.layout_cell),
    "row": block_rules.block,
    "list": block_rules.item_list,
    "listitem": block_rules.item,
    **dict.fromkeys(("img", "progressbar", "meter", "slider"), inline_rules.labelled_value),
    **dict.fromkeys(_BOX_ROLES, inline_rules.check_box),
    "heading": block_rules.heading,
    "button": inline_rules.button,
    "tablist": block_rules.tab_list,
    "tabpanel": block_rules.tab_panel,
}
_CLASS_RULES: dict[str, Rule] = {
    **dict.fromkeys(FORMULA_CLASSES, inline_rules.formula),
    **dict.fromkeys(("cm-content", "CodeMirror-code", "view-lines", "crayon-pre"), block_rules.preformatted),
    **dict.fromkeys(("line-numbers-wrapper", "line-numbers", "linenos", "cm-gutters"), block_rules.gutter),
    "ql-code-block-container": block_rules.preformatted,
    "bn-block": block_rules.editor_block,
    "cdx-list__checkbox": inline_rules.check_box,
    "tabbed-labels": block_rules.tab_list,
    "tabbed-block": block_rules.tab_panel,
    "fn-bracket": _skip,
    "mw-editsection": _skip,
    "mw-cite-backlink": _skip,
}
# Rules for elements such as div and span, which a rule for their role or class overrides.
_GENERIC = frozenset({None, _division, block_rules.block, block_rules.paragraph, inline_rules.styled_span})
_INLINE = frozenset({None, inline_rules.styled_span})
