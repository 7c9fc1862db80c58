"""PowerPoint's .pptx, .pptm and .ppsx."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache

from ....core.document import Document
from ....core.errors import BridgeError
from ...formats import Content
from ...html.tree import Element, text_of
from ...options import Options
from ..colours import BLENDED
from ..drawings.order import Box
from ..drawings.shapes import DAMAGED, PICTURES, ShapeReader, Unread, box_of
from ..package import Node, Package, attribute, child, children, damaged
from .blended import drop_blended
from .deck import Slide, write_deck

_TITLES = ("title", "ctrTitle")
_FURNITURE = ("sldNum", "dt", "ftr", "hdr")
_MASTER_KINDS = {"ctrTitle": "title", **{kind: kind for kind in ("title", *_FURNITURE)}}  # else "body"


def convert(content: Content, options: Options) -> Document:
    package, unread = Package(content.response.body), Unread()
    return write_deck(_slides(package, unread), unread, package, content)


def _slides(package: Package, unread: Unread) -> Iterator[Slide]:
    main = package.main_part
    presentation = package.xml(main)
    if presentation.tag != "p:presentation":
        raise damaged("it holds no presentation")
    template = cache(package.xml)  # slides share their layouts and masters
    authors = {
        node.get("id", ""): node.get("name", "")
        for part in package.related(main, "commentAuthors") + package.related(main, "authors")
        for node in package.xml(part)
    }
    footers: set[str] = set()
    for number, entry in enumerate(children(child(presentation, "p:sldIdLst"), "p:sldId"), 1):
        unread.place = str(number)
        link = package.relationships(main).get(entry.get("r:id", ""))
        try:
            part = link.target if link else "a slide"
            slide = _SlideReader(package, part, unread, template).read(footers)
            slide.speaker_notes = _speaker_notes(package, part)
            slide.comments = _comments(package, part, authors)
        except BridgeError:
            unread.add(DAMAGED)
            slide = Slide()
        yield slide


class _SlideReader(ShapeReader):
    """A placeholder takes its place and its bullets from the layout, and that from the master."""

    def __init__(self, package: Package, part: str, unread: Unread, template: Callable[[str], Node]) -> None:
        super().__init__(package, part, "p", unread)
        self._root = package.xml(part)
        layouts = package.related(part, "slideLayout")[:1]
        masters = [name for layout in layouts for name in package.related(layout, "slideMaster")[:1]]
        self._layout = template(layouts[0]) if layouts else None
        self._master = template(masters[0]) if masters else None
        themes = [name for master in masters for name in package.related(master, "theme")[:1]]
        self._theme = child(template(themes[0]), "a:themeElements") if themes else None

    def read(self, footers: set[str]) -> Slide:
        slide = Slide(is_hidden=self._root.get("show") in ("0", "false"))
        layers = [root for root in (self._root, self._layout, self._master) if root is not None]
        if count := drop_blended(layers, self._theme, self.box, self._models):
            self._unread.add(BLENDED, count)
        body, footer = [], []
        for shape in _shapes(self._root):
            kind = _kind(shape)
            if kind in _TITLES and not slide.title and shape.tag == "p:sp":
                blocks = self.blocks(shape)
                slide.title = " ".join(map(text_of, blocks))
            elif kind == "ftr":
                footer += [block for block in self.blocks(shape) if text_of(block) not in footers]
                footers.update(map(text_of, footer))
            elif kind not in _FURNITURE:
                body.append(shape)
        slide.blocks = self.group(body) + self.connections() + footer
        if not slide.blocks and child(self._root, "p:cSld", "p:bg", "p:bgPr", "a:blipFill") is not None:
            self._unread.add(PICTURES)
        return slide

    def box(self, shape: Node) -> Box | None:
        return next(filter(None, (box_of(node, "p") for node in (shape, *self._models(shape)))), None)

    def list_styles(self, shape: Node) -> list[Node | None]:
        styles = [child(model, "p:txBody", "a:lstStyle") for model in self._models(shape)]
        if _kind(shape) in ("body", "obj"):
            styles.append(child(self._master, "p:txStyles", "p:bodyStyle"))
        return styles

    def _models(self, shape: Node) -> list[Node]:
        kind, index = _kind(shape), attribute(_placeholder(shape), "idx", "0")
        if not kind:
            return []
        offered = [node for node in _shapes(self._layout) if _kind(node)]
        in_layout = [node for node in offered if attribute(_placeholder(node), "idx", "0") == index]
        in_layout += [node for node in offered if _kind(node) == kind]
        in_master = [node for node in _shapes(self._master) if _kind(node) == _MASTER_KINDS.get(kind, "body")]
        return in_layout[:1] + in_master[:1]


def _shapes(root: Node | None) -> list[Node]:
    tree = child(root, "p:cSld", "p:spTree")
    return [] if tree is None else list(tree)


def _placeholder(shape: Node) -> Node | None:
    return child(shape[0], "p:nvPr", "p:ph") if len(shape) else None


def _kind(shape: Node) -> str:
    """Nothing, if it is no placeholder."""
    placeholder = _placeholder(shape)
    return "" if placeholder is None else placeholder.get("type", "obj")


def _speaker_notes(package: Package, slide: str) -> list[Element]:
    return [
        block
        for part in package.related(slide, "notesSlide")
        for block in ShapeReader(package, part, "p", Unread()).group(
            shape for shape in _shapes(package.xml(part)) if _kind(shape) not in _FURNITURE
        )
    ]


def _comments(package: Package, slide: str, authors: dict[str, str]) -> list[tuple[str, str]]:
    """The old kind has plain text. The new kind has paragraphs and replies."""
    comments = []
    for part in package.related(slide, "comments"):
        for node in package.xml(part).iter():
            if node.tag in ("p:cm", "cm", "reply"):
                lines = children(child(node, "txBody"), "a:p")
                text = node.findtext("p:text") or " ".join("".join(line.itertext()) for line in lines)
                comments.append((authors.get(node.get("authorId", ""), ""), text))
    return comments
