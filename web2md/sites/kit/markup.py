"""For sites that are read from their HTML: getting the page, and edits to its tree."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from html import escape

from ...convert.html import Element, select, select_one, text_of, to_markdown
from ...convert.html.selectors import matches
from ...convert.html.tree import new_element
from ...core.document import NOT_READ, Document
from ...text.words import count_words
from .site import Visit
from .steps import (
    FAILURES,
    BadStatus,
    Found,
    Incomplete,
    Page,
    RouteFailed,
    Steps,
    ends_reading,
    get_page,
    reason,
)


def fetched_or_rendered(visit: Visit, read: Callable[[Page], Found], *, cookies: bool) -> Steps[Found]:
    """Read the page as the server sends it if that is complete, else from a tab."""
    if visit.loaded is not None or not visit.has_browser:
        return (yield from _read_rendered(visit, read))
    partly: Incomplete | None = None
    try:
        fetched = read((yield from get_page(visit.url, cookies=cookies)))
        if not isinstance(fetched, Incomplete):
            return fetched
        partly, why = fetched, fetched.lack
    except FAILURES as error:
        if (isinstance(error, BadStatus) and error.response.status in (404, 410)) or ends_reading(error):
            raise
        why = reason(error)
    try:
        document = yield from _read_rendered(visit, read)
    except FAILURES:
        if not partly:
            raise
        document = None
    if partly and not (document and says_more(document, partly.document)):
        return _with_note(partly)
    if document:
        document.notes.insert(0, f"Read in a tab, as the fetched page would not do: {why}.")
    return document


def _read_rendered(visit: Visit, read: Callable[[Page], Found]) -> Steps[Document | None]:
    page = yield from visit.rendered()
    found = read(page)
    document = _with_note(found) if isinstance(found, Incomplete) else found
    if document:
        document.notes += page.notes
    return document


def _with_note(partly: Incomplete) -> Document:
    partly.document.notes.append(f"{NOT_READ}part of the page, as {partly.lack}.")
    return partly.document


def says_more(document: Document, other: Document, by_words: int = 0) -> bool:
    return count_words(document.markdown) > count_words(other.markdown) + by_words


def require(root: Element, css: str, what: str) -> Element:
    found = select_one(root, css)
    if not found:
        raise RouteFailed(f"the page holds no {what}")
    return found


def text_at(root: Element, css: str) -> str:
    """The text of the first match that has any."""
    return next(filter(None, map(text_of, matches(root, css))), "")


def attribute_at(root: Element, css: str, name: str) -> str:
    found = select_one(root, css)
    return found.attrs.get(name, "") if found else ""


def anchor(url: str, label: str) -> str:
    """A link as HTML, for a fragment that is converted whole."""
    return f'<a href="{escape(url)}">{escape(label)}</a>'


def write_link(url: str, label: str, base: str = "") -> str:
    """A link as Markdown. With no URL, the label alone."""
    return to_markdown(new_element("p", new_element("a", label, href=url) if url else label), base)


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
