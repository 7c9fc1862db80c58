"""Files and diffs in their raw forms, for sites whose pages show only a part of them."""

from __future__ import annotations

import re
from pathlib import PurePosixPath
from urllib.parse import unquote, urlsplit

from ...convert.formats import Content, decoding_notes, opening_text, text_of_body
from ...convert.html import code_block
from ...convert.notebook import convert as convert_notebook
from ...convert.plain import first_line_number
from ...core.document import Document
from ...core.http import Redirect, Request, Response
from .site import Visit
from .steps import RouteFailed, Steps, send


def read_file(visit: Visit, raw_url: str) -> Steps[Document | Redirect]:
    """A file that is not text is handed over, to be converted or saved like any download."""
    response = yield from _get_raw(raw_url)
    if response.body.startswith(b"%PDF-") or (response.body and not opening_text(response)):
        return Redirect(raw_url)
    name = PurePosixPath(unquote(urlsplit(raw_url).path)).name
    if name.endswith(".ipynb"):
        return convert_notebook(Content(response, "ipynb", visit.url), visit.options)
    document = file_document(name, text_of_body(response))
    document.notes += decoding_notes(response, document.markdown)
    return document


def file_document(name: str, text: str) -> Document:
    """Markdown as it is; any other text as one code block."""
    suffix = PurePosixPath(name).suffix[1:].lower()
    if suffix in ("md", "markdown") and text.strip():
        markdown = text.replace("\r\n", "\n").strip("\n")
        return Document(markdown, name, first_line=first_line_number(text))
    return Document(code_block(text, suffix), name, first_line=0)


def read_diff(raw_url: str) -> Steps[str]:
    """A `.diff`, or a `.patch` with its commit message, as a block. Empty if nothing changed."""
    text = text_of_body((yield from _get_raw(raw_url)))
    if text and not re.match("diff |From [0-9a-f]{40}", text):
        raise RouteFailed("the reply was not a diff")
    return code_block(text, "diff") if text else ""


def read_change(visit: Visit, raw_url: str) -> Steps[Document]:
    note = "This is the change alone. `full` reads the page, with any comments on it."
    return Document((yield from read_diff(raw_url)), unquote(visit.path).strip("/"), notes=[note])


def _get_raw(url: str) -> Steps[Response]:
    response = yield from send(Request(url))
    if "html" in response.content_type:  # these sites serve even an HTML file as plain text
        raise RouteFailed("a web page came in place of the file")
    return response
