"""Lists as editors write them: flat with a level on each item, lettered, or with tasks marked by a class."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from ....text.patterns import lazy_pattern
from ..tree import Element, descendants, text_of

_LEVEL_CLASS = lazy_pattern(r"(?:indent-|-depth)(\d)\b")
_WORD_LEVEL = lazy_pattern(r"mso-list:\s*l\d+\s+level(\d)")
_WORD_MARKER = lazy_pattern(r"mso-list:\s*ignore", re.IGNORECASE)
_LETTERING = lazy_pattern(r"list-style(?:-type)?\s*:\s*(lower|upper)-(alpha|latin|roman)")
_TASKS_CLASS = lazy_pattern(r"task|to-?do|check-?list", re.IGNORECASE)
_DONE_CLASS = lazy_pattern(r"(?<![a-z])(?<!not-)(?:checked|done|completed?)\b", re.IGNORECASE)
_STATES = {"true": "[x]", "checked": "[x]", "false": "[ ]", "unchecked": "[ ]", "mixed": "[-]"}
_ROMAN = list(zip((100, 90, 50, 40, 10, 9, 5, 4, 1), ("c", "xc", "l", "xl", "x", "ix", "v", "iv", "i")))


class FlatItem(NamedTuple):
    level: int
    list_tag: str
    item: Element


def nested(items: Iterable[FlatItem]) -> list[Element]:
    """The lists that the items stand for. The page's own elements are not changed."""
    lists: list[Element] = []
    open_lists: list[tuple[int, Element]] = []
    for level, tag, item in items:
        while open_lists and (open_lists[-1][0], open_lists[-1][1].tag != tag) > (level, False):
            open_lists.pop()
        if not open_lists or open_lists[-1][0] < level:
            new = Element(tag, {})
            # A list that follows an item, within that item's list, is written as part of the item.
            (open_lists[-1][1].child_list() if open_lists else lists).append(new)
            open_lists.append((level, new))
        open_lists[-1][1].child_list().append(item)
    return lists


def flat_items(element: Element, items: list[Element]) -> list[FlatItem]:
    """The items of a list that shows their depth or kind only by style. Empty for an ordinary list."""
    if not any(item.attrs for item in items) or any(item.tag != "li" for item in items):
        return []
    flat = []
    for item in items:
        attrs = item.attrs
        match = _LEVEL_CLASS.search(attrs.get("class", ""))
        aria_level = attrs.get("aria-level", "")[:2]
        level = int(match[1]) if match else int(aria_level) - 1 if aria_level.isdecimal() else 0
        tag = "ul" if attrs.get("data-list") in ("bullet", "checked", "unchecked") else element.tag
        flat.append(FlatItem(level, tag, item))
    return flat if any(entry[:2] != (flat[0].level, element.tag) for entry in flat) else []


def word_item(paragraph: Element) -> FlatItem | None:
    """Word writes an item as a paragraph that starts with its bullet, in a symbol font, or its number."""
    level = _WORD_LEVEL.search(paragraph.attrs.get("style", ""))
    if not level or paragraph.tag != "p":
        return None
    inside = islice(descendants(paragraph), 8)
    marker = next((node for node in inside if _WORD_MARKER.search(node.attrs.get("style", ""))), None)
    label = text_of(marker) if marker else ""
    item = Element("li", {}, paragraph.parent)
    item.children = _without(paragraph, marker).children if marker else paragraph.children
    if number := re.fullmatch(r"(\d+)[.)]", label):
        item.set("value", number[1])
    elif len(label) > 1 or label.isdecimal():  # such as (b) or 2.1, by which a clause is cited
        item.children = [f"{label} ", *item.children]
    return FlatItem(int(level[1]), "ol" if number else "ul", item)


def tree_item(row: Element) -> FlatItem | None:
    """A row of a flat tree, whose depth the capture has measured."""
    depth = row.attrs.get("data-web2md-depth", "")[:3]
    if not depth.isdecimal():
        return None
    item = Element("li", {}, row.parent)
    item.children = row.children
    return FlatItem(int(depth), "ul", item)


def lettering(element: Element) -> str:
    """a, A, i or I, if an ordered list is not numbered with digits."""
    if style := _LETTERING.search(element.attrs.get("style", "")):
        letter = "i" if style[2] == "roman" else "a"
        return letter.upper() if style[1] == "upper" else letter
    kind = element.attrs.get("type", "")
    return kind if kind in ("a", "A", "i", "I") else ""


def in_letters(number: int, kind: str) -> str:
    if not 0 < number < 400:
        return str(number)
    text = ""
    if kind in "iI":
        for value, letters in _ROMAN:
            count, number = divmod(number, value)
            text += letters * count
    while number:
        number, last = divmod(number - 1, 26)
        text = chr(ord("a") + last) + text
    return text.upper() if kind.isupper() else text


def box_of(element: Element) -> str:
    """[x] or [ ], if an attribute says whether it is checked."""
    attrs = element.attrs
    return _STATES.get(
        attrs.get("aria-checked") or attrs.get("data-checked") or attrs.get("data-list", ""), ""
    )


def boxes_by_class(element: Element, items: list[Element]) -> dict[Element, str]:
    """The box of each task that has no field to tell its state."""
    classes = element.attrs.get("class", "")
    tasks = [item for item in items if _TASKS_CLASS.search(f"{classes} {item.attrs.get('class', '')}")]
    if any(node.tag == "input" for task in tasks for node in islice(descendants(task), 6)):
        return {}
    done = {task for task in tasks if _DONE_CLASS.search(task.attrs.get("class", ""))}
    # With none done, "checklist" may be no more than a style of bullet.
    if not done and not any("task" in name for task in tasks for name in task.attrs):
        return {}
    return {task: "[x]" if task in done else "[ ]" for task in tasks}


def _without(holder: Element, unwanted: Element) -> Element:
    """A copy of the holder that lacks one element, which lies a few levels inside."""
    node, replacement = unwanted, Element("span", {})
    while node is not holder and node.parent:
        copy = Element(node.parent.tag, node.parent.attrs, node.parent.parent)
        copy.children = [replacement if child is node else child for child in node.parent.children]
        node, replacement = node.parent, copy
    return replacement
