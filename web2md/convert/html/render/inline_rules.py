"""What each inline element becomes."""

from __future__ import annotations

from ....text.patterns import lazy_pattern
from ..tree import BLOCKS, Element, child_elements, is_small, text_of
from .code import code_text, is_copy_control, language_of
from .context import LOOK_AHEAD, Context, look_ahead
from .dates import real_date
from .inline import CODE, EMPHASIS, LINK, STRONG, STRUCK, Mark
from .links import write_target
from .lists import box_of
from .maths import is_tex_script, read_formula
from .widgets import field_text, is_toggle
from .writer import ITEM

DELIMITERS = {
    **dict.fromkeys(("em", "i", "dfn", "var"), EMPHASIS),
    **dict.fromkeys(("strong", "b"), STRONG),
    **dict.fromkeys(("del", "s", "strike"), STRUCK),
}
_NOT_BOLD = lazy_pattern(r"font-weight\s*:\s*(?:normal|400)")
_READS_AS_WELL_UNRAISED = lazy_pattern(r"st|nd|rd|th|TM|SM|\[.*\]|[^\w+−-]*")
_SEARCH_HIT = lazy_pattern(r"(?:^|\s)(?:highlighted|search-?(?:hit|match|highlight|word))(?:$|\s)")
_FUSED_WORDS = lazy_pattern(r"[a-z][a-z.:!?]\|(?:[A-Z][a-z]|[$€£]?\d.?)|.\d\|[A-Z][a-z]|\d\d\|\d.?")
_IN_FORCE = lazy_pattern(r"(?:^|\s|--|\bis-)(?:active|selected)(?:$|\s)")
_COUNT = lazy_pattern(r"\d[\d,.]*[kKM+]?")
_CLAUSE_END = lazy_pattern(r" [—–-] |[,.;] ")
_PLACE = lazy_pattern(r"(?i)\b(?:page|slide|step|line|(?:foot)?note|reference|go to|seite|página)\b|ページ")
_QUALIFIER = lazy_pattern(r"[a-z_][\w.]*\.|\w+\.[\w.]+\.")  # of a dotted name, as in collections.Counter


def emphasis(context: Context, element: Element) -> None:
    delimiter = DELIMITERS[element.tag]
    inline = context.writer.inline
    is_redundant = (
        (delimiter == STRONG and context.writer.heading_level and not context.verbatim)
        or ("style" in element.attrs and delimiter == STRONG and _NOT_BOLD.search(element.attrs["style"]))
        or (inline.is_inside(delimiter) and not (context.verbatim and element.tag in ("em", "strong")))
    )
    if is_redundant:
        context.enter(element.children)
    else:
        context.enter_marked(element.children, Mark(delimiter))


def line_break(context: Context, element: Element) -> None:
    inline = context.writer.inline
    if inline.is_in_label():
        inline.pending.append(" ")
    else:
        context.writer.line_break()


def styled_span(context: Context, element: Element) -> None:
    """Style sheets set apart spans that touch in the markup: <span>Status</span><span>Open</span>."""
    children, pending = element.children, context.writer.inline.pending
    first = children[0] if children else None
    if pending and isinstance(first, str) and _FUSED_WORDS.fullmatch(pending[-1][-2:] + "|" + first[:2]):
        is_joined = "data-web2md-joined" in element.attrs or _SEARCH_HIT.search(element.attrs["class"])
        pending.append("" if is_joined or _QUALIFIER.fullmatch(pending[-1]) else " ")
    context.steps += children[::-1]


def labelled_value(context: Context, element: Element) -> None:
    """A drawing, gauge or time with no text: write its label if it is in a cell or holds a number."""
    attrs = element.attrs
    label = attrs.get("aria-label") or attrs.get("aria-valuetext") or attrs.get("datetime", "")
    if element.tag in ("progress", "meter") and "value" in attrs:
        label = f"{attrs['value']}/{attrs.get('max', '1')}"
    elif "aria-valuenow" in attrs:
        share = f"{attrs['aria-valuenow']}/{attrs.get('aria-valuemax', '100')}"
        label = f"{label} {attrs.get('aria-valuetext', share)}".strip()
    is_value = context.writer.in_cell or (any(map(str.isdigit, label)) and len(label) < 80)
    is_wordless = is_small(element, 40) and not text_of(element)
    if label and is_value and is_wordless and not _is_headers_icon(element):
        context.then(f" {label} ")
    elif is_wordless and add_icon(context, element):
        return
    elif element.tag == "div":
        context.enter_block(element.children)
    else:
        context.enter(element.children)


