"""The three stages, joined."""

from __future__ import annotations

from functools import partial

from ...core.document import Document
from ...core.errors import BridgeError
from . import metadata
from .drawn_tables import rewrite_drawn_tables
from .listings import rewrite_listings
from .parser import collector_paused, parse
from .render import to_markdown
from .selectors import matches
from .tree import Element, descendants


def convert_html(html: str, url: str = "", *, full: bool = False, selector: str | None = None) -> Document:
    with collector_paused():
        return convert_tree(parse(html), url, full=full, selector=selector)


def convert_tree(
    root: Element,
    url: str = "",
    *,
    full: bool = False,
    selector: str | None = None,
    explain: bool = False,
    anchor: str = "",
) -> Document:
    """Convert what the selector matches, else the whole page or its main content. May change the tree.

    `anchor` is the id of an element whose place in the Markdown is wanted.
    """
    # Documents need only this package's renderer, and would start slower with these.
    from .anchors import find_anchor
    from .extract import main_content
    from .extract.pagers import next_page_notes

    with collector_paused():
        elements = list(descendants(root))
        title, author, date, site = header = metadata.read_metadata(root, elements)
        base = metadata.base_url(root, url)
        notes: list[str] = []
        explanation = ""
        target = find_anchor(root, anchor) if anchor else None
        if selector is not None:
            root = _selection(root, selector)
            elements = list(descendants(root))
        further = next_page_notes(elements, base) if selector is None else []
        rewrite_drawn_tables(root, elements)
        rewrite_listings(elements)
        del elements  # a large page has millions
        if selector is None and not full:
            root, notes, explanation = main_content(root, header, explain=explain)
        render = partial(to_markdown, root, base, verbatim=full, own_url=url)
        markdown = render(not_read=notes)
        span = target.span(root, markdown, render) if target else None
    return Document(
        markdown,
        title=title,
        url=url,
        author=author,
        date=date,
        site=site,
        notes=further + notes,
        explanation=explanation,
        span=span,
    )


def fragment_to_markdown(html: str, base_url: str = "") -> str:
    """Convert all of a piece of HTML, such as a comment in an API's reply."""
    root = parse(html)
    rewrite_listings(list(descendants(root)))
    return to_markdown(root, base_url)


def _selection(root: Element, selector: str) -> Element:
    """The matches, each as a block. They keep their parents, whose classes may name a language."""
    selection = Element("div", {})
    rows: Element | None = None
    for element in matches(root, selector, outermost=True):
        if element.tag in ("tr", "thead", "tbody", "tfoot"):
            if not rows:
                rows = Element("table", {}, selection)
                selection.child_list().append(rows)
            rows.child_list().append(element)
        else:
            rows = None
            selection.child_list().append(Element("div", {}, selection, [element]))
    if not selection.children:
        raise BridgeError("selector_no_match", f'the page has no element that matches "{selector[:200]}"')
    return selection
