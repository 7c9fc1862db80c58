"""Which lines of a page's Markdown a #fragment means."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import Counter
from itertools import accumulate
from urllib.parse import unquote

from ..core.document import LEFT_OUT, Document, Span
from ..core.fragments import LINES, Fragment
from ..core.urls import split_first_page
from ..text.markdown import heading_of, plain_text, with_fences

_OWN_ID = re.compile(r"\s*\{:?\s*#([^\s}]+)[^}]*\}\s*$")  # "## Title {#id}"
_ITEM_MARKS = re.compile(r"^ *(?:(?:[-*+]|\d+[.)]) +)*")
_UNDERLINE = re.compile(r"(?:=+|--+) *")
_LINES_AFTER_ONE = 40  # of a source file, when the fragment names one line
_CHARS_AFTER_PASSAGE = 1500  # at most, on the way to the next heading


class Places:
    """Each span that it gives is of whole lines."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._lines = document.markdown.split("\n")
        self._starts = [0, *accumulate(len(line) + 1 for line in self._lines)]
        self._headings: dict[int, tuple[int, str]] = {}  # the level and text, by line
        self._item_headings: dict[int, tuple[int, str]] = {}  # in lists, where Javadoc has its members
        for number, (line, opening) in enumerate(with_fences(self._lines)):
            before = self._lines[number - 1] if number else ""
            if not opening and (heading := heading_of(line)):
                self._headings[number] = heading
            elif not opening and "# " in line and (heading := heading_of(_ITEM_MARKS.sub("", line))):
                self._item_headings[number] = heading
            elif not opening and before[:1].isalnum() and _UNDERLINE.fullmatch(line):
                self._headings[number - 1] = (1 if "=" in line else 2, before)

    def find(self, fragment: Fragment) -> Span | None:
        name, element = fragment.name, self._document.span
        if offset := re.fullmatch(r"start=(\d{1,9})", fragment.directive):
            size = len(self._document.markdown)
            return Span(int(offset[1]), size) if int(offset[1]) < size else None
        if span := self._quoted(fragment.directive) or self._source_lines(name) or self._page(name):
            return span
        if element and element != LEFT_OUT:
            first, last = self._line_at(element.start), self._line_at(element.end)
            return self._span(first, last + 1) if element.is_whole else self._passage(first, last)
        return None if fragment.is_route else self._named(name)

    def _line_at(self, offset: int) -> int:
        return min(bisect_right(self._starts, offset), len(self._lines)) - 1

    def _span(self, first: int, stop: int) -> Span:
        return Span(self._starts[first], self._starts[min(stop, len(self._lines))] - 1)

    def _passage(self, first: int, last: int) -> Span:
        """A heading has its whole section. Other text runs on a little: an anchor marks only a start."""
        headings = self._headings | self._item_headings if first in self._item_headings else self._headings
        # A label may come before the heading in its box, as rustdoc's link to the source does.
        level = next((headings[line][0] for line in range(first, last + 1)[:3] if line in headings), 0)
        ends = (line for line, heading in headings.items() if line > last and heading[0] <= (level or 6))
        stop = min(ends, default=len(self._lines))
        if not level:
            far = self._line_at(self._starts[last + 1] + _CHARS_AFTER_PASSAGE)
            far = next((line for line in range(far, min(stop, far + 20)) if not self._lines[line]), far + 1)
            stop = min(stop, far)
        return self._span(first, stop)

    def _source_lines(self, name: str) -> Span | None:
        found, offset = LINES.fullmatch(name), self._document.first_line
        if not found or offset is None:
            return None
        first, last = sorted((int(found[1]), int(found[2] or int(found[1]) + _LINES_AFTER_ONE)))
        fence = self._document.markdown.startswith("```") and self._lines[-1].startswith("```")
        if not 0 <= first - offset < len(self._lines) - fence or first < 1:
            return None
        return self._span(first - offset, last - offset + 1)

    def _page(self, name: str) -> Span | None:
        rest, number = split_first_page(f"#{name}")
        mark = f"<!-- page {number} -->"
        if rest or mark not in self._lines:
            return None
        return self._span(self._lines.index(mark), len(self._lines))

    def _named(self, name: str) -> Span | None:
        """Sites make a slug of a heading in many ways, which all keep its letters and digits."""
        wanted = _letters(name.removeprefix("user-content-"))
        if not wanted:
            return None
        title = _letters(self._document.title)
        seen: Counter[str] = Counter()
        repeated = None
        for line, (_, text) in self._headings.items():
            own_id = _OWN_ID.search(text)
            slug = _letters(plain_text(text[: own_id.start()] if own_id else text))
            if wanted in (slug, title + slug) or (own_id and own_id[1] == name):
                return self._passage(line, line)
            if seen[slug] and wanted == f"{slug}{seen[slug]}":  # "usage-1" is the second "Usage"
                repeated = repeated or self._passage(line, line)
            seen[slug] += 1
        written = re.search(rf"""<\w+ (?:id|name)=["']{re.escape(name)}["']""", self._document.markdown)
        if repeated or not written:
            return repeated
        line = self._line_at(written.start())
        line = next((near for near in range(line, line + 3) if near in self._headings), line)
        return self._passage(line, line)

    def _quoted(self, directive: str) -> Span | None:
        """`text=[prefix-,]start[,end][,-suffix]`, as a browser's "Copy link to highlight" writes it."""
        quotes = [part[5:].split(",") for part in directive.split("&") if part.startswith("text=")]
        lines = [_words(plain_text(line)) for line in self._lines] if quotes else []
        lines = [line and line + " " for line in lines]
        text, starts = "".join(lines), [0, *accumulate(map(len, lines))]
        for terms in quotes:
            prefix = terms.pop(0) if len(terms) > 1 and terms[0].endswith("-") else ""
            suffix = terms.pop() if len(terms) > 1 and terms[-1].startswith("-") else ""
            prefix, start, end, suffix = (
                re.escape(_words(unquote(term))) for term in (prefix, terms[0], "".join(terms[1:2]), suffix)
            )
            after = f" ?{suffix}" if suffix and not end else ""
            found = re.search(f"(?<![a-z0-9]){prefix} ?({start}){after}(?![a-z0-9])", text) if start else None
            if found:
                closing = re.compile(end).search(text, found.end(1)) or found
                first, last = (bisect_right(starts, at) - 1 for at in (found.start(1), closing.end() - 1))
                return self._passage(first, last)
        return None


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", text.casefold()))
