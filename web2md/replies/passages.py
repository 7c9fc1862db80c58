"""The passages of a page that match a query, best first, under their headings."""

from __future__ import annotations

import functools
import math
import operator
import re
from collections.abc import Iterator
from dataclasses import dataclass

from ..core.document import Document
from ..text.markdown import (
    blocks_of,
    heading_of,
    is_code,
    is_list_item,
    is_table,
    items_of,
    may_hold_code,
    outdented,
)
from ..text.size import clip, one_line, size_of
from ..text.terms import MAX_QUERY_WORDS, Word, count_terms, fold, holds, prefixes_of, query_words, verb_forms
from ..text.words import count_words
from .blocks import cut, start_of_block
from .header import body_under_header

_LONGEST_PASSAGE = 1500
_LONGEST_CODE = 4000
_LEAST_TEXT = 60
_SENTENCE_END = re.compile(r"(?<=[.!?]) |(?<=[。！？])|\n")
# How much a word of the query counts, where a plain match in the passage itself counts 1.
_NEAR_WEIGHT = 0.5  # in its heading, its byline or its table's header
_FAR_WEIGHT = 0.2  # in a heading further up
_TENSE_WEIGHT = 0.6  # in another tense


@dataclass
class _Passage:
    text: str
    headings: tuple[str, ...]
    lead: str = ""  # a table's header, or the first line of the list item (such as a byline) that it is in
    score: float = 0.0


class Matches:
    def __init__(self, document: Document, query: str) -> None:
        self._document = document
        self._query = one_line(query, 50)
        self._words, self._tenses = query_words(query), verb_forms(query)
        passages = list(_passages(body_under_header(document)))
        self._ranked = _rank(passages, self._words, self._tenses)
        # Chinese and Japanese do not mark word ends, so a query's word may be several: try its pairs.
        pairs: list[Word] = [
            (pair,) for word in self._words if len(word) > 2 and word[0] >= "一" for pair in word
        ]
        if pairs and not self._ranked:
            self._words = pairs[:MAX_QUERY_WORDS]
            self._ranked = _rank(passages, self._words, {})

    def text(self, room: int) -> str:
        """As many passages as fit, then a line that says what was left out."""
        whole = f' read_page(id="{self._document.id}") has the whole page.' if self._document.id else ""
        if not self._ranked:
            return f'Nothing on this page matches "{self._query}".{whole}'
        total = len(self._ranked)
        omitted = count_words(body_under_header(self._document))

        def footer(shown: int) -> str:
            return f"\n\n{shown} of {total} matching passages, best first; {omitted} words left out.{whole}"

        left = room - size_of(footer(total))
        additions: list[str] = []
        previous = _Passage("", ("",))
        for passage in self._ranked:
            is_too_long = size_of(addition := _written_after(previous, passage)) > left
            if is_too_long:
                if additions or left < _LEAST_TEXT:
                    break
                passage = self._best_piece(passage, left - 2)
                addition = passage.text
            additions.append(addition)
            left -= size_of(addition)
            omitted, previous = max(0, omitted - count_words(passage.text)), passage
            if is_too_long:
                break
        return ("".join(additions) + footer(len(additions))).strip("\n ")

    def _best_piece(self, passage: _Passage, room: int) -> _Passage:
        """The stretch of a passage that holds the match, under its nearest heading."""
        heading = f"## {clip(passage.headings[-1], room // 4)}\n\n" if passage.headings else ""
        room -= size_of(heading)
        if may_hold_code(passage.text):
            texts = list(cut(passage.text, room, room))
        else:
            texts = _SENTENCE_END.split(passage.text)
            texts = [piece for text in texts for piece in cut(text, room, room)]
        pieces = [_Passage(text, ()) for text in texts]
        best = next(iter(_rank(pieces, self._words, self._tenses)), pieces[0])
        rest = passage.text[at:] if (at := passage.text.find(best.text)) >= 0 else best.text
        return _Passage(heading + start_of_block(outdented(rest), room), ())


