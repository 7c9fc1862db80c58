"""The paragraphs and lists in a shape or a table's cell."""

from __future__ import annotations

from collections.abc import Sequence

from ...html.tree import Element, append, new_element, text_of
from ..equations import tex_of
from ..package import Node, Relationship, attribute, child, children, integer

_BULLETS = {"a:buNone": "", "a:buAutoNum": "ol", "a:buChar": "ul", "a:buBlip": "ul"}
_LETTERINGS = {"alphaLc": "a", "alphaUc": "A", "romanLc": "i", "romanUc": "I"}
_TRUE = ("1", "true")


def text_blocks(
    body: Node | None, links: dict[str, Relationship], inherited: Sequence[Node | None] = ()
) -> list[Element]:
    """`inherited` are the list styles of the layout and the master, nearest first."""
    blocks: list[Element] = []
    open_lists: list[tuple[int, Element]] = []
    for paragraph in children(body, "a:p"):
        item = new_element("p", *runs_of(paragraph, links))
        if not text_of(item) and all(node.tag != "m" for node in paragraph):
            continue
        own = child(paragraph, "a:pPr")
        level = min(integer(attribute(own, "lvl")), 8)
        styles = [child(style, f"a:lvl{level + 1}pPr") for style in (child(body, "a:lstStyle"), *inherited)]
        marks = (node for style in (own, *styles) if style is not None for node in style)
        bullet = next((node for node in marks if node.tag in _BULLETS), None)
        tag = "" if bullet is None else _BULLETS[bullet.tag]
        if not tag:
            open_lists.clear()
            blocks.append(item)
            continue
        lettering = _LETTERINGS.get(attribute(bullet, "type")[:7], "1")
        while open_lists and (open_lists[-1][0], _kind(open_lists[-1][1]) != (tag, lettering)) > (
            level,
            False,
        ):
            open_lists.pop()
        if not open_lists or open_lists[-1][0] < level:
            opened = new_element(tag, start=attribute(bullet, "startAt", "1"), type=lettering)
            if open_lists and isinstance(last := open_lists[-1][1].children[-1], Element):
                append(last, opened)
            else:
                blocks.append(opened)
            open_lists.append((level, opened))
        item.tag = "li"
        append(open_lists[-1][1], item)
    return blocks


def _kind(opened: Element) -> tuple[str, str]:
    return opened.tag, opened.attrs["type"]


def runs_of(paragraph: Node, links: dict[str, Relationship]) -> list[Element | str]:
    pieces: list[Element | str] = []
    for run in paragraph:
        if run.tag == "a:br":
            pieces.append(new_element("br"))
        elif run.tag in ("a:r", "a:fld"):
            pieces.append(_styled(run.findtext("a:t") or "", child(run, "a:rPr"), links))
        elif run.tag == "m":
            pieces += [new_element("math", alttext=tex_of(formula)) for formula in run.iter("m:oMath")]
    return pieces


def address_of(properties: Node | None, links: dict[str, Relationship]) -> str:
    link = links.get(attribute(child(properties, "a:hlinkClick"), "r:id"))
    return link.target if link and link.is_external else ""


def _styled(text: str, style: Node | None, links: dict[str, Relationship]) -> Element | str:
    baseline = integer(attribute(style, "baseline").rstrip("%"))
    tags = {
        "sup": baseline > 0,
        "sub": baseline < 0,
        "em": attribute(style, "i") in _TRUE,
        "strong": attribute(style, "b") in _TRUE,
        "del": attribute(style, "strike", "noStrike") != "noStrike",
    }
    piece: Element | str = text
    for tag in filter(tags.get, tags):
        piece = new_element(tag, piece)
    address = address_of(style, links)
    return new_element("a", piece, href=address) if address else piece
