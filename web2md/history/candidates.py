"""Which pages may answer a question, and where in them, from the index alone."""

from __future__ import annotations

import functools
import heapq
import re
import sqlite3
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from operator import or_

from ..text.question import Word
from ..text.relevance import rarity
from ..text.terms import pairs_of
from .index import Postings, postings_of, stretches_in, weight_in

# A long question over many pages: its rarest words choose the candidates, and the others only rank them.
_MOST_ROWS = 50_000  # where a row that has the word counts as _ROWS_FOR_A_HIT
_ROWS_FOR_A_HIT = 3
_SAMPLE = 60
_CANDIDATES = 200
_LEAST_SHARE = 0.35  # of the question, by its words and their rarity, that a related page has
_LEAST_OF_BEST = 0.5  # of the share that the best page has
_CLOSELY_RANKED = 100
_RECORD = re.compile(r"[^\W\d][-_]?\d")  # without ORD-017 no page answers; without os.path or 3.11, one may
_KIN_SHARE = 0.5  # of a word, that a page gets for having only a synonym of it
_FILLER_WEIGHT = 0.5  # words that only make a question, such as "get" and "way", weigh less than this


class Candidates:
    def __init__(
        self,
        database: sqlite3.Connection,
        words: Sequence[Word],
        among: Collection[int] | None,
        is_site: bool = False,
    ) -> None:
        """Whoever names a site expects the answer there, so with `is_site` one word may be enough."""
        self._words, self._is_site = words, is_site
        self._postings: dict[int, Postings] = {}
        self.is_complete = True  # whether `numbers` has every page that matches
        every = list(among or (number for (number,) in database.execute("SELECT number FROM pages")))
        self.searched = len(every)
        self.rarities = self._look_up(database, every, among)
        self.absent = [word for index, word in enumerate(words) if not self._postings[index]]
        self._score = self._scores(self.rarities)
        self._kin = self._look_up_kin(database)
        self.numbers = self._ranked()

    def stretches(self, number: int) -> list[tuple[float, int]]:
        """The stretches of a page, each with how much of the question it has, best first."""
        scores: dict[int, float] = {}
        for index, postings in self._postings.items():
            shares = dict.fromkeys(stretches_in(self._kin[index].get(number, 0)), _KIN_SHARE)
            shares.update(dict.fromkeys(stretches_in(postings.get(number, 0)), 1))
            for stretch, share in shares.items():
                scores[stretch] = scores.get(stretch, 0) + share * self.rarities[index]
        return sorted(((score, stretch) for stretch, score in scores.items()), key=lambda pair: -pair[0])

    def weights(self, number: int) -> list[float]:
        """How much a page is about each word, from 0 to 1."""
        return [weight_in(self._postings[index].get(number, 0)) for index in range(len(self._words))]

    def _look_up(
        self, database: sqlite3.Connection, every: list[int], among: Collection[int] | None
    ) -> list[float]:
        total, words = len(every), self._words
        if total * len(words) > _MOST_ROWS // 2:
            words = [replace(word, joined="") for word in words]
        sample = set(every[:: total // _SAMPLE + 1])
        holders = [len(postings_of(database, word, sample)) * total / max(1, len(sample)) for word in words]
        rows, chosen = 0.0, None
        for index in sorted(range(len(words)), key=lambda index: (not words[index].is_id, holders[index])):
            rows += total + (_ROWS_FOR_A_HIT - 1) * holders[index] * len(words[index].terms)
            if chosen is None and rows > _MOST_ROWS and any(self._postings.values()):
                scores = self._scores([rarity(word, count, total) for word, count in zip(words, holders)])
                chosen = set(sorted(scores, key=lambda number: (scores[number], number))[-_CANDIDATES:])
                self.is_complete = False
            self._postings[index] = postings_of(database, words[index], chosen or among)
            if chosen is None:
                holders[index] = len(self._postings[index])
        if chosen:  # a word that only other pages have is not absent
            self._postings = {
                index: {number: postings[number] for number in chosen if number in postings} or postings
                for index, postings in self._postings.items()
            }
        shares = self._shares_of_a_page()
        return [rarity(word, count * share, total) for word, count, share in zip(words, holders, shares)]

    def _shares_of_a_page(self) -> Iterator[float]:
        """How much of a page that has a word has it. A long page has even rare words somewhere."""
        for index in range(len(self._words)):
            own = whole = 1
            for number, posting in islice(self._postings[index].items(), _SAMPLE):
                known = functools.reduce(or_, (each.get(number, 0) for each in self._postings.values()))
                own += len(stretches_in(posting))
                whole += max(stretches_in(known), default=-1) + 1
            yield own / whole

    def _look_up_kin(self, database: sqlite3.Connection) -> list[Postings]:
        """Only in the likeliest pages, which keeps it quick."""
        likeliest = set(heapq.nlargest(_CLOSELY_RANKED, self._score, key=self._score.__getitem__))
        found: list[Postings] = [{} for _ in self._words]
        for word, postings in zip(self._words, found):
            for kin in word.kin:
                terms = tuple(pairs_of(kin)) if len(kin) > 1 and not kin.isascii() else (kin,)
                for number, posting in postings_of(database, Word(kin, terms), likeliest).items():
                    postings[number] = postings.get(number, 0) | posting
        return found

    def _scores(self, rarities: Sequence[float]) -> dict[int, float]:
        scores: dict[int, float] = {}
        for index, postings in self._postings.items():
            for number, posting in postings.items():
                scores[number] = scores.get(number, 0) + rarities[index] * weight_in(posting)
        return scores

    def _ranked(self) -> list[int]:
        """Best first, then newest first."""
        scores = self._score
        numbers = sorted(self._related(), key=lambda number: (scores[number], number), reverse=True)
        first = numbers[:_CLOSELY_RANKED]
        for number in first:  # words that stand in one stretch are more likely to make an answer
            scores[number] += max(self.stretches(number), default=(0, 0))[0]
        return sorted(first, key=lambda number: -scores[number]) + numbers[_CLOSELY_RANKED:]

    def _related(self) -> list[int]:
        """The pages with enough of the question, and with one of its ids if it has any."""
        present = [self.rarities[index] for index, postings in self._postings.items() if postings]
        if not present:
            return []
        # A word that is on no page may be the question's subject, or only a way of asking.
        whole = sum(present) + sum(word.weight for word in self.absent) * 0.75 * sum(present) / len(present)
        weights = sum(word.weight for word in self._words)
        shares: dict[int, float] = {}
        for index, postings in self._postings.items():
            share = (self.rarities[index] / whole + self._words[index].weight / weights) / 2
            for number in postings:
                shares[number] = shares.get(number, 0) + share
            for number in self._kin[index].keys() - postings.keys():
                shares[number] = shares.get(number, 0) + _KIN_SHARE * share
        ids = [self._postings[index] for index, word in enumerate(self._words) if word.is_id]
        if any(ids) or any(word.is_id and _RECORD.search(word.spelling) for word in self._words):
            return list(set[int]().union(*ids))
        # A long page has most of a long question's words by chance, so it sets no standard.
        least = max(_LEAST_SHARE, _LEAST_OF_BEST * max(shares.values()) * (len(self._words) < 4))
        fewest = 2 if sum(word.weight for word in self._words) > 2.5 or ids else 1
        related = [
            number
            for number, share in shares.items()
            if share >= least
            and (fewest == 1 or sum(number in postings for postings in self._postings.values()) >= fewest)
        ]
        return self._with_any_word() if self._is_site and not related and not ids else related

    def _with_any_word(self) -> list[int]:
        """The pages that have a whole word of the question's subject.

        A compound of ideographs is looked up as several words of one spelling, so a page needs them all.
        """
        holders: dict[str, set[int]] = {}
        for index, postings in self._postings.items():
            if (word := self._words[index]).weight > _FILLER_WEIGHT:
                holders.setdefault(word.spelling, set(postings)).intersection_update(postings)
        return list(set[int]().union(*holders.values()))
