"""The colours that workbooks and presentations name instead of spelling out."""

from __future__ import annotations

from .colours import UNKNOWN
from .package import Node, Package, attribute, child


def theme_of(package: Package, part: str) -> Node | None:
    themes = package.related(part, "theme")
    return child(package.xml(themes[0]), "a:themeElements") if themes else None


def colour_in(holder: Node | None, theme: Node | None, roles: Node | None = None) -> str:
    """`roles` maps names such as bg1 to the theme's. A tinted or translucent colour is unknown."""
    if holder is None or len(holder) != 1 or len(colour := holder[0]):
        return UNKNOWN
    if colour.tag == "a:schemeClr":
        name = colour.get("val", "")
        name = "a:" + attribute(roles, name, name)
        return colour_in(next((it for it in _scheme(theme) if it.tag == name), None), None)
    return colour.get("val" if colour.tag == "a:srgbClr" else "lastClr", UNKNOWN)


def _scheme(theme: Node | None) -> list[Node]:
    scheme = child(theme, "a:clrScheme")
    return [] if scheme is None else list(scheme)
