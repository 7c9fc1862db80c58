"""What each inline element becomes."""

from __future__ import annotations

import re
from itertools import islice

from ..tree import BLOCKS, HEADINGS, Element, child_elements, classes_of, descendants, names, text_of
from .code import code_text, is_copy_control, language_of
from .footnotes import mark_text
from .inline import CODE, EMPHASIS, LINK, LITERAL, STRONG, STRUCK, Mark
from .links import image_source, is_emoji, is_icon, repeats_link, write_autolink, write_label, write_target
from .maths import is_tex_script, read_formula, write_tex
from .walk import Walk
from .widgets import field_text, is_toggle
from .writer import PARAGRAPH

DELIMITERS = {
    **dict.fromkeys(("em", "i", "cite", "dfn", "var"), EMPHASIS),
    **dict.fromkeys(("strong", "b"), STRONG),
    **dict.fromkeys(("del", "s", "strike"), STRUCK),
}
_NOT_BOLD = re.compile(r"font-weight\s*:\s*(?:normal|400)")
_PERMALINK_TEXT = re.compile(r"[#¶§🔗⚓︎\u200b\ue000-\uf8ff ]*|(?:perma)?link|anchor", re.IGNORECASE)
_READS_AS_WELL_UNRAISED = re.compile(r"st|nd|rd|th|TM|SM|\[.*\]|[^\w+−-]*")
_TEX_IMAGE_CLASSES = names("latex tex math ql-img-inline-formula")
_LOOK_AHEAD = 40  # elements; it keeps the walk linear however the page nests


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
    walk.writer.line_break()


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
    inside = _first_descendants(element)
    is_citation = any(node.tag == "a" for node in inside) or walk.writer.inline.is_inside(LINK)
    if is_citation or len(inside) == _LOOK_AHEAD or _READS_AS_WELL_UNRAISED.fullmatch(text_of(element)):
        walk.enter(element.children)
    else:
        walk.enter_marked(element.children, Mark(f"<{element.tag}>", f"</{element.tag}>"))


def code(walk: Walk, element: Element) -> None:
    inside = _first_descendants(element)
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


def link(walk: Walk, element: Element) -> None:
    href = element.attrs.get("href")
    url = None if href is None or href == "#" else walk.resolver.resolve(href)
    inline = walk.writer.inline
    if "class" in element.attrs and not inline.pending and inline.ends_with_link():
        inline.pending.append(" ")  # styles set such links apart
    if url is None or (not href and walk.resolver.base):
        walk.enter(element.children)
        return
    fragment = walk.resolver.fragment(url) if "#" in url else ""
    if fragment and _link_within_page(walk, element, fragment):
        return
    children = element.children
    inside: list[Element] = []
    if len(children) == 1 and isinstance(children[0], str):
        autolink = "title" not in element.attrs and write_autolink(url, children[0])
        if autolink and not inline.is_inside(LINK):
            inline.add(LITERAL, autolink)
            return
    else:
        inside = _first_descendants(element)
    title = element.attrs.get("title", "")
    if title and not walk.verbatim and (len(inside) == _LOOK_AHEAD or repeats_link(title, element, url)):
        title = ""
    mark = Mark(LINK, f"]({write_target(url, title)})")
    if not children and walk.verbatim and len(element.attrs) == 1:
        inline.add(LITERAL, mark.opener + mark.closer)
    # A card that is one big link gives its target once, on its heading.
    card_heading = next((node for node in inside if node.tag in HEADINGS and node.children), None)
    if card_heading:
        walk.heading_links[card_heading] = mark
        walk.enter(children)
    else:
        walk.enter_marked(children, mark)


