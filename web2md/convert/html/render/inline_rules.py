"""What each inline element becomes."""

from __future__ import annotations

import re

from ..tree import BLOCKS, Element, child_elements, is_small, text_of
from .code import code_text, is_copy_control, language_of
from .inline import CODE, EMPHASIS, LINK, LITERAL, STRONG, STRUCK, Mark
from .links import write_target
from .maths import is_tex_script, read_formula
from .state import LOOK_AHEAD, Walk, look_ahead
from .widgets import field_text, is_toggle
from .writer import ITEM

DELIMITERS = {
    **dict.fromkeys(("em", "i", "dfn", "var"), EMPHASIS),
    **dict.fromkeys(("strong", "b"), STRONG),
    **dict.fromkeys(("del", "s", "strike"), STRUCK),
}
_NOT_BOLD = re.compile(r"font-weight\s*:\s*(?:normal|400)")
_READS_AS_WELL_UNRAISED = re.compile(r"st|nd|rd|th|TM|SM|\[.*\]|[^\w+−-]*")
_FUSED_WORDS = re.compile(r"[a-z][a-z.:!?]\|(?:[A-Z][a-z]|[$€£]?\d.?)|.\d\|[A-Z][a-z]")


def emphasis(walk: Walk, element: Element) -> None:
    delimiter = DELIMITERS[element.tag]
    inline = walk.writer.inline
    is_redundant = (
        (delimiter == STRONG and walk.writer.heading_level and not walk.verbatim)
        or ("style" in element.attrs and delimiter == STRONG and _NOT_BOLD.search(element.attrs["style"]))
        or (inline.is_inside(delimiter) and not (walk.verbatim and element.tag in ("em", "strong")))
    )
    if is_redundant:
        walk.enter(element.children)
    else:
        walk.enter_marked(element.children, Mark(delimiter))


def line_break(walk: Walk, element: Element) -> None:
    inline = walk.writer.inline
    if inline.is_in_label():
        inline.pending.append(" ")
    else:
        walk.writer.line_break()


def styled_span(walk: Walk, element: Element) -> None:
    """Style sheets set apart spans that touch in the markup: <span>Status</span><span>Open</span>."""
    children, pending = element.children, walk.writer.inline.pending
    first = children[0] if children else None
    if pending and isinstance(first, str) and _FUSED_WORDS.fullmatch(pending[-1][-2:] + "|" + first[:2]):
        pending.append(" ")
    walk.steps += children[::-1]


def described(walk: Walk, element: Element) -> None:
    """A drawing or a gauge. With no text of its own, its label counts where it is a value."""
    attrs = element.attrs
    label = attrs.get("aria-label") or attrs.get("aria-valuetext") or attrs.get("datetime", "")
    if element.tag in ("progress", "meter") and "value" in attrs:
        label = f"{attrs['value']}/{attrs.get('max', '1')}"
    elif "aria-valuenow" in attrs:
        share = f"{attrs['aria-valuenow']}/{attrs.get('aria-valuemax', '100')}"
        label = f"{label} {attrs.get('aria-valuetext', share)}".strip()
    is_value = walk.writer.in_cell or (any(map(str.isdigit, label)) and len(label) < 80)
    if label and is_value and is_small(element, 40) and not text_of(element):
        walk.then(f" {label} ")
    elif element.tag == "div":
        walk.enter_block(element.children)
    else:
        walk.enter(element.children)


def check_box(walk: Walk, element: Element) -> None:
    inline = walk.writer.inline
    is_checked = "checked" in element.attrs or element.attrs.get("aria-checked") == "true"
    box, item = "[x]" if is_checked else "[ ]", walk.writer.containers[-1]
    if item.kind == ITEM and "[" not in item.marker and not (item.last or inline.has_content()):
        item.marker += box + " "  # it belongs to the item's text, even if that is in a block of its own
    else:
        inline.pending.append(" ")
        inline.add(LITERAL, box)
    walk.then(" ", *element.children)


def spaced(walk: Walk, element: Element) -> None:
    """A box of its own within the line."""
    walk.then(" ", *element.children, " ")


def button(walk: Walk, element: Element) -> None:
    if not is_copy_control(element):
        spaced(walk, element)


def quotation(walk: Walk, element: Element) -> None:
    walk.then("“", *element.children, "”")


def ruby_text(walk: Walk, element: Element) -> None:
    if element.children:
        walk.then("(", *element.children, ")")


def raised_or_lowered(walk: Walk, element: Element) -> None:
    """Markdown has no syntax for these, and 10<sup>3</sup> must not become 103."""
    inside = look_ahead(element)
    is_citation = any(node.tag == "a" for node in inside) or walk.writer.inline.is_inside(LINK)
    if is_citation or len(inside) == LOOK_AHEAD or _READS_AS_WELL_UNRAISED.fullmatch(text_of(element)):
        walk.enter(element.children)
    else:
        walk.enter_marked(element.children, Mark(f"<{element.tag}>", f"</{element.tag}>"))


def code(walk: Walk, element: Element) -> None:
    inside = look_ahead(element)
    if any(node.tag in ("pre", "table") for node in inside):
        walk.enter(element.children)
        return
    text = code_text(element, keep_no_break_spaces=walk.verbatim and not inside)
    writer = walk.writer
    if "\n" in text.strip() and element.tag == "code" and _is_set_as_block(walk, element, inside):
        writer.add_code(text.replace("\xa0", " ").strip("\n"), language_of(element))
        return
    if "\n" in text:
        text = " ".join(line.strip() for line in text.strip().split("\n"))
    if not text.strip() and not (text and walk.verbatim):
        writer.inline.pending.append(text)
        return
    links = [node for node in inside if node.tag == "a" and "href" in node.attrs]
    url = walk.resolver.resolve(links[0].attrs["href"]) if len(links) == 1 else None
    is_linked = bool(url) and writer.inline.open(Mark(LINK, f"]({write_target(url or '')})"))
    writer.inline.add(CODE, text)
    if is_linked:
        writer.inline.close()


def field(walk: Walk, element: Element) -> None:
    attrs, writer = element.attrs, walk.writer
    if attrs.get("type", "").lower() in ("checkbox", "radio"):
        if not is_toggle(element):
            check_box(walk, element)
    elif element.tag == "textarea":
        writer.end_paragraph()
        walk.add_lines(field_text(element))
        writer.end_paragraph()
    else:
        writer.inline.pending.append(f" {field_text(element)} ")


def script(walk: Walk, element: Element) -> None:
    if is_tex_script(element):
        formula(walk, element)


def formula(walk: Walk, element: Element) -> None:
    if "MathJax" in element.attrs.get("class", "") or "MJXc" in element.attrs.get("class", ""):
        # MathJax 2 keeps the TeX in a script beside its preview and its drawing.
        parent = element.parent
        if parent and parent not in walk.has_tex_script:
            walk.has_tex_script[parent] = any(map(is_tex_script, child_elements(parent)))
        if element.tag != "mjx-container" and walk.has_tex_script.get(parent):
            return
    found = read_formula(element)
    if found:
        walk.add_formula(*found)
    else:
        walk.writer.inline.pending.append(text_of(element))


def _is_set_as_block(walk: Walk, code: Element, inside: list[Element]) -> bool:
    if walk.keeps_lines or any(node.tag == "br" or node.tag in BLOCKS for node in inside):
        return True
    siblings = code.parent.children if code.parent else []
    return len(siblings) < 4 and all(
        node is code or (isinstance(node, str) and node.isspace()) for node in siblings
    )
