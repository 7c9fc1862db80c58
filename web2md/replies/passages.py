"""The passages of a page that answer a question, best first, under their headings."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from ..convert.html.parser import collector_paused
from ..core.document import Document
from ..core.errors import BridgeError
from ..text.passages import passages_of
from ..text.question import words_of
from ..text.relevance import Match, Ranking, rarities_in
from ..text.size import one_line, size_of
from ..text.words import count_words
from .header import body_under_header
from .selection import MOST_CHARS, clear_matches, fill

_LEAST_SHARE = 700  # of a batch's characters, for each page that answers


class Matches:
    @collector_paused()  # a long page has 100,000 passages, and none is garbage
    def __init__(self, document: Document, query: str, *, offers_more: bool = True) -> None:
        """`offers_more` says whether to name the calls that give the rest."""
        self._document, self._query = document, " ".join(query.split())
        self._id = document.id if offers_more else ""
        self.ranking: Ranking[int] = Ranking(words_of(query))
        self.ranking.add(0, passages_of(body_under_header(document) or document.markdown), document.title)
        self._finder, self._missing = self.ranking.finder, self.ranking.missing()
        self.ranked = self.ranking.best()

    @property
    def score(self) -> float:
        return self.ranked[0].score if self.ranked else 0

    @cached_property
    def _words(self) -> int:
        """The header has counted the page, so only an opening line that it takes over is counted here."""
        opening = replace(self._document, markdown=self._document.markdown.partition("\n")[0])
        return self._document.length[0] - opening.length[0] + count_words(body_under_header(opening))

    def part(self, number: int, room: int) -> str:
        """The first part has what is clearly relevant. Later ones have every other match."""
        if not self.ranked:
            return self._nothing()
        room -= (
            size_of(self._lacks() + self._footer([], self.ranked, 999)) + 30
        )  # for its numbers, whatever they come to
        left, count = self.ranked, 0
        while left and count < number:
            text, shown = fill(left if count else clear_matches(left), self._finder, room, MOST_CHARS)
            taken = set(map(id, shown or left[:1]))
            left, count = [match for match in left if id(match) not in taken], count + 1
        if count < number:
            raise BridgeError(
                "invalid_argument", f"the matches have no part {number}", f"Ask for 1 to {count}."
            )
        return "\n\n".join(filter(None, [self._lacks(), text, self._footer(shown, left, number + 1)]))

    def share(self, room: int, pages: int) -> str:
        """The page's part of a batch in which so many pages answer."""
        more = f'More: read_page(id="{self._id}") with the query.' if self._id else ""
        last = " ".join(filter(None, [self._lacks(), more]))
        chars = max(_LEAST_SHARE, MOST_CHARS // pages - 200)
        text, shown = fill(clear_matches(self.ranked), self._finder, room - size_of(last) - 50, chars)
        return f"{text}\n\n{len(shown)} of {len(self.ranked)} matching passages. {last}".strip()

    def _nothing(self) -> str:
        lacks = self._lacks() if len(self._finder.words) > 1 else ""
        sentences = [f'Nothing on this page matches "{one_line(self._query, 50)}".', lacks, self._whole()]
        return " ".join(filter(None, sentences))

    def _footer(self, shown: Sequence[Match[int]], left: Sequence[Match[int]], part: int) -> str:
        omitted = max(0, self._words - sum(count_words(each.passage.text) for each in shown))
        query = json.dumps(self._query, ensure_ascii=False) if size_of(self._query) < 300 else "the same"
        more = f'More: read_page(id="{self._id}", query={query}, part={part}).'
        sentences = [
            f"{len(shown)} of {len(self.ranked)} matching passages, best first; {omitted} words left out.",
            more if left and self._id else "",
            self._whole(),
        ]
        return " ".join(filter(None, sentences))

    def _lacks(self) -> str:
        return f"Not on this page: {one_line(', '.join(self._missing), 200)}." if self._missing else ""

    def _whole(self) -> str:
        if not self._id:
            return "Leave out the query for the whole page."
        return f'read_page(id="{self._id}") has the whole page.'


def matches_in_each(documents: Sequence[Document], query: str) -> list[Matches]:
    """With scores that can be compared. A word that all of the documents have counts little."""
    each = [Matches(document, query) for document in documents]
    rarities = rarities_in([matches.ranking for matches in each])
    for matches in each:
        matches.ranked = matches.ranking.best(rarities)
    return each
