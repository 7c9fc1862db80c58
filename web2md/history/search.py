"""Finding entries by a question, an address or a tag, with the passages that answer."""

from __future__ import annotations

import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice

from ..core import jsonbytes
from ..text.excerpts import around_words, excerpt, marks_in, readable, readable_passage
from ..text.passages import passages_of
from ..text.question import Word, words_of
from ..text.relevance import Match, Ranking
from ..text.size import clip
from .candidates import Candidates
from .entries import COLUMNS, Entry, entries_of, normalize_tag, text_of
from .index import stretches_of
from .scope import split_scope

# The first pages are ranked again by their passages, as far as reading them stays quick.
_RERANKED_PAGES = 12
_RERANKED_CHARS = 6_000_000
_RERANKED_STRETCHES = 24
_SNIPPET_CHARS = 240
_PASSAGE_CHARS = 600
_BEST_PASSAGES = 8  # of all pages; beyond these, a page shows only its best
_CLEAR_SHARE = 0.5  # of the best passage's score


@dataclass
class Search:
    query: str = ""  # a question, in which an address or `site:host/path` says where to look
    tag: str = ""
    site: str = ""
    limit: int | None = None
    offset: int = 0
    is_typing: bool = False  # the last word may be unfinished


@dataclass
class Hit(Entry):
    passages: list[str] = field(default_factory=list)  # as plain text, each after its heading
    marks: list[str] = field(default_factory=list)  # the question's words, as the snippet and title have them


@dataclass
class Results:
    hits: list[Hit]
    total: int  # the pages that match, with any that are not visible but were not reached
    is_total_exact: bool = True  # if not, more may match
    absent: list[str] = field(default_factory=list)  # the question's words that no page searched has


def search(database: sqlite3.Connection, visible: Callable[[str], bool], asked: Search) -> Results:
    """The best matches or, with no words to match, the newest entries."""
    query, scope = split_scope(database, asked.query, asked.site)
    if tag := normalize_tag(asked.tag):
        tagged = _numbers(database, "WHERE instr(tags, ?)", jsonbytes.dump(tag).decode())
        scope = tagged if scope is None else list(filter(set(tagged).__contains__, scope))
    words = words_of(query, asked.is_typing)
    if not words or scope == []:
        numbers = scope if scope is not None else [] if query.strip() else _numbers(database)
        listed = _Listing(database, visible, numbers)
        return Results([hit for _, hit in _window(listed, asked)], listed.total)
    among = None if scope is None else set(scope)
    candidates = Candidates(database, words, among)
    if not candidates.numbers and len(words) == 1 and len(words[0].spelling) > 2 and not words[0].is_id:
        words = words_of(query.strip(), is_typing=True)  # "kube" is no word, but it starts one
        candidates = Candidates(database, words, among)
    listed = _Listing(database, visible, candidates.numbers)
    hits = _Reader(database, words, candidates).hits(iter(listed), asked)
    found = {word.spelling for word in words if word not in candidates.absent}
    absent = list(dict.fromkeys(word.spelling for word in words if word.spelling not in found))
    return Results(
        hits, listed.total, candidates.is_complete, absent * (bool(hits) and candidates.is_complete)
    )


class _Listing:
    """The visible entries of these numbers, read as they are asked for."""

    def __init__(self, database: sqlite3.Connection, visible: Callable[[str], bool], numbers: list[int]):
        self._database, self._visible, self._numbers = database, visible, numbers
        self.total = len(numbers)

    def __iter__(self) -> Iterator[tuple[int, Hit]]:
        for number in self._numbers:
            rows = self._database.execute(f"SELECT {COLUMNS} FROM pages WHERE number = ?", (number,))
            if found := next(entries_of(rows, self._visible), None):
                yield number, Hit(**vars(found[1]))
            else:
                self.total -= 1


class _Reader:
    """Reads the stretches that the index points to, and ranks their passages."""

    def __init__(self, database: sqlite3.Connection, words: Sequence[Word], candidates: Candidates) -> None:
        self._database, self._words, self._candidates = database, words, candidates
        self._ranking: Ranking[int] = Ranking(words)

    def hits(self, pages: Iterator[tuple[int, Hit]], asked: Search) -> list[Hit]:
        first: dict[int, Hit] = {}
        texts: dict[int, str] = {}
        for number, hit in islice(pages, _RERANKED_PAGES):
            first[number], texts[number] = hit, text_of(self._database, number)
            if sum(map(len, texts.values())) > _RERANKED_CHARS:
                break
        stretches = sorted(
            (rank > 0, -score * (1 - place / 30), number, stretch)
            for place, number in enumerate(first)
            for rank, (score, stretch) in enumerate(self._candidates.stretches(number))
        )[:_RERANKED_STRETCHES]
        for number, hit in first.items():
            self._read(hit, number, texts.pop(number), [each[3] for each in stretches if each[2] == number])
        matches = self._ranking.best(self._candidates.rarities)
        scores = {match.page: match.score for match in reversed(matches)}
        # A page may be found by its title, address, summary or tags alone.
        order = sorted(first, key=lambda number: -max(scores.get(number, 0), self._by_fields(first[number])))
        chosen = _window(chain(((number, first[number]) for number in order), pages), asked)
        for number, hit in chosen:
            if number not in first:
                best = [stretch for _, stretch in self._candidates.stretches(number)[:1]]
                self._read(hit, number, text_of(self._database, number), best)
        self._show(dict(chosen), self._ranking.best(self._candidates.rarities))
        return [hit for _, hit in chosen]

    def _by_fields(self, hit: Hit) -> float:
        rarities = self._candidates.rarities
        held = sum(rarities[index] for index in self._ranking.finder.find(hit.searchable).sure)
        return 0.8 * held * held / sum(rarities)

    def _read(self, hit: Hit, number: int, markdown: str, stretches: list[int]) -> None:
        bounds, rarities = list(stretches_of(markdown)), self._candidates.rarities
        parts = (excerpt(markdown, *bounds[stretch], self._words, rarities) for stretch in stretches)
        passages = {(each.lead, each.text): each for part in parts for each in passages_of(part)}
        self._ranking.add(number, passages.values(), hit.title, self._candidates.weights(number))

    def _show(self, hits: dict[int, Hit], matches: list[Match[int]]) -> None:
        finder = self._ranking.finder
        for rank, match in enumerate(matches):
            is_among_best = rank < _BEST_PASSAGES and match.score >= _CLEAR_SHARE * matches[0].score
            if (hit := hits.get(match.page)) is None or (hit.passages and not is_among_best):
                continue
            text, place = readable_passage(match.passage), readable("".join(match.passage.place[-1:]))
            place = "" if place == hit.title and text else clip(place, 160)
            shown = around_words(text, finder, _PASSAGE_CHARS if is_among_best else _SNIPPET_CHARS)
            hit.passages.append(": ".join(filter(None, (place, shown))))
            if not hit.snippet:
                with_words = text if finder.find(text).sure else hit.passages[0]
                hit.snippet = around_words(with_words, finder, _SNIPPET_CHARS)
        for hit in hits.values():
            hit.marks = marks_in(f"{hit.title}\n{hit.snippet or hit.summary}", finder)


def _window(pages: Iterable[tuple[int, Hit]], asked: Search) -> list[tuple[int, Hit]]:
    return list(islice(pages, asked.offset, None if asked.limit is None else asked.offset + asked.limit))


def _numbers(database: sqlite3.Connection, condition: str = "", *values: str) -> list[int]:
    rows = database.execute(f"SELECT number FROM pages {condition} ORDER BY saved_at DESC", values)
    return [number for (number,) in rows]
