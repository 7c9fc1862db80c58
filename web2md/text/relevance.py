"""Ranks passages for a question: of one page, of a batch, of a crawl or of the history.

It is BM25, in which a word also counts in what stands above and beside a passage, and words count for more
when they stand together.
"""

from __future__ import annotations

import functools
import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import mul
from typing import Generic, NamedTuple, TypeVar
from urllib.parse import unquote

from .markdown import is_code, without_link_targets, without_links
from .passages import Passage
from .question import Word, words_of
from .terms import normalized, sieve_for, stem, terms_of, tokens_of

# How much a word counts, where once in the passage itself counts 1.
_IN_HEADING = 1.0  # the nearest, or the term that is defined
_IN_LEAD = 0.5
_FURTHER_UP = 0.5  # in a higher heading, or the title
_NEARBY = 0.25  # in the passages around it
_AS_START = 0.5
_AS_PART = 0.7  # of an identifier
_AS_KIN = 0.35
_AS_KIN_IN_HEADING = 0.9  # its few words are well chosen
_TELLING_PART = 4  # characters of a compound; データ and ベース alone are no sign of データベース
_SATURATION = 1.1
_USUAL_LENGTH = 300
_LENGTH_EFFECT = 0.4
_TOGETHER = 0.12  # the gain from two words within _CLOSE characters of each other
_CLOSE = 30
_PAGE_EFFECT = 0.18  # the gain from a page that is about the question
_NEIGHBOURS = 3
_CODE_WORTH = 0.8
_WORDLESS_WORTH = 0.6  # of a passage that has the words only above or beside it
_OPENING_GAIN = 1.2  # a section's first passage says what it is about
_SAME_PLACE = 0.96  # for each better passage of its section, where many sections should be seen
_DOT_IN_NAME = re.compile(r"(?<=\w\w)(?:\.|::)(?=[A-Za-z_])")
_LETTER = re.compile(r"[^\W\d_]")

Page = TypeVar("Page")
Counts = Mapping[int, float]  # by a word's index in the question


class Found(NamedTuple):
    """What a text has of a question. Words are given by their index in it."""

    counts: Counts
    sure: frozenset[int]  # the words that are there themselves, and not only through their kin
    spots: Sequence[tuple[int, int, str]]  # where each of those stands in the normalized text, and as what
    length: int
    has_part: bool = False  # a whole word that is one end of a compound in the question


# Shared by the texts that have nothing, which are most of a long page.
_NO_COUNTS: Counts = {}
_NO_WORDS = frozenset[int]()


class Finder:
    def __init__(self, words: Sequence[Word]) -> None:
        self.words = words
        self._meanings: dict[str, list[tuple[int, float]]] = {}
        self._phrases = [(index, re.compile(word.phrase)) for index, word in enumerate(words) if word.phrase]
        self._kin = [(index, kin) for index, word in enumerate(words) for kin in word.kin if kin >= "\u0e00"]
        self._parts = [(index, re.compile(word.parts)) for index, word in enumerate(words) if word.parts]
        self._sought = {term for word in words for term in (*word.terms, word.joined, *word.kin)}
        self._starts = tuple(word.start for word in words if word.start)
        self._may_match = sieve_for({*self._sought, *self._starts} - {""})

    def find(self, markdown: str) -> Found:
        text = normalized(markdown)
        length = len(text) if text.isascii() else len(text.encode(errors="replace")) * 3 // 4
        hits = self._hits(text)
        parts = [(index, found) for index, pattern in self._parts if (found := set(pattern.findall(text)))]
        if not hits and not parts:
            return Found(_NO_COUNTS, _NO_WORDS, (), length)
        counts: dict[int, float] = {}
        spots = []
        for at, index, spelling, weight in hits:
            if weight > _AS_KIN:
                counts[index] = counts.get(index, 0) + weight
                spots.append((at, index, spelling))
        sure = frozenset(counts)
        for _, index, _, _ in hits:
            counts.setdefault(index, _AS_KIN)
        for index, found in parts:
            share = min(1, sum(map(len, found)) / len(self.words[index].spelling))
            counts[index] = max(counts.get(index, 0), _AS_PART * share)
        has_part = any(len(part) >= _TELLING_PART for _, found in parts for part in found)
        return Found(counts, sure, sorted(spots), length, has_part)

    def _hits(self, text: str) -> list[tuple[int, int, str, float]]:
        """The position, word, spelling and weight of each."""
        hits: list[tuple[int, int, str, float]] = []
        at = 0
        for token in tokens_of(text) if self._may_match(text) else ():
            if (meanings := self._meanings.get(token)) is None:
                meanings = self._learn(token)
            if meanings:
                at = text.find(token, at) + 1
                hits += [(at - 1, index, token, weight) for index, weight in meanings]
        if self._phrases or self._kin:
            lower = text.lower()
            for index, phrase in self._phrases:
                for hit in phrase.finditer(lower):
                    hits.append((hit.start(), index, text[hit.start() : hit.end()], 1))
            hits += [(0, index, kin, _AS_KIN) for index, kin in self._kin if kin in lower]
        return hits

    def _learn(self, token: str) -> list[tuple[int, float]]:
        if len(self._meanings) > 50_000:
            self._meanings.clear()
        terms, meanings = terms_of(token) if self._may_match(token) else frozenset[str](), []
        if not terms.isdisjoint(self._sought) or any(term.startswith(self._starts) for term in terms):
            weights = (_weight(word, token, terms) for word in self.words)
            meanings = [(index, weight) for index, weight in enumerate(weights) if weight]
        self._meanings[token] = meanings
        return meanings


