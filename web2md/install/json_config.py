"""Editing one value of a JSON settings file, leaving every other character as it is."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

_STRING = r'"[^"\\]*(?:\\.[^"\\]*)*"'
_STRING_OR_COMMENT = re.compile(rf"({_STRING})|//[^\r\n]*|/\*[\s\S]*?\*/")
_STRING_OR_TRAILING_COMMA = re.compile(rf"({_STRING})|,(?=\s*[\]}}])")
_BETWEEN_TOKENS = re.compile(r"[\s:,]*")
_DECODER = json.JSONDecoder()


class _Member(NamedTuple):
    start: int
    value_start: int
    end: int


def load(text: str) -> Any:
    """The file's value. Comments and trailing commas are allowed, and no value at all is `{}`."""
    plain = _plain(text)
    return json.loads(plain) if plain.strip() else {}


def put(text: str, path: Sequence[str], value: Any) -> str:
    """Set a value in an object that exists."""
    newline = "\r\n" if "\r\n" in text else "\n"
    if not _plain(text).strip():
        text = (text.rstrip() + newline).lstrip() + "{}" + newline
    plain = _plain(text)
    opening, members, closing = _find_object(plain, path[:-1])
    first_indent = re.search(r'^[ \t]+(?=")', plain, re.MULTILINE)
    step = first_indent[0] if first_indent else "  "
    indent = step * len(path)
    rendered = json.dumps(value, indent=step, ensure_ascii=False).replace("\n", newline + indent)
    if old := members.get(path[-1]):
        return text[: old.value_start] + rendered + text[old.end :]

    last_end = max((member.end for member in members.values()), default=opening + 1)
    comma = "," if members and "," not in _blank(_STRING_OR_COMMENT, text[last_end:closing]) else ""
    comments = text[last_end:closing].rstrip()
    space = text[last_end + len(comments) : closing]
    added = f"{newline}{indent}{json.dumps(path[-1])}: {rendered}"
    ending = space if "\n" in space else newline + step * (len(path) - 1)
    return text[:last_end] + comma + comments + added + ending + text[closing:]


def drop(text: str, path: Sequence[str]) -> str:
    """Remove a member that exists, with one of the commas beside it."""
    _, members, closing = _find_object(_plain(text), path[:-1])
    start, _, end = members[path[-1]]
    uncommented = _blank(_STRING_OR_COMMENT, text)
    before, after = uncommented[:start].rstrip(), uncommented[end:closing].lstrip()
    head, tail = text[:start], text[end:]
    if after.startswith(","):
        comma = closing - len(after)
        tail = text[end:comma] + text[comma + 1 :]
    elif before.endswith(","):
        head = text[: len(before) - 1] + text[len(before) : start]
    # The line goes too, unless something else is on it.
    return (head.rstrip() if re.match(r"[ \t]*\r?\n", tail) else head) + tail


def _plain(text: str) -> str:
    """Strict JSON of the same length, so that its positions hold in the original."""
    with suppress(ValueError):  # the usual case, and far quicker for Claude Code's megabytes
        json.loads(text)
        return text
    return _blank(_STRING_OR_TRAILING_COMMA, _blank(_STRING_OR_COMMENT, text))


def _blank(pattern: re.Pattern[str], text: str) -> str:
    return pattern.sub(lambda match: match[1] or re.sub(r"[^\n]", " ", match[0]), text)


def _find_object(plain: str, path: Sequence[str]) -> tuple[int, dict[str, _Member], int]:
    """An object's opening brace, members and closing brace."""
    opening = _find_object(plain, path[:-1])[1][path[-1]].value_start if path else plain.index("{")
    members = {}
    position = _next_token(plain, opening + 1)
    while plain[position] != "}":
        name, name_end = _DECODER.raw_decode(plain, position)
        value_start = _next_token(plain, name_end)
        members[name] = _Member(position, value_start, _DECODER.raw_decode(plain, value_start)[1])
        position = _next_token(plain, members[name].end)
    return opening, members, position


def _next_token(plain: str, position: int) -> int:
    gap = _BETWEEN_TOKENS.match(plain, position)
    return gap.end() if gap else position