def image(walk: Walk, element: Element) -> None:
    attrs, inline = element.attrs, walk.writer.inline
    alt = attrs.get("alt", "")
    if alt and not _TEX_IMAGE_CLASSES.isdisjoint(classes_of(element)):
        _add_formula(walk, alt, display=False)
    elif is_emoji(element):
        inline.pending.append(alt)
    elif is_icon(element):
        if walk.writer.in_cell and "avatar" not in attrs.get("class", ""):  # a tick or a flag is the value
            inline.pending.append(f" {alt} ")
    elif url := (source := image_source(element)) and walk.resolver.resolve(source):
        # Pages repeat an image for another theme or screen size, or in a noscript.
        if url != walk.last_image or inline.has_text() or walk.writer.in_cell or walk.verbatim:
            title = attrs.get("title", "")
            inline.add(LITERAL, f"![{write_label(alt)}]({write_target(url, '' if title == alt else title)})")
        walk.last_image = url
    elif alt.strip():
        inline.add(LITERAL, f"![{write_label(alt)}]()")


def embed(walk: Walk, element: Element) -> None:
    """A video, a sound or a frame that was not read becomes a link to it."""
    attrs = element.attrs
    holders = (element, *child_elements(element))
    source = next(filter(None, (node.attrs.get("src") or node.attrs.get("data-src") for node in holders)), "")
    url = source and walk.resolver.resolve(source)
    is_meant_for_readers = (
        element.tag != "iframe" or "title" in attrs or "embed" in source or "player" in source
    )
    if url and is_meant_for_readers and not is_icon(element) and not walk.writer.inline.is_inside(LINK):
        label = attrs.get("title", "").strip() or {"iframe": "Embedded page"}.get(
            element.tag, element.tag.title()
        )
        walk.writer.inline.pending.append(" ")
        walk.writer.inline.add(LITERAL, f"[{write_label(label)}]({write_target(url)})")
        walk.then(" ")


def field(walk: Walk, element: Element) -> None:
    attrs, writer = element.attrs, walk.writer
    if attrs.get("type", "").lower() in ("checkbox", "radio"):
        if not is_toggle(element):
            writer.inline.pending.append(" ")
            writer.inline.add(LITERAL, "[x]" if "checked" in attrs else "[ ]")
            writer.inline.pending.append(" ")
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
        _add_formula(walk, *found)
    else:
        walk.writer.inline.pending.append(text_of(element))


def _add_formula(walk: Walk, tex: str, display: bool) -> None:
    writer = walk.writer
    markdown = write_tex(tex, display and not writer.in_cell)
    if markdown and display and not writer.heading_level and not writer.in_cell:
        writer.end_paragraph()
        writer.add_block(PARAGRAPH, markdown)
    elif markdown:
        writer.inline.add(LITERAL, markdown)


def _link_within_page(walk: Walk, element: Element, fragment: str) -> bool:
    """Write a footnote's mark or a heading's link to itself. False for an ordinary link."""
    inline = walk.writer.inline
    if walk.in_note and walk.footnotes.leads_back(element, fragment):
        return True
    if label := walk.footnotes.label_for(element, fragment):
        inline.add(LITERAL, f"[^{label}]")
    elif mark := mark_text(element):
        inline.pending.append(f"[{mark}]")
    elif len(_first_descendants(element)) < 6 and _PERMALINK_TEXT.fullmatch(text := text_of(element)):
        return bool(walk.writer.heading_level) or not text.isalpha()
    elif walk.writer.heading_level or any(child.tag in HEADINGS for child in child_elements(element)):
        walk.enter(element.children)
    else:
        return False
    return True


def _is_set_as_block(walk: Walk, code: Element, inside: list[Element]) -> bool:
    if walk.keeps_lines or any(node.tag == "br" or node.tag in BLOCKS for node in inside):
        return True
    siblings = code.parent.children if code.parent else []
    return len(siblings) < 4 and all(
        node is code or (isinstance(node, str) and node.isspace()) for node in siblings
    )


def _first_descendants(element: Element) -> list[Element]:
    return list(islice(descendants(element), _LOOK_AHEAD))
