"""Writes slides, whichever program made them."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

from ....core.document import Document
from ...formats import Content, file_name
from ...html import to_markdown
from ...html.tree import Element, new_element, page_mark, text_of
from ..drawings.shapes import Unread
from ..package import Package


@dataclass
class Slide:
    title: str = ""
    blocks: list[Element] = field(default_factory=list)
    speaker_notes: list[Element] = field(default_factory=list)
    comments: list[tuple[str, str]] = field(default_factory=list)  # author and text
    is_hidden: bool = False


def write_deck(slides: Iterable[Slide], unread: Unread, package: Package, content: Content) -> Document:
    blocks = []
    for number, slide in enumerate(slides, 1):
        heading = (slide.title or f"Slide {number}") + " (hidden slide)" * slide.is_hidden
        blocks += [page_mark(number), new_element("h2", heading), *slide.blocks]
        if any(map(text_of, slide.speaker_notes)):
            blocks.append(new_element("blockquote", new_element("p", "Speaker notes:"), *slide.speaker_notes))
        for author, text in slide.comments:
            blocks.append(new_element("blockquote", f"Comment{' by ' * bool(author)}{author}: {text}"))
    _, author, date = package.properties()
    # A deck's stored title is mostly its template's, so the file's name is used.
    markdown = to_markdown(new_element("div", *blocks), verbatim=True)
    return Document(
        markdown, file_name(content.response), author=author, date=date, notes=unread.notes("slide")
    )
