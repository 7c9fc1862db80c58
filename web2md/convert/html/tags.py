"""Reads what stands between < and >: a tag's name and attributes."""

from __future__ import annotations

import re
from html import unescape
from html.entities import html5
from sys import intern

# Each character can match in one way only, so a failure takes linear time.
WHOLE_TAG = re.compile(
    r"""([^>=]*(?:=(?:"[^"]*"|\s*'[^']*'|\s+"[^"]*"|\s*(?![\s"'])[^\s>]*(?=[\s>]))[^>=]*)*)>""", re.ASCII
)
_ATTRIBUTE = re.compile(r"""([^\s/=]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S*)))?""", re.ASCII)
_REFERENCE = re.compile(r"&(?:#[xX]?[0-9a-fA-F]+;?|[a-zA-Z0-9]+[;=]?)")
_USUAL_FORM = re.compile(r'[\w:-]+(?:\s+[\w:.-]+=")*\s*/?', re.ASCII)
_NAME = re.compile(r"[\w:.-]+")

# A start tag less its values and their closing quotes, such as `a href=" class="`, and the names in it.
Forms = dict[str, tuple[str, list[str]]]


def read_tag(source: str) -> tuple[str, dict[str, str]]:
    pairs = _ATTRIBUTE.findall(source)
    attrs: dict[str, str] = {}
    for name, double_quoted, single_quoted, bare in pairs[1:]:
        attrs.setdefault(intern(name.lower()), _unescaped(double_quoted or single_quoted or bare))
    return intern(pairs[0][0].lower()), attrs


def read_usual_tag(source: str, forms: Forms) -> tuple[str, dict[str, str]] | None:
    """A quicker way for a start tag whose values are all in double quotes: a page has few such forms."""
    parts = source.split('"')
    if not len(parts) % 2:
        return None
    form = '"'.join(parts[::2])
    if form not in forms:
        if not _USUAL_FORM.fullmatch(form):
            return None
        tag, *names = map(intern, _NAME.findall(form.lower()))
        forms[form] = tag, names
    tag, names = forms[form]
    attrs = dict(zip(names, map(_unescaped, parts[1::2]) if "&" in source else parts[1::2]))
    return (tag, attrs) if len(attrs) == len(names) else None


def _unescaped(value: str) -> str:
    return _REFERENCE.sub(_unescape_reference, value) if "&" in value else value


def _unescape_reference(match: re.Match[str]) -> str:
    """In an attribute only a whole name counts, so that ?a=1&copy=2 stays as it is."""
    reference = match[0]
    return unescape(reference) if reference[1] == "#" else html5.get(reference[1:], reference)
