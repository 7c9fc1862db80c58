"""Finds Word's text that has the colour of its background. Where that is in doubt, the text stays."""

from __future__ import annotations

from ..colours import UNKNOWN, WHITE, blends
from ..package import Node, attribute, child
from .styles import Styles, is_on, value

_HIGHLIGHTS = {"white": WHITE, "black": "000000", "yellow": "FFFF00", "none": ""}
_EFFECTS = ("w:outline", "w:shadow", "w:emboss", "w:imprint", "textOutline", "textFill", "glow", "shadow")
_SHADED_BY = {"w:tbl": "w:tblPr", "w:tr": "w:tblPrEx", "w:tc": "w:tcPr"}


def has_backdrop(root: Node) -> bool:
    """Whether a page colour, or a picture or shape behind the text, may make white legible."""
    if attribute(root.find("w:background"), "w:color", WHITE).upper() != WHITE:
        return True
    if child(root, "w:background", "v:background") is not None:
        return True
    if any(it.get("behindDoc") in ("1", "true") for it in root.iter("wp:anchor")):
        return True
    shapes = (shape for drawing in root.iter("w:pict") for shape in drawing)
    return any("z-index:-" in it.get("style", "") and it.find("v:textpath") is None for it in shapes)


def fill_of(shading: Node | None) -> str:
    """Empty if what is behind it shows through."""
    pattern, fill = attribute(shading, "w:val", "clear"), attribute(shading, "w:fill", "auto")
    if pattern not in ("clear", "nil") or (attribute(shading, "w:themeFill") and fill == "auto"):
        return UNKNOWN
    return "" if pattern == "nil" or fill == "auto" else fill


def drop_blended(node: Node, styles: Styles, ground: str) -> int:
    """Empties such text, and counts the paragraphs that had some."""
    if node.tag == "w:p":
        return _drop_in_paragraph(node, styles, ground)
    if node.tag in _SHADED_BY:
        settings = node.find(_SHADED_BY[node.tag])
        # Which cells a table's style shades depends on their place.
        fills = (
            fill_of(it)
            for style in styles.lineage(value(settings, "w:tblStyle"))
            for it in style.iter("w:shd")
        )
        if any(fill and not blends(fill, ground) for fill in fills):
            ground = UNKNOWN
        ground = fill_of(child(settings, "w:shd")) or ground
    return sum(drop_blended(inner, styles, ground) for inner in node)


def _drop_in_paragraph(paragraph: Node, styles: Styles, ground: str) -> int:
    own = paragraph.find("w:pPr")
    lineage = styles.lineage(value(own, "w:pStyle") or styles.default)
    ground = fill_of(_first("w:shd", [own, *(it.find("w:pPr") for it in lineage)])) or ground
    inherited = [it.find("w:rPr") for it in lineage]
    has_dropped = False
    stack = paragraph[:]
    while stack:
        node = stack.pop()
        if node.tag != "w:r":  # a run's text box has a fill of its own, and is not entered
            stack += node
            continue
        own = node.find("w:rPr")
        looks = [own, *(it.find("w:rPr") for it in styles.lineage(value(own, "w:rStyle"))), *inherited]
        if not (ink := value(_first("w:color", looks))):
            continue
        behind = _HIGHLIGHTS.get(value(_first("w:highlight", looks)) or "none", UNKNOWN)
        behind = behind or fill_of(_first("w:shd", looks)) or ground
        if blends(ink, behind) and not any(_is_drawn(_first(tag, looks)) for tag in _EFFECTS):
            for text in node.findall("w:t"):
                if text.text and text.text.strip():
                    text.text, has_dropped = " ", True
    return has_dropped


def _is_drawn(effect: Node | None) -> bool:
    return is_on(effect) and child(effect, "noFill") is None


def _first(tag: str, settings: list[Node | None]) -> Node | None:
    for node in settings:
        if node is not None and (found := node.find(tag)) is not None:
            return found
    return None
