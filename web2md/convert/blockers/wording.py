"""A short page's main content, sentence by sentence."""

from __future__ import annotations

import re
from functools import cached_property
from itertools import takewhile

from ...text.markdown import quotable_text, without_links
from ...text.words import CJK, count_words
from . import phrases
from .addresses import Navigation
from .marks import Marks

FEW_WORDS = 8  # too few to be a page's content
FIRST_SENTENCES = 3  # a blocker states its business within these

_FIRST_HEADINGS = 5
_MARKUP_HEADINGS = 2  # read from the markup too, since the main content may have lost them
_SHORTEST_OWN_SENTENCE = 6  # words; a shorter one may be a label
# Stock phrases do not count as a page's own words, but a blocker has only so many words in all.
_MOST_STOCK_WORDS = 112
_WORDS_PER_OWN_WORD = 2
_STACK_FRAME_CHARS = 300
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
    """How many words a sentence has besides its error notice, or None if it has no notice.

    "Page not found after the upgrade" has two, since "the" is not counted.
    """
    if sentence.startswith("|"):  # a table reports on other things, as a status page does
        return None
    rest, notices = phrases.NOTICE.pattern.subn(" ", sentence)
    return length_of(phrases.NOTICE_PADDING.pattern.sub(" ", rest)) if notices else None


class Wording:
    """The title, headings, labels and sentences, in lower case as `phrases` expects them."""

    def __init__(self, markdown: str, marks: Marks, navigation: Navigation) -> None:
        self.as_written: dict[str, str] = {}
        self.title = list(map(self._comparable, re.split(r" [|·–—-] ", marks.title)))
        self.headings = list(map(self._comparable, marks.headings[:_MARKUP_HEADINGS]))
        self.buttons = list(map(self._comparable, marks.buttons))
        self.controls = self.buttons + list(map(self._comparable, marks.links))
        self.prose: list[str] = []  # sentences that are not headings, buttons or bare links
        lines = [line for line in markdown.splitlines() if not _STACK_FRAME.match(line[:_STACK_FRAME_CHARS])]
        for line in lines:
            plain = quotable_text(line)
            if line.startswith("#"):
                self.headings.append(self._comparable(plain))
            elif re.search(r"\w", without_links(line)) and plain not in marks.buttons:
                self.prose += map(self._comparable, filter(None, _SENTENCE_BREAK.split(plain)))
        self.words = length_of("\n".join(lines))
        self.headlines = self.title + self.headings[:_FIRST_HEADINGS]
        self.opening = self.headlines + self.prose[:FIRST_SENTENCES]
        # A ticket or a guide may quote any blocker, so it takes more evidence to refuse one.
        self.is_document = marks.has_document_parts or navigation.is_about(
            marks.title, "".join(self.headings[:1])
        )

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
        first = self.prose[:FIRST_SENTENCES]
        return list(
            takewhile(
                lambda sentence: _is_stock(sentence) or length_of(sentence) < _SHORTEST_OWN_SENTENCE, first
            )
        )

    def says_less_than(self, own_words: int) -> bool:
        """Whether it has fewer own words than this, and is short enough in all to be a blocker."""
        return self.words < _MOST_STOCK_WORDS + _WORDS_PER_OWN_WORD * own_words and self.own_words < own_words

    @property
    def says_nothing_else(self) -> bool:
        return self.says_less_than(FEW_WORDS)


def _is_stock(sentence: str) -> bool:
    if any(stock.pattern.search(sentence) for stock in _STOCK_PHRASES):
        return True
    beside = words_beside_notice(sentence)
    return beside is not None and beside < FEW_WORDS
