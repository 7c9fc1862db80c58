"""Editing one value of a TOML settings file, leaving other lines as they are.

The standard library cannot write TOML, and reads it only from Python 3.11.
"""

from __future__ import annotations

import json
import re
from ast import literal_eval
from collections.abc import Sequence
from typing import Any, NamedTuple

_BASIC = r'"(?:[^"\\\0\r\n]|\\[btnfr"\\]|\\u[0-9a-fA-F]{4}|\\U00(?:0[0-9a-fA-F]|10)[0-9a-fA-F]{4})*"'
_LITERAL = r"'[^'\r\n]*'"
_BARE_KEY = r"[A-Za-z0-9_-]+"
# Numbers, booleans, dates and multi-line strings are never ours to change, so they stay as written.
_VERBATIM = (
    r'"""(?:[^\\]|\\[\s\S])*?"{3,5}'
    r"|'''[\s\S]*?'{3,5}|true|false|[+-]?(?:inf|nan|\d[\w:.+-]*(?: \d[\w:.+-]*)?)"
)
_BLANK = r"(?:\s|#[^\n]*)*"
_LINE_END = r"[ \t]*(?:#[^\n]*)?(?:\r?\n|\Z)"

Keys = tuple[str, ...]


class _Verbatim(NamedTuple):
    text: str


class _Line(NamedTuple):
    """A table's header, which has no value, or an assignment."""

    table: Keys
    path: Keys
    value: Any
    value_span: tuple[int, int]
    start: int
    end: int


def load(text: str) -> Any:
    """The file's tables and strings. An array of tables reads as one table."""
    document: dict[str, Any] = {}
    for line in _Reader(text).lines():
        if line.value is None:
            _table_at(document, line.path)
        else:
            _table_at(document, line.path[:-1])[line.path[-1]] = line.value
    return document


def put(text: str, path: Sequence[str], value: Any) -> str:
    """Set a value in a table that exists."""
    keys = tuple(path)
    lines = _Reader(text).lines()
    if holder := _assignment_holding(lines, keys):
        if holder.path == keys:
            return _with_value(text, holder, value)
        _table_at(holder.value, keys[len(holder.path) : -1])[keys[-1]] = value
        return _with_value(text, holder, holder.value)

    newline = "\r\n" if "\r\n" in text else "\n"
    if text and not text.endswith("\n"):
        return put(text + newline, path, value)
    if isinstance(value, dict):
        return text + (newline if text.strip() else "") + _render_table(keys, value).replace("\n", newline)
    siblings = [line for line in lines if _within(line.path, keys[:-1]) and _within(keys[:-1], line.table)]
    if not siblings:
        return put(text, keys[:-1], {keys[-1]: value})
    last = siblings[-1]
    added = f"{_render_keys(keys[len(last.table) :])} = {_render(value)}{newline}"
    return text[: last.end] + added + text[last.end :]


def drop(text: str, path: Sequence[str]) -> str:
    """Remove a value or a table that exists."""
    keys = tuple(path)
    lines = _Reader(text).lines()
    holder = _assignment_holding(lines, keys)
    if holder and holder.path != keys:
        del _table_at(holder.value, keys[len(holder.path) : -1])[keys[-1]]
        return _with_value(text, holder, holder.value)
    for line in reversed(lines):
        if _within(line.path, keys):
            head = text[: line.start].rstrip(" \t")
            if line.value is None:
                head = re.sub(r"(?<=\n)\r?\n\Z", "", head)
            text = head + text[line.end :]
    return text


def _within(path: Keys, ancestor: Keys) -> bool:
    return path[: len(ancestor)] == ancestor


def _assignment_holding(lines: list[_Line], keys: Keys) -> _Line | None:
    return next((line for line in lines if line.value is not None and _within(keys, line.path)), None)


def _with_value(text: str, line: _Line, value: Any) -> str:
    return text[: line.value_span[0]] + _render(value) + text[line.value_span[1] :]


def _table_at(table: dict[str, Any], keys: Keys) -> dict[str, Any]:
    for key in keys:
        table = table.setdefault(key, {})
        if not isinstance(table, dict):
            raise ValueError(f"{key} is both a value and a table")
    return table


def _render_table(keys: Keys, table: dict[str, Any]) -> str:
    if len(table) == 1 and isinstance(only := next(iter(table.values())), dict):
        return _render_table((*keys, *table), only)
    return "".join([f"[{_render_keys(keys)}]\n", *(f"{pair}\n" for pair in _render_pairs(table))])


def _render_pairs(table: dict[str, Any]) -> list[str]:
    return [f"{_render_keys((key,))} = {_render(value)}" for key, value in table.items()]


def _render_keys(keys: Keys) -> str:
    return ".".join(key if re.fullmatch(_BARE_KEY, key) else _render(key) for key in keys)


def _render(value: Any) -> str:
    if isinstance(value, _Verbatim):
        return value.text
    if isinstance(value, dict):
        return f"{{ {', '.join(_render_pairs(value))} }}"
    if isinstance(value, list):
        return f"[{', '.join(map(_render, value))}]"
    return json.dumps(value, ensure_ascii=False)


class _Reader:
    def __init__(self, text: str) -> None:
        self._text = text
        self._position = 0

    def lines(self) -> list[_Line]:
        lines = []
        table: Keys = ()
        self._take(_BLANK)
        while self._position < len(self._text):
            start = self._position
            if brackets := self._take(r"\[\[?"):
                path = table = self._keys()
                self._expect(r"\]" * len(brackets))
                value, value_start = None, self._position
            else:
                path = table + self._keys()
                self._expect(r"=[ \t]*")
                value_start, value = self._position, self._value()
            value_span = (value_start, self._position)
            self._expect(_LINE_END)
            lines.append(_Line(table, path, value, value_span, start, self._position))
            self._take(_BLANK)
        return lines

    def _keys(self) -> Keys:
        self._take(r"[ \t]*")
        key = self._take(_BARE_KEY) or self._string()
        self._take(r"[ \t]*")
        return (key, *self._keys()) if self._take(r"\.") else (key,)

    def _value(self) -> Any:
        if verbatim := self._take(_VERBATIM):
            return _Verbatim(verbatim)
        if self._take(r"\["):
            items: list[Any] = []
            while self._another_item(r"\]", first=not items):
                items.append(self._value())
            return items
        if self._take(r"\{"):
            table: dict[str, Any] = {}
            while self._another_item(r"\}", first=not table):
                keys = self._keys()
                self._expect(r"=[ \t]*")
                _table_at(table, keys[:-1])[keys[-1]] = self._value()
            return table
        return self._string()

    def _another_item(self, closing: str, first: bool) -> bool:
        self._take(_BLANK)
        if first or self._take(","):
            self._take(_BLANK)
            return not self._take(closing)
        self._expect(closing)
        return False

    def _string(self) -> str:
        if literal := self._take(_LITERAL):
            return literal[1:-1]
        # TOML's escapes are a subset of Python's.
        return str(literal_eval(self._expect(_BASIC)))

    def _take(self, pattern: str) -> str | None:
        match = re.compile(pattern).match(self._text, self._position)
        if match is None:
            return None
        self._position = match.end()
        return match[0]

    def _expect(self, pattern: str) -> str:
        taken = self._take(pattern)
        if taken is None:
            line_number = self._text.count("\n", 0, self._position) + 1
            raise ValueError(f"line {line_number} is not valid TOML")
        return taken
