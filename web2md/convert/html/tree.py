"""The tree that the three stages share."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Union, final

HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
PAGE_MARK = "page mark"

Attributes = Mapping[str, str]  # never changed in place, since elements with the same start tag share them
Nodes = Sequence[Union["Element", str]]


def names(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Elements that start a new line, unless a style says otherwise.
BLOCKS = HEADINGS | names(
    "address article aside blockquote body caption center dd details dialog dir div dl dt fieldset "
    "figcaption figure footer form header hgroup hr html legend li main menu nav ol p pre search section "
    "summary table tbody td tfoot th thead tr ul"
)


@final
class Element:
    """An HTML element. Text children may be adjacent, and keep their white space.

    Walks of a whole page ask `type(node) is Element`, since isinstance is slow to say no.
    """

    __slots__ = ("attrs", "children", "parent", "tag")  # a fifth would add a quarter to its size

    def __init__(
        self, tag: str, attrs: Attributes, parent: Element | None = None, children: Nodes = ()
    ) -> None:
        self.tag = tag
        self.attrs = attrs
        self.parent = parent
        self.children = children  # the parser gives tuples, which take little more than half the memory

    def child_list(self) -> list[Element | str]:
        """The children, to be changed in place."""
        if not isinstance(self.children, list):
            self.children = list(self.children)
        return self.children

    def set(self, name: str, value: str) -> None:
        self.attrs = {**self.attrs, name: value}

    def unset(self, name: str) -> None:
        self.attrs = {key: value for key, value in self.attrs.items() if key != name}

    def adopt(self, children: Nodes) -> None:
        """Make these the element's children."""
        self.children = children
        for child in children:
            if isinstance(child, Element):
                child.parent = self


def new_element(tag: str, *children: Element | str, **attrs: str) -> Element:
    element = Element(tag, attrs)
    element.adopt(children)
    return element


def append(parent: Element, child: Element) -> None:
    child.parent = parent
    parent.child_list().append(child)


def page_mark(number: int) -> Element:
    """Where a document's page starts. No parsed tag has a space in its name, so HTML cannot forge one."""
    return Element(PAGE_MARK, {"number": str(number)})


def descendants(element: Element) -> Iterator[Element]:
    """Every element below this one, in document order."""
    stack = [iter(element.children)]
    while stack:
        for node in stack[-1]:
            if type(node) is Element:
                yield node
                inner = node.children
                if inner and (type(inner[0]) is Element or len(inner) > 1):
                    stack.append(iter(inner))
                    break
        else:
            stack.pop()


def is_small(element: Element, limit: int) -> bool:
    """Whether it holds at most this many nodes. Ask before reading a subtree, to avoid quadratic time."""
    stack = [element]
    while stack:
        children = stack.pop().children
        limit -= len(children)
        if limit < 0:
            return False
        for child in children:
            if type(child) is Element:
                stack.append(child)
    return True


def child_elements(element: Element) -> list[Element]:
    return [child for child in element.children if type(child) is Element]


def classes_of(element: Element) -> list[str]:
    return element.attrs.get("class", "").split()


def text_of(element: Element) -> str:
    """The text on one line, blocks set apart by a space. A script gives its own body, exactly."""
    if element.tag == "script":
        return "".join(child for child in element.children if isinstance(child, str))
    if len(element.children) == 1 and isinstance(text := element.children[0], str):
        return " ".join(text.split())
    pieces = []
    stack = [*element.children[::-1]]
    while stack:
        node = stack.pop()
        if isinstance(node, str):
            pieces.append(node)
        elif node.tag != "script":
            if node.tag in BLOCKS or node.tag == "br":
                pieces.append(" ")
                stack.append(" ")
            stack += node.children[::-1]
    return " ".join("".join(pieces).split())
