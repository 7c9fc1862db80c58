"""What kind of thing a body is, judged by its bytes, then by its type and name."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath
from urllib.parse import quote, unquote, urlsplit

from ..core.errors import BridgeError
from ..core.http import Response
from .html import Element, decode, parse
from .images import image_kind

_KIND_BY_SUFFIX = {
    **dict.fromkeys((".html", ".htm", ".xhtml"), "html"),
    **dict.fromkeys((".md", ".markdown", ".txt", ".log", ".rst"), "text"),
    **dict.fromkeys((".xml", ".rss", ".atom"), "xml"),
    **dict.fromkeys((".json", ".jsonl"), "json"),
    ".csv": "csv",
    ".tsv": "tsv",
}
_KIND_BY_TYPE = (
    (r"text/html|application/xhtml\+xml", "html"),
    (r"\w+/(x-)?csv", "csv"),
    (r"text/tab-separated-values", "tsv"),
    (r".*[/+-](nd)?jsonl?", "json"),
    (r".*[/+]xml", "xml"),
    (r"text/.*|application/(x-)?(javascript|yaml|toml|sh|sql|tex)", "text"),
)
_UNSPECIFIC_TYPE = re.compile(r"|\w+/(octet-stream|(x-|force-)?download)|application/vnd\.ms-excel")
DOCUMENT_NAMES = {
    ".pdf": "a PDF",
    **dict.fromkeys((".doc", ".docx", ".odt", ".rtf"), "a Word document"),
    **dict.fromkeys((".xls", ".xlsx", ".ods"), "an Excel workbook"),
    **dict.fromkeys((".ppt", ".pptx", ".odp"), "a PowerPoint presentation"),
}
_SUFFIX_BY_TYPE = {
    "application/pdf": ".pdf",
    "application/msword": ".doc",
    "application/rtf": ".rtf",
    "application/vnd.ms-excel": ".xls",
    "application/vnd.ms-powerpoint": ".ppt",
    "application/vnd.openxmlformats-officedocument.wordprocessingml.document": ".docx",
    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": ".xlsx",
    "application/vnd.openxmlformats-officedocument.presentationml.presentation": ".pptx",
    "application/vnd.oasis.opendocument.text": ".odt",
    "application/vnd.oasis.opendocument.spreadsheet": ".ods",
    "application/vnd.oasis.opendocument.presentation": ".odp",
}
_SIGNATURES = {
    b"PK\x03\x04": "a ZIP archive",
    b"\x1f\x8b": "a gzip archive",
    b"bplist": "a Safari web archive",
}


@dataclass
class Content:
    """A response as converters get it."""

    response: Response
    kind: str  # as `kind_of` names it
    base_url: str = ""  # what its links are relative to
    asked: str | None = None  # the URL that was asked for; None for a saved file

    @cached_property
    def tree(self) -> Element:
        """An HTML page, parsed once for all who look at it."""
        return parse(text_of_body(self.response))


def file_name(response: Response) -> str:
    """The name that the site gives the body. It is the site's text: never use it as a path."""
    disposition = response.headers.get("content-disposition", "")
    named = re.search(r"filename\*=[\w-]+'[^']*'([^;]+)", disposition, re.IGNORECASE) or re.search(
        r'filename="?((?<=")[^"]+|[^;]+)', disposition, re.IGNORECASE
    )
    # Headers arrive read as Latin-1, while sites write these names in UTF-8.
    name = quote(named[1], "%", "latin-1", "replace") if named else urlsplit(response.url).path
    return PurePosixPath(unquote(name)).name.strip()


def kind_of(response: Response, unnamed: str | None = None) -> str:
    """html, text, json, xml, csv, tsv, or a suffix, such as pdf or png. Raises for other binary files."""
    if response.captured is not None:
        if re.search(r"<body[^>]*>\s*%PDF-\d", response.captured[:2000]):  # a PDF served as HTML
            raise not_text(response, "a PDF")
        return "html"
    media_type = response.content_type.partition(";")[0].strip().lower()
    suffix = PurePosixPath(file_name(response)).suffix.lower()
    head = response.body[:1024]
    if head.startswith(b"%PDF-"):
        return "pdf"
    if image := image_kind(head):
        return image
    if (suffix == ".ipynb" or "ipynb" in media_type) and head.lstrip().startswith(b"{"):
        return "ipynb"
    named = next((kind for pattern, kind in _KIND_BY_TYPE if re.fullmatch(pattern, media_type)), None)
    signature = next((name for start, name in _SIGNATURES.items() if head.startswith(start)), None)
    # Browsers pass over a stray NUL in a page; binary files are full of them.
    if not signature and decode(head, response.content_type).count("\0") <= (8 if named == "html" else 0):
        if named:
            return named
        if _UNSPECIFIC_TYPE.fullmatch(media_type) and suffix not in DOCUMENT_NAMES:
            usual = "html" if head.lstrip().startswith(b"<") else "text"
            return _KIND_BY_SUFFIX.get(suffix) or unnamed or usual
    if (suffix := _SUFFIX_BY_TYPE.get(media_type, suffix)) in DOCUMENT_NAMES:
        return suffix[1:]
    family = {"image": "an image", "video": "a video", "audio": "an audio file", "font": "a font"}
    raise not_text(
        response,
        family.get(media_type.partition("/")[0]) or signature or "a binary file",
    )


def not_text(response: Response, description: str, next_step: str | None = None) -> BridgeError:
    media_type = response.content_type.partition(";")[0].strip()[:100]
    details = ", ".join(filter(None, (media_type, f"{len(response.body):,} bytes")))
    return BridgeError("unsupported_type", f"{response.url} is {description} ({details})", next_step)


def text_of_body(response: Response) -> str:
    return decode(response.body, response.content_type) if response.captured is None else response.captured


def opening_text(response: Response) -> str:
    """Nothing, for a binary file."""
    text = decode(response.body[:4096], response.content_type)
    return "" if "\0" in text else text


def decoding_notes(response: Response, markdown: str) -> list[str]:
    lost = markdown.count("\ufffd") if response.captured is None else 0
    if lost <= response.body.count("\ufffd".encode()):
        return []
    return [
        f"{lost} characters are shown as \ufffd: the text is not in its declared charset (UTF-8 if none)."
    ]
