"""What a book's style sheets hide or emphasise. No browser has applied them, as one has for a web page."""

from __future__ import annotations

import re
from typing import NamedTuple
from urllib.parse import unquote

from ...core.errors import BridgeError
from ..html import decode, select
from ..html.tree import Element, descendants, new_element
from .package import Package, resolve

_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.DOTALL)
_INNER_SHEET = re.compile(r"<style\b[^<>]*>(?:\s*(?:/\*\s*)?<!\[CDATA\[(?:\s*\*/)?)?([^<]*)")
_DECLARATION = re.compile(
    r"(?:^|;)\s*(display|visibility|font-weight|font-style|text-decoration)\s*:\s*([\w-]+)\s*(!)?"
)
_HIDING = {("display", "none"), ("visibility", "hidden")}
_TAGS = {"bold": "b", "700": "b", "italic": "i", "line-through": "s"}
_INLINE_RANK = (1000, 0, 0)


class _Rule(NamedTuple):
    selector: str
    declarations: list[tuple[str, str, str]]  # name, value, and "!" if it is important


class StyleSheets:
    def __init__(self, package: Package) -> None:
        self._package = package
        self._sheets: dict[str, list[_Rule]] = {}

    def apply(self, root: Element, source: str, chapter: str) -> None:
        rules = []
        for link in select(root, 'link[rel="stylesheet"]'):
            rules += self._sheet(resolve(chapter, unquote(link.attrs.get("href", ""))))
        for sheet in _INNER_SHEET.findall(source):
            rules += _rules_of(sheet)
        for element, values in _cascade(root, rules).items():
            # A reader opens a hidden note from its mark.
            if _HIDING & values.items() and "note" not in element.attrs.get("epub:type", ""):
                element.attrs, element.children = {"hidden": ""}, []
            elif element.tag in ("p", "span"):
                for tag in filter(None, map(_TAGS.get, values.values())):
                    element.adopt([new_element(tag, *element.children)])

    def _sheet(self, name: str) -> list[_Rule]:
        if name not in self._sheets:
            self._sheets[name] = (
                _rules_of(decode(self._package.read(name))) if self._package.has(name) else []
            )
        return self._sheets[name]


def _rules_of(sheet: str) -> list[_Rule]:
    """Those within @media and the like are for particular devices, and are passed over."""
    rules = []
    depth, before, selectors = 0, "", ""
    for piece in re.split(r"([{}])", _COMMENT.sub("", sheet)):
        if piece == "{":
            selectors = selectors if depth else before.rpartition(";")[2].strip()
            depth += 1
        elif piece == "}" and depth:
            depth -= 1
            if not depth and selectors[:1] != "@" and (found := _DECLARATION.findall(before.lower())):
                rules += [_Rule(selector.strip(), found) for selector in selectors.split(",")]
        before = piece
    return rules


def _cascade(root: Element, rules: list[_Rule]) -> dict[Element, dict[str, str]]:
    elements = list(descendants(root))
    # Most of a publisher's rules are for classes that the chapter lacks.
    classes = {name for element in elements for name in element.attrs.get("class", "").split()}
    ranked = []
    for selector, declarations in rules:
        needed = re.findall(r"\.([\w-]+)", selector)
        if classes.issuperset(needed):
            try:
                matched = select(root, selector)
            except BridgeError:
                continue  # such as ::before, which holds none of the chapter's text
            tags = len(re.findall(r"(?:^|[\s>])[a-zA-Z]", selector))
            ranked.append(
                ((selector.count("#"), len(needed) + selector.count("["), tags), matched, declarations)
            )
    ranked.sort(key=lambda rule: rule[0])
    ranked += [
        (_INLINE_RANK, [it], _DECLARATION.findall(it.attrs["style"].lower()))
        for it in elements
        if "style" in it.attrs
    ]
    styles: dict[Element, dict[str, str]] = {}
    for importance in ("", "!"):
        for _, matched, declarations in ranked:
            values = {name: value for name, value, sign in declarations if sign == importance}
            for element in matched if values else ():
                styles.setdefault(element, {}).update(values)
    return styles
