"""From a URL or a file's bytes to a document. The tools and the command line both come through here."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeVar
from urllib.parse import quote, urljoin

from . import formats, verdict
from .convert import compile_selector, convert_html, convert_tree, parse
from .document import Document
from .errors import BridgeError
from .sources import Request, Response, Source
from .threads import in_thread
from .urls import normalize_url

T = TypeVar("T")
R = TypeVar("R")

# A larger page is converted in a thread, so that pings, cancellations and other calls are still served.
_INLINE_BYTES = 300_000
_MOST_REFRESHES = 5


@dataclass(frozen=True)
class Options:
    full: bool = False
    selector: str | None = None

    def __post_init__(self) -> None:
        if self.selector is not None:
            compile_selector(self.selector)  # a bad one is refused before any request


class _Refreshed(Exception):
    """The page is a stub that sends a browser on, with a meta refresh."""


async def read_url(source: Source, pasted: str, options: Options) -> Document:
    asked = url = normalize_url(pasted)
    for _ in range(_MOST_REFRESHES):
        response = await source.send(Request(url, render=True))
        convert = partial(_convert_response, asked, response, options)
        try:
            is_large = len(response.captured or response.body) > _INLINE_BYTES
            return await in_thread(convert) if is_large else convert()
        except _Refreshed as stub:
            url = normalize_url(urljoin(response.url, stub.args[0]))
    raise BridgeError("network_error", f"{asked} keeps sending the reader on", verdict.USE_THE_BROWSER)


def _convert_response(asked: str, response: Response, options: Options) -> Document:
    is_captured = response.captured is not None
    if "html" not in response.content_type and not is_captured:
        verdict.check_status(response)
    kind = formats.kind_of(response)
    if kind == "html":
        html = formats.text_of_body(response)
        root = parse(html)
        marks = verdict.read_marks(root)
        document = convert_tree(root, response.url)
        if marks.refresh_target and not is_captured and len(document.markdown) < 1000:
            raise _Refreshed(marks.refresh_target)
        is_chosen = options.full or bool(options.selector)
        verdict.check_page(asked, response, marks, document.markdown, trust_text=is_chosen)
        if is_chosen:
            document = convert_html(html, response.url, full=options.full, selector=options.selector)
    else:
        document = _with_text(formats.text_document(response, kind), response.url)
    document.url = response.url
    document.via = "tab" if is_captured else "fetch" if response.is_from_browser else "direct"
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


async def read_all(
    targets: Sequence[T],
    read: Callable[[T], Awaitable[R]],
    on_finished: Callable[[int, R | BridgeError], None],
    seconds: float | None = None,
    at_once: int = 64,
) -> None:
    """Read every target, reporting each by its index as it ends. What misses the deadline is cancelled."""
    remaining = iter(enumerate(targets))

    async def work() -> None:
        for index, target in remaining:
            outcome: R | BridgeError
            try:
                outcome = await read(target)
            except BridgeError as error:
                outcome = error
            except Exception as error:  # one page's fault must not cost the other results
                outcome = BridgeError("internal_error", repr(error)[:200])
            on_finished(index, outcome)

    workers = [asyncio.create_task(work()) for _ in targets[:at_once]]
    try:
        finished, _ = await asyncio.wait(workers, timeout=seconds, return_when=asyncio.FIRST_EXCEPTION)
        for worker in finished:
            worker.result()
    finally:
        # Queued requests first, or cancelling a running one would start them.
        for worker in reversed(workers):
            worker.cancel()
