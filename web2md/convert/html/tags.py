"""Reads what stands between < and >: a tag's name and attributes."""

from __future__ import annotations

import re
from functools import lru_cache
from html import unescape
from html.entities import html5
from itertools import count
from sys import intern

# Each character can match in one way only, so a failure takes linear time.
WHOLE_TAG = re.compile(
    r"""([^>=]*(?:=(?:"[^"]*"|\s*'[^']*'|\s+"[^"]*"|\s*(?![\s"'])[^\s>]*(?=[\s>]))[^>=]*)*)>""", re.ASCII
)
_ATTRIBUTE = re.compile(r"""([^\s/=]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S*)))?""", re.ASCII)
_REFERENCE = re.compile(r"&(?:#[xX]?[0-9a-fA-F]+;?|[a-zA-Z0-9]+[;=]?)")
_USUAL_FORM = re.compile(r'/?[a-zA-Z][\w:-]*(?:\s+[\w:.-]+=")*\s*/?', re.ASCII)
_HUGE_NUMBER = re.compile(r"&#(?=[0-9]{9})0*([0-9]{1,8})[0-9]*")
_MAX_FORM = 500  # characters


def read_tag(source: str) -> tuple[str, dict[str, str]]:
    pairs = _ATTRIBUTE.findall(source)
    attrs: dict[str, str] = {}
    for name, double_quoted, single_quoted, bare in pairs[1:]:
        attrs.setdefault(intern(name.lower()), _unescaped(double_quoted or single_quoted or bare))
    return intern(pairs[0][0].lower()), attrs


def read_usual_tag(source: str) -> tuple[str, dict[str, str]] | None:
    """A quicker way for a tag whose values are all in double quotes: pages have few such forms."""
    parts = source.split('"')
    form = '"'.join(parts[::2])
    read = len(parts) % 2 and len(form) <= _MAX_FORM and _read_form(form)
    if not read:
        return None
    tag, places = read
    if "&" in source:
        parts = list(map(_unescaped, parts))
    attrs = {}
    for name, at in places:
        attrs[name] = parts[at]
    return tag, attrs


@lru_cache(maxsize=1024)
def _read_form(form: str) -> tuple[str, list[tuple[str, int]]] | None:
    """A form is a tag less its values and their closing quotes, such as `a href=" class="`.

    Gives the tag's name, and each attribute's name with the number of quotes before its value.
    """
    if not _USUAL_FORM.fullmatch(form):
        return None
    tag, *names = map(intern, form.lower().strip("/").replace('="', " ").split())
    return (tag, list(zip(names, count(1, 2)))) if len(set(names)) == len(names) else None


def unescape_text(text: str) -> str:
    """Python refuses to read a number of thousands of digits, so it is cut to one as far out of range."""
    return unescape(_HUGE_NUMBER.sub(lambda number: f"&#{number[1]}", text)) if "&" in text else text


def _unescaped(value: str) -> str:
    return _REFERENCE.sub(_unescape_reference, value) if "&" in value else value


def _unescape_reference(match: re.Match[str]) -> str:
    """In an attribute only a whole name counts, so that ?a=1&copy=2 stays as it is."""
    reference = match[0]
    return unescape_text(reference) if reference[1] == "#" else html5.get(reference[1:], reference)
