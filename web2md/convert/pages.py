"""From a response or a saved file to a document, the generic way."""

from __future__ import annotations

from dataclasses import dataclass
from urllib.parse import quote

from ..core.document import Document
from ..core.errors import BridgeError
from ..core.http import Response
from . import blockers, formats
from .html import Element, compile_selector, convert_html, convert_tree, parse

_LONGEST_STUB_CHARS = 1000


@dataclass(frozen=True)
class Options:
    full: bool = False
    selector: str | None = None
    language: str | None = None  # of a video's transcript

    def __post_init__(self) -> None:
        if self.selector is not None:
            compile_selector(self.selector)  # a bad one is refused before any request

    @property
    def wants_main_content(self) -> bool:
        return not self.full and self.selector is None


class Refreshed(Exception):
    """The page is a stub that sends a browser on, with a meta refresh to `args[0]`."""


def tree_of(response: Response) -> Element | None:
    """None for text that is not HTML. Raises for a binary file, or an error that is not even a page."""
    if "html" not in response.content_type and response.captured is None:
        blockers.check_status(response, formats.opening_text(response))
    return parse(formats.text_of_body(response)) if formats.kind_of(response) == "html" else None


def convert_response(asked: str, response: Response, root: Element | None, options: Options) -> Document:
    if root is None:
        document = _with_text(formats.text_document(response, formats.kind_of(response)), response.url)
    else:
        marks = blockers.read_marks(root, response.status >= 300)
        document = convert_tree(root, response.url)
        is_stub = marks.refresh_target and len(document.markdown) < _LONGEST_STUB_CHARS
        if is_stub and response.captured is None:
            raise Refreshed(marks.refresh_target)
        doubts = blockers.check_page(
            asked, response, marks, document.markdown, not options.wants_main_content
        )
        if not options.wants_main_content:
            html = formats.text_of_body(response)
            try:
                document = convert_html(html, response.url, full=options.full, selector=options.selector)
            except BridgeError as error:
                raise BridgeError(error.code, ". ".join([error.cause, *doubts]), error.next_step) from None
        document.notes[:0] = doubts
    document.url = response.url
    document.via = response.via
    document.notes = response.notes + formats.decoding_notes(response, document) + document.notes
    return document


def read_bytes(data: bytes, name: str, base_url: str, options: Options) -> Document:
    """A saved page. It is the user's own choice, so it is never judged to be a wall."""
    saved = Response(name, 200, {"content-disposition": "filename=" + quote(name, errors="replace")}, data)
    if data.startswith((b"From: ", b"MIME-Version: ")):
        saved = _page_of_mhtml(saved)
        base_url = base_url or saved.headers.get("content-location", "")
    kind = formats.kind_of(saved, unnamed="html")
    if kind == "html":
        html = formats.text_of_body(saved)
        document = convert_html(html, base_url, full=options.full, selector=options.selector)
    else:
        document = formats.text_document(saved, kind)
    document.url, document.via = base_url or name, "file"
    document.notes += formats.decoding_notes(saved, document)
    return _with_text(document, "standard input" if name == "-" else name)


def _page_of_mhtml(archive: Response) -> Response:
    """The page inside what browsers save as "Webpage, Single File"."""
    import email

    for part in email.message_from_bytes(archive.body).walk():
        if part.get_content_type() == "text/html":
            body = part.get_payload(decode=True)
            headers = {name.lower(): str(value) for name, value in part.items()}
            return Response(archive.url, 200, headers, body if isinstance(body, bytes) else b"")
    return archive


def _with_text(document: Document, name: str) -> Document:
    if not document.markdown.strip():
        raise BridgeError("extraction_failed", f"{name} has no text", "Check that it is the right one.")
    return document
