"""Cuts a page into blocks of text, and the boxes that hold them, in one walk."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import accumulate, islice

from ..tree import BLOCKS, Element, names

# With only inline content these do not start a block, so that a plain list or table is judged as one.
_ITEMS = names("li dt dd td th tr tbody thead tfoot")
_BREAKING = BLOCKS - _ITEMS
_OFTEN_PLAIN = names("span td li code em strong b i")
_MAX_ITEM_CHILDREN = 24  # a cell with more is a column of a layout table
_CONTROLS = names("button label")
_NO_TEXT = names("script select textarea title head svg math")
_WIDE = "\u2e80"  # Chinese, Japanese and Korean characters start here
_LETTERS_A_WIDE_CHARACTER = 2.5
_MAX_CONTENT_DEPTH = 30  # boxes searched for an `article` or `main`
NEARBY_BOXES = 4  # how far out a box's name still describes a block
MOSTLY_LINKS = 0.5  # the share of linked text above which a block is no longer prose


class Box:
    """An element that holds blocks[start:end]."""

    __slots__ = ("element", "end", "index", "outer", "start")

    def __init__(self, element: Element, outer: int, index: int, start: int) -> None:
        self.element = element
        self.outer = outer  # the index of the box around it; the body, at 0, names itself
        self.index = index
        self.start = self.end = start


class Block:
    """A run of inline content. `size` is in letters; `linked` and `controls` are shares of it."""

    __slots__ = ("box", "controls", "hint", "images", "items", "linked", "size", "text")

    def __init__(
        self, box: Box, text: str, linked: int, controls: int, items: int, images: int, hint: str
    ) -> None:
        self.box = box
        self.text = text
        length = len(text)
        is_narrow = text.isascii() or text[length // 2] < _WIDE
        self.size = length if is_narrow else int(length * _LETTERS_A_WIDE_CHARACTER)
        # Constants where they will do, since each computed float is an object.
        self.linked = 1.0 if linked >= length else linked / length if linked else 0.0
        self.controls = 1.0 if controls >= length else controls / length if controls else 0.0
        self.items = items
        self.images = images  # how many stand between the previous block and this one's end
        self.hint = hint  # the class of the inline element that it starts with


def is_main(element: Element) -> bool:
    return element.tag == "main" or element.attrs.get("role") == "main"


class Layout:
    """A page's blocks and boxes in document order; a box comes before those inside it."""

    def __init__(self, body: Element) -> None:
        self.blocks: list[Block] = []
        self.boxes = [Box(body, 0, 0, 0)]
        self.scripts: list[Element] = []
        self.with_formula: set[Box] = set()
        self._walk(body)
        self.widgets = [box for box in self.boxes if "data-web2md-widget" in box.element.attrs]
        self.unlinked = running([block.size * (1 - block.linked) for block in self.blocks])

    def outwards(self, box: Box) -> Iterator[Box]:
        """This box and those around it, short of the body."""
        while box.index:
            yield box
            box = self.boxes[box.outer]

    def in_content(self, box: Box) -> bool:
        around = islice(self.outwards(box), _MAX_CONTENT_DEPTH)
        return any(each.element.tag == "article" or is_main(each.element) for each in around)

    def unlinked_in(self, box: Box) -> float:
        return self.unlinked[box.end] - self.unlinked[box.start]

    def _walk(self, body: Element) -> None:
        blocks, boxes = self.blocks, self.boxes
        box = boxes[0]
        pieces: list[str] = []
        linked = controls = items = images = 0
        hint = ""
        in_link = in_control = False
        children = iter(body.children)
        suspended: list[tuple[Iterator[Element | str], Box, bool, bool]] = []
        while True:
            opened = None
            for node in children:
                if type(node) is Element and node.tag in _OFTEN_PLAIN and len(node.children) == 1:
                    only = node.children[0]
                    if type(only) is str:  # the same as entering it, and quicker
                        if node.tag in _ITEMS:
                            items += 1
                        elif not pieces:
                            hint = node.attrs.get("class", hint)
                        node = only
                if type(node) is not Element:
                    if node and not node.isspace():
                        pieces.append(node)
                        if in_link:
                            linked += len(node) + 1
                        elif in_control:
                            controls += len(node) + 1
                    continue
                tag, inner = node.tag, node.children
                if not inner:
                    if tag == "img":
                        images += 1
                    continue
                if tag in _NO_TEXT:
                    if tag == "math" or node.attrs.get("type", "").startswith("math/"):
                        self.with_formula.add(box)
                    elif tag == "script":
                        self.scripts.append(node)
                    continue
                suspended.append((children, box, in_link, in_control))
                children = iter(inner)
                if tag == "a":
                    in_link = in_link or "href" in node.attrs
                elif tag in _CONTROLS:
                    in_control = True
                if tag in _BREAKING:
                    opened = node
                    break
                for child in inner:
                    if type(child) is Element and child.tag in _BREAKING:
                        opened = node
                        break
                else:
                    if tag not in _ITEMS:
                        if not pieces:
                            hint = node.attrs.get("class", hint)
                    elif tag == "td" and len(inner) > _MAX_ITEM_CHILDREN:
                        opened = node
                    else:
                        items += 1
                break
            else:
                if suspended and suspended[-1][1] is box:
                    children, _, in_link, in_control = suspended.pop()
                    continue
                opened = body  # stands for the end of the current box
            if opened is None:
                continue
            if pieces:
                text = " ".join(pieces)
                if "  " in text or "\t" in text:
                    share = len(text)
                    text = " ".join(text.split())
                    linked, controls = linked * len(text) // share, controls * len(text) // share
                blocks.append(Block(box, text.strip(), linked, controls, items, images, hint))
                pieces = []
                linked = controls = images = 0
            items, hint = 0, ""
            if opened is not body:
                box = Box(opened, box.index, len(boxes), len(blocks))
                boxes.append(box)
                continue
            box.end = len(blocks)
            if not suspended:
                return
            children, box, in_link, in_control = suspended.pop()


def running(values: Iterable[float]) -> list[float]:
    """Prefix sums: the sum of values[a:b] is result[b] - result[a]."""
    return list(accumulate(values, initial=0))
