"""The pieces of a format code."""

from __future__ import annotations

import re

Token = tuple[str, str]  # "text" to print, "code" to fill in, or "bracket" (a colour, condition or language)

_TOKEN = re.compile(
    r'"(?P<quoted>[^"]*)"?|[\\!](?P<escaped>.)|(?P<padding>[_*].)'
    r"|(?P<code>general|g/標準|am/pm|a/p|e[+-]|\[(?:h+|m+|s+)\]|y+|m+|d+|h+|s+|g+|e+(?![a-z])|a{3,}|[0#?.,%/@;])"
    r"|\[(?P<bracket>[^\]]*)\]|(?P<other>.)",
    re.IGNORECASE | re.ASCII,
)


def sections_of(code: str) -> list[list[Token]]:
    sections: list[list[Token]] = [[]]
    for match in _TOKEN.finditer(code):
        kind = match.lastgroup or ""
        text = match[kind]
        if kind == "code" and text == ";":
            sections.append([])
        elif kind == "code":
            sections[-1].append((kind, text.lower().replace("g/標準", "general")))
        elif kind == "bracket":
            sections[-1].append((kind, text.lower()))
            if text.startswith("$"):  # a currency sign, then a language: [$€-407]
                sections[-1].append(("text", text[1:].partition("-")[0]))
        elif kind != "padding":
            sections[-1].append(("text", text))
    return sections
