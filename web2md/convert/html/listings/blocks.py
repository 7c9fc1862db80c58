"""Code that one element holds: a `pre`, a box that is styled as one, or an editor's two texts."""

from __future__ import annotations

import re

from ..render.code import code_text, is_gutter_or_control, is_line
from ..tree import BLOCKS, HEADINGS, Element, Nodes, child_elements, is_small, names, text_of
from .diffs import Line, compare, has_own_signs, sign_of, tint_of, tints_show_changes, write_diff

PROSE = HEADINGS | names("p blockquote article")
_MAX_COMPARED_LINES = 20_000  # comparing takes quadratic time at worst
_LINE = re.compile(r".+")
_MARK = "\ufdd0"  # a non-character, which Unicode sets aside for a program's own use


def new_block(text: str, language: str) -> Element:
    return Element("pre", {"data-language": language}, children=[text])


def rewrite_block(block: Element, inside: list[Element]) -> None:
    if block.tag != "pre":
        if not _shows_lines(block, inside):
            return
        block.tag = "pre"
        block.unset("role")
    _add_signs(block, inside)


def rewrite_comparison(element: Element) -> None:
    texts = [code_text(child).removesuffix("\n") for child in child_elements(element)]
    if len(texts) != 2:
        return
    old, new = (text.split("\n") if text else [] for text in texts)
    if len(old) + len(new) > _MAX_COMPARED_LINES:
        element.adopt(["Old text:", new_block(texts[0], ""), "New text:", new_block(texts[1], "")])
    else:
        element.adopt([new_block(write_diff(compare(old, new)), "diff")])


def _shows_lines(box: Element, inside: list[Element]) -> bool:
    """Whether a box in a fixed-width font is a block of several lines, and would lose nothing as code."""
    is_block = box.tag in ("div", "ol", "ul", "section") or "display:block" in box.attrs.get("style", "")
    if not is_block or any(node.tag in PROSE or node.tag in ("table", "img") for node in inside):
        return False
    if any(node.tag == "textarea" and node.children for node in inside):
        return False
    if any(node.tag == "pre" for node in inside) and sum(node.tag in BLOCKS for node in inside) < 8:
        return False
    is_linked_text = any("href" in node.attrs for node in inside) and not any(map(is_line, inside))
    return not is_linked_text and "\n" in code_text(box).strip()


def _add_signs(block: Element, inside: list[Element]) -> None:
    """Marks the changed lines in the tree, so that the marks come out wherever the lines do."""
    originals: dict[Element, Nodes] = {}
    for node in inside:
        if node.attrs and node not in originals and is_line(node) and (sign_of([node]) or tint_of([node])):
            _mark_lines(node, f"{_MARK}{sign_of([node]) or ' '}{tint_of([node]) or ' '}", originals)
    if not originals:
        return
    lines = [_read_marks(text) for text in code_text(block).rstrip("\n").split("\n")]
    for node, children in originals.items():
        node.children = children
    if not any(line.sign for line in lines):
        if not tints_show_changes(lines):
            return
        lines = [Line(line.text, line.tint) for line in lines]
    if not has_own_signs(lines):
        block.set("data-language", "diff")
        block.adopt([write_diff(lines)])


def _mark_lines(element: Element, mark: str, originals: dict[Element, Nodes]) -> None:
    stack = [element]
    while stack:
        node = stack.pop()
        originals[node] = node.children
        stack += [child for child in child_elements(node) if not is_gutter_or_control(child)]
        node.children = [
            _LINE.sub(mark + r"\g<0>", child) if isinstance(child, str) else child for child in node.children
        ]
        if (
            is_line(node)
            and is_small(node, 3)
            and not text_of(node)
            and not any(map(is_line, child_elements(node)))
        ):
            node.child_list().insert(0, mark)


def _read_marks(text: str) -> Line:
    first, *parts = text.split(_MARK)
    sign, tint = ("".join(part[at : at + 1] for part in parts).strip()[:1] for at in (0, 1))
    return Line(first + "".join(part[2:] for part in parts), sign, tint)
