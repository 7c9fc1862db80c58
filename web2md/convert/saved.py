"""A file on disk, as content to convert."""

from __future__ import annotations

from os.path import basename
from urllib.parse import quote

from ..core.http import Response
from ..core.urls import split_first_page
from .formats import Content, kind_of


def saved_content(data: bytes, name: str, url: str) -> Content:
    """`url` is where the page came from, if the user says so."""
    file_name = quote(basename(split_first_page(name)[0]), errors="replace")
    saved = Response(name, 200, {"content-disposition": "filename=" + file_name}, data)
    return Content(saved, kind_of(saved, unnamed="html"), base_url=url)
