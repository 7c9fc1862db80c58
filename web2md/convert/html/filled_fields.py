"""What a page's fields hold. Filters and drafts lie outside the main content, yet say what it shows."""

from __future__ import annotations

from . import Element, select, text_of
from .render.widgets import field_text, is_toggle

_BUTTONS = ("submit", "button", "reset", "image")
_LONGEST_LABEL = 80


def filled_fields(root: Element) -> list[tuple[str, str]]:
    """The label and value of each, in order. Never a secret, nor a field that is a cell of a table's data."""
    labels = {label.attrs["for"]: label for label in select(root, "label[for]")}
    in_cells = set(select(root, "tbody td input, tbody td select, tbody td textarea"))
    if len(in_cells) < 20:  # a form that is laid out as a table
        in_cells.clear()
    found = []
    for field in select(root, "input, select, textarea"):
        attrs, kind = field.attrs, field.attrs.get("type", "").lower()
        if kind in _BUTTONS or "disabled" in attrs or field in in_cells:
            continue
        if kind in ("checkbox", "radio"):
            value = "checked" if "checked" in attrs and not is_toggle(field) else ""
        else:
            value = field_text(field).strip()
        if value:
            found.append((_name(field, labels.get(attrs.get("id", "")))[:_LONGEST_LABEL], value))
    return found


def _name(field: Element, label: Element | None) -> str:
    around = field.parent
    while around and around.tag != "label":
        around = around.parent
    label = label or around
    # A label around its field holds the field's own text too.
    written = text_of(label).replace(text_of(field), "", 1).strip(" :：") if label else ""
    names = (field.attrs.get(name, "") for name in ("aria-label", "placeholder", "title", "name", "id"))
    return written or next(filter(None, names), "A field")
