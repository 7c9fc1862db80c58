"""Backslashes, only where Markdown would otherwise read text as markup."""

from __future__ import annotations

import re
from functools import cache

MAY_NEED_ESCAPE = re.compile(r"[\\`*_~\[\]<&]")
_ALWAYS = (
    r"\\(?=[!-/:-@\[-`{-~]|$)|`|<(?=[A-Za-z/!?]|[^\s<>@]{1,64}@|$)|&(?=#?\w{1,32};)|(?<=\])\(|\[(?=\^\w+\])"
)
# A run of delimiters that is inert: spaces on both sides or, for underscores, letters on both sides.
_LIVE_RUN = {
    "*": r"(?<![ *])\*+|(?<!\*)\*+(?![ *])",
    "~": r"(?<![ ~])~+|(?<!~)~+(?![ ~])",
    "_": r"(?<![\w ])_+|(?<!_)_+(?![\w ])|(?<= )_+(?=[^\W_])|(?<=[^\W_])_+(?= )",
}
_OPENER_AND_CLOSER = {
    "*": (re.compile(r"\*[^\s*]"), re.compile(r"[^\s*]\*")),
    "~": (re.compile(r"~[^\s~]"), re.compile(r"[^\s~]~")),
    "_": (re.compile(r"(?<!\w)_+[^\s_]"), re.compile(r"[^\s_]_+(?!\w)")),
}
_BLOCK_START = re.compile(
    r"#{1,6}(?: |$)|>|[-+*](?: |$)|=+ *$|[-:|][-:| ]*$|\*[* ]*\* *$|_[_ ]*_ *$|~~~"
    r"|\[(?:[^\[\]\\]|\\.)*\]:|\[[ xX]\] "
)
_ITEM_NUMBER = re.compile(r"[0-9]{1,9}(?=[.)](?: |$))")
_BRACKET = re.compile(r"[\[\]]")
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u2060\ufeff\ud800-\udfff\U000e0000-\U000e007f]"
)


def escape_text(text: str) -> str:
    """Plain text as one line of Markdown, safe alone or inside other markup."""
    line = " ".join(strip_invisible(" ".join(text.split())).split())
    hazards = paired_delimiters(line) + "*" + ("" if brackets_balance(line) else "[")
    return escape_line_start(escape_inline(line, hazards))


def strip_invisible(text: str) -> str:
    """Remove characters that show nothing: they split words, cost tokens and can carry hidden text."""
    return text if text.isprintable() else _INVISIBLE.sub("", text)


def paired_delimiters(text: str) -> str:
    """Those of * _ ~ that could both open and close a span in this text."""
    paired = ""
    for delimiter, (opener, closer) in _OPENER_AND_CLOSER.items():
        if delimiter in text and (opened := opener.search(text)) and closer.search(text, opened.end() - 1):
            paired += delimiter
    return paired


def brackets_balance(text: str) -> bool:
    depth = 0
    for bracket in _BRACKET.findall(text):
        depth += 1 if bracket == "[" else -1
        if depth < 0:
            return False
    return depth == 0


def escape_inline(text: str, hazards: str) -> str:
    """Escape what is always markup, and those of * _ ~ [ that are hazards in this paragraph."""
    if not MAY_NEED_ESCAPE.search(text):
        return text
    return _escape_pattern(hazards).sub(_backslash_each, text)


def escape_line_start(line: str) -> str:
    if line[:1].isalpha():
        return line
    if number := _ITEM_NUMBER.match(line):
        return f"{number[0]}\\{line[number.end() :]}"
    return "\\" + line if _BLOCK_START.match(line) else line


@cache
def _escape_pattern(hazards: str) -> re.Pattern[str]:
    alternatives = [_ALWAYS, *(run for delimiter, run in _LIVE_RUN.items() if delimiter in hazards)]
    if "[" in hazards:
        alternatives.append(_BRACKET.pattern)
    return re.compile("|".join(alternatives))


def _backslash_each(match: re.Match[str]) -> str:
    return "\\" + "\\".join(match[0])
