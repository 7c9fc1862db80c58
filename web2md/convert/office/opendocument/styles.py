"""What OpenDocument's styles say about text, and the numbers that its list styles give."""

from __future__ import annotations

import re
from typing import NamedTuple

from ..numerals import numeral
from ..package import Node, attribute, child, integer
from ..paragraphs import is_monospace, kind_of_style

LEVELS = 10
_MAX_ANCESTORS = 30
_LONGEST_AFFIX = 100
_LENGTH = re.compile(r"([0-9]+(?:\.[0-9]+)?)(in|cm|mm|pt)")
_POINTS = {"in": 72, "cm": 28.35, "mm": 2.835, "pt": 1}
# A format is written as its first signs, such as "ア, イ, ウ, ...".
_FORMS = {
    "": "none",
    "a": "lowerLetter",
    "A": "upperLetter",
    "i": "lowerRoman",
    "I": "upperRoman",
    "１": "decimalFullWidth",
    "①": "decimalEnclosedCircle",
    "一": "japaneseCounting",
    "甲": "ideographTraditional",
    "子": "ideographZodiac",
    "ア,イ": "aiueoFullWidth",
    "ｱ,ｲ": "aiueo",
    "イ,ロ": "irohaFullWidth",
    "ｲ,ﾛ": "iroha",
    "01": "decimalZero",
}


class Style(NamedTuple):
    switches: dict[str, bool]  # by tag, and "hidden"; only those that the style sets
    kind: str = ""  # of paragraph
    list_style: str = ""
    font: str = ""


class Styles:
    def __init__(self, *roots: Node) -> None:
        """Styles of a later root replace those of an earlier one."""
        self._nodes = {
            (node.get("style:family", ""), node.get("style:name", "")): node
            for root in roots
            for node in root.iter("style:style")
        }
        self._lists = {
            node.get("style:name", "") if tag == "text:list-style" else tag: node
            for root in roots
            for tag in ("text:list-style", "text:outline-style")
            for node in root.iter(tag)
        }
        self._fonts = {
            node.get("style:name"): node.get("svg:font-family", "").strip("'")
            for root in roots
            for node in root.iter("style:font-face")
        }
        self._styles: dict[tuple[str, str], Style] = {}

    def get(self, family: str, name: str, depth: int = 0) -> Style:
        node = self._nodes.get((family, name))
        if node is None or depth > _MAX_ANCESTORS:
            return Style({})
        if (family, name) not in self._styles:
            parent = self.get(family, node.get("style:parent-style-name", ""), depth + 1)
            text = node.find("style:text-properties")
            self._styles[family, name] = Style(
                {**parent.switches, **_switches(text)},
                kind_of_style(name.replace("_20_", " ")) or parent.kind,
                node.get("style:list-style-name", parent.list_style),
                self._fonts.get(attribute(text, "style:font-name"), parent.font),
            )
        return self._styles[family, name]

    def properties(self, family: str, name: str) -> list[Node]:
        """The groups of settings of a style and its ancestors, those that prevail first."""
        found: list[Node] = []
        for _ in range(_MAX_ANCESTORS):
            if (node := self._nodes.get((family, name))) is None:
                break
            found += node[::-1]  # the text's own come last in the file
            name = node.get("style:parent-style-name", "")
        return found

    def is_arrow(self, shape: Node) -> bool:
        style = self._nodes.get(("graphic", shape.get("draw:style-name", "")))
        line = child(style, "style:graphic-properties")
        return bool(attribute(line, "draw:marker-end") or attribute(line, "draw:marker-start"))

    def levels(self, list_style: str) -> dict[int, Node]:
        """From 0."""
        return {integer(it.get("text:level"), 1) - 1: it for it in self._lists.get(list_style, ())}


def _switches(node: Node | None) -> dict[str, bool]:
    on = {}
    for name, value in () if node is None else node.attrib.items():
        if name == "fo:font-weight":
            on["b"] = value == "bold" or integer(value) >= 600
        elif name == "fo:font-style":
            on["i"] = value != "normal"
        elif name == "style:text-line-through-style":
            on["s"] = value != "none"
        elif name in ("style:font-name", "fo:font-family"):
            on["code"] = is_monospace(value)
        elif name == "text:display":
            on["hidden"] = value == "none"
        elif name == "style:text-position":
            on["sup"] = bool(re.match(r"super|[1-9]", value))
            on["sub"] = value.startswith(("sub", "-"))
    return on


def next_label(counts: dict[int, int], levels: dict[int, Node], level: int, start: str | None) -> str:
    """Count an item, and give its label: empty for a bullet."""
    for outer in range(level):
        counts.setdefault(outer, _start(levels.get(outer)))
    for inner in range(level + 1, LEVELS):
        counts.pop(inner, None)
    counts[level] = integer(start, counts[level] + 1 if level in counts else _start(levels.get(level)))
    node = levels.get(level)
    if node is None or "style:num-format" not in node.attrib:
        return ""
    shown = range(max(0, level + 1 - integer(node.get("text:display-levels"), 1)), level + 1)
    number = ".".join(filter(None, (numeral(counts[it], _form(levels.get(it))) for it in shown)))
    prefix, suffix = (node.get(f"style:num-{side}", "")[:_LONGEST_AFFIX] for side in ("prefix", "suffix"))
    return (prefix + number + suffix).strip()


def indent_of(level: Node | None) -> float:
    """In points."""
    alignment = child(level, "style:list-level-properties", "style:list-level-label-alignment")
    length = _LENGTH.fullmatch(attribute(alignment, "fo:margin-left"))
    return float(length[1]) * _POINTS[length[2]] if length else 0


def _start(level: Node | None) -> int:
    return 1 if level is None else integer(level.get("text:start-value"), 1)


def _form(level: Node | None) -> str:
    signs = "" if level is None else level.get("style:num-format", "").replace(" ", "")
    return _FORMS.get(signs[:3]) or _FORMS.get(signs.partition(",")[0], "decimal")
