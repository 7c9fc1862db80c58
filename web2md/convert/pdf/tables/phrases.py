"""Groups words into phrases, which no column divides, and phrases into strips on one level."""

from __future__ import annotations

from collections.abc import Iterable

from ....text.patterns import lazy_pattern
from ..page import Box, Word
from .rules import Rules

_VALUE = lazy_pattern(r"[\W_]*\d[\d\W]*[a-zA-Z円人件日]?\W*|[-–—−†‡#*.…]+|[nN][./]?[aA]\.?")
_FIGURE = lazy_pattern(r"[-–−+(]?[$€£¥]?\d*[.,]?\d[\d.,]*[%)*]*")
_LEADER = lazy_pattern(r"[.·…]{4,}")
BULLET = lazy_pattern(r"[•◦▪■□●○‣⁃∙·・➢►✓❖\ue000-\uf8ff]")


class Phrase:
    __slots__ = ("bottom", "inked", "is_value", "left", "right", "size", "text", "top", "words")

    def __init__(self, words: list[Word]) -> None:
        self.words = words
        self.inked = inked = [word for word in words if not _LEADER.fullmatch(word.text)] or words
        self.text = " ".join([word.text for word in inked])
        self.is_value = bool(_VALUE.fullmatch(self.text[:40]))
        self.left, self.right = inked[0].left, inked[-1].right
        longest = max(words, key=lambda word: len(word.text))
        self.top, self.bottom, self.size = longest.top, longest.bottom, longest.style.size

    @property
    def is_prose(self) -> bool:
        return self.right - self.left > 14 * self.size and not self.is_value

    @property
    def continues(self) -> bool:
        """Whether it reads as the rest of something above."""
        if "@" in self.words[0].text:  # a mail address is in lower case wherever it stands
            return False
        return self.text[0].islower() or (self.text[0] in "(&（" and not self.text[1:2].isdigit())


class Strip:
    """The phrases on one level, from left to right."""

    __slots__ = ("bottom", "left", "middle", "phrases", "right", "size", "top")

    def __init__(self, phrases: list[Phrase]) -> None:
        self.phrases = phrases
        self.left, self.right = phrases[0].left, phrases[-1].right
        usual = sorted(phrases, key=lambda phrase: phrase.top)[len(phrases) // 2]
        self.top, self.bottom, self.size = usual.top, usual.bottom, usual.size
        self.middle = (self.top + self.bottom) / 2


def strips_of(words: Iterable[Word], down: Rules) -> list[Strip]:
    levels: list[list[Word]] = []
    reach = 0.0
    for word in sorted(words, key=lambda word: word.top + word.bottom):
        middle = (word.top + word.bottom) / 2
        if not levels or middle > reach:
            levels.append([])
            reach = middle + 0.5 * word.style.size
        levels[-1].append(word)
    return [Strip(_phrases(level, down)) for level in levels]


def is_typed_rule(word: Word) -> bool:
    """Whether it is a line of dashes, as in tables set in a fixed-width font."""
    return len(word.text) > 9 and not word.text.strip("-=─━")


def words_of(strips: Iterable[Strip]) -> list[Word]:
    return [word for strip in strips for phrase in strip.phrases for word in phrase.words]


def box_of(strips: list[Strip]) -> Box:
    return Box(min(s.left for s in strips), strips[0].top, max(s.right for s in strips), strips[-1].bottom)


def _phrases(words: list[Word], down: Rules) -> list[Phrase]:
    words.sort(key=lambda word: word.left)
    groups = [[words[0]]]
    for before, word in zip(words, words[1:]):
        gap = (word.left - before.right) / (word.style.size or 1)
        if (gap > 0.1 and down.all and down.separate(before.right - 1, word.left + 1, word.baseline - 2)) or (
            gap > 0.4 and _is_apart(before, word, gap, len(groups[-1]) == 1)
        ):
            groups.append([])
        groups[-1].append(word)
    return [Phrase(group) for group in groups]


def _is_apart(before: Word, word: Word, gap: float, is_first: bool) -> bool:
    if is_first and (before.text in "$€£¥" or (gap < 3 and BULLET.fullmatch(before.text))):
        return False
    if _FIGURE.fullmatch(word.text) and (_FIGURE.fullmatch(before.text) or _LEADER.search(before.text)):
        return True
    return gap > (1.0 if word.style.is_monospace else 0.8)
