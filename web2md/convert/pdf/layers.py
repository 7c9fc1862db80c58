"""Optional content: layers that a viewer shows or not."""

from __future__ import annotations

from typing import Any

from .file import PdfFile
from .lookup import as_entries, entries_at, items_at, name_at
from .syntax import Ref

DEEPEST = 4  # of a visibility expression


class Layers:
    """As they are set when the file is opened."""

    def __init__(self, file: PdfFile) -> None:
        self._file = file
        settings = entries_at(file, file.catalog, "OCProperties", "D")
        self._on, self._off = (
            {layer.number for layer in items_at(file, settings, key) if isinstance(layer, Ref)}
            for key in ("ON", "OFF")
        )
        self._is_on_by_default = name_at(file, settings, "BaseState") != "OFF"

    def shows(self, condition: Any) -> bool:
        """The condition is a layer, a rule about several, or None."""
        file = self._file
        rule = as_entries(file, condition)
        if "VE" in rule:
            return self._holds(rule["VE"], DEEPEST)
        if "OCGs" not in rule:
            return self._is_on(condition)
        states = [self._is_on(layer) for layer in items_at(file, rule, "OCGs")]
        policies = {"AllOn": all(states), "AnyOff": not all(states), "AllOff": not any(states)}
        return not states or policies.get(name_at(file, rule, "P"), any(states))

    def _is_on(self, layer: Any) -> bool:
        if not isinstance(layer, Ref):
            return True
        view = entries_at(self._file, as_entries(self._file, layer), "Usage", "View")
        if layer.number in self._off or name_at(self._file, view, "ViewState") == "OFF":
            return False
        return self._is_on_by_default or layer.number in self._on

    def _holds(self, expression: Any, depth: int) -> bool:
        terms = self._file.resolve(expression)
        if not (isinstance(terms, list) and terms and depth):
            return self._is_on(expression)
        states = (self._holds(term, depth - 1) for term in terms[1:])
        return all(states) if terms[0] == "And" else any(states) if terms[0] == "Or" else not any(states)