def add_icon(context: Context, element: Element) -> bool:
    """Write the state that an icon shows, and return whether it shows one."""
    meaning = context.icons.meaning(element, context.writer.in_cell)
    if meaning:
        context.add_sign(meaning, element)
    return bool(meaning)


def ligature(context: Context, element: Element) -> None:
    if not add_icon(context, element):
        context.then(" ")


def date(context: Context, element: Element) -> None:
    text = real_date(element)
    if not text:
        labelled_value(context, element)
    elif any(node.tag == "a" for node in look_ahead(element)):
        context.then(*element.children, f" ({text})")
    else:
        icons = [node for node in element.children if isinstance(node, Element) and not text_of(node)]
        context.then(*icons, text)


def check_box(context: Context, element: Element) -> None:
    writer, attrs = context.writer, element.attrs
    is_checked = "checked" in attrs or "--checked" in attrs.get("class", "")
    box, item = box_of(element) or ("[x]" if is_checked else "[ ]"), writer.containers[-1]
    if item.kind != ITEM or item.last or writer.inline.has_content():
        is_inside_last_box = writer.lead == box and not writer.inline.has_content()
        if not is_inside_last_box:
            context.add_choice(box, element)
    elif "[" not in item.marker and not _is_in_wordless_item(element):
        item.marker += box + " "  # it belongs to the item's text, even if that is in a block of its own
    elif item.marker.startswith("[") or box not in item.marker:
        context.add_sign(box, element)
    if not is_small(element, LOOK_AHEAD) or text_of(element):
        context.then(" ", *element.children)
    elif element.tag != "input" and not writer.in_cell and _is_alone(element):
        context.then(" ", attrs.get("aria-label", ""))


def label(context: Context, element: Element) -> None:
    """A box that follows its label's blocks is written first, or it would seem to be the next label's."""
    parts = child_elements(element) if is_small(element, LOOK_AHEAD) else []
    last = parts[-1] if len(parts) > 1 and parts[0].tag in BLOCKS and text_of(parts[0]) else None
    boxes = [node for node in (last, *look_ahead(last)) if node.tag == "input"] if last else []
    if last and len(boxes) == 1 and boxes[0].attrs.get("type") in ("checkbox", "radio") and not text_of(last):
        if not is_toggle(boxes[0]):
            context.add_choice("[x]" if "checked" in boxes[0].attrs else "[ ]", element)
        context.then(*[node for node in element.children if node is not last], " ")
    else:
        inline_box(context, element)


def inline_box(context: Context, element: Element) -> None:
    """A box of its own within the line."""
    context.then(" ", *element.children, " ")


def button(context: Context, element: Element) -> None:
    if is_copy_control(element):
        return
    label = element.attrs.get("aria-label", "")
    is_count = label and is_small(element, LOOK_AHEAD) and _COUNT.fullmatch(text_of(element))
    if is_count and element.attrs.get("role") == "tab" and not any(map(str.isdigit, label)):
        context.then(f" {text_of(element)} ({label}) ")  # only a colour or an icon says what it counts
    else:
        inline_box(context, element)


def named_count(link: Element) -> str:
    """A link may show a bare count, and name what it counts only in its label: "Failed: 3"."""
    label = link.attrs.get("aria-label", "")
    if not label or not is_small(link, LOOK_AHEAD) or not _COUNT.fullmatch(count := text_of(link)):
        return ""
    clause = _CLAUSE_END.split(label, 1)[0]
    return clause if count in _COUNT.findall(clause) and not _PLACE.search(clause) else ""


def quotation(context: Context, element: Element) -> None:
    context.then("“", *element.children, "”")


def ruby_text(context: Context, element: Element) -> None:
    if element.children:
        context.then("(", *element.children, ")")


def super_or_subscript(context: Context, element: Element) -> None:
    """Markdown has no syntax for these, and 10<sup>3</sup> must not become 103."""
    inside = look_ahead(element)
    is_citation = any(node.tag == "a" for node in inside) or context.writer.inline.is_inside(LINK)
    if is_citation or len(inside) == LOOK_AHEAD or _READS_AS_WELL_UNRAISED.fullmatch(text_of(element)):
        context.enter(element.children)
    else:
        context.enter_marked(element.children, Mark(f"<{element.tag}>", f"</{element.tag}>"))