def _weight(word: Word, token: str, terms: frozenset[str]) -> float:
    if word.terms[0] in terms and word.spelling.isalnum():
        return 1 if word.is_id or word.terms[0] == stem(token.casefold()) else _AS_PART
    if word.joined in terms:
        return _AS_PART
    if word.start and any(term.startswith(word.start) for term in terms):
        return _AS_START
    return 0 if terms.isdisjoint(word.kin) else _AS_KIN


@dataclass
class Match(Generic[Page]):
    page: Page
    passage: Passage
    strengths: Counts  # from 0 to 1 for each word
    together: set[tuple[int, int]]
    worth: float  # less for what only points elsewhere
    in_page: Sequence[float]  # how much its page is about each word
    words: frozenset[int]  # those that it, its heading or its lead has
    score: float = 0.0


class Ranking(Generic[Page]):
    """Takes any number of pages, and keeps about `most` of their passages."""

    def __init__(self, words: Sequence[Word], most: int | None = None) -> None:
        self.finder = Finder(words)
        self.words = words
        self._most = most
        self._matches: list[Match[Page]] = []
        self.passages = 0
        self.holders = [0.0] * len(words)
        self._holders_of_kin = [0.0] * len(words)  # and not of the word itself
        self._seen: set[int] = set()
        self._ids = {index for index, word in enumerate(words) if word.is_id}
        shapes = (
            re.sub(r"\d+", r"\\d+", re.escape(words[index].spelling.lstrip("vV"))) for index in self._ids
        )
        self._other_id = re.compile(
            "|".join(shape for shape in shapes if "\\d" in shape) or "(?!)", re.IGNORECASE
        )

    def add(self, page: Page, passages: Iterable[Passage], title: str, in_page: Sequence[float] = ()) -> None:
        """`in_page` says how much the page is about each word, where these are not all its passages."""
        passages = list(passages)
        above = functools.cache(self.finder.find)
        own = [self.finder.find(passage.text) for passage in passages]
        holders = [0.0] * len(self.words)
        for found in own:
            for index, count in found.counts.items():
                holders[index] += min(1, count)
                (self.holders if index in found.sure else self._holders_of_kin)[index] += min(1, count)
        self._seen.update(above(title).sure, *{found.sure for found in own})
        self.passages += len(passages)
        in_page = in_page or [
            1 if index in above(title).sure else count / (count + 2 + len(passages) / 30)
            for index, count in enumerate(holders)
        ]
        # A heading over the whole page says nothing of any one passage.
        is_shared = len(passages) > 3 and len({passage.headings[:1] for passage in passages}) == 1
        places = [passage.place for passage in passages]
        for place, section in groupby(range(len(passages)), key=places.__getitem__):
            heading, higher = above("".join(place[-1:])), above(" ".join(place[:-1]))
            named = {
                index: count if index in heading.sure else _AS_KIN_IN_HEADING
                for index, count in heading.counts.items()
            }
            further_up = {**higher.counts, **above(title).counts}
            self._seen |= heading.sure | higher.sure
            is_related = bool(heading.sure or above(" ".join(place[is_shared:-1])).sure)
            for rank, number in enumerate(section):
                passage, found = passages[number], own[number]
                lead = above(passage.lead)
                if not (is_related or found.sure or lead.sure or found.has_part):
                    continue
                self._seen |= lead.sure
                words = found.sure | heading.sure | lead.sure
                if self._is_of_other_id(passage, words):
                    continue
                nearby = {} if passage.lead else _counts_around(number, own, places)
                strengths = _strengths(found, named, lead.counts, further_up, nearby)
                together = {*_together(found), *_together(heading)}
                gain = _OPENING_GAIN if place and not rank else 1 if found.counts else _WORDLESS_WORTH
                worth = _worth(passage) * gain
                self._matches.append(Match(page, passage, strengths, together, worth, in_page, words))
        if self._most and len(self._matches) > 2 * self._most:
            self._matches = self._sorted(rarities_in([self]))[: self._most]

    def best(self, rarities: Sequence[float] | None = None) -> list[Match[Page]]:
        """Best first. If the question's ids are nowhere, one other word does not make an answer."""
        matches = self._sorted(rarities or rarities_in([self]))
        if self._ids and self._ids.isdisjoint(self._seen):
            return [match for match in matches if len(match.words) > 1 and not match.passage.lead]
        return matches

    def missing(self) -> list[str]:
        """The question's words that no page had."""
        seen = {self.words[index].spelling for index in self._seen}
        return list(dict.fromkeys(word.spelling for word in self.words if word.spelling not in seen))

    def _is_of_other_id(self, passage: Passage, words: frozenset[int]) -> bool:
        """The row of ORD-018 is no answer about ORD-017, whatever else it has."""
        return bool(
            self._ids and self._ids.isdisjoint(words) and self._other_id.search(normalized(passage.text))
        )

    def _sorted(self, rarities: Sequence[float]) -> list[Match[Page]]:
        total = sum(rarities)
        # A common synonym says less than a rare word, and does not make that word common.
        of_kin = [
            weight * rarity(word, own + kin, self.passages) / rarity(word, own, self.passages)
            for word, weight, own, kin in zip(self.words, rarities, self.holders, self._holders_of_kin)
        ]
        for match in self._matches:
            score = covered = 0.0
            for index, strength in match.strengths.items():
                weight = (rarities if index in match.words else of_kin)[index]
                score += weight * strength
                covered += weight * min(1, 3.5 * strength)
            if match.together:
                score += _TOGETHER * sum(min(rarities[one], rarities[other]) for one, other in match.together)
            score += _PAGE_EFFECT * sum(map(mul, rarities, match.in_page))
            match.score = score * match.worth * covered / total
        return sorted(self._matches, key=lambda match: -match.score)


