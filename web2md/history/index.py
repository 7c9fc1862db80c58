"""The full-text index. It needs no FTS5, so there is one kind of file for every build of SQLite.

A page's terms are spread over some rows by their first two characters. A search reads one row of each page
for each term, and a deleted page leaves nothing behind, which is not so of FTS5's segments.
An entry of a row is: a weight; a bit for each stretch of the page that has the term; 0xFF; the term; 0.
"""

from __future__ import annotations

import functools
import sqlite3
from collections import Counter
from collections.abc import Collection, Iterator

from ..text.question import Word
from ..text.terms import UNSPACED_RUN, normalized, pairs_of, terms_of, tokens_of

_FULL_WEIGHT = 250
_BUCKETS = 61  # so that a row of a usual page is under 1,000 bytes, past which SQLite reads it slowly
_STRETCHES = 21  # seven in each of three bytes, so that none is 0xFF
_BITS = [1 << (8 * (stretch // 7) + stretch % 7) for stretch in range(_STRETCHES)]
_SHORTEST_STRETCH = 2000
_OVERRUN = 400
_FIELD_COUNT = 8  # a term in the title, address, summary or tags counts as this many in the text
_USUAL_LENGTH = 10_000
_MOST_LOOKED_UP = 2500  # for more pages than this, it is quicker to read every page's row

# For each page that has a word: its weight in the highest byte, and its stretches in the other three.
Postings = dict[int, int]
_Terms = dict[str, tuple[int, int]]  # each term's count, and its stretches


class TextTerms:
    """A text's terms. Finding them is the slow part of indexing, so do it with the file unlocked."""

    def __init__(self, markdown: str) -> None:
        counts: Counter[str] = Counter()
        places: dict[str, int] = {}
        for bit, text in zip(_BITS, filter(None, _stretches(markdown))):
            units = _units(text)
            counts.update(units)
            for unit in set(units):
                places[unit] = places.get(unit, 0) | bit
        self._terms: _Terms = {}
        _add_terms(self._terms, counts, places)
        self._damping = 1 + len(markdown) / _USUAL_LENGTH / 2  # BM25's, for the page's length

    def rows(self, fields: str) -> dict[int, bytearray]:
        terms, damping = self._terms.copy(), self._damping
        _add_terms(terms, dict.fromkeys(_units(fields), _FIELD_COUNT), {})
        rows: dict[int, bytearray] = {bucket: bytearray() for bucket in range(_BUCKETS)}
        row_of = functools.cache(lambda start: rows[_bucket_of(start)])
        for term, (count, bits) in terms.items():
            weight = 1 + int((_FULL_WEIGHT - 1) * count / (count + damping))
            row_of(term[:2]).extend(b"%b\xff%b\0" % ((weight << 24 | bits).to_bytes(4, "big"), term.encode()))
        return {bucket: row for bucket, row in rows.items() if row}


def _add_terms(terms: _Terms, counts: dict[str, int], places: dict[str, int]) -> None:
    for unit, count in counts.items():
        own = count, places.get(unit, 0)
        for term in terms_of(unit) if unit.isascii() or not UNSPACED_RUN.match(unit) else (unit,):
            earlier = terms.get(term)
            terms[term] = (count + earlier[0], own[1] | earlier[1]) if earlier else own


def rows_for(markdown: str, fields: str) -> dict[int, bytearray]:
    return TextTerms(markdown).rows(fields)


def add(database: sqlite3.Connection, number: int, rows: dict[int, bytearray]) -> None:
    database.executemany(
        "INSERT INTO terms VALUES (?, ?, ?)", [(bucket, number, row) for bucket, row in rows.items()]
    )


def remove(database: sqlite3.Connection, number: int) -> None:
    places = [(bucket, number) for bucket in range(_BUCKETS)]
    database.executemany("DELETE FROM terms WHERE bucket = ? AND number = ?", places)


def stretch_bounds(length: int, stretch: int) -> tuple[int, int]:
    """Where, in a text of this length, the words of a stretch are."""
    size = max(_SHORTEST_STRETCH, length // _STRETCHES + 1)
    return stretch * size, (stretch + 1) * size + _OVERRUN


def _stretches(markdown: str) -> Iterator[str]:
    """Each runs on to the end of a line or else of a word, if one is near."""
    start = 0
    for stretch in range(_STRETCHES):
        most = stretch_bounds(len(markdown), stretch)[1]
        ends = (markdown.find(mark, most - _OVERRUN, most) for mark in "\n。 ")
        end = next((end for end in ends if end > 0), most)
        yield markdown[start:end]
        start = end


def stretches_in(posting: int) -> list[int]:
    return [stretch for stretch, bit in enumerate(_BITS) if posting & bit]


def weight_in(posting: int) -> float:
    return (posting >> 24) / _FULL_WEIGHT


def postings_of(database: sqlite3.Connection, word: Word, among: Collection[int] | None) -> Postings:
    """The pages that have the word, of those whose numbers are given or else of all."""
    *earlier, last = word.terms
    found = _look_up(database, last, word.start, among)
    for term in earlier:
        others = _look_up(database, term, "", found)
        found = {number: min(found[number], posting) for number, posting in others.items()}
    return {**_look_up(database, word.joined, "", among), **found} if word.joined else found


def _look_up(database: sqlite3.Connection, term: str, start: str, among: Collection[int] | None) -> Postings:
    """A page that has only a longer word with that start gets half the weight."""
    buckets = {_bucket_of(term), _bucket_of(start or term)}
    if len(start) == 1:
        buckets = {_bucket_of(start + second) for second in "abcd"}
    where = f"bucket IN ({','.join(map(str, buckets))})"
    if among is not None and len(among) <= _MOST_LOOKED_UP:
        where += f" AND number IN ({','.join(map(str, among))})"
    whole, opening = b"\xff%b\0" % term.encode(), b"\xff" + start.encode()
    # Most rows have neither, and one search for what both start with shows that.
    shared = opening if start else whole
    while not whole.startswith(shared):
        shared = shared[:-1]
    query = f"""SELECT number, ifnull(substr(hashes, nullif(instr(hashes, :whole), 0) - 4, 4),
        substr(hashes, nullif(instr(hashes, :opening), 0) - 4, 5))
        FROM terms WHERE {where} AND instr(hashes, :shared)"""
    found: Postings = {}
    needles = {"whole": whole, "opening": opening if start else None, "shared": shared}
    for number, head in database.execute(query, needles).fetchall():
        if head and (among is None or number in among):
            if len(head) == 4:
                found[number] = int.from_bytes(head, "big")
            elif number not in found:
                found[number] = head[0] // 2 << 24 | int.from_bytes(head[1:4], "big")
    return found


def _units(markdown: str) -> list[str]:
    """Its tokens and, in scripts that have no spaces, its characters and their pairs."""
    text = normalized(markdown)
    units = tokens_of(text)
    for run in () if text.isascii() else UNSPACED_RUN.findall(text):
        units += run
        units += pairs_of(run)
    return units


def _bucket_of(term: str) -> int:
    """The terms that start with one character are in four buckets."""
    return (4 * ord(term[0]) + ord(term[:2][-1]) % 4) % _BUCKETS
