"""The table from a kind of content to its converter."""

from __future__ import annotations

import importlib
from typing import NamedTuple, Union

from ..core.document import Document
from ..core.errors import BridgeError
from ..core.http import Redirect, Response
from . import formats
from .formats import Content
from .options import Options

_LONGEST_STUB_BYTES = 1000  # of a text that only says that the page has moved


class Converter(NamedTuple):
    module: str  # in this package, with `convert(content, options)`; imported on first use
    is_heavy: bool = False  # even a small file may take much time or memory, as a compressed one can


CONVERTERS = {
    "html": Converter("webpage"),
    "mhtml": Converter("mhtml"),
    **dict.fromkeys(("text", "json", "xml", "csv", "tsv"), Converter("plain")),
    "ipynb": Converter("notebook"),
    "docx": Converter("office.word", is_heavy=True),
    "odt": Converter("office.odt", is_heavy=True),
    "epub": Converter("office.epub", is_heavy=True),
    "pdf": Converter("pdf", is_heavy=True),
    "xlsx": Converter("office.excel.xlsx", is_heavy=True),
    "ods": Converter("office.excel.ods", is_heavy=True),
    "pptx": Converter("office.slides.pptx", is_heavy=True),
    "odp": Converter("office.slides.odp", is_heavy=True),
}


class Unconverted(NamedTuple):
    """A document that could not be converted, or an image. Many agents can open one once it is saved."""

    response: Response
    kind: str
    problem: BridgeError | None = None  # what its converter met, if it has one

    @property
    def description(self) -> str:
        return formats.DOCUMENT_NAMES.get(self.kind, "an image")

    @property
    def is_image(self) -> bool:
        return self.kind not in formats.DOCUMENT_NAMES


Converted = Union[Document, Unconverted, Redirect]


def content_of(response: Response, asked: str) -> Content:
    """Raises for an unknown binary file, and for an error status that comes with no page."""
    if "html" not in response.content_type and response.captured is None:
        from .blockers import check_status  # a saved file never needs this package

        check_status(response, formats.opening_text(response))
    return Content(response, formats.kind_of(response), response.url, asked, asked.partition("#")[2])


def is_heavy(content: Content) -> bool:
    return content.kind in CONVERTERS and CONVERTERS[content.kind].is_heavy


def convert(content: Content, options: Options) -> Converted:
    response = content.response
    is_document = content.kind in formats.DOCUMENT_NAMES
    try:
        result = _convert(content, options)
    except BridgeError as error:
        if not is_document:
            raise
        return Unconverted(response, content.kind, error)
    is_export = formats.file_name(response).lower().endswith((".doc", ".xls")) and response.captured is None
    if isinstance(result, Document) and (is_document or is_export):
        result.original = formats.as_file(response, content.kind)
    return result


def add_text_links(document: Document, base_url: str, options: Options) -> None:
    """For a document that was not read as a web page."""
    if options.wants_links:
        from .markdown_links import markdown_links

        document.links = markdown_links(document.markdown, base_url)


def _convert(content: Content, options: Options) -> Converted:
    response = content.response
    if content.kind not in CONVERTERS:
        return Unconverted(response, content.kind)
    if content.asked and content.kind == "text" and response.size < _LONGEST_STUB_BYTES:
        from .blockers import refresh_target

        if target := refresh_target(response.headers.get("refresh", "")):
            return Redirect(target)
    module = importlib.import_module(f".{CONVERTERS[content.kind].module}", __package__)
    result: Document | Redirect = module.convert(content, options)
    if isinstance(result, Document):
        # A page whose selected part is empty has been judged as a whole already.
        if not result.markdown.strip() and not (content.asked and content.kind == "html"):
            name = "standard input" if response.url == "-" else response.url
            raise BridgeError("extraction_failed", f"{name} has no text", "Check that it is the right one.")
        result.url, result.via = content.base_url or response.url, response.via if content.asked else "file"
        result.notes[:0] = response.notes
        result.drawn += response.pictures
        if content.kind not in ("html", "mhtml"):
            add_text_links(result, content.base_url, options)
    return result
