"""OpenDocument presentations."""

from __future__ import annotations

from collections.abc import Iterator

from ....core.document import Document
from ...formats import Content
from ...html.tree import text_of
from ...options import Options
from ..drawings.opendocument import OpenShapeReader
from ..drawings.shapes import Unread
from ..package import Node, Package, child, children, damaged
from .deck import Slide, write_deck

_FURNITURE = ("page-number", "date-time", "footer", "header")


def convert(content: Content, options: Options) -> Document:
    package, unread = Package(content.response.body), Unread()
    return write_deck(_slides(package, unread), unread, package, content)


def _slides(package: Package, unread: Unread) -> Iterator[Slide]:
    root = package.xml("content.xml")
    presentation = child(root, "office:body", "office:presentation")
    if presentation is None:
        raise damaged("it holds no presentation")
    reader = OpenShapeReader(package, root, unread)
    for number, page in enumerate(children(presentation, "draw:page"), 1):
        unread.place = str(number)
        shapes = _content(page)
        title = [shape for shape in shapes if shape.get("presentation:class") == "title"][:1]
        yield Slide(
            " ".join(map(text_of, reader.text.blocks(title))),
            reader.page(shape for shape in shapes if shape not in title),
            reader.page(_content(child(page, "presentation:notes"))),
            [
                (
                    note.findtext("dc:creator", ""),
                    " ".join("".join(it.itertext()) for it in note.iter("text:p")),
                )
                for note in page
                if note.tag.endswith("annotation")
            ],
            reader.style_of(page, "draw", "drawing-page", "presentation:visibility") == "hidden",
        )


def _content(page: Node | None) -> list[Node]:
    return [
        shape
        for shape in (() if page is None else page)
        if shape.get("presentation:class") not in _FURNITURE
        and shape.get("presentation:placeholder") != "true"
    ]
