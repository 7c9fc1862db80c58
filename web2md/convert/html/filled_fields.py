"""What a page's fields hold. Filters and drafts lie outside the main content, yet say what it shows."""

from __future__ import annotations

from . import Element, select, text_of
from .render.widgets import field_text, is_toggle
from .tree import child_elements, is_small

_BUTTONS = ("submit", "button", "reset", "image")
_FIELDS = "input, select, textarea"
_LONGEST_LABEL = 80
_LARGEST_ROW = 60  # nodes
_MOST_IN_A_FORMS_TABLE = 20


def filled_fields(root: Element) -> list[tuple[str, str]]:
    """The label and value of each, in order. Never a secret, nor a task's box or a cell of a table's data."""
    labels = {label.attrs["for"]: label for label in select(root, "label[for]")}
    by_id = {element.attrs["id"]: element for element in select(root, "[id]")}
    in_cells = select(root, "tbody td input, tbody td select, tbody td textarea")
    in_content = set(select(root, "[contenteditable] input, .task-list-item input"))
    for table in select(root, "table, [role=grid]"):
        if table.tag != "table" or select(table, "thead"):
            in_content.update(select(table, "input[type=checkbox]"))
    if len(in_cells) > _MOST_IN_A_FORMS_TABLE:
        in_content.update(in_cells)
    found, befores = [], _labels_before(root)
    for field in select(root, _FIELDS):
        attrs, kind = field.attrs, field.attrs.get("type", "").lower()
        if kind in _BUTTONS or "disabled" in attrs or field in in_content:
            continue
        if kind in ("checkbox", "radio"):
            value = "checked" if "checked" in attrs and not is_toggle(field) else ""
        else:
            value = field_text(field).strip()
        if value:
            named = [by_id[each] for each in attrs.get("aria-labelledby", "").split() if each in by_id]
            name = _name(field, labels.get(attrs.get("id", "")) or next(iter(named), None), befores)
            if kind == "radio" and (question := _question(field)):
                name, value = question, name
            found.append((name[:_LONGEST_LABEL], value))
    return found


def _name(field: Element, label: Element | None, befores: dict[Element, Element]) -> str:
    label = label or _around(field, "label")
    # A label around its field holds the field's own text too.
    written = text_of(label).replace(text_of(field), "", 1).strip(" :：") if label else ""
    names = [field.attrs.get(name, "") for name in ("aria-label", "placeholder", "title")]
    nodes = (field, field.parent, _around(field, "td", "dd"))
    beside = next((text_of(befores[node]).strip(" :：") for node in nodes if node in befores), "")
    shown = written or names[0] or beside or names[1] or names[2] or _nearest_words(field)
    return shown or field.attrs.get("name") or field.attrs.get("id") or "A field"


def _nearest_words(field: Element) -> str:
    """Those of the smallest box around it that has any, if they are few and no other field shares them."""
    box = field.parent
    while box and is_small(box, _LARGEST_ROW) and len(select(box, _FIELDS)) == 1:
        if words := text_of(box).replace(text_of(field), "", 1).strip(" :："):
            return words if len(words) <= _LONGEST_LABEL else ""
        box = box.parent
    return ""


def _around(field: Element, *tags: str) -> Element | None:
    around = field.parent
    while around and around.tag not in tags:
        around = around.parent
    return around


def _labels_before(root: Element) -> dict[Element, Element]:
    """Each heading cell, and each label with no field in it, by the element that follows it."""
    labels = {label for label in select(root, "label, th, dt") if not select(label, "input, select")}
    rows = (child_elements(parent) for parent in {label.parent for label in labels} if parent)
    return {each: before for row in rows for before, each in zip(row, row[1:]) if before in labels}


def _question(choice: Element) -> str:
    group = _around(choice, "fieldset")
    return next(map(text_of, select(group, "legend")), "") if group else ""
