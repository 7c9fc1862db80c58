"""A file on disk, as content to convert."""

from __future__ import annotations

from os.path import basename, exists
from urllib.parse import quote

from ..core.http import Response
from .formats import Content, kind_of


def split_file_name(name: str) -> tuple[str, str]:
    """A file's path, and the fragment after it. A # may also be part of the path."""
    ends = [len(name), *(index for index in range(len(name) - 1, 0, -1) if name[index] == "#")]
    end = next((end for end in ends if exists(name[:end])), ends[-1]) if len(ends) > 1 else len(name)
    return name[:end], name[end + 1 :]


def saved_content(data: bytes, name: str, url: str) -> Content:
    """`url` is where the page came from, if the user says so."""
    path, fragment = split_file_name(name)
    file_name = quote(basename(path), errors="replace")
    saved = Response(name, 200, {"content-disposition": "filename=" + file_name}, data)
    return Content(saved, kind_of(saved, unnamed="html"), base_url=url, fragment=fragment)
