"""A converted page."""

from __future__ import annotations

from dataclasses import dataclass, field, fields
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from ..text.words import measure
from .pictures import Picture

# Opens a note that says what the page has and the reply lacks, and how to get it.
NOT_READ = "Not read: "
# Two of the groups that a link may be in. The others are named after the page's menus.
CONTENT, ACTIONS = "Content", "Actions"


class Link(NamedTuple):
    url: str  # absolute, unless it is from a file whose address is not known
    text: str
    group: str
    acts: bool  # the markup says that it changes something, or that it must not be followed


class Span(NamedTuple):
    """A stretch of a document's Markdown, in characters."""

    start: int
    end: int
    is_whole: bool = False  # it ends where its subject does, as an API's entry does


LEFT_OUT = Span(-1, -1)  # the page has it, and the Markdown does not


class File(NamedTuple):
    stem: str  # the site's text: never use it as a path
    suffix: str
    data: bytes


@dataclass
class Document:
    markdown: str  # the body alone; the header is written from the fields below
    title: str = ""
    url: str = ""
    author: str = ""
    date: str = ""
    site: str = ""
    via: str = ""  # the route that gave the text, such as "tab" or "direct"
    notes: list[str] = field(default_factory=list)  # what was left out or unread, a sentence each
    profile: str = ""  # the browser profile that read it, where the user has several
    id: str = ""
    crawl: str = ""  # the root URL of the crawl that read it
    standing: list[str] = field(default_factory=list)  # among its versions, such as "Changed since …"
    explanation: str = ""  # why each block was kept or dropped, if that was asked; never stored
    drawn: list[Picture] = field(default_factory=list)  # what the page drew, if that was asked; never stored
    links: list[Link] = field(default_factory=list)  # if they were asked for; never stored
    canonical: str = ""  # the URL that the page gives as its own, if links were asked for
    span: Span | None = None  # where the element is that the address's fragment names; never stored
    first_line: int | None = None  # in a source file, the number of the Markdown's first line; never stored
    original: File | None = None  # the PDF or Office file that it came from, to be saved beside it
    # Where its parts begin. `replace` does not copy it, since the copy may have another text.
    layout: dict[str, Any] = field(default_factory=dict, init=False, compare=False, repr=False)

    @cached_property
    def length(self) -> tuple[int, int]:
        """The words, and the minutes to read them. Ask only once the text is final."""
        return measure(self.markdown)

    def record(self) -> dict[str, object]:
        """The form that `--json` prints."""
        record = {each.name: getattr(self, each.name) for each in fields(self)} | {"words": self.length[0]}
        del record["explanation"], record["drawn"], record["original"], record["layout"]
        del record["links"], record["canonical"], record["span"], record["first_line"]
        return record


@dataclass
class Kept:
    """A document, and where it was stored."""

    document: Document
    is_stored: bool = False
    path: Path | None = None
    original_path: Path | None = None
    warnings: list[str] = field(default_factory=list)  # what could not be kept, and why
    pictures: list[Picture] = field(default_factory=list)  # to show after the text
    more: str = ""  # the call that gives its text, if that is not the page from its top
    note: str = ""  # on this reply alone. Among the document's notes it would move where parts begin.

    @property
    def remarks(self) -> list[str]:
        """Header lines that say if the page changed, where it went, what comes with it, and what failed."""
        shown = [f"Pictures: {len(self.pictures)}, after this text."] * bool(self.pictures)
        original = [f"Original saved to: {self.original_path}"] * bool(self.original_path)
        how = " read_page with changes=true shows how." * self.is_stored
        standing = [line + how * line.startswith("Changed") for line in self.document.standing]
        note = [f"Note: {self.note}"] * bool(self.note)
        return (
            note + standing + [f"Saved to: {self.path}"] * bool(self.path) + original + shown + self.warnings
        )
