"""The words that searches compare: free of case, accents and plurals; pairs of characters in CJK.

The history's index is built from these, so a change here is a change of its format.
"""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Container

from .words import CJK, without_link_targets

MAX_QUERY_WORDS = 32

_UNSPACED = CJK + "\uac00-\ud7af\u0e00-\u0e7f"  # with Korean, whose particles join the word, and Thai
_SPACED_WORD = re.compile(rf"(?:[^\W_{_UNSPACED}]|[\u0900-\u0963\u0970-\u0dff])+")
_ASCII_WORD = re.compile(r"[a-z0-9]+")
_UNSPACED_RUN = re.compile(f"[{_UNSPACED}]+")
_ACCENTS = re.compile("[\u0300-\u036f]")
_PARTICLES = re.compile("(?<=[^\u3040-\u309f])(?:について|[のはがをにでとへや])(?=[^\u3040-\u309f]|$)")
_PLURAL = re.compile(r"(?<=[sxzoi])es?$|(?<=[cs]h)es?$|(?<!s)s$")

_STOP_WORDS = """
a about after all also an and any are as at be been before but by can could did do does each for from
had has have he her here his how i if in into is it its just like may me more most my new no not of on
one only or other our out over she should so some such than that the their them then there these they
this those to up us use used very was we were what when where which while who why will with would you
your
"""
STOP_WORDS = frozenset(_STOP_WORDS.split())

# One word of a query: its term or, in an unspaced script, its pairs of characters.
Word = tuple[str, ...]


def fold(text: str) -> str:
    if text.isascii():
        return text.lower()
    return unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFKD", text))).casefold()


def stem(word: str) -> str:
    """The same for a singular and its regular English plural; not always a word."""
    if len(word) < 3 or word[-1] not in "sey":
        return word
    if word[-1] == "y":
        return word[:-1] + "i"
    # Twice, so that "statuses" meets "status".
    for _ in range(2):
        shorter = _PLURAL.sub("", word)
        word = shorter if len(shorter) > 2 else word
    return word[:-1] + "i" if word[-1] == "y" else word


def count_terms(markdown: str) -> Counter[str]:
    text = fold(without_link_targets(markdown))
    is_ascii = text.isascii()
    counts: Counter[str] = Counter()
    for word, count in Counter((_ASCII_WORD if is_ascii else _SPACED_WORD).findall(text)).items():
        counts[stem(word)] += count
    for run in () if is_ascii else _UNSPACED_RUN.findall(text):
        counts.update(run)
        counts.update(_pairs(run))
    return counts


def query_words(query: str) -> list[Word]:
    """Nothing in a query is syntax. Stop words count only if it has no others."""
    text = fold(query[:2000])
    spaced = _SPACED_WORD.findall(text)
    runs = _UNSPACED_RUN.findall(_PARTICLES.sub(" ", text))
    telling = [word for word in spaced if word not in STOP_WORDS]
    words = [(stem(word),) for word in (telling if telling or runs else spaced)]
    return list(dict.fromkeys([*words, *(tuple(_pairs(run)) or (run,) for run in runs)]))[:MAX_QUERY_WORDS]


def holds(terms: Container[str], word: Word) -> bool:
    """Most of a long compound's pairs will do, so that 剪定方法 finds 剪定の方法."""
    return 2 * sum(term in terms for term in word) > len(word)


def hint(term: str) -> str:
    """What the folded text of any match must contain: a quick test before counting terms."""
    return term[:-1] if term[-1] == "i" and len(term) > 2 else term


def _pairs(run: str) -> list[str]:
    return [run[index : index + 2] for index in range(len(run) - 1)]
