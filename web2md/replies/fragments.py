"""A reply that starts where a #fragment points, and the replies that go on from there."""

from __future__ import annotations

import re
from dataclasses import replace

from ..core.document import LEFT_OUT, NOT_READ, Document, Kept, Span
from ..core.errors import BridgeError
from ..core.fragments import read_fragment
from ..core.urls import page_key
from ..text.markdown import closing_line, heading_of, indent_of, is_table_rule, outdented, with_fences
from ..text.size import one_line, size_of, start_of
from ..text.words import measure
from .header import header
from .parts import Reader, lay_out, part_before, reader_of
from .places import Places

_PAGE_MARK = re.compile(r"<!-- page (\d{1,9}) -->")
_FOOTER_ROOM = 260  # also covers its copy in the header


class Excerpt:
    """A stretch of a page. The page itself stays whole, and offsets count the characters of its Markdown."""

    def __init__(self, kept: Kept, span: Span, name: str = "", shift: int = 0, is_cut: bool = False) -> None:
        """`name` is the fragment, in the first reply. Those that go on from it have none.

        They hold only the text nearby: `shift` turns its offsets into the page's, and `is_cut` says that the
        page goes on after it.
        """
        self._kept, self._span, self._name = kept, span, name
        self._document, self._shift, self._is_cut = kept.document, shift, is_cut

    def reply(self, budget: int) -> str:
        remarks = [one_line(remark, budget // 12) for remark in self._kept.remarks]

        def top(onward: str) -> str:
            document = self._noted(f"{self._call()} starts at the top", onward)
            position = "" if self._name else f"From character {self._span.start + self._shift}"
            text = header(document, budget // 3, is_brief=not self._name, position=position)
            return "\n".join([text, *remarks])

        room = budget - size_of(top("")) - _FOOTER_ROOM
        end = self._end_within(room)
        onward = self._call(following) if (following := self._following(end)) else ""
        return "\n\n".join(filter(None, (top(onward), self._text(end), onward and f"Next: {onward}")))

    def in_batch(self) -> Kept:
        """As a page of its own. The batch may show only its start, so the way on comes after its end."""
        onward = self._call(following) if (following := self._following(self._span.end)) else ""
        document = self._noted(f"{self._call()} starts at the top")
        document.notes[1:1] = [f"{NOT_READ}what follows this section."] * bool(onward)
        document.markdown = self._text(self._span.end) + f"\n\nNext: {onward}" * bool(onward)
        return replace(self._kept, document=document, more=self._call(self._span.start))

    def printed(self, fragment: str) -> Document:
        """For the command line, which has no limit on size, and may have no history to go on from."""
        following = self._following(self._span.end)
        route = page_key(f"#{fragment}").partition("#")[2]
        onward = f"end the address with #{route}:~:start={following}" if following else ""
        document = self._noted("leave out the fragment for the whole page", onward)
        document.markdown = self._text(self._span.end)
        return document

    def record(self) -> dict[str, object]:
        """For `--json`, beside the whole page."""
        start, end = self._span[:2]
        return {"name": self._name, "start": start, "end": end, "markdown": self._text(end)}

    def _call(self, start: int = 0) -> str:
        return f'read_page(id="{self._document.id}"{f", start={start}" if start else ""})'

    def _noted(self, to_top: str, onward: str = "") -> Document:
        note = f"This starts at #{self._name}."
        if before := self._before():
            note = f"{NOT_READ}{before}, before #{self._name}, where this starts; {to_top}."
        rest = [f"{NOT_READ}the rest of the page, after this. To go on: {onward}"] * bool(onward)
        document = replace(self._document, notes=[note, *rest, *self._document.notes])
        document.__dict__["length"] = self._document.length  # the header counts the whole page
        return document

    def _before(self) -> str:
        markdown, start = self._document.markdown, self._span.start
        if (mark := _PAGE_MARK.match(markdown, start)) and (last := int(mark[1]) - 1) and start:
            return f"{f'pages 1-{last}' if last > 1 else 'page 1'} of {_PAGE_MARK.findall(markdown)[-1]}"
        words = measure(markdown[:start])[0]
        return f"{words:,} words" if words else ""

    def _following(self, end: int) -> int:
        """Where the text goes on; 0 if nothing is left, or only the fence that closes a source file."""
        rest = self._document.markdown[end:]
        following = self._shift + end + len(rest) - len(rest.lstrip("\n"))
        return following if self._is_cut or rest.strip("\n`") else 0

    def _end_within(self, room: int) -> int:
        """The span's end if it fits; else the end of a block, a line or a word, whichever is near."""
        start, end = self._span[:2]
        markdown = self._document.markdown
        fitting = room
        while size_of(text := self._text(end)) > room and end > start + 1:
            fitting -= 0 if end == self._span.end else size_of(text) - room
            piece = start_of(markdown[start : end - 1], max(fitting, room // 8))
            cuts = (piece.rfind(gap) for gap in ("\n\n", "\n", " "))
            length = next((cut for cut in cuts if cut > len(piece) // 2), len(piece))
            before, _, last = piece[:length].rpartition("\n\n")
            end = start + max(1, len(before) if before and heading_of(last) else length)
        return end

    def _text(self, end: int) -> str:
        """With a code block or a table that it starts in opened again, and one that it ends in closed."""
        markdown, start = self._document.markdown, self._span.start
        earlier = markdown[:start].split("\n")[:-1]
        lines = markdown[start:end].rstrip("\n").split("\n")
        if opening := _open_fence(earlier):
            lines.insert(0, opening)
        elif lines[0].lstrip(" >").startswith("|"):
            lines[:0] = _table_head(earlier, lines[0])
        if opening := _open_fence(lines):
            lines.append(closing_line(opening))
        text = "\n".join(lines)
        is_source = self._document.first_line is not None
        return outdented(text) if indent_of(text) >= 4 and not is_source else text


def at_fragment(kept: Kept, written: str) -> Excerpt | Kept:
    """The whole page if the fragment means that, or if it names nothing, which a note then says."""
    document, fragment = kept.document, read_fragment(written)
    if not document.markdown or not (fragment.name or fragment.directive):
        return kept
    name = one_line(f":~:{fragment.directive}" if fragment.directive else fragment.name, 100)
    if span := Places(document).find(fragment):
        is_all = span.start == 0 and span.end >= len(document.markdown)
        return kept if is_all else Excerpt(kept, span, name)
    if not fragment.directive and (fragment.is_route or fragment.name.lower() == "top"):
        return kept
    if document.span == LEFT_OUT:
        note = f"#{name} is in a part that was left out, so this starts at the top. Try `full`."
    else:
        note = f"#{name} was not found in the page, so this starts at the top."
    return replace(kept, note=note)


def from_offset(document: Document, start: int, budget: int, read: Reader | None = None) -> str:
    """With `read`, a document that is laid out need not hold its text."""
    lay_out(document, budget)
    size = document.layout["characters"]
    if start >= size:
        cause = f"page {document.id} ends before character {start}"
        raise BridgeError("invalid_argument", cause, f"Give a start under {size}, or none.")
    (first, opening), end = part_before(document, start), start + budget + 1
    nearby = replace(document, markdown=opening + (read or reader_of(document))(first, end))
    nearby.length, shift = document.length, first - len(opening)
    span = Span(start - shift, len(nearby.markdown))
    return Excerpt(Kept(nearby), span, shift=shift, is_cut=end < size).reply(budget)


def _open_fence(lines: list[str]) -> str:
    return [opening for _, opening in with_fences(["", *lines])][-1]


def _table_head(earlier: list[str], first: str) -> list[str]:
    if is_table_rule(first):
        return earlier[-1:]
    for index in range(len(earlier) - 1, 0, -1):
        if is_table_rule(earlier[index]):
            return earlier[index - 1 : index + 1]
        if not earlier[index].lstrip(" >").startswith("|"):
            break
    return []
