"""What a reader sees of form fields and tabs."""

from __future__ import annotations

import re

from ..tree import Element, child_elements, classes_of, descendants, is_small, names, text_of

_UNSHOWN_TYPES = names("password hidden file image color")
_SECRET_NAME = re.compile(
    r"passw|passcode|passphrase|secret|token|api.?key|one-time-code|card.?num|\b(?:cc-|pwd|otp|cv[cv])",
    re.IGNORECASE,
)
_TOGGLE_NAME = re.compile(r"toggle|menu|nav|tab(?:bed|s|\b)|collaps|accordion|expand|more|drawer|slide|modal")
_WITHHELD = "(secret)"  # what the extension writes in place of such a value
_MAX_LABEL = 120
_MAX_BESIDE = 60  # nodes
_MAX_TAB_SEARCH = 500  # elements


def field_text(field: Element) -> str:
    """The value shown by an input, select or textarea. Never a secret."""
    attrs = field.attrs
    kind = attrs.get("type", "").strip().lower()
    purpose = " ".join(attrs.get(name, "") for name in ("autocomplete", "name", "id"))
    is_secret = _SECRET_NAME.search(purpose) or "text-security" in attrs.get("style", "")
    if _WITHHELD in (attrs.get("value"), *field.children[:1]):
        return _WITHHELD
    if kind in _UNSHOWN_TYPES or (is_secret and kind not in ("submit", "button")):
        return ""
    if field.tag == "textarea":
        return "".join(child for child in field.children if isinstance(child, str))
    if field.tag == "select":
        options = [node for node in descendants(field) if node.tag == "option"]
        chosen = [option for option in options if "selected" in option.attrs]
        is_list = "multiple" in attrs or attrs.get("size", "1") not in ("", "0", "1")
        return ", ".join(map(text_of, chosen or (options if is_list else options[:1])))
    return attrs.get("value", "")


def is_toggle(checkbox: Element) -> bool:
    """Menus and tabs that work without scripts keep their state in an unseen box.

    A label points to its id, and what it opens stands beside it. A setting seldom has both.
    """
    attrs, parent = checkbox.attrs, checkbox.parent
    if parent and "tabbed-set" in classes_of(parent):
        return True
    if not parent or parent.tag == "label" or not attrs.get("id") or attrs.get("role") == "switch":
        return False
    if not any(_TOGGLE_NAME.search(attrs.get(name, "")) for name in ("class", "name", "id")):
        return False
    beside = [node for node in parent.children[:_MAX_BESIDE] if isinstance(node, Element)]
    return any(node.tag != "label" and (not is_small(node, 20) or text_of(node)) for node in beside)


def label_panels(tab_list: Element) -> dict[Element, str]:
    """The label of each panel. Empty unless every tab has a panel, so that no label is lost."""
    if not is_small(tab_list, 400) or _outermost_panels(tab_list):  # accordions put their panels inside
        return {}
    tabs = [node for node in descendants(tab_list) if node.attrs.get("role") == "tab"]
    tabs = tabs or [child for child in child_elements(tab_list) if child.tag == "label"]
    labels = [text_of(tab) for tab in tabs]
    if not tabs or len("".join(labels).replace(" ", "")) < len(text_of(tab_list).replace(" ", "")):
        return {}
    if max(map(len, labels)) > _MAX_LABEL:
        return {}
    group = tab_list
    for _ in range(3):
        group = group.parent or group
        panels = _outermost_panels(group)
        by_id = {panel.attrs.get("id"): panel for panel in panels}
        named = [by_id.get(tab.attrs.get("aria-controls", "")) for tab in tabs]
        if len(set(filter(None, named))) == len(tabs):
            return dict(zip(filter(None, named), labels))
        if panels:
            return dict(zip(panels, labels)) if len(panels) == len(tabs) else {}
    return {}


def _outermost_panels(group: Element) -> list[Element]:
    panels = []
    stack = child_elements(group)[::-1] if len(group.children) < 200 else []
    for _ in range(_MAX_TAB_SEARCH):
        if not stack:
            break
        node = stack.pop()
        if node.attrs.get("role") == "tabpanel" or "tabbed-block" in classes_of(node):
            panels.append(node)
        else:
            stack += [child for child in node.children[99::-1] if isinstance(child, Element)]
    return panels
