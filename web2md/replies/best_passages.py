"""The passages of many pages that best answer a question."""

from __future__ import annotations

from ..convert.html import escape_text
from ..core.document import NOT_READ, Document
from ..text.passages import passages_of
from ..text.question import words_of
from ..text.relevance import Ranking, varied
from ..text.size import one_line, size_of
from .header import body_under_header, title_of
from .selection import MOST_CHARS, clear_matches, fill

_KEPT_PASSAGES = 300
_LEAST_SHARE = 0.2  # of the best score: lower than for one page, since this reply has no further parts


class BestPassages:
    """Its memory does not grow with the number of pages."""

    def __init__(self, query: str) -> None:
        self._query = one_line(query, 50)
        self._ranking: Ranking[str] = Ranking(words_of(query), _KEPT_PASSAGES)
        self._partly_read = 0

    def add(self, document: Document) -> None:
        is_partial = any(note.startswith(NOT_READ) for note in document.notes)
        self._partly_read += is_partial
        facts = [f"Source: {one_line(document.url, 2000)}", document.id and f"Id: {document.id}"]
        facts.append("Partly not read" * is_partial)
        name = f"# {one_line(escape_text(title_of(document)), 80)}\n{' · '.join(filter(None, facts))}"
        self._ranking.add(name, passages_of(body_under_header(document) or document.markdown), document.title)

    def text(self, room: int) -> str:
        ranked, missing = self._ranking.best(), self._ranking.missing()
        last = [f"On none of the pages read: {one_line(', '.join(missing), 200)}."] * bool(missing)
        if self._partly_read:
            last.append(
                f"{self._partly_read} of the pages were partly not read, and could have the answer there."
            )
        if not ranked:
            return " ".join([f'Nothing on the pages read matches "{self._query}".', *last])
        last.append("These are the best passages. read_page(id, query) has more of a page.")
        room -= size_of(" ".join(last)) + 2
        text, _ = fill(
            varied(clear_matches(ranked, _LEAST_SHARE)), self._ranking.finder, room, MOST_CHARS, str
        )
        return f"{text}\n\n{' '.join(last)}".lstrip()
