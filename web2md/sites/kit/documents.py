"""Reading the file that a viewer's page only shows."""

from __future__ import annotations

from ...convert.converters import content_of, convert
from ...core.document import Document
from ...core.http import Redirect, Request
from .site import Visit
from .steps import HeavyWork, RouteFailed, Steps, send


def read_document(visit: Visit, url: str, *, cookies: bool = True) -> Steps[Document | Redirect]:
    """A file that cannot be converted is handed over, to be named, shown or saved like any download."""
    response = yield from send(Request(url, cookies=cookies))
    content = content_of(response, visit.url)
    is_download = "attachment" in response.headers.get("content-disposition", "")
    if content.kind in ("html", "json") and not is_download:
        raise RouteFailed("a page came in place of the file")
    content.base_url = visit.url  # a download's own address is signed, and soon expires
    yield HeavyWork()
    document = convert(content, visit.options)
    return document if isinstance(document, Document) else Redirect(url)