def _written_after(previous: _Passage, passage: _Passage) -> str:
    is_same_place = passage.headings == previous.headings
    if is_same_place and passage.lead == previous.lead and passage.lead.startswith("|"):
        return "\n" + passage.text
    trail = " > ".join(clip(heading, 300) for heading in passage.headings) or "(start of the page)"
    text = outdented(passage.lead + passage.text)
    return ("\n\n" + ("" if is_same_place else f"## {trail}\n\n") + text).rstrip()


def _passages(markdown: str) -> Iterator[_Passage]:
    trail: list[tuple[int, str]] = []
    pending: _Passage | None = None  # kept back, since the next block may belong to it
    item = ""
    empty_section: tuple[int, _Passage] | None = None  # a heading's level, until text follows it
    for block in blocks_of(markdown):
        heading = heading_of(block)
        if empty_section and heading and heading[0] <= empty_section[0]:
            yield empty_section[1]
        empty_section = None
        if pending and not heading and not is_table(block) and (is_code(block) or pending.text.endswith(":")):
            joined = f"{pending.text}\n\n{block}"
            if size_of(joined) <= _LONGEST_PASSAGE:
                pending.text = joined
                continue
        if pending:
            yield pending
        pending = None
        if heading:
            trail = [above for above in trail if above[0] < heading[0]] + [heading]
            item, empty_section = "", (heading[0], _Passage("", tuple(text for _, text in trail)))
            continue
        headings = tuple(text for _, text in trail)
        if is_table(block) and size_of(block) > _LONGEST_PASSAGE // 3:
            names, rule, *rows = block.split("\n")
            yield from (_Passage(row, headings, f"{names}\n{rule}\n") for row in rows)
            continue
        if is_list_item(block):
            item = clip(block.partition("\n")[0], 400) + "\n\n"
        lead = item if block.startswith(" ") and not is_list_item(block) else ""
        longest = _LONGEST_CODE if is_code(block) else _LONGEST_PASSAGE
        pieces = [block]
        if size_of(block) > longest:
            is_list = is_list_item(block) and "```" not in block
            units = items_of(block) if is_list else [block]
            pieces = [piece for unit in units for piece in cut(unit, longest, longest)]
        *earlier, pending = (_Passage(piece, headings, lead) for piece in pieces)
        yield from earlier
    if pending:
        yield pending
    if empty_section:
        yield empty_section[1]


def _rank(passages: list[_Passage], words: list[Word], tenses: dict[str, set[str]]) -> list[_Passage]:
    """BM25, in which the words above a passage count for less than its own."""
    others = [tenses.get(word[0], set()) for word in words]
    starts = {start for terms in [*words, *others] for term in terms for start in prefixes_of(term)}
    starts = {start for start in starts if not any(other in start for other in starts - {start})}
    nothing = [0.0] * len(words)

    @functools.cache
    def occurrences(text: str) -> list[float]:
        folded = fold(text)
        if not any(start in folded for start in starts):
            return nothing
        terms = count_terms(text)
        return [
            max(terms[term] for term in word) * holds(terms, word)
            + _TENSE_WEIGHT * sum(terms[term] for term in forms)
            for word, forms in zip(words, others)
        ]

    @functools.cache
    def above(headings: tuple[str, ...], lead: str) -> list[float]:
        near, far = occurrences(" ".join([*headings[-1:], lead])), occurrences(" ".join(headings[:-1]))
        return [_NEAR_WEIGHT * min(1, n) or _FAR_WEIGHT * min(1, f) for n, f in zip(near, far)]

    found = []
    for passage in passages:
        counts = list(map(operator.add, occurrences(passage.text), above(passage.headings, passage.lead)))
        if any(counts):
            found.append((passage, counts))
    # A heading over most of the page, such as its title, says nothing of any one passage.
    close = [(passage, counts) for passage, counts in found if max(counts) > _FAR_WEIGHT]
    if close and len(found) - len(close) > len(passages) // 3:
        found = close
    rarities = [
        math.log(1 + len(passages) / (0.5 + sum(bool(counts[index]) for _, counts in found)))
        for index in range(len(words))
    ]
    for passage, counts in found:
        damping = 0.9 + 0.3 * len(passage.text) / 400
        score = sum(rarity * count / (count + damping) for rarity, count in zip(rarities, counts))
        passage.score = score * sum(min(1, 2 * count) for count in counts)
    return sorted((passage for passage, _ in found), key=lambda passage: -passage.score)
