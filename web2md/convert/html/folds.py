"""Hidden blocks and rows that follow a control which says that it opens them.

With no layout to go by, this is the part of the extension's `Folds` that the markup can decide.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import islice

from ...core import vocabulary
from .tree import Element, child_elements, descendants, is_small, names, text_of

_ROWS = names("tr tbody li")
_NOT_FOLDS = names("a form input iframe nav")
_FIELDS = names("input select textarea")
_LONGEST_LABEL = 200
_LONGEST_COMMAND = 20
_MOST_PARTS = 60


def find_folds(hidden: Iterable[Element]) -> set[Element]:
    """Those of the hidden elements that a reader can open."""
    closed, folds = set(hidden), set()
    for parent in {element.parent for element in closed}:
        if parent is None:
            continue
        head: Element | None = None
        before: Element | None = None
        for child in child_elements(parent):
            if child not in closed:
                if child.children:
                    head = None if _serves_field(child, before) else child
                before = child
            elif head and not _is_passed_over(child):
                is_next_row = head in folds and child.tag == head.tag
                if is_next_row or (_opens(head) and _may_be_fold(child, head) and _is_in_content(parent)):
                    folds.add(child)
                # One control opens a run of rows, but only one block.
                head = child if child in folds and child.tag in _ROWS else None
    return folds


def _says(name: str, text: str) -> bool:
    return bool(re.search(vocabulary.pattern(name), text, re.IGNORECASE))


def _is_otherwise_named(element: Element) -> bool:
    said = (element.attrs.get(name, "") for name in ("class", "role", "data-toggle", "data-bs-toggle"))
    call = re.split("['\"]", element.attrs.get("onclick", ""))[0]  # its strings name its data
    return _says("notFold", " ".join([*said, call]))


def _is_field(element: Element) -> bool:
    return element.tag in _FIELDS and element.attrs.get("type") not in ("checkbox", "hidden")


def _serves_field(head: Element, before: Element | None) -> bool:
    """What follows a field's own button, such as one that shows a password, is a message about the field."""
    if not before or not _is_field(before):
        return False
    return is_small(head, _MOST_PARTS) and len(text_of(head)) <= _LONGEST_COMMAND


def _is_passed_over(hidden: Element) -> bool:
    """A row that stands in for others, or a control's twin that closes the fold again."""
    if hidden.tag in _ROWS:
        return _says("notFoldedRow", hidden.attrs.get("class", ""))
    return _is_control(hidden)


def _is_control(element: Element) -> bool:
    attrs = element.attrs
    return (
        element.tag == "button"
        or "onclick" in attrs
        or attrs.get("role") == "button"
        or attrs.get("href", "").startswith(("#", "javascript:"))
    )


def _opens(head: Element) -> bool:
    return any(
        _is_control(part)
        and "aria-haspopup" not in part.attrs
        and "aria-pressed" not in part.attrs
        and part.attrs.get("aria-expanded") != "true"
        and not _is_otherwise_named(part)
        and _says("opener", " ".join(part.attrs.get(name, "") for name in ("class", "title", "onclick")))
        for part in (head, *islice(descendants(head), _MOST_PARTS))
    )


def _may_be_fold(element: Element, head: Element) -> bool:
    if element.tag in _ROWS:
        return True
    if element.tag in _NOT_FOLDS or not is_small(head, _MOST_PARTS) or len(text_of(head)) > _LONGEST_LABEL:
        return False
    if _is_otherwise_named(element) or "position" in element.attrs.get("style", ""):
        return False
    return not any(map(_is_field, (*descendants(head), *islice(descendants(element), _MOST_PARTS))))


def _is_in_content(parent: Element) -> bool:
    node: Element | None = parent
    for _ in range(_MOST_PARTS):
        if node is None:
            break
        if node.tag == "nav" or node.attrs.get("role") == "navigation":
            return False
        node = node.parent
    return not _is_otherwise_named(parent)
