"""Counting what a reader reads."""

from __future__ import annotations

from .markdown import without_link_targets
from .patterns import lazy_pattern

# Kana and ideographs. Korean is left out: it is written with spaces.
CJK = "\u3005\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\uff66-\uff9f\U00020000-\U0003134f"
WORDS_PER_MINUTE = 230
CHARACTERS_PER_MINUTE = 500

_CJK_RUN = lazy_pattern(f"[{CJK}]+")
_WORD = lazy_pattern(r"[^\W_][^\s|]*")


def measure(markdown: str) -> tuple[int, int]:
    """The words, each Chinese or Japanese character being one, and the minutes to read them."""
    text = without_link_targets(markdown)
    characters = 0
    if not text.isascii():
        spaced, runs = _CJK_RUN.subn(" ", text)
        characters, text = len(text) - len(spaced) + runs, spaced
    words = _WORD.subn("", text)[1]
    return words + characters, max(1, round(words / WORDS_PER_MINUTE + characters / CHARACTERS_PER_MINUTE))


def count_words(markdown: str) -> int:
    return measure(markdown)[0]
