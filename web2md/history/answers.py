"""Reads the stretches of pages that the index points to, and ranks their passages."""

from __future__ import annotations

import sqlite3
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from ..text import excerpts
from ..text.passages import passages_of
from ..text.question import Word
from ..text.relevance import Ranking, varied
from ..text.size import clip
from . import texts, versions
from .candidates import Candidates
from .entries import Entry
from .index import stretch_bounds

# The first pages are ranked again by their passages: each by its best stretch, and some by more.
_RERANKED = 20, 60  # pages, and stretches
_LARGE_HISTORY = 2500  # pages; with more, the index takes half of the time, so less is read
_RERANKED_IF_LARGE = 10, 15
_MOST_CHARS = 300_000
_SNIPPET_CHARS = 240
_PASSAGE_CHARS = (900, 550, 400, 400)  # by rank; later passages are as short as a snippet
_BEST_CHARS = 3300  # for the best passages of all pages; beyond these, a page shows only its best
_LEAST_CHARS = 100  # a shorter passage takes this much room, or a table's rows would fill the reply
_CLEAR_SHARE = 0.3  # of the best passage's score


@dataclass
class Hit(Entry):
    passages: list[str] = field(default_factory=list)  # as plain text, each after its heading
    marks: list[str] = field(default_factory=list)  # the question's words, as its title and snippet have them


class Answers:
    def __init__(self, database: sqlite3.Connection, words: Sequence[Word], candidates: Candidates) -> None:
        self._database, self._candidates = database, candidates
        self._ranking: Ranking[int] = Ranking(words)
        self._read: set[int] = set()
        self._chars = 0

    def best_first(self, pages: Iterator[tuple[int, Hit]]) -> list[tuple[int, Hit]]:
        """Takes the first few of the pages."""
        is_large = self._candidates.searched > _LARGE_HISTORY
        most_pages, most_stretches = _RERANKED_IF_LARGE if is_large else _RERANKED
        first = dict(islice(pages, most_pages))
        stretches = sorted(
            (rank > 0, -score * (1 - place / 40), number, stretch)
            for place, number in enumerate(first)
            for rank, (score, stretch) in enumerate(self._candidates.stretches(number))
        )[:most_stretches]
        for number, hit in first.items():
            self._add(number, hit, [stretch for *_, page, stretch in stretches if page == number])
        rarities = self._candidates.rarities
        scores = {match.page: match.score for match in reversed(self._ranking.best(rarities))}
        for number, hit in first.items():  # it may be found by its title, address, summary or tags alone
            held = sum(rarities[index] for index in self._ranking.finder.find(hit.searchable).sure)
            scores[number] = max(scores.get(number, 0), 0.8 * held * held / sum(rarities))
        return sorted(first.items(), key=lambda page: -scores[page[0]])

    def with_passages(self, hits: dict[int, Hit]) -> list[Hit]:
        for number in hits.keys() - self._read:
            self._add(
                number, hits[number], [stretch for _, stretch in self._candidates.stretches(number)[:1]]
            )
        finder, matches = self._ranking.finder, varied(self._ranking.best(self._candidates.rarities))
        places, room = set(), _BEST_CHARS
        for rank, match in enumerate(matches):
            is_among_best = room > 0 and match.score >= _CLEAR_SHARE * matches[0].score
            if (hit := hits.get(match.page)) is None or (hit.passages and not is_among_best):
                continue
            text, place = excerpts.readable_passage(match.passage), excerpts.readable_place(match.passage)
            place = "" if place == hit.title and text else clip(place, 80)
            if not hit.snippet:
                with_words = text if finder.find(text).sure else f"{place}: {text}".strip(": ")
                hit.snippet = excerpts.around_words(with_words, finder, _SNIPPET_CHARS)
            length = _PASSAGE_CHARS[rank] if is_among_best and rank < len(_PASSAGE_CHARS) else _SNIPPET_CHARS
            text = excerpts.around_words(text, finder, excerpts.in_script_of(text, length))
            if (match.page, place) not in places and is_among_best and match.passage.opening:
                text = f"{excerpts.readable(match.passage.opening)} … {text}"
            places.add((match.page, place))
            hit.passages.append(": ".join(filter(None, (place, text))))
            room -= max(_LEAST_CHARS, len(hit.passages[-1]))
        for hit in hits.values():
            hit.marks = excerpts.marks_in(f"{hit.title}\n{hit.snippet or hit.summary}", finder)
        return list(hits.values())

    def _add(self, number: int, hit: Hit, stretches: list[int]) -> None:
        text = versions.shown(self._database, number).text
        length, passages = texts.length(self._database, text), {}
        for stretch in stretches:
            start, end = stretch_bounds(length, stretch)
            first = max(0, start - excerpts.LOOK_BACK)
            markdown = texts.read(self._database, text, first, end + excerpts.REACH)
            words, rarities = self._ranking.words, self._candidates.rarities
            part = excerpts.excerpt(markdown, start - first, end - first, words, rarities)
            passages.update({(each.lead, each.text): each for each in passages_of(part)})
            self._chars += end - start
            if self._chars > _MOST_CHARS:
                break
        self._read.add(number)
        self._ranking.add(number, passages.values(), hit.title, self._candidates.weights(number))
