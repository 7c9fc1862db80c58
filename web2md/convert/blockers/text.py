"""A short page's main content, sentence by sentence."""

from __future__ import annotations

import re
from functools import cached_property
from itertools import takewhile

from ...text.markdown import quotable_text, without_links
from ...text.words import CJK, count_words
from . import phrases
from .addresses import Journey
from .marks import Marks

NEXT_TO_NOTHING = 8  # words

_LONGEST_SENTENCE_CHARS = 500
_SENTENCE_BREAK = re.compile(r"(?<=[.!?])\s+|(?<=[。！？])")
_CJK_PAIR = f"[{CJK}]{{1,2}}"
_STACK_FRAME = re.compile(r"^\s*at \S.*[\d)]$|^\S*@\S+:\d+$")
_STOCK_PHRASES = (
    phrases.SMALL_TALK,
    phrases.SIGN_IN_DEMAND,
    phrases.CHALLENGE,
    phrases.NEEDS_SCRIPTS,
    phrases.PLACEHOLDER,
)


def length_of(text: str) -> int:
    """In words. Two Chinese or Japanese characters say about as much as one."""
    return count_words(text if text.isascii() else re.sub(_CJK_PAIR, " x ", text))


def words_beside_notice(sentence: str) -> int | None:
    """None if it has no error notice. "Page not found after the upgrade" has two words beside one."""
    if sentence.startswith("|"):  # a table reports on other things, as a status page does
        return None
    rest, notices = phrases.NOTICE.pattern.subn(" ", sentence)
    return length_of(phrases.NOTICE_PADDING.pattern.sub(" ", rest)) if notices else None


class Text:
    """Every string is in the form that `phrases` expects."""

    def __init__(self, markdown: str, marks: Marks, journey: Journey) -> None:
        self.as_written: dict[str, str] = {}
        self.title = list(map(self._comparable, re.split(r" [|·–—-] ", marks.title)))
        self.headings = list(map(self._comparable, marks.headings[:2]))
        self.buttons = list(map(self._comparable, marks.buttons))
        self.controls = self.buttons + list(map(self._comparable, marks.links))
        self.prose: list[str] = []  # sentences that are not headings, buttons or bare links
        lines = [line for line in markdown.splitlines() if not _STACK_FRAME.match(line[:300])]
        for line in lines:
            plain = quotable_text(line)
            if line.startswith("#"):
                self.headings.append(self._comparable(plain))
            elif re.search(r"\w", without_links(line)) and plain not in marks.buttons:
                self.prose += map(self._comparable, filter(None, _SENTENCE_BREAK.split(plain)))
        self.words = length_of("\n".join(lines))
        self.headlines = self.title + self.headings[:5]
        self.opening = self.headlines + self.prose[:3]
        # A ticket or a guide, which may quote any wall.
        self.is_record = marks.has_record or journey.is_about(marks.title, "".join(self.headings[:1]))

    def _comparable(self, text: str) -> str:
        comparable = text[:_LONGEST_SENTENCE_CHARS].lower().replace("’", "'").replace("\xa0", " ")
        self.as_written[comparable] = text
        return comparable

    @cached_property
    def own_words(self) -> int:
        """The words of those sentences that no wall or notice would have."""
        return length_of(" ".join(sentence for sentence in self.prose if not _is_stock(sentence)))

    @property
    def lead(self) -> list[str]:
        """The first sentences, up to one of the page's own. A notice after that is about a part of it."""
        first = self.prose[:3]
        return list(takewhile(lambda sentence: _is_stock(sentence) or length_of(sentence) < 6, first))

    def says_under(self, own_words: int) -> bool:
        """Whether it says less than this of its own, amid no more stock phrases than a wall has."""
        return self.words < 112 + 2 * own_words and self.own_words < own_words

    @property
    def says_nothing_else(self) -> bool:
        return self.says_under(NEXT_TO_NOTHING)


def _is_stock(sentence: str) -> bool:
    if any(stock.pattern.search(sentence) for stock in _STOCK_PHRASES):
        return True
    beside = words_beside_notice(sentence)
    return beside is not None and beside < NEXT_TO_NOTHING
