"""Finding entries by a question, an address or a tag, with the passages that answer."""

from __future__ import annotations

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice

from ..core import jsonbytes
from ..text.question import words_of
from .answers import Answers, Hit
from .candidates import Candidates
from .entries import COLUMNS, ONLY_CRAWLED, entries_of, normalize_tag
from .scope import split_scope


@dataclass
class Search:
    query: str = ""  # a question, in which an address or `site:host/path` says where to look
    tag: str = ""
    site: str = ""
    limit: int | None = None
    offset: int = 0
    is_typing: bool = False  # the last word may be unfinished
    crawl: str | None = None  # the pages of this crawl; with "", all but those that only a crawl has read


@dataclass
class Results:
    hits: list[Hit]
    total: int  # the pages that match, with any that are not visible but were not reached
    is_total_exact: bool = True  # if not, more may match
    absent: list[str] = field(default_factory=list)  # the question's words that no page searched has


def search(database: sqlite3.Connection, visible: Callable[[str], bool], asked: Search) -> Results:
    """The best matches or, with no words to match, the newest entries."""
    query, scope = split_scope(database, asked.query, asked.site)
    is_site = scope is not None
    if tag := normalize_tag(asked.tag):
        scope = _within(scope, _numbers(database, "WHERE instr(tags, ?)", jsonbytes.dump(tag).decode()))
    if asked.crawl:
        scope = _within(scope, _numbers(database, "WHERE crawl = ?", asked.crawl))
    elif asked.crawl is not None:
        scope = _within(scope, _numbers(database, f"WHERE NOT {ONLY_CRAWLED}"))
    words = words_of(query, asked.is_typing)
    if not words or scope == []:
        numbers = scope if scope is not None else [] if query.strip() else _numbers(database)
        listed = _Listing(database, visible, numbers)
        return Results(list(_window(listed, asked).values()), listed.total)
    among = None if scope is None else set(scope)
    candidates = Candidates(database, words, among, is_site)
    if not candidates.numbers and len(words) == 1 and len(words[0].spelling) > 2 and not words[0].is_id:
        words = words_of(query.strip(), is_typing=True)  # "kube" is no word, but it starts one
        candidates = Candidates(database, words, among, is_site)
    listed = _Listing(database, visible, candidates.numbers)
    answers, pages = Answers(database, words, candidates), iter(listed)
    hits = answers.with_passages(_window(chain(answers.best_first(pages), pages), asked))
    found = {word.spelling for word in words if word not in candidates.absent}
    absent = list(dict.fromkeys(word.spelling for word in words if word.spelling not in found))
    return Results(
        hits, listed.total, candidates.is_complete, absent * (len(words) > 1 and candidates.is_complete)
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


def _window(pages: Iterable[tuple[int, Hit]], asked: Search) -> dict[int, Hit]:
    return dict(islice(pages, asked.offset, None if asked.limit is None else asked.offset + asked.limit))


def _within(scope: list[int] | None, numbers: list[int]) -> list[int]:
    return numbers if scope is None else list(filter(set(numbers).__contains__, scope))


def _numbers(database: sqlite3.Connection, condition: str = "", *values: str) -> list[int]:
    rows = database.execute(f"SELECT number FROM pages {condition} ORDER BY saved_at DESC", values)
    return [number for (number,) in rows]
