"""OpenDocument's shapes, on a slide or over a sheet."""

from __future__ import annotations

import re
from collections.abc import Iterable

from ...html.tree import Element, new_element, text_of
from ..opendocument.text import TextReader
from ..package import Node, Package, attribute, child
from .order import Box, Placed, in_reading_order
from .shapes import Unread, connections

_LENGTH = re.compile(r"(-?\d*\.?\d+)(cm|mm|in|pt|px)")
_POINTS_IN = {"cm": 28.35, "mm": 2.835, "in": 72, "pt": 1, "px": 0.75}


class OpenShapeReader:
    """`root` holds the styles of content.xml."""

    def __init__(self, package: Package, root: Node, unread: Unread) -> None:
        self.text = TextReader(package, root)
        self._unread = unread
        self._styles = {style.get("style:name"): style for style in root.iter("style:style")}
        self._labels: dict[str, str] = {}
        self._connectors: list[Node] = []

    def style_of(self, node: Node, family: str, properties: str, name: str) -> str:
        style = self._styles.get(node.get(f"{family}:style-name", ""))
        return attribute(child(style, f"style:{properties}-properties"), name)

    def page(self, shapes: Iterable[Node]) -> list[Element]:
        blocks = self._group(shapes).blocks
        arrows = []
        for line in self._connectors:
            start, end = (self._labels.get(line.get(f"draw:{e}-shape", "#"), "") for e in ("start", "end"))
            back, forth = (
                bool(self.style_of(line, "draw", "graphic", f"draw:marker-{e}")) for e in ("start", "end")
            )
            label = " ".join(map(text_of, self.text.blocks(line)))
            arrows.append((start, "—→←↔"[forth + 2 * back], f"{end} ({label})" if end and label else end))
        for kind, count in self.text.margins.unread.items():
            self._unread.add(kind, count)
        self.text.margins.unread.clear()
        self._connectors.clear()
        return blocks + connections(arrows)

    def _group(self, shapes: Iterable[Node]) -> Placed:
        placed = [self._placed(shape) for shape in shapes if shape.tag.startswith("draw:")]
        boxes = [box for box, _ in placed if box]
        if not boxes:
            return Placed(None, in_reading_order(placed))
        left, top = min(box.left for box in boxes), min(box.top for box in boxes)
        right, bottom = max(it.left + it.width for it in boxes), max(it.top + it.height for it in boxes)
        return Placed(Box(left, top, right - left, bottom - top), in_reading_order(placed))

    def _placed(self, shape: Node) -> Placed:
        if shape.get("draw:display") in ("none", "printer"):
            return Placed(None, [])
        if shape.tag in ("draw:g", "draw:a"):
            return self._group(shape)
        if shape.tag == "draw:connector":
            self._connectors.append(shape)
            if shape.get("draw:start-shape") and shape.get("draw:end-shape"):
                return Placed(None, [])
        blocks = [new_element("div", block) for block in self.text.blocks([shape])]
        self._labels[shape.get("draw:id") or shape.get("xml:id", "")] = " ".join(map(text_of, blocks))[:80]
        # A turned shape has its corner in its transform.
        written = [shape.get(f"svg:{name}", "") for name in ("x", "y", "width", "height")]
        lengths = _LENGTH.findall(" ".join([shape.get("draw:transform", ""), *written])[:200])[-4:]
        points = [float(number) * _POINTS_IN[unit] for number, unit in lengths]
        return Placed(Box(*points) if len(points) == 4 else None, blocks)
