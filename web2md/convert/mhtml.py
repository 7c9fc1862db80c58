"""MHTML: what browsers save as "Webpage, Single File", and Confluence exports as a Word file."""

from __future__ import annotations

import email
from email.errors import CloseBoundaryNotFoundDefect
from urllib.parse import urljoin

from ..core.document import NOT_READ, Document
from ..core.errors import BridgeError
from ..core.http import Response
from . import webpage
from .formats import Content
from .html import Element, select, select_one
from .options import Options


def convert(content: Content, options: Options) -> Document:
    pages = []
    parts = list(email.message_from_bytes(content.response.body).walk())
    for part in parts:
        if part.get_content_type() == "text/html" and isinstance(
            body := part.get_payload(decode=True), bytes
        ):
            headers = {name.lower(): str(value) for name, value in part.items()}
            address = headers.get("content-location", "")
            pages.append(Content(Response(address, 200, headers, body), "html", address))
    if not pages:
        raise BridgeError("extraction_failed", f"{content.response.url} holds no web page", "Save it again.")
    page, *frames = pages
    # Confluence gives every page the address file:///C:/exported.html.
    has_address = page.base_url.startswith("http") and (content.asked or not content.base_url)
    page.base_url = content.base_url = page.base_url if has_address else content.base_url
    page.fragment = content.fragment
    unused = _fill_frames(page, frames)
    document = webpage.as_wanted(page, options)
    if unused:
        document.notes.append(
            f"{NOT_READ}further pages stored in the file that no visible frame shows ({unused})."
        )
    if attached := sum(part.get_content_disposition() == "attachment" for part in parts):
        document.notes.append(f"{NOT_READ}attached files ({attached}). Open the file.")
    if any(isinstance(defect, CloseBoundaryNotFoundDefect) for defect in parts[0].defects):
        document.notes.append(
            f"{NOT_READ}the end of the file, which is cut short. Download or save it again."
        )
    return document


def _fill_frames(page: Content, frames: list[Content]) -> int:
    """Put each stored page in place of the frame that names it, once. Returns how many no frame names."""
    unused = {id(frame): frame for frame in frames}
    by_name = {frame.base_url: frame for frame in frames if frame.base_url}
    by_name |= {"cid:" + frame.response.headers.get("content-id", "").strip("<> "): frame for frame in frames}
    holders = [page]
    for holder in holders:
        for element in select(holder.tree, "iframe[src], frame[src]"):
            source = element.attrs["src"]
            frame = by_name.get(source) or by_name.get(_resolved(holder.base_url, source))
            if frame and unused.pop(id(frame), None) and "hidden" not in element.attrs:
                holders.append(frame)
                _resolve_links(frame)
                element.tag = "div"
                element.adopt([body := select_one(frame.tree, "body") or Element("div", {})])
                body.tag = "div"
    return len(unused)


def _resolve_links(frame: Content) -> None:
    for element in select(frame.tree, "a[href], img[src]"):
        name = "href" if element.tag == "a" else "src"
        element.set(name, _resolved(frame.base_url, element.attrs[name]))


def _resolved(base: str, address: str) -> str:
    try:
        return urljoin(base, address)
    except ValueError:
        return address
