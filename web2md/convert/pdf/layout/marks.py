"""The signs and numbers with which items, headings and captions start."""

from __future__ import annotations

import re

from ....text.patterns import lazy_pattern

_SIGNS = "•◦▪▫■□●○◆◇‣⁃∙·・･►▶▸▷❍❑❒⬧⧫⬥✦⟡➲⇨➢➤➔→❖✓✔\ue000-\uf8ff"
_COUNT = "0-9０-９一二三四五六七八九十百"
_DASHES = "\\-\u2013\u2014\u2212"

BULLET = lazy_pattern(rf"[{_SIGNS}]\s*|[{_DASHES}*](?:\s+|$)|o\s+(?=[A-Z])")
NUMBER = lazy_pattern(r"([0-9]{1,3})\.(?:\s+|$|(?=[\u3040-\u9fff]))")
# Clauses are cited by labels such as (b), 2.1 and ①, so these stay in the text.
LABEL = lazy_pattern(
    r"(?:\(?(?:\d{1,3}|[a-zA-Z]|[ivx]{2,5}|[IVX]{2,5})[.)]|\d{1,2}(?:\.\d{1,2})+\.?|\[\d{1,3}\])(?:\s+|$)"
    r"|\.\d{1,2}(?:\s|$)|\d{1,2}\.(?=[\u3040-\u9fff])|[①-⒛※☐☑☒]|[０-９]{1,2}(?:[．\s]|$)"
    rf"|[(（][{_COUNT}ア-ン]{{1,3}}[)）]|第\s?[{_COUNT}]+\s?条(?:[\s(（]|$)"
)
# Japanese has no spaces, so a label with one after it cannot be the middle of a sentence.
SPACED_LABEL = lazy_pattern(rf"(?:（[{_COUNT}ア-ン]{{1,3}}）|[①-⒛])\s")
SECTION = lazy_pattern(
    r"(\d{1,2}(?:[.．]\d{1,2})*|[A-Z](?:\.\d{1,2})+|[IVX]+(?=\.)|[A-Z](?=\.))[.．]?\s+(?=\w)"
)
DIVISION = lazy_pattern(
    r"(?i:chapter|part|section|article|appendix|annex|schedule)\s+(?:\d+|[IVX]+|[A-Z])\b"
    rf"|第\s?[{_COUNT}]+\s?[編部章節条](?:\s|[(（]|$)"
)
CAPTION = lazy_pattern(
    r"(?i:fig(?:ure|ura)?|table|tab|tabelle|abbildung|chart|diagram|graph|exhibit|plate|map|photo|listing)"
    r"\.?\s*(?:[A-Z]{1,2}[-.\u2013]?)?(?:\d|[IVX]+\b)|(?i:sources?|notes?|table|figure)\s?:|[図表]\s?\d"
)
SENTENCE_END = lazy_pattern(r"[.!?:;。．！？][\"'\u201d\u2019)）」\d]*$")
BRACKETED = lazy_pattern(r"[＜【][^＞】]{1,30}[＞】]")  # a Japanese side heading
CONTACT = lazy_pattern(r"@|://|\b\d{3}-\d{4}\b")  # mail, web, or telephone
CONTENTS_TITLE = lazy_pattern(r"(?i)table of contents?|contents|目\s*次")
CONTENTS_ENTRY = lazy_pattern(r"(?:[.·…・]\s?){4}\s*\w{1,4}$")


def item_mark(text: str) -> re.Match[str] | None:
    return BULLET.match(text) or LABEL.match(text)


def is_only_mark(text: str) -> bool:
    mark = item_mark(text)
    return text.isdecimal() or text == "o" or bool(mark and mark.end() == len(text))
