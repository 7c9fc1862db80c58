"""CSS selectors: tag, #id, .class, [attribute], descendant, > and comma."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from ...core.errors import BridgeError
from ...text.patterns import lazy_pattern
from .tree import Element

_NAME = r"(?:[\w-]|[^\w\x00-\x7f]|\\[0-9a-fA-F]{1,6}[ ]?|\\[^0-9a-fA-F])+"
_PART = lazy_pattern(
    rf"""(?P<prefix>[#.]?)(?P<name>{_NAME})|\*
    |\[\s*(?P<attribute>(?:[\w:-]|\\.)+)\s*
      (?:(?P<operator>[~^$*|]?=)\s*(?:"(?P<double>(?:[^"\\]|\\.)*)"|'(?P<single>(?:[^'\\]|\\.)*)'|(?P<bare>[^\s\]"']+))
      \s*(?P<any_case>[iI])?\s*)?\]""",
    re.VERBOSE,
)
_COMBINATOR = lazy_pattern(r"\s*([>,])\s*|\s+")
_ESCAPE = lazy_pattern(r"\\(?:([0-9a-fA-F]{1,6}) ?|(.))")
_OPERATORS: dict[str, Callable[[str, str], bool]] = {
    "": lambda value, wanted: True,
    "=": lambda value, wanted: value == wanted,
    "~=": lambda value, wanted: wanted in value and wanted in value.split(),
    "^=": lambda value, wanted: bool(wanted) and value.startswith(wanted),
    "$=": lambda value, wanted: bool(wanted) and value.endswith(wanted),
    "*=": lambda value, wanted: bool(wanted) and wanted in value,
    "|=": lambda value, wanted: value == wanted or value.startswith(wanted + "-"),
}


class _Compound(NamedTuple):
    tag: str
    tests: list[tuple[str, Callable[[str, str], bool], str, bool]]  # attribute, operator, value, any case


class Selector(NamedTuple):
    """A compiled selector. A compound is one part of it between combinators, such as `div.post`.

    The compounds of all alternatives are numbered in order, and a set of them is an integer, one bit each.
    """

    compounds: list[_Compound]
    first: int
    last: int
    after_child_combinator: int


def select(root: Element, css: str) -> list[Element]:
    """The elements below the root that match, in document order."""
    return list(matches(root, css))


def select_one(root: Element, css: str) -> Element | None:
    return next(matches(root, css), None)


def matches(root: Element, css: str, *, outermost: bool = False) -> Iterator[Element]:
    """One pass: each element is tested against the compounds that follow those its ancestors matched."""
    compounds, first, last, after_child = compile_selector(css)
    numbered = [(1 << position, tag, tests) for position, (tag, tests) in enumerate(compounds)]
    stack = [(root, first)]
    while stack:
        element, reachable = stack.pop()
        attrs = element.attrs
        matched = 0
        for bit, tag, tests in numbered:
            if reachable & bit and (not tag or tag == element.tag):
                for name, operator, wanted, any_case in tests:
                    if name not in attrs or not operator(
                        attrs[name].lower() if any_case else attrs[name], wanted
                    ):
                        break
                else:
                    matched |= bit
        if matched & last and (element is not root or root.tag == "html"):
            yield element
            if outermost:
                continue
        reachable = reachable & ~after_child | (matched & ~last) << 1
        for child in reversed(element.children):
            if isinstance(child, Element):
                stack.append((child, reachable))


@lru_cache(maxsize=256)
def compile_selector(css: str) -> Selector:
    css = css.strip()
    compounds: list[_Compound] = []
    first, last, after_child = 1, 0, 0
    position = 0
    while True:
        compound, position = _read_compound(css, position)
        compounds.append(compound)
        following = 1 << len(compounds)
        if position == len(css):
            return Selector(compounds, first, last | following >> 1, after_child)
        combinator = _COMBINATOR.match(css, position)
        if not combinator:
            raise _invalid(css, position)
        position = combinator.end()
        if combinator[1] == ",":
            first, last = first | following, last | following >> 1
        elif combinator[1] == ">":
            after_child |= following


def _read_compound(css: str, start: int) -> tuple[_Compound, int]:
    tag, tests, position = "", [], start
    while part := _PART.match(css, position):
        if part["attribute"]:
            value = _unescape(part["double"] or part["single"] or part["bare"] or "")
            any_case = bool(part["any_case"])
            name, operator = _unescape(part["attribute"]).lower(), _OPERATORS[part["operator"] or ""]
            tests.append((name, operator, value.lower() if any_case else value, any_case))
        elif part["prefix"]:
            name, symbol = ("id", "=") if part["prefix"] == "#" else ("class", "~=")
            tests.append((name, _OPERATORS[symbol], _unescape(part["name"]), False))
        elif position == start:
            tag = _unescape(part["name"] or "").lower()
        else:
            break
        position = part.end()
    if position == start:
        raise _invalid(css, position)
    return _Compound(tag, tests), position


def _unescape(text: str) -> str:
    return _ESCAPE.sub(lambda match: match[2] or chr(min(int(match[1], 16), 0x10FFFF)), text)


def _invalid(css: str, position: int) -> BridgeError:
    if not css:
        return BridgeError("invalid_selector", "it is empty")
    where = f'cannot be read from "{css[position : position + 30]}"' if css[position:] else "ends too soon"
    return BridgeError("invalid_selector", f'"{css[:200]}" {where}')
