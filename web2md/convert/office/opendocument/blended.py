"""Finds a text document's text that has the colour of its background. Where that is in doubt, it stays."""

from __future__ import annotations

from ..colours import UNKNOWN, WHITE, blends
from ..package import Node
from .styles import Styles

_FAMILIES = {
    **dict.fromkeys(("text:p", "text:h"), "paragraph"),
    **dict.fromkeys(("text:span", "text:a"), "text"),
    "text:section": "section",
    **{f"table:{name}": name for name in ("table", "table-row", "table-cell")},
}
_PAGE_AREAS = [f"style:{area}-properties" for area in ("page-layout", "drawing-page", "header-footer")]


def page_colour(root: Node, common: Node, styles: Styles) -> str:
    """Unknown if a page has a fill, or anything is drawn behind the text."""
    for node in (*root.iter(), *common.iter()):
        if node.tag in _PAGE_AREAS:
            if (fill := fill_of(node)) and not blends(fill, WHITE):
                return UNKNOWN
        elif name := node.get("draw:style-name"):
            layers = (it.get("style:run-through") for it in styles.properties("graphic", name))
            if next(filter(None, layers), "") == "background":
                return UNKNOWN
    return WHITE


def drop_blended(node: Node, styles: Styles, ground: str, ink: str = "") -> int:
    """Empties such text, and counts the pieces."""
    if node.tag.startswith("draw:") or node.tag == "office:annotation":
        return 0
    if node.tag == "text:note":
        ground, ink = UNKNOWN, ""
    name = node.get("text:style-name") or node.get("table:style-name", "")
    looks = styles.properties(_FAMILIES.get(node.tag, ""), name)
    ground = next(filter(None, map(fill_of, looks)), ground)
    ink = next(filter(None, map(_ink, looks)), ink)
    count = sum(drop_blended(inner, styles, ground, ink) for inner in node)
    if blends(ink, ground):
        count += any(text and text.strip() for text in (node.text, *(inner.tail for inner in node)))
        node.text = node.text and " "
        for inner in node:
            inner.tail = inner.tail and " "
    return count


def fill_of(look: Node) -> str:
    is_picture = any(len(it) or it.get("xlink:href") for it in look.findall("style:background-image"))
    if is_picture or look.get("draw:fill", "none") not in ("none", "solid"):
        return UNKNOWN
    if look.get("draw:fill") == "solid":
        return look.get("draw:fill-color", UNKNOWN)
    return look.get("fo:background-color", "").replace("transparent", "")


def _ink(look: Node) -> str:
    is_outlined = look.get("style:text-outline") == "true" or look.get("fo:text-shadow", "none") != "none"
    is_automatic = look.get("style:use-window-font-color") == "true"
    return UNKNOWN if is_outlined or is_automatic else look.get("fo:color", "")
