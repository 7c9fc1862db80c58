"""Form controls, whose values are stored apart from the text in which they stand."""

from __future__ import annotations

from ..package import Node

_TICKS = {"form:checkbox": ("state", "checked"), "form:radio": ("selected", "true")}
_UNREADABLE = ("form:grid", "form:image-frame", "form:generic-control")


def write_controls(text: Node) -> int:
    """Turn each control into the text that it shows. Returns how many could not be read."""
    controls = {
        node.get("form:id") or node.get("xml:id"): node
        for forms in text.iter("office:forms")
        for node in forms.iter()
    }
    in_line = {inner for node in text.iter() if node.tag in ("text:p", "text:h") for inner in node.iter()}
    unread = 0
    for place in list(text.iter("draw:control")):
        control = controls.pop(place.get("draw:control", ""), None)
        if control is None or control.tag in _UNREADABLE:
            unread += 1
        elif place.get("draw:display") != "none":
            place.tag = "text:span" if place in in_line else "text:p"
            place.text = f" {_shown(control)} "
    return unread


def _shown(control: Node) -> str:
    label = control.get("form:label", "")
    if control.tag in ("form:password", "form:hidden"):
        return ""
    if control.tag in _TICKS:
        name, ticked = _TICKS[control.tag]
        return f"{'☒' if _current(control, name) == ticked else '☐'} {label}"
    if control.tag == "form:listbox":
        options = control.findall("form:option")
        chosen = [it for it in options if it.get("form:current-selected") == "true"]
        chosen = chosen or [it for it in options if it.get("form:selected") == "true"]
        return ", ".join(it.get("form:label", "") for it in chosen)
    lines = " ".join("".join(line.itertext()) for line in control.findall("text:p"))
    return label or lines or _current(control, "value")


def _current(control: Node, name: str) -> str:
    """What was entered, else what the form starts with."""
    return control.get(f"form:current-{name}", control.get(f"form:{name}", ""))
