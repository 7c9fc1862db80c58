"""The full-text index. It needs no FTS5, so there is one kind of file for every build of SQLite.

A page's terms are hashed into a few rows. A search reads one row of each page for each term, and a deleted
page leaves nothing behind, which is not so of FTS5's segments.
"""

from __future__ import annotations

import math
import sqlite3
from collections import Counter
from hashlib import blake2b

from ..text.terms import Word, count_terms

_BUCKETS = 16
_HASH_BYTES = 5  # each followed by one byte of weight
_FIELD_WEIGHT = 8  # a term in the title, address, summary or tags counts as this many in the text
_SATURATION = 3  # BM25's k1: the weight at which a term earns half of its highest score


def rows_for(markdown: str, fields: str) -> dict[int, bytearray]:
    weights = count_terms(markdown)
    for term in count_terms(fields):
        weights[term] += _FIELD_WEIGHT
    rows: dict[int, bytearray] = {}
    for term, weight in weights.items():
        bucket, digest = _bucket_and_hash(term)
        row = rows.setdefault(bucket, bytearray())
        row += digest
        row.append(min(weight, 255))
    return rows


def add(database: sqlite3.Connection, number: int, rows: dict[int, bytearray]) -> None:
    database.executemany(
        "INSERT INTO terms VALUES (?, ?, ?)", [(bucket, number, row) for bucket, row in rows.items()]
    )


def remove(database: sqlite3.Connection, number: int) -> None:
    places = [(bucket, number) for bucket in range(_BUCKETS)]
    database.executemany("DELETE FROM terms WHERE bucket = ? AND number = ?", places)


def ranked(database: sqlite3.Connection, words: list[Word]) -> list[int]:
    """The pages that hold every word, best first by BM25, then newest first."""
    (total,) = database.execute("SELECT count(*) FROM pages").fetchone()
    scores: dict[int, float] | None = None
    for word in words:
        weights = _weights(database, word)
        rarity = math.log(1 + total / (1 + len(weights)))
        scores = {
            number: (scores[number] if scores else 0) + rarity * weight / (weight + _SATURATION)
            for number, weight in weights.items()
            if scores is None or number in scores
        }
        if not scores:
            break
    return [number for _, number in sorted(((score, n) for n, score in (scores or {}).items()), reverse=True)]


def _weights(database: sqlite3.Connection, word: Word) -> dict[int, float]:
    query = f"""SELECT number, substr(hashes, instr(hashes, :hash) + {_HASH_BYTES}, 1) FROM terms
        WHERE bucket = :bucket AND instr(hashes, :hash)"""
    terms = set(word)
    found: Counter[int] = Counter()
    sums: dict[int, float] = {}
    for term in terms:
        rows = database.execute(query, dict(zip(("bucket", "hash"), _bucket_and_hash(term)))).fetchall()
        found.update(number for number, _ in rows)
        sums.update({number: sums.get(number, 0) + sum(weight) / len(terms) for number, weight in rows})
    return {number: sums[number] for number, count in found.items() if 2 * count > len(terms)}


def _bucket_and_hash(term: str) -> tuple[int, bytes]:
    digest = blake2b(term.encode(), digest_size=1 + _HASH_BYTES).digest()
    return digest[0] % _BUCKETS, digest[1:]
