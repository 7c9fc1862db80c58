"""Shapes of PowerPoint and Excel, which differ only in their prefix."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from ....core.document import NOT_READ
from ....core.errors import BridgeError
from ...html.tree import Element, new_element, text_of
from ..charts import chart_table
from ..package import Node, Package, attribute, child, children, integer
from ..smartart import diagram_list
from .order import Box, Placed, in_reading_order
from .text import address_of, text_blocks

PICTURES, OBJECTS, DAMAGED = "pictures", "embedded objects", "damaged parts"
_MOST_NAMED = 12


class Unread:
    """What could not be read, and on which slides or sheets."""

    def __init__(self) -> None:
        self.place = ""
        self._places: dict[str, Counter[str]] = {}

    def add(self, kind: str, count: int = 1) -> None:
        self._places.setdefault(kind, Counter())[self.place] += count

    def notes(self, noun: str) -> list[str]:
        return [
            f"{NOT_READ}{kind} ({sum(places.values()):,}) on {noun}{'s' * (len(places) > 1)} "
            f"{listed(list(places))}. Open the file to see them."
            for kind, places in self._places.items()
        ]


def listed(names: list[str]) -> str:
    more = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + (f" and {more:,} more" if more > 0 else "")


def connections(arrows: Iterable[tuple[str, str, str]]) -> list[Element]:
    """A flowchart's meaning is in its lines. Each is given as its start's text, a sign, and its end's."""
    items = [new_element("li", f"{start} {sign} {end}") for start, sign, end in arrows if start and end]
    return [new_element("p", "Connections:"), new_element("ul", *items)] if items else []


def box_of(shape: Node | None, prefix: str) -> Box | None:
    for path in ((f"{prefix}:spPr", "a:xfrm"), (f"{prefix}:grpSpPr", "a:xfrm"), (f"{prefix}:xfrm",)):
        corner, size = child(shape, *path, "a:off"), child(shape, *path, "a:ext")
        if corner is not None and size is not None:
            return Box(*map(integer, (corner.get("x"), corner.get("y"), size.get("cx"), size.get("cy"))))
    return None


class ShapeReader:
    def __init__(self, package: Package, part: str, prefix: str, unread: Unread) -> None:
        self._package, self._prefix, self._unread = package, prefix, unread
        self.links = package.relationships(part)
        self._labels: dict[str, str] = {}
        self._connectors: list[Node] = []

    def group(self, shapes: Iterable[Node]) -> list[Element]:
        return in_reading_order([Placed(self.box(shape), self.blocks(shape)) for shape in shapes])

    def box(self, shape: Node) -> Box | None:
        return box_of(shape, self._prefix)

    def list_styles(self, shape: Node) -> list[Node | None]:
        """Those that the shape inherits."""
        return []

    def blocks(self, shape: Node) -> list[Element]:
        kind = shape.tag.rpartition(":")[2]
        properties = child(shape[0], f"{self._prefix}:cNvPr") if len(shape) else None
        if attribute(properties, "hidden") in ("1", "true"):
            return []
        blocks = []
        if kind == "grpSp":
            blocks = self.group(shape)
        elif kind == "cxnSp":
            self._connectors.append(shape)
        elif kind == "sp":
            if child(shape, f"{self._prefix}:spPr", "a:blipFill") is not None:
                self._unread.add(PICTURES)
            blocks = text_blocks(child(shape, f"{self._prefix}:txBody"), self.links, self.list_styles(shape))
            self._labels[attribute(properties, "id")] = " ".join(map(text_of, blocks))[:80]
        elif kind == "graphicFrame":
            blocks = self._framed(child(shape, "a:graphic", "a:graphicData"))
        elif kind == "contentPart":  # handwriting
            self._unread.add(PICTURES)
        elif kind == "pic":
            is_media = any(node.tag in ("a:videoFile", "a:audioFile") for node in shape.iter())
            self._unread.add("videos and sounds" if is_media else PICTURES)
            if description := attribute(properties, "descr"):
                blocks = [new_element("p", new_element("img", alt=description))]
        if address := address_of(properties, self.links):
            blocks.append(new_element("p", new_element("a", address, href=address)))
        return blocks

    def connections(self) -> list[Element]:
        """Ask once every shape is read."""
        arrows = []
        for line in self._connectors:
            ends = {node.tag: node for node in line.iter()}
            start, end = (self._labels.get(attribute(ends.get(f"a:{e}Cxn"), "id"), "") for e in ("st", "end"))
            back, forth = (
                attribute(ends.get(f"a:{e}End"), "type", "none") != "none" for e in ("head", "tail")
            )
            arrows.append((start, "—→←↔"[forth + 2 * back], end))
        return connections(arrows)

    def _framed(self, data: Node | None) -> list[Element]:
        for node in () if data is None else data:
            if node.tag == "a:tbl":
                return [self._table(node)]
            link = self.links.get(node.get("r:dm") or node.get("r:id", ""))
            if link and node.tag in ("c:chart", "chart", "dgm:relIds"):
                read = diagram_list if node.tag == "dgm:relIds" else chart_table
                try:
                    return [read(self._package, link.target)]
                except BridgeError:
                    self._unread.add(DAMAGED)
                    return []
        self._unread.add(OBJECTS)
        return []

    def _table(self, table: Node) -> Element:
        rows: list[Element] = []
        header_rows = 1
        for number, row in enumerate(children(table, "a:tr")):
            cells = [
                new_element(
                    "th" if number < header_rows else "td",
                    *text_blocks(child(cell, "a:txBody"), self.links),
                    colspan=cell.get("gridSpan", "1"),
                    rowspan=cell.get("rowSpan", "1"),
                )
                for cell in children(row, "a:tc")
                if not {cell.get("hMerge"), cell.get("vMerge")} & {"1", "true"}
            ]
            if not number and any(cell.attrs["colspan"] != "1" for cell in cells):
                header_rows = min(3, max(integer(cell.attrs["rowspan"], 1) for cell in cells))
            # A row that merges cover wholly still counts in their spans.
            rows.append(new_element("tr", *(cells or [new_element("td")])))
        return new_element("table", *rows)
