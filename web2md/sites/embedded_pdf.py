"""A page, on any site, that is only a frame around one PDF, or is PDF.js with one open."""

from __future__ import annotations

import re
from urllib.parse import urljoin

from ..convert.html import Element, select, text_of
from ..convert.html.tree import is_small
from ..core.document import Document
from .kit.documents import read_document
from .kit.site import Address, Site, Visit
from .kit.steps import FoundOrMoved, RouteFailed, Steps

_MOST_NODES = 1500
_MOST_OWN_CHARS = 200  # a title and a few buttons
_PDF_NAME = re.compile(r"\.pdf($|[?#&])", re.IGNORECASE)


def _pdf_url(address: Address, root: Element) -> str | None:
    if "file" in address.query and select(root, "body > #outerContainer .pdfViewer"):
        return _web_url(address.url, address.query["file"])
    if not is_small(root, _MOST_NODES):
        return None
    sources = set()
    for element in select(root, "embed, object, iframe, frame"):
        source = element.attrs.get("src") or element.attrs.get("data", "")
        if source and (element.attrs.get("type") == "application/pdf" or _PDF_NAME.search(source)):
            sources.add(source)
    if len(sources) != 1:
        return None
    menus = select(root, "head, nav, header, footer, object")
    if len(text_of(root)) - sum(len(text_of(menu)) for menu in menus) > _MOST_OWN_CHARS:
        return None
    url = _web_url(address.url, sources.pop())
    return _viewed_file(url) if url and Address(url).path.endswith("viewer.html") else url


def _viewed_file(url: str) -> str | None:
    """PDF.js is told its file in the query."""
    file = Address(url).query.get("file")
    return _web_url(url, file) if file else None


def _web_url(base: str, reference: str) -> str | None:
    try:
        url = Address(urljoin(base, reference)).url
    except ValueError:
        return None
    return url.partition("#")[0] if url.startswith("http") else None


def _read(visit: Visit) -> Steps[FoundOrMoved]:
    page = yield from visit.rendered()
    url = _pdf_url(visit, page.root)
    if not url:
        return None
    try:
        found = yield from read_document(visit, url)
    except RouteFailed:  # a viewer under another name
        if not (url := _viewed_file(url)):
            raise
        found = yield from read_document(visit, url)
    if isinstance(found, Document):
        found.notes.insert(0, f"This is the PDF that the page embeds: {url}")
    return found


SITE = Site("Embedded", {"PDF": _read}, lambda address: False, recognises=lambda *page: bool(_pdf_url(*page)))
