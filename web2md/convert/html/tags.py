"""Reads what stands between < and >: a tag's name and attributes."""

from __future__ import annotations

import re
from functools import lru_cache
from html import unescape
from html.entities import html5
from sys import intern

# Each character can match in one way only, so a failure takes linear time.
WHOLE_TAG = re.compile(
    r"""([^>=]*(?:=(?:"[^"]*"|\s*'[^']*'|\s+"[^"]*"|\s*(?![\s"'])[^\s>]*(?=[\s>]))[^>=]*)*)>""", re.ASCII
)
_ATTRIBUTE = re.compile(r"""([^\s/=]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S*)))?""", re.ASCII)
_REFERENCE = re.compile(r"&(?:#[xX]?[0-9a-fA-F]+;?|[a-zA-Z0-9]+[;=]?)")
_NAME = re.compile(r"\s+([\w:.-]+)=", re.ASCII)
_OPENING = re.compile(rf"/?([a-zA-Z][\w:-]*)(?:{_NAME.pattern}|\s*/?)", re.ASCII)
_HUGE_NUMBER = re.compile(r"&#(?=[0-9]{9})0*([0-9]{1,8})[0-9]*")
_MAX_USUAL = 4000  # characters; it bounds what the caches hold


def read_tag(source: str) -> tuple[str, dict[str, str]]:
    pairs = _ATTRIBUTE.findall(source)
    attrs: dict[str, str] = {}
    for name, double_quoted, single_quoted, bare in pairs[1:]:
        attrs.setdefault(intern(name.lower()), _unescaped(double_quoted or single_quoted or bare))
    return intern(pairs[0][0].lower()), attrs


def read_usual_tag(source: str) -> tuple[str, dict[str, str]] | None:
    """A quicker way for a tag whose values are all in double quotes: what stands between them repeats."""
    parts = source.split('"')
    last = len(parts) - 1
    opening = not last % 2 and len(source) <= _MAX_USUAL and _read_opening(parts[0])
    if not opening:
        return None
    tag, name = opening
    if not last:
        return None if name else (tag, {})
    if not name or parts[last].strip(" \t\n/"):
        return None
    if "&" in source:
        parts[1::2] = map(_unescaped, parts[1::2])
    attrs = {name: parts[1]}
    at = 2
    while at < last:
        name = _read_name(parts[at])
        if not name or name in attrs:
            return None
        attrs[name] = parts[at + 1]
        at += 2
    return tag, attrs


@lru_cache(maxsize=512)
def _read_opening(text: str) -> tuple[str, str] | None:
    """The names of the tag and of its first attribute, if any, from text such as `a href=`."""
    found = _OPENING.fullmatch(text)
    return (intern(found[1].lower()), intern((found[2] or "").lower())) if found else None


@lru_cache(maxsize=512)
def _read_name(text: str) -> str:
    """A later attribute's name, from text such as ` class=`."""
    found = _NAME.fullmatch(text)
    return intern(found[1].lower()) if found else ""


def unescape_text(text: str) -> str:
    """Python refuses to read a number of thousands of digits, so it is cut to one as far out of range."""
    return unescape(_HUGE_NUMBER.sub(lambda number: f"&#{number[1]}", text)) if "&" in text else text


def _unescaped(value: str) -> str:
    return _REFERENCE.sub(_unescape_reference, value) if "&" in value else value


def _unescape_reference(match: re.Match[str]) -> str:
    """In an attribute only a whole name counts, so that ?a=1&copy=2 stays as it is."""
    reference = match[0]
    return unescape_text(reference) if reference[1] == "#" else html5.get(reference[1:], reference)
