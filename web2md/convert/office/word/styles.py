"""What Word's styles and direct formatting say about a run or a paragraph."""

from __future__ import annotations

import re
from typing import NamedTuple

from ..package import Node, attribute, child, integer
from ..paragraphs import heading, is_monospace, kind_of_style

_SWITCHES = {"w:b": "b", "w:i": "i", "w:strike": "s", "w:dstrike": "s", "w:vanish": "hidden"}
_HEADING_NAME = re.compile(r"heading ?([1-9])", re.IGNORECASE)
_BODY_LEVEL = 9
_MAX_ANCESTORS = 30


class Format(NamedTuple):
    """Of a paragraph, or of a style of either sort."""

    switches: dict[str, bool] = {}  # noqa: RUF012  # by tag, and "hidden"; never changed in place
    kind: str = "p"
    list_id: str = ""
    level: int = 0
    indent: float | None = None
    style: str = ""  # the one that gave it its list; a level that names this style outranks `level`


def is_on(node: Node | None) -> bool:
    return node is not None and node.get("w:val") not in ("0", "false", "off")


def value(node: Node | None, *tags: str) -> str:
    return attribute(child(node, *tags), "w:val")


def indent_of(properties: Node | None) -> float | None:
    """In points. A strict file writes the unit; any other counts twentieths."""
    indent = child(properties, "w:ind")
    left = attribute(indent, "w:left") or attribute(indent, "w:start")
    if not left:
        return None
    return integer(left[:-2].partition(".")[0]) if left.endswith("pt") else integer(left) / 20


class Styles:
    def __init__(self, root: Node) -> None:
        self.nodes = {node.get("w:styleId", ""): node for node in root.findall("w:style")}
        self._formats: dict[str, Format] = {}
        self.default = ""
        for name, node in self.nodes.items():
            if node.get("w:type") == "paragraph" and node.get("w:default") in ("1", "true", "on"):
                self.default = name
        # Where all is typed in Courier, that font marks no code.
        base = _switches(child(root, "w:docDefaults", "w:rPrDefault", "w:rPr"))
        self.is_typewritten = {**base, **self._style(self.default).switches}.get("code", False)
        self._is_hidden_by_default = base.get("hidden", False)

    def lineage(self, name: str) -> list[Node]:
        """A style, then those on which it is based."""
        found: list[Node] = []
        while name and name in self.nodes and len(found) < _MAX_ANCESTORS:
            found.append(self.nodes[name])
            name = value(found[-1], "w:basedOn")
        return found

    def paragraph(self, properties: Node | None) -> Format:
        name = value(properties, "w:pStyle")
        if name not in self.nodes and (level := _HEADING_NAME.fullmatch(name)):
            return _applied(Format(kind=heading(int(level[1]))), properties)
        return _applied(self._style(name if name in self.nodes else self.default), properties)

    def run(self, properties: Node | None, paragraph: Format) -> dict[str, bool]:
        on = dict(paragraph.switches)
        if properties is not None:
            if name := value(properties, "w:rStyle"):
                # A character style toggles these: emphasis within an italic paragraph is upright.
                for tag, is_set in self._style(name).switches.items():
                    on[tag] = on.get(tag, False) != is_set if tag in ("b", "i") else is_set
            on.update(_switches(properties))
        if on.get("tiny"):
            on["hidden"] = True
        if self.is_typewritten:
            on["code"] = False
        if self._is_hidden_by_default:
            on.setdefault("hidden", True)
        return on

    def _style(self, name: str, depth: int = 0) -> Format:
        if name in self._formats:
            return self._formats[name]
        node = self.nodes.get(name)
        if node is None or depth > _MAX_ANCESTORS:
            return Format()
        found = _applied(self._style(value(node, "w:basedOn"), depth + 1), node.find("w:pPr"))
        # Built-in styles have English names in every language; only their ids are translated.
        title = value(node, "w:name")
        level = _HEADING_NAME.fullmatch(title)
        kind = heading(int(level[1])) if level else kind_of_style(title) or found.kind
        if title.lower() == "subtitle":
            kind = "p"
        switches = {**found.switches, **_switches(node.find("w:rPr"))}
        if kind != "p":  # its look is how it shows what it is
            switches.update(b=False, i=False)
        owner = name if child(node, "w:pPr", "w:numPr") is not None else found.style
        self._formats[name] = found = found._replace(switches=switches, kind=kind, style=owner)
        return found


def _applied(base: Format, properties: Node | None) -> Format:
    if properties is None:
        return base
    switches, kind, list_id, level, indent, style = base
    if outline := value(properties, "w:outlineLvl"):
        if integer(outline) < _BODY_LEVEL:
            kind = heading(integer(outline) + 1)
        elif kind[0] == "h":
            kind = "p"
    if (numbering := properties.find("w:numPr")) is not None:
        if own := value(numbering, "w:numId"):
            list_id, indent = own, None  # the list's indent then outranks the style's
        if own := value(numbering, "w:ilvl"):
            level, style = integer(own), ""
    own_indent = indent_of(properties)
    return Format(switches, kind, list_id, level, indent if own_indent is None else own_indent, style)


def _switches(properties: Node | None) -> dict[str, bool]:
    on: dict[str, bool] = {}
    for node in () if properties is None else properties:
        tag = node.tag
        if tag in _SWITCHES:
            is_set = is_on(node)
            if is_set or not on.get(_SWITCHES[tag]):  # either of two kinds of strike will do
                on[_SWITCHES[tag]] = is_set
        elif tag == "w:sz":
            on["tiny"] = node.get("w:val") in ("0", "1", "2")  # half points: no reader can make it out
        elif tag == "w:vertAlign":
            on["sup"], on["sub"] = node.get("w:val") == "superscript", node.get("w:val") == "subscript"
        elif tag == "w:rFonts" and (font := node.get("w:asciiTheme") or node.get("w:ascii")):
            on["code"] = is_monospace(font)
    return on
