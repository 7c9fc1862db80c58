"""The passages of a page that match a query, best first, under their headings."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from ..document import Document
from ..header import body_under_header
from ..size import clip, one_line, size_of
from ..terms import Word, count_terms, fold, hint, holds, query_words
from ..words import count_words
from .blocks import blocks_of, cut, heading_of, is_table

_LONGEST_PASSAGE = 1500
_LONGEST_CODE = 4000
_HEADING_WEIGHT = 0.5
_ITEM = re.compile(r" *(?:[-*+]|\d+[.)]) ")
_ACCOUNT_ROOM = 170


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
        self._ranked = _rank(list(_passages(body_under_header(document))), query_words(query))

    def text(self, room: int) -> str:
        """As many passages as fit, then a line that says what was left out."""
        whole = f'read_page(id="{self._document.id}") has the whole page.' if self._document.id else ""
        if not self._ranked:
            return f'Nothing on this page matches "{self._query}". {whole}'.strip()
        left = room - _ACCOUNT_ROOM
        text, shown, words, previous = "", 0, 0, _Passage("", ())
        for passage in self._ranked:
            addition = _written_after(previous, passage)
            if size_of(addition) > left:
                if shown or left < 60:
                    break
                addition = next(cut(addition, left, left))
            text += addition
            left -= size_of(addition)
            shown, words, previous = shown + 1, words + count_words(passage.text), passage
        omitted = max(0, count_words(body_under_header(self._document)) - words)
        account = f"{shown} of {len(self._ranked)} matching passages, best first; {omitted} words left out."
        return f"{text}\n\n{account} {whole}".strip("\n ")


def _written_after(previous: _Passage, passage: _Passage) -> str:
    is_same_place = passage.headings == previous.headings
    if is_same_place and passage.lead == previous.lead and passage.lead.startswith("|"):
        return "\n" + passage.text
    trail = " > ".join(clip(heading, 150) for heading in passage.headings) or "(start of the page)"
    return "\n\n" + ("" if is_same_place else f"## {trail}\n\n") + passage.lead + passage.text


def _passages(markdown: str) -> Iterator[_Passage]:
    trail: list[tuple[int, str]] = []
    held: _Passage | None = None  # kept back, since the next block may belong to it
    item = ""
    for block in blocks_of(markdown):
        heading = heading_of(block)
        is_code = block.lstrip().startswith(("```", "~~~"))
        if held and not heading and not is_table(block) and (is_code or held.text.endswith(":")):
            joined = f"{held.text}\n\n{block}"
            if size_of(joined) <= _LONGEST_PASSAGE:
                held.text = joined
                continue
        if held:
            yield held
        held = None
        if heading:
            trail = [above for above in trail if above[0] < heading[0]] + [heading]
            item = ""
            continue
        headings = tuple(text for _, text in trail)
        if is_table(block) and size_of(block) > _LONGEST_PASSAGE // 3:
            names, rule, *rows = block.split("\n")
            yield from (_Passage(row, headings, f"{names}\n{rule}\n") for row in rows)
            continue
        if _ITEM.match(block):
            item = clip(block.partition("\n")[0], 150) + "\n\n"
        lead = item if block.startswith(" ") and not _ITEM.match(block) else ""
        longest = _LONGEST_CODE if is_code else _LONGEST_PASSAGE
        pieces = [block]
        if size_of(block) > longest:
            is_list = _ITEM.match(block) and "```" not in block
            units = re.split(r"\n(?=(?:[-*+]|\d+[.)]) )", block) if is_list else [block]
            pieces = [piece for unit in units for piece in cut(unit, longest, longest)]
        *earlier, held = (_Passage(piece, headings, lead) for piece in pieces)
        yield from earlier
    if held:
        yield held


def _rank(passages: list[_Passage], words: list[Word]) -> list[_Passage]:
    """BM25, in which a word of the nearest heading counts for less than one of the text."""
    hints = {hint(term) for word in words for term in word}
    known: dict[str, list[int]] = {}

    def occurrences(text: str) -> list[int]:
        if text not in known:
            folded = fold(text)
            terms = count_terms(text) if any(each in folded for each in hints) else Counter()
            known[text] = [
                max(terms[term] for term in word) if terms and holds(terms, word) else 0 for word in words
            ]
        return known[text]

    found = []
    for passage in passages:
        in_heading = occurrences(passage.headings[-1] if passage.headings else "")
        counts = [
            own + _HEADING_WEIGHT * bool(above) for own, above in zip(occurrences(passage.text), in_heading)
        ]
        if any(counts):
            found.append((passage, counts))
    rarities = [
        math.log(1 + len(passages) / (0.5 + sum(bool(counts[index]) for _, counts in found)))
        for index in range(len(words))
    ]
    for passage, counts in found:
        damping = 0.9 + 0.3 * len(passage.text) / 400
        score = sum(rarity * count / (count + damping) for rarity, count in zip(rarities, counts))
        passage.score = score * sum(map(bool, counts))
    return sorted((passage for passage, _ in found), key=lambda passage: -passage.score)
