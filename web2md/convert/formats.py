"""What kind of thing a body is, judged by its bytes, then by its type and name."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath
from urllib.parse import quote, unquote, urlsplit

from ..core.document import File
from ..core.errors import BridgeError
from ..core.http import Response
from ..text.patterns import lazy_pattern
from .containers import container_kind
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
_UNSPECIFIC_TYPE = lazy_pattern(r"|\w+/(octet-stream|(x-|force-)?download)|application/vnd\.ms-excel")
# By kind, which is also the usual suffix.
DOCUMENT_NAMES = {
    "pdf": "a PDF",
    "epub": "an EPUB book",
    **dict.fromkeys(("docx", "odt"), "a text document"),
    **dict.fromkeys(("xlsx", "ods"), "a workbook"),
    **dict.fromkeys(("pptx", "odp"), "a presentation"),
    "doc": "a Word document in the old binary format (.doc)",
    "xls": "an Excel workbook in the old binary format (.xls)",
    "ppt": "a PowerPoint presentation in the old binary format (.ppt)",
    "xlsb": "an Excel workbook in the binary format (.xlsb)",
    "rtf": "a Rich Text file (.rtf)",
    "encrypted": "an encrypted Office file, protected by a password or a sensitivity label",
}
DOCUMENT_SUFFIXES = (
    *(f".{kind}" for kind in DOCUMENT_NAMES if kind != "encrypted"),
    *(".docm", ".dotx", ".xlsm", ".xltx", ".pptm", ".ppsx"),
)
# Mail headers, one of which says that HTML or several parts follow.
_MIME_START = lazy_pattern(
    rb"(?:From|Date|Subject|Message-ID|MIME-Version): .*\n(?:(?!\r?\n).*\n)*?"
    rb"Content-Type: (?:multipart/|text/html)",
    re.IGNORECASE,
)
_SUFFIX_BY_TYPE = {
    "application/pdf": ".pdf",
    "application/msword": ".doc",
    "application/vnd.ms-word": ".doc",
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
    fragment: str = ""  # what follows the # of that URL, or of the file's name

    @cached_property
    def tree(self) -> Element:
        """An HTML page, parsed once for all who look at it."""
        return parse(text_of_body(self.response))

    def forget_tree(self) -> None:
        vars(self).pop("tree", None)


def file_name(response: Response) -> str:
    """The name that the site gives the body. It is the site's text: never use it as a path."""
    disposition = response.headers.get("content-disposition", "")
    named = re.search(r"filename\*=[\w-]+'[^']*'([^;]+)", disposition, re.IGNORECASE) or re.search(
        r'filename="?((?<=")[^"]+|[^;]+)', disposition, re.IGNORECASE
    )
    # Headers arrive read as Latin-1, while sites write these names in UTF-8.
    name = quote(named[1], "%", "latin-1", "replace") if named else urlsplit(response.url).path
    return PurePosixPath(unquote(name)).name.strip()


def as_file(response: Response, kind: str) -> File:
    """With a suffix that we know, whatever the site calls it: a saved file must not be a program."""
    name = PurePosixPath(file_name(response))
    # Its own is kept if that may be a variant of the kind, as .docm is. One that we cannot open has no other.
    is_variant = name.suffix[:3].lower() == f".{kind}"[:3] or kind in (
        "encrypted",
        "html",
        "mhtml",
        "csv",
        "text",
    )
    suffix = name.suffix.lower() if is_variant and name.suffix.lower() in DOCUMENT_SUFFIXES else f".{kind}"
    return File(name.stem, suffix, response.body)


def kind_of(response: Response, unnamed: str | None = None) -> str:
    """html, text, json, xml, csv, tsv, or a suffix, such as pdf or png. Raises for other binary files."""
    if response.captured is not None:
        if re.search(r"<body[^>]*>\s*%PDF-\d", response.captured[:2000]):  # a PDF served as HTML
            raise not_text(response, "a PDF")
        return "html"
    media_type = response.content_type.partition(";")[0].strip().lower()
    suffix = PurePosixPath(file_name(response)).suffix.lower()
    head = response.body[:1024]
    claimed = _SUFFIX_BY_TYPE.get(media_type, suffix)
    if head.startswith(b"%PDF-") or (claimed == ".pdf" and b"%PDF-" in head):
        return "pdf"
    if container := container_kind(response.body):
        return container
    if head.startswith(b"{\\rtf"):
        return "rtf"
    if not media_type.startswith("text/") and _MIME_START.match(response.body[:8192]):
        return "mhtml"
    if image := image_kind(head):
        return image
    if (suffix == ".ipynb" or "ipynb" in media_type) and head.lstrip().startswith(b"{"):
        return "ipynb"
    named = next((kind for pattern, kind in _KIND_BY_TYPE if re.fullmatch(pattern, media_type)), None)
    signature = next((name for start, name in _SIGNATURES.items() if head.startswith(start)), None)
    text = decode(head, response.content_type)
    # Browsers pass over a stray NUL in a page; binary files are full of them.
    if not signature and text.count("\0") <= (8 if named == "html" else 0):
        if named:
            return named
        usual = "html" if text.lstrip("\ufeff \t\r\n").startswith("<") else "text"
        if _UNSPECIFIC_TYPE.fullmatch(media_type) and suffix not in DOCUMENT_SUFFIXES:
            return _KIND_BY_SUFFIX.get(suffix) or unnamed or usual
        # Web applications export HTML and CSV under Word's and Excel's names.
        if claimed in (".doc", ".xls") or (claimed in DOCUMENT_SUFFIXES and usual == "html"):
            return "csv" if (claimed, usual) == (".xls", "text") else usual
    if claimed[1:] in DOCUMENT_NAMES:  # it is damaged, which its reader will say
        return claimed[1:]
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
    if not lost or lost <= response.body.count("\ufffd".encode()):
        return []
    return [
        f"{lost} characters are shown as \ufffd: the text is not in its declared charset (UTF-8 if none)."
    ]