def code(context: Context, element: Element) -> None:
    inside = look_ahead(element)
    if any(node.tag in ("pre", "table") for node in inside):
        context.enter(element.children)
        return
    text = code_text(element, keep_no_break_spaces=context.verbatim and not inside)
    writer = context.writer
    if "\n" in text.strip() and element.tag == "code" and _is_set_as_block(context, element, inside):
        writer.add_code(text.replace("\xa0", " ").strip("\n"), language_of(element))
        return
    if "\n" in text:
        text = " ".join(line.strip() for line in text.strip().split("\n"))
    if not text.strip() and not (text and context.verbatim):
        writer.inline.pending.append(text)
        return
    links = [node for node in inside if node.tag == "a" and "href" in node.attrs]
    url = context.resolver.resolve(links[0].attrs["href"]) if len(links) == 1 else None
    is_linked = bool(url) and writer.inline.open(Mark(LINK, f"]({write_target(url or '')})"))
    writer.inline.add(CODE, text)
    if is_linked:
        writer.inline.close()


def mark_if_chosen(context: Context, element: Element) -> None:
    """Only its colour tells a reader which button of a row, or which tab, is in force."""
    attrs = element.attrs
    is_selected = attrs.get("aria-selected") == "true" and attrs.get("role") in ("tab", "option")
    pressed = attrs.get("aria-pressed")
    if pressed is None and element.tag == "button" and "aria-expanded" not in attrs:
        pressed = "true" if _IN_FORCE.search(attrs.get("class", "")) else None
    is_chosen = is_selected or pressed == "true"
    if not (is_chosen and is_small(element, LOOK_AHEAD) and text_of(element)):
        return
    if not any(node.tag == "input" or box_of(node) for node in (element, *look_ahead(element))):
        context.add_choice("[x]", element)


def field(context: Context, element: Element) -> None:
    attrs, writer = element.attrs, context.writer
    if attrs.get("type", "").lower() in ("checkbox", "radio"):
        if not is_toggle(element):
            check_box(context, element)
    elif element.tag == "textarea" and "code" in attrs.get("class", "") and (text := field_text(element)):
        writer.add_code(text, "")
    elif element.tag == "textarea":
        writer.end_paragraph()
        context.add_lines(field_text(element))
        writer.end_paragraph()
    else:
        writer.inline.pending.append(f" {field_text(element)} ")


def script(context: Context, element: Element) -> None:
    if is_tex_script(element):
        formula(context, element)


def formula(context: Context, element: Element) -> None:
    if "MathJax" in element.attrs.get("class", "") or "MJXc" in element.attrs.get("class", ""):
        # MathJax 2 keeps the TeX in a script beside its preview and its drawing.
        parent = element.parent
        if parent and parent not in context.has_tex_script:
            context.has_tex_script[parent] = any(map(is_tex_script, child_elements(parent)))
        if element.tag != "mjx-container" and context.has_tex_script.get(parent):
            return
    found = read_formula(element)
    if found:
        context.add_formula(*found)
    else:
        context.writer.inline.pending.append(text_of(element))


def _is_headers_icon(icon: Element) -> bool:
    """Beside a column's name, an icon sorts or filters, and its label is no part of that name."""
    cell = icon.parent
    while cell and is_small(cell, LOOK_AHEAD) and cell.tag not in ("td", "th"):
        cell = cell.parent
    is_header = cell and cell.tag == "th" and cell.attrs.get("scope") != "row" and is_small(cell, LOOK_AHEAD)
    return bool(
        cell and is_header and (icon.tag == "svg" or icon.attrs.get("role") == "img") and text_of(cell)
    )


def _is_in_wordless_item(element: Element) -> bool:
    """An item with nothing after its marker is dropped, as the stars of a rating would be."""
    item = element.parent
    while item and item.tag != "li" and is_small(item, LOOK_AHEAD):
        item = item.parent
    return bool(item and is_small(item, LOOK_AHEAD) and not text_of(item))


def _is_alone(element: Element) -> bool:
    return bool(element.parent and is_small(element.parent, 8) and not text_of(element.parent))


def _is_set_as_block(context: Context, code: Element, inside: list[Element]) -> bool:
    if context.keeps_lines or any(node.tag == "br" or node.tag in BLOCKS for node in inside):
        return True
    siblings = code.parent.children if code.parent else []
    return len(siblings) < 4 and all(
        node is code or (isinstance(node, str) and node.isspace()) for node in siblings
    )