def varied(ranked: Sequence[Match[Page]]) -> list[Match[Page]]:
    """Without what several pages repeat, and so that one section does not crowd out the others."""
    earlier: Counter[tuple[Page, tuple[str, ...]]] = Counter()
    kept: dict[str, tuple[float, Match[Page]]] = {}
    for match in ranked:
        place = match.page, match.passage.place
        text = without_link_targets(match.passage.text)  # a manual's one-page copy has links of its own
        key = text if len(text) > _USUAL_LENGTH // 3 else str(id(match))
        kept.setdefault(key, (match.score * _SAME_PLACE ** min(3, earlier[place]), match))
        earlier[place] += 1
    return [match for _, match in sorted(kept.values(), key=lambda pair: -pair[0])]


def rarities_in(rankings: Sequence[Ranking[Page]]) -> list[float]:
    total = sum(ranking.passages for ranking in rankings)
    holders = zip(*(ranking.holders for ranking in rankings))
    return [
        rarity(word, sum(counts), total)
        for ranking in rankings[:1]
        for word, counts in zip(ranking.words, holders)
    ]


def rarity(word: Word, holders: float, total: int) -> float:
    return word.weight * math.log(1 + (total + 1) / (holders + 0.5))


def _counts_around(number: int, own: Sequence[Found], places: Sequence[tuple[str, ...]]) -> Counts:
    around = range(max(0, number - _NEIGHBOURS), min(len(own), number + _NEIGHBOURS + 1))
    nearby = [own[other] for other in around if other != number and places[other] == places[number]]
    return {index: count for found in nearby for index, count in found.counts.items()}


def _strengths(found: Found, heading: Counts, lead: Counts, further_up: Counts, nearby: Counts) -> Counts:
    damping = 1 - _LENGTH_EFFECT + _LENGTH_EFFECT * max(0.4, found.length / _USUAL_LENGTH)
    counts = {index: count / damping for index, count in found.counts.items()}
    around = (_IN_HEADING, heading), (_IN_LEAD, lead), (_FURTHER_UP, further_up), (_NEARBY, nearby)
    for weight, others in around:
        for index, count in others.items():
            counts[index] = counts.get(index, 0) + weight * min(1, count)
    return {index: count / (count + _SATURATION) for index, count in counts.items()}


def _together(found: Found) -> Iterator[tuple[int, int]]:
    for (at, one, spelling), (later, other, _) in zip(found.spots, found.spots[1:]):
        if one != other and later - at - len(spelling) < _CLOSE:
            yield min(one, other), max(one, other)


def _worth(passage: Passage) -> float:
    """An index or a table of contents has the words of every answer, and no answer."""
    if is_code(passage.text):
        return _CODE_WORTH
    if "](" not in passage.text:
        return 1
    outside, whole = (
        _LETTER.subn("", strip(passage.text))[1] for strip in (without_links, without_link_targets)
    )
    share = outside / max(1, whole)
    return min(1, 0.3 + 1.5 * share)


def likelihood(query: str, text: str) -> float:
    """From 0 to 1: how much of the question a link's words and address have."""
    finder = _finder_for(query)
    counts = finder.find(unquote(text)).counts
    held = sum(finder.words[index].weight * min(1, count) for index, count in counts.items())
    return held / (sum(word.weight for word in finder.words) or 1)


@functools.lru_cache(maxsize=4)
def _finder_for(query: str) -> Finder:
    """With each name of a dotted one, since json.dumps is on the page that links call json."""
    return Finder(words_of(f"{query} {_DOT_IN_NAME.sub(' ', query)}"))
