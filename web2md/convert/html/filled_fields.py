"""What a page's fields hold. Filters and drafts lie outside the main content, yet say what it shows."""

from __future__ import annotations

from . import Element, select, text_of
from .render.widgets import field_text, is_toggle

_BUTTONS = ("submit", "button", "reset", "image")
_LONGEST_LABEL = 80
_MOST_IN_A_FORMS_TABLE = 20


def filled_fields(root: Element) -> list[tuple[str, str]]:
    """The label and value of each, in order. Never a secret, nor a task's box or a cell of a table's data."""
    labels = {label.attrs["for"]: label for label in select(root, "label[for]")}
    in_cells = select(root, "tbody td input, tbody td select, tbody td textarea")
    in_content = set(select(root, "[contenteditable] input, .task-list-item input"))
    if len(in_cells) > _MOST_IN_A_FORMS_TABLE:
        in_content.update(in_cells)
    found = []
    for field in select(root, "input, select, textarea"):
        attrs, kind = field.attrs, field.attrs.get("type", "").lower()
        if kind in _BUTTONS or "disabled" in attrs or field in in_content:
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
