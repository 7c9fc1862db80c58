"""Finds white text on a white slide. Where the background is in doubt, the text stays."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from ..colours import WHITE, blends
from ..drawings.order import Box
from ..package import Node, attribute, child, children
from ..theme import colour_in

_FILLS = ("a:solidFill", "a:gradFill", "a:blipFill", "a:pattFill", "a:grpFill")
_EFFECTS = ("a:highlight", "a:outerShdw", "a:innerShdw", "a:prstShdw", "a:glow", "a:hlinkClick", "a:sp3d")
_DRAWN = ("p:sp", "p:pic", "p:grpSp", "p:graphicFrame", "p:cxnSp", "p:contentPart")


def drop_blended(
    layers: list[Node],
    theme: Node | None,
    box: Callable[[Node], Box | None],
    models: Callable[[Node], list[Node]],
) -> int:
    """Empties such text, and counts its paragraphs. `layers` are the slide, its layout and its master."""
    maps = (it for root in layers for tag in ("a:overrideClrMapping", "p:clrMap") for it in root.iter(tag))
    roles = next(maps, None)
    white = {
        run
        for run in layers[0].iter("a:r")
        if blends(colour_in(child(run, "a:rPr", "a:solidFill"), theme, roles), WHITE)
    }
    if not white or not _is_white(layers, theme, roles) or _has_effects(child(layers[-1], "p:txStyles")):
        return 0
    if any(it.tag in ("p:animClr", "p:animMotion") for it in layers[0].iter()):
        return 0
    painted = [
        box(shape)
        for root in layers
        for shape in _shapes(root)
        if any(map(_is_painted, (shape, *models(shape))))
    ]
    count = 0
    for shape in children(child(layers[0], "p:cSld", "p:spTree"), "p:sp"):
        place, looks = box(shape), (shape, *models(shape))
        is_turned = attribute(child(shape, "p:spPr", "a:xfrm"), "rot", "0") != "0"
        if not place or is_turned or any(map(_has_effects, looks)) or any(_near(place, it) for it in painted):
            continue
        for paragraph in shape.iter("a:p"):
            texts = [text for run in paragraph if run in white for text in run.iter("a:t")]
            count += any((text.text or "").strip() for text in texts)
            for text in texts:
                text.text = " "
    return count


def _shapes(root: Node) -> Iterator[Node]:
    return (shape for tree in root.iter("p:spTree") for shape in tree if shape.tag in _DRAWN)


def _is_white(layers: list[Node], theme: Node | None, roles: Node | None) -> bool:
    ground = next((it for root in layers for it in root.iter("p:bg")), None)
    if ground is None:
        return False
    fill = child(ground, "p:bgPr", "a:solidFill")
    if attribute(child(ground, "p:bgRef"), "idx") == "1001":  # the theme's first background
        styles = child(theme, "a:fmtScheme", "a:bgFillStyleLst")
        first = [] if styles is None or not len(styles) else list(styles[0].iter())
        if [it.get("val", it.tag) for it in first] == ["a:solidFill", "phClr"]:
            fill = child(ground, "p:bgRef")
    return blends(colour_in(fill, theme, roles), WHITE)


def _is_painted(shape: Node) -> bool:
    if shape.tag != "p:sp" or shape.find("p:style") is not None:
        return True
    return any(it.tag in _FILLS for looks in children(shape, "p:spPr") for it in looks.iter())


def _has_effects(node: Node | None) -> bool:
    return node is not None and any(
        it.tag in _EFFECTS or (it.tag == "a:ln" and len(it) and it.find("a:noFill") is None)
        for it in node.iter()
    )


def _near(text: Box, other: Box | None) -> bool:
    """Text may run out of its box, so a margin counts too."""
    margin = min(text.width, text.height) / 2
    return other is None or all(
        other[axis] - margin <= text[axis] + text[axis + 2]
        and text[axis] - margin <= other[axis] + other[axis + 2]
        for axis in (0, 1)
    )
