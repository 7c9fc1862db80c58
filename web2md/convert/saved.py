"""A file on disk, as content to convert."""

from __future__ import annotations

from urllib.parse import quote

from ..core.http import Response
from .formats import Content, kind_of


def saved_content(data: bytes, name: str, url: str) -> Content:
    """`url` is where the page came from, if the user says so."""
    saved = Response(name, 200, {"content-disposition": "filename=" + quote(name, errors="replace")}, data)
    return Content(saved, kind_of(saved, unnamed="html"), base_url=url)
