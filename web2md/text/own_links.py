"""A page's links to itself are written as their fragment alone. Away from its header they need its URL."""

from __future__ import annotations

import re
from urllib.parse import quote

from .markdown import with_fences

_OWN_TARGET = re.compile(r"\\.|(`+)[^`].*?\1|`+|(\]\(#)(?=([ )])?)")  # escapes and code hold no link


def with_full_links(markdown: str, url: str) -> str:
    if "](#" not in markdown or not url.startswith(("http://", "https://")):
        return markdown
    page = quote(url.partition("#")[0], "%/:?=&@[]!$'*+,;~")

    def in_full(found: re.Match[str]) -> str:
        return f"]({page}{'' if found[3] else '#'}" if found[2] else found[0]

    return "\n".join(
        _OWN_TARGET.sub(in_full, line) if "](#" in line and not opening else line
        for line, opening in with_fences(markdown.split("\n"))
    )
