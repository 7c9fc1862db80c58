"""Reading a rendered Notion page, in which every block is a div named by its class."""

from __future__ import annotations

import re

from ...convert.html import Element, read_metadata, select, select_one, text_of, to_markdown
from ...convert.html.render.code import code_text
from ...convert.html.selectors import matches
from ...convert.html.tree import append, new_element
from ...core.document import NOT_READ, Document
from ..kit.site import Visit
from ..kit.steps import RouteFailed, Steps
from .markup import HEADING_TAGS, LIST_TAGS

_CONTENT = ".notion-page-content"
_LEAF = "[data-content-editable-leaf]"
_BLOCK = "div[class*=notion-][class*=-block]"
_KIND = re.compile(r"\bnotion-(\w+)-block\b")


def from_page(visit: Visit) -> Steps[Document]:
    page = yield from visit.rendered(_CONTENT)
    content = select_one(page.root, f".notion-peek-renderer {_CONTENT}") or select_one(page.root, _CONTENT)
    if not content:
        raise RouteFailed("it shows no content")
    notes = page.notes
    if closed := len(select(content, "[role=button][aria-expanded=false]")):
        notes.append(f"{NOT_READ}the content of closed toggles ({closed}).")
    if select_one(content, ".notion-unknown-block, .loading-spinner"):
        notes.append(f"{NOT_READ}some blocks, which had not loaded.")
    heading = select_one(page.root, f"h1{_LEAF}")
    title = text_of(heading) if heading else read_metadata(page.root).title
    body = Element("div", {})
    body.adopt(_blocks_in(content) or content.children)
    return Document(to_markdown(body, page.base), title, notes=notes)


def _blocks_in(parent: Element) -> list[Element | str]:
    """The blocks as ordinary HTML, with neighbouring items joined into lists."""
    written: list[Element | str] = []
    for block in list(matches(parent, _BLOCK, outermost=True)):
        found = _KIND.search(block.attrs["class"])
        kind = found[1] if found else ""
        element, last = _rewrite(block, kind), written[-1] if written else None
        if element.tag != "li":
            written.append(element)
        elif isinstance(last, Element) and last.tag == LIST_TAGS[kind]:
            append(last, element)
        else:
            written.append(new_element(LIST_TAGS[kind], element))
    return written


def _rewrite(block: Element, kind: str) -> Element:
    if kind == "divider":
        return Element("hr", {})
    first = select_one(block, f"{_LEAF}, {_BLOCK}")
    leaf = first if first and "data-content-editable-leaf" in first.attrs else None
    if kind == "code":
        return new_element("pre", code_text(leaf or block))
    if kind not in (*HEADING_TAGS, *LIST_TAGS, "text", "quote", "callout", "column", "column_list"):
        return block
    own: list[Element | str] = [] if first else [text_of(block)]
    if leaf:
        own = [new_element("span", *leaf.children, style="white-space:pre-wrap")]
        leaf.children = []
    inside = _blocks_in(block)
    if kind == "to_do":
        state = {"checked": ""} if select_one(block, "input[checked], [aria-checked=true]") else {}
        own[:0] = [Element("input", {"type": "checkbox", **state}), " "]
    if kind in LIST_TAGS:
        return new_element("li", *own, *inside)
    line = new_element(HEADING_TAGS.get(kind, "p"), *own)
    return new_element("blockquote" if kind in ("quote", "callout") else "div", line, *inside)
