"""For sites that are read from their HTML: getting the page, and edits to its tree."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from ..convert import Element, select, select_one, text_of
from ..document import Document
from ..errors import BridgeError
from ..words import count_words
from .site import Visit
from .steps import FAILURES, BadStatus, Page, RouteFailed, Steps, get_page, reason


class Incomplete(RouteFailed):
    """Scripts would add to this page. `document` is what it holds without them."""

    def __init__(self, lack: str, document: Document) -> None:
        super().__init__(lack)
        self.document = document

    def with_note(self) -> Document:
        self.document.notes.append(f"The page is incomplete: {self}.")
        return self.document


def fetched_or_rendered(visit: Visit, read: Callable[[Page], Document], *, cookies: bool) -> Steps[Document]:
    """Read the page as the server sends it if that is complete, else from a tab."""
    if visit.loaded is not None or not visit.has_browser:
        return (yield from _read_rendered(visit, read))
    try:
        return read((yield from get_page(visit.url, cookies=cookies)))
    except FAILURES as error:
        is_missing = isinstance(error, BadStatus) and error.response.status in (404, 410)
        if is_missing or (isinstance(error, BridgeError) and error.code == "agent_connection"):
            raise
        failure = error
    try:
        document = yield from _read_rendered(visit, read)
    except FAILURES:
        if isinstance(failure, Incomplete):
            return failure.with_note()
        raise
    if isinstance(failure, Incomplete) and _words(document) <= _words(failure.document):
        return failure.with_note()
    document.notes.insert(0, f"Read in a tab, as the fetched page would not do: {reason(failure)}.")
    return document


def _read_rendered(visit: Visit, read: Callable[[Page], Document]) -> Steps[Document]:
    page = yield from visit.rendered()
    try:
        document = read(page)
    except Incomplete as partly:
        document = partly.with_note()
    document.notes += page.notes
    return document


def _words(document: Document) -> int:
    return count_words(document.markdown)


def require(root: Element, css: str, what: str) -> Element:
    found = select_one(root, css)
    if not found:
        raise RouteFailed(f"the page holds no {what}")
    return found


def text_at(root: Element, css: str) -> str:
    found = select_one(root, css)
    return text_of(found) if found else ""


def new_element(tag: str, *children: Element | str, **attrs: str) -> Element:
    element = Element(tag, attrs)
    element.adopt(list(children))
    return element


def rewrite(element: Element, tag: str, *children: Element | str, **attrs: str) -> None:
    """Make the element another, where it stands."""
    element.tag, element.attrs = tag, attrs
    element.adopt(list(children))


def detach(elements: Iterable[Element]) -> None:
    unwanted = set(elements)
    for parent in {element.parent for element in unwanted}:
        if parent:
            parent.children = [child for child in parent.children if child not in unwanted]


def remove(root: Element, css: str) -> None:
    detach(select(root, css))


def unlink(root: Element, css: str) -> None:
    """Keep the content of these links, without their targets."""
    for link in select(root, css):
        link.tag, link.attrs = "span", {}
