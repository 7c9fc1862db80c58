"""What lies beside a text document's body: footnotes, comments, page headers, and what was not read."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from ...core.document import NOT_READ, Document
from ...core.errors import BridgeError
from ...core.http import Response
from ...core.limits import MAX_PICTURES
from ...core.pictures import Picture
from ..formats import Content, file_name
from ..html import to_markdown
from ..html.tree import Element, new_element, text_of
from ..images import picture_of
from ..options import Options
from .package import Package, Properties

_LABEL_PREFIXES = {"footnote": "", "endnote": "e", "comment": "c"}
_LONGEST_LABEL = 4  # that the writer takes for a footnote's mark, unless it follows "n "
_SMALLEST_PICTURE = 64  # pixels; anything smaller is an icon


class Margins:
    def __init__(self) -> None:
        self.notes: list[Element] = []
        self.unread: Counter[str] = Counter()  # by a plural, such as "pictures"
        self.has_changes = False
        self._counts: Counter[str] = Counter()
        self._running: dict[str, Element] = {}
        self._pictures: dict[tuple[Package, str], str] = {}  # the description of each stored one

    def new_note(self, kind: str) -> Element:
        """An empty footnote, endnote or comment. Fill it afterwards, so that notes within it follow it."""
        self._counts[kind] += 1
        label = f"{_LABEL_PREFIXES[kind]}{self._counts[kind]}"
        if len(label) > _LONGEST_LABEL:
            label = f"n {len(self.notes)}"
        self.notes.append(Element("div", {"id": f"note-{label}"}))
        return self.notes[-1]

    def picture(self, description: str, package: Package, part: str) -> Element:
        self.unread["pictures"] += 1
        if package.has(part):
            self._pictures.setdefault((package, part), description)
        return new_element("img", alt=description)

    def add_running(self, kind: str, blocks: list[Element]) -> None:
        """A page header or footer. Each is given once, and not at all if it only numbers the pages."""
        block = new_element("div", *blocks)
        text = text_of(block)
        if any(map(str.isalpha, text)) and text.lower() not in ("page", "page of"):
            self._running.setdefault(text, new_element("div", *introduced(f"Page {kind}: ", blocks)))

    def document(
        self, body: Sequence[Element], properties: Properties, content: Content, options: Options
    ) -> Document:
        running = [new_element("hr"), *self._running.values()] if self._running else []
        notes = ["Tracked changes are shown as if accepted."] * self.has_changes
        root = new_element("div", *body, *running, *self.notes)
        markdown = to_markdown(root, content.base_url, not_read=notes)
        drawn = list(islice(self._shown_pictures(), MAX_PICTURES)) if options.pictures else []
        if self.unread:
            markdown = markdown or "(no text)"
        self.unread["pictures"] -= len(drawn)
        if counts := ", ".join(f"{kind} ({count})" for kind, count in self.unread.items() if count):
            step = "Pass `pictures`, or open" if self._pictures and not options.pictures else "Open"
            notes.append(f"{NOT_READ}the document's {counts}. {step} the file.")
        title, author, date = properties
        title = title or file_name(content.response)
        return Document(markdown, title, author=author, date=date, notes=notes, drawn=drawn)

    def _shown_pictures(self) -> Iterator[Picture]:
        for (package, part), description in self._pictures.items():
            try:
                picture = picture_of(Response("", 200, {}, package.read(part)))
            except BridgeError:
                continue  # it stays among the unread
            if picture.data and max(picture.width, picture.height) > _SMALLEST_PICTURE:
                yield replace(picture, label=" ".join(description.split())[:100], url="")


def mark_of(note: Element) -> Element:
    name = note.attrs["id"]
    return new_element("a", name.removeprefix("note-"), href=f"#{name}", role="doc-noteref")


def introduced(words: str, blocks: list[Element]) -> list[Element | str]:
    """The blocks, with some words before their first line."""
    if blocks and blocks[0].tag == "p":
        blocks[0].child_list().insert(0, words)
        return [*blocks]
    return [new_element("p", words), *blocks]


def comment(author: str, date: str, blocks: list[Element]) -> list[Element | str]:
    return introduced(f"Comment{f' by {author}' * bool(author)}{f' ({date[:10]})' * bool(date)}: ", blocks)
