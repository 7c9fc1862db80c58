"""A file on disk, as content to convert."""

from __future__ import annotations

from urllib.parse import quote

from ..core.http import Response
from .formats import Content, kind_of


def saved_content(data: bytes, name: str, url: str) -> Content:
    """`url` is where the page came from, if the user says so."""
    saved = Response(name, 200, {"content-disposition": "filename=" + quote(name, errors="replace")}, data)
    if data.startswith((b"From: ", b"MIME-Version: ")):
        saved = _page_of_mhtml(saved)
    base_url = url or saved.headers.get("content-location", "")
    return Content(saved, kind_of(saved, unnamed="html"), base_url=base_url)


def _page_of_mhtml(archive: Response) -> Response:
    """The page inside what browsers save as "Webpage, Single File"."""
    import email

    for part in email.message_from_bytes(archive.body).walk():
        if part.get_content_type() == "text/html":
            body = part.get_payload(decode=True)
            headers = {name.lower(): str(value) for name, value in part.items()}
            return Response(archive.url, 200, headers, body if isinstance(body, bytes) else b"")
    return archive
