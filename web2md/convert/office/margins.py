"""What lies beside a text document's body: footnotes, comments, page headers, and what was not read."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from ...core.document import NOT_READ, Document
from ..formats import Content, file_name
from ..html import to_markdown
from ..html.tree import Element, new_element, text_of
from .package import Properties

_LABEL_PREFIXES = {"footnote": "", "endnote": "e", "comment": "c"}


class Margins:
    def __init__(self) -> None:
        self.notes: list[Element] = []
        self.unread: Counter[str] = Counter()  # by a plural, such as "pictures"
        self.has_changes = False
        self._counts: Counter[str] = Counter()
        self._running: dict[str, Element] = {}

    def new_note(self, kind: str) -> Element:
        """An empty footnote, endnote or comment. Fill it afterwards, so that notes within it follow it."""
        self._counts[kind] += 1
        self.notes.append(Element("div", {"id": f"note-{_LABEL_PREFIXES[kind]}{self._counts[kind]}"}))
        return self.notes[-1]

    def picture(self, description: str) -> Element:
        self.unread["pictures"] += 1
        return new_element("img", alt=description)

    def add_running(self, kind: str, blocks: list[Element]) -> None:
        """A page header or footer. Each is given once, and not at all if it only numbers the pages."""
        block = new_element("div", *blocks)
        text = text_of(block)
        if any(map(str.isalpha, text)) and text.lower() not in ("page", "page of"):
            self._running.setdefault(text, new_element("div", *introduced(f"Page {kind}: ", blocks)))

    def document(self, body: Sequence[Element], properties: Properties, content: Content) -> Document:
        running = [new_element("hr"), *self._running.values()] if self._running else []
        notes = ["Tracked changes are shown as if accepted."] * self.has_changes
        root = new_element("div", *body, *running, *self.notes)
        markdown = to_markdown(root, content.base_url, not_read=notes)
        if counts := ", ".join(f"{kind} ({count})" for kind, count in self.unread.items()):
            notes.append(f"{NOT_READ}the document's {counts}. Open the file to see them.")
            markdown = markdown or "(no text)"
        title = properties.title or file_name(content.response)
        return Document(markdown, title, author=properties.author, date=properties.date, notes=notes)


def mark_of(note: Element) -> Element:
    name = note.attrs["id"]
    return new_element("a", name.removeprefix("note-"), href=f"#{name}", role="doc-noteref")


def introduced(words: str, blocks: list[Element]) -> list[Element | str]:
    """The blocks, with some words before their first line."""
    if blocks and blocks[0].tag == "p":
        blocks[0].children.insert(0, words)
        return [*blocks]
    return [new_element("p", words), *blocks]


def comment(author: str, date: str, blocks: list[Element]) -> list[Element | str]:
    return introduced(f"Comment{f' by {author}' * bool(author)}{f' ({date[:10]})' * bool(date)}: ", blocks)
