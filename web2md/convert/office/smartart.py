"""A SmartArt diagram as a nested list."""

from __future__ import annotations

from ..html.tree import Element, append, new_element
from .package import Node, Package, integer

_DEEPEST = 12  # items below this are listed at this depth


def diagram_list(package: Package, part: str) -> Element:
    """`part` is the diagram's data, which its `r:dm` relationship names."""
    root = package.xml(part)
    points = {point.get("modelId", f"#{n}"): point for n, point in enumerate(root.iter("dgm:pt"))}
    below: dict[str, list[Node]] = {}
    for link in sorted(root.iter("dgm:cxn"), key=lambda link: integer(link.get("srcOrd"))):
        if link.get("type", "parOf") == "parOf":
            below.setdefault(link.get("srcId", ""), []).append(link)
    top = new_element("ul")
    # The document's point is walked first; whatever it does not lead to is still listed.
    stack = [(key, top, 0) for key in sorted(points, key=lambda key: points[key].get("type") != "doc")][::-1]
    while stack:
        key, parent, depth = stack.pop()
        point = points.pop(key, None)
        if point is None:
            continue
        lines = ("".join(run.text or "" for run in line.iter("a:t")) for line in point.iter("a:p"))
        if text := " ".join(lines).strip():
            inner = new_element("ul")
            append(parent, new_element("li", text, inner))
            parent, depth = (inner, depth + 1) if depth < _DEEPEST else (parent, depth)
        stack += [(link.get("destId", ""), parent, depth) for link in below.get(key, [])[::-1]]
    return top
