"""From a URL or a file's bytes to a document. The tools and the command line both come through here."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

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


@dataclass(frozen=True)
class Options:
    full: bool = False
    selector: str | None = None

    def __post_init__(self) -> None:
        if self.selector is not None:
            compile_selector(self.selector)  # a bad one is refused before any request


async def read_url(source: Source, pasted: str, options: Options) -> Document:
    url = normalize_url(pasted)
    response = await source.send(Request(url, render=True))
    if len(response.captured or response.body) > _INLINE_BYTES:
        document = await in_thread(lambda: _convert_response(url, response, options))
    else:
        document = _convert_response(url, response, options)
    document.via = "direct" if not source.is_browser else "fetch" if response.captured is None else "tab"
    return document


def _convert_response(asked: str, response: Response, options: Options) -> Document:
    is_direct = response.captured is None
    if "html" not in response.content_type and is_direct:
        verdict.check_status(response, is_direct)
    kind = formats.kind_of(response)
    if kind == "html":
        html = formats.text_of_body(response)
        root = parse(html)
        marks = verdict.read_marks(root)
        document = convert_tree(root, response.url)
        verdict.check_page(asked, response, marks, document.markdown)
        if options.full or options.selector:
            document = convert_html(html, response.url, full=options.full, selector=options.selector)
    else:
        document = _with_text(formats.text_document(response, kind), response.url)
    document.url = response.url
    document.notes = response.notes + document.notes
    return document


def read_bytes(data: bytes, name: str, base_url: str, options: Options) -> Document:
    """A saved page. It is the user's own choice, so it is never judged to be a wall."""
    saved = Response(name, 200, {"content-disposition": f'filename="{name}"'}, data)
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
    return _with_text(document, name)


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
        raise BridgeError("extraction_failed", f"{name} has no text")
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
