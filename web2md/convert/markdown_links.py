"""The links in Markdown: for a site's own route, a Markdown file, a PDF or an Office file."""

from __future__ import annotations

import re
from collections.abc import Iterator
from html import unescape

from ..core.document import CONTENT, Link
from ..text.markdown import plain_text, with_fences
from .html.page_links import without_repeats
from .html.render.links import Resolver

_LINK = re.compile(
    r"\\.|`[^`]*`"  # an escape or code, which holds no link
    r"|(?P<image>!)?\[(?P<label>(?:\\.|[^\[\]\\]|\[[^\[\]]{0,500}\]){0,1000})\]"
    r"\(\s*(?P<target><[^<>]*>|(?:[^\s()]|\([^\s()]*\)){0,4000})(?:\s[^()]{0,500})?\)"
    r"|^ {0,3}\[(?P<name>[^\[\]^]+)\]:\s*(?P<defined>\S+)(?=\s*$|\s+[\"'(])"
    r"""|<a\s[^<>]{0,200}?href=["'](?P<href>[^"'<>]+)["'][^<>]*>(?P<words>[^<]*)"""
    r"""|(?P<bare>(?:https?://|(?<=<)mailto:)(?:[^\s<>()\[\]"`|、。（）「」]|\([^\s()]*\))+)"""
)
_ENTITY = re.compile(r"&#?\w+;")
_ESCAPE = re.compile(r"\\([^\w\s]|_)")


def markdown_links(markdown: str, url: str) -> list[Link]:
    resolver = Resolver(url)
    return without_repeats(
        Link(target, plain_text(label), CONTENT, False)
        for label, reference in _written_links(markdown)
        if reference and (target := resolver.resolve(_as_meant(reference)))
    )


def _as_meant(reference: str) -> str:
    return _ENTITY.sub(lambda entity: unescape(entity[0]), _ESCAPE.sub(r"\1", reference.strip("<>")))


def _written_links(markdown: str) -> Iterator[tuple[str, str]]:
    for line, opening in with_fences(markdown.split("\n")):
        for found in () if opening else _LINK.finditer(line):
            if not found["image"]:
                reference = found["target"] or found["defined"] or found["href"]
                label = found["label"] or found["name"] or found["words"] or ""
                yield label, reference or (found["bare"] or "").rstrip(".,;:!?*'\\")
