"""The numbers of lists and headings, which Word computes and does not store."""

from __future__ import annotations

import re
from typing import NamedTuple

from ..numerals import numeral
from ..package import Node, attribute, child, children, integer
from ..paragraphs import Item
from ..symbols import BOXES, symbol_text
from .styles import Format, Styles, indent_of, is_on, value

_LEVELS = 9
_PLACEHOLDER = re.compile(r"%([1-9])")
_LONGEST_PATTERN = 100


class _Level(NamedTuple):
    start: int = 1
    form: str = "none"
    pattern: str = ""  # such as "%1.%2"
    restarts_after: int = _LEVELS  # an item of this level or a higher one, counted from 1
    is_legal: bool = False  # it shows every level in digits
    indent: float = 0
    style: str = ""


class _List(NamedTuple):
    definition: str  # lists that share a definition share their counts
    levels: dict[int, _Level]
    restarts: dict[int, int]  # the starts that it has yet to impose


class Numbering:
    def __init__(self, root: Node, styles: Styles) -> None:
        self._definitions = {it.get("w:abstractNumId", ""): it for it in root.findall("w:abstractNum")}
        self._instances = {it.get("w:numId", ""): it for it in root.findall("w:num")}
        self._styles = styles
        self._lists: dict[str, _List] = {}
        self._counts: dict[str, dict[int, int]] = {}

    def next_item(self, paragraph: Format) -> Item | None:
        if paragraph.list_id == "0" or paragraph.list_id not in self._instances:
            return None
        definition, levels, restarts = self._list(paragraph.list_id)
        named = (at for at, it in levels.items() if it.style and it.style == paragraph.style)
        depth = next(named, paragraph.level)
        if depth not in levels:
            return None
        level, counts = levels[depth], self._counts.setdefault(definition, {})
        for at, other in levels.items():
            if at < depth and at not in counts:
                counts[at] = restarts.pop(at, other.start)
            elif at > depth and depth < other.restarts_after:
                counts.pop(at, None)
        counts[depth] = restarts.pop(depth, counts[depth] + 1 if depth in counts else level.start)

        def number(match: re.Match[str]) -> str:
            at = int(match[1]) - 1
            other = levels.get(at, _Level())
            is_digits = level.is_legal and other.form != "decimalZero"
            return _written(counts.get(at, other.start), "decimal" if is_digits else other.form)

        if level.form == "bullet":
            label = level.pattern if level.pattern in BOXES else ""
        elif not (label := _PLACEHOLDER.sub(number, level.pattern).strip()):
            return None
        return Item(label, definition, depth, level.indent if paragraph.indent is None else paragraph.indent)

    def _list(self, list_id: str) -> _List:
        if list_id not in self._lists:
            instance = self._instances[list_id]
            name = value(instance, "w:abstractNumId")
            if linked := value(self._definitions.get(name), "w:numStyleLink"):
                source = value(self._styles.nodes.get(linked), "w:pPr", "w:numPr", "w:numId")
                name = value(self._instances.get(source), "w:abstractNumId")
            levels = {_depth(it): _level(it) for it in children(self._definitions.get(name), "w:lvl")}
            restarts = {}
            for override in instance.findall("w:lvlOverride"):
                depth = _depth(override)
                if (own := override.find("w:lvl")) is not None:
                    levels[depth] = _level(own)
                if start := value(override, "w:startOverride"):
                    restarts[depth] = integer(start)
                    levels[depth] = levels.get(depth, _Level())._replace(start=integer(start))
            self._lists[list_id] = _List(name, levels, restarts)
        return self._lists[list_id]


def _depth(node: Node) -> int:
    return max(0, min(integer(node.get("w:ilvl")), _LEVELS))


def _level(node: Node) -> _Level:
    font = attribute(child(node, "w:rPr", "w:rFonts"), "w:ascii")
    is_hidden = is_on(child(node, "w:rPr", "w:vanish"))
    return _Level(
        integer(value(node, "w:start")),
        attribute(node.find("w:numFmt"), "w:format") or value(node, "w:numFmt") or "decimal",
        "" if is_hidden else symbol_text(value(node, "w:lvlText")[:_LONGEST_PATTERN], font),
        integer(value(node, "w:lvlRestart"), _LEVELS),
        is_on(node.find("w:isLgl")),
        indent_of(node.find("w:pPr")) or 0,
        value(node, "w:pStyle"),
    )


def _written(number: int, form: str) -> str:
    """A custom format is a sample, such as "001, 002, 003, ..."."""
    padded = re.match(r"0{1,8}1,", form)
    return str(number).zfill(padded.end() - 1) if padded else numeral(number, form)
