"""What kind of thing a body is, and Markdown for the kinds that are text but not HTML."""

from __future__ import annotations

import csv
import io
import json
import re
from pathlib import PurePosixPath
from urllib.parse import quote, unquote, urlsplit

from ..core.document import Document
from ..core.errors import BridgeError
from ..core.http import Response
from .html import code_block, decode, table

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
_DOCUMENT_NAMES = {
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
    b"\x89PNG": "an image",
    b"\xff\xd8\xff": "an image",
    b"GIF8": "an image",
    b"bplist": "a Safari web archive",
}
_ESCAPED_LETTERS = re.compile(r"\\\\|((?:\\u(?!00[0-7])[0-9a-fA-F]{4})+)")


class OfficeFile(BridgeError):
    """A PDF or an Office file, which many agents can open once it is saved."""

    def __init__(self, response: Response, suffix: str) -> None:
        self.response, self.suffix, self.description = response, suffix, _DOCUMENT_NAMES[suffix]
        step = "Pass save_to (on the command line, --out) to save it as it is, then open the file."
        super().__init__("unsupported_type", _binary(response, self.description).cause, step)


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
    """One of html, text, json, xml, csv and tsv. Raises for a binary file, saying what it is."""
    if response.captured is not None:
        if re.search(r"<body[^>]*>\s*%PDF-\d", response.captured[:2000]):  # a PDF served as HTML
            raise _binary(response, "a PDF")
        return "html"
    media_type = response.content_type.partition(";")[0].strip().lower()
    suffix = PurePosixPath(file_name(response)).suffix.lower()
    head = response.body[:1024]
    if head.startswith(b"%PDF-"):
        raise OfficeFile(response, ".pdf")
    named = next((kind for pattern, kind in _KIND_BY_TYPE if re.fullmatch(pattern, media_type)), None)
    signature = next((name for start, name in _SIGNATURES.items() if head.startswith(start)), None)
    # Browsers pass over a stray NUL in a page; binary files are full of them.
    if not signature and decode(head, response.content_type).count("\0") <= (8 if named == "html" else 0):
        if named:
            return named
        if _UNSPECIFIC_TYPE.fullmatch(media_type) and suffix not in _DOCUMENT_NAMES:
            usual = "html" if head.lstrip().startswith(b"<") else "text"
            return _KIND_BY_SUFFIX.get(suffix) or unnamed or usual
    if (suffix := _SUFFIX_BY_TYPE.get(media_type, suffix)) in _DOCUMENT_NAMES:
        raise OfficeFile(response, suffix)
    family = {"image": "an image", "video": "a video", "audio": "an audio file", "font": "a font"}
    raise _binary(
        response,
        family.get(media_type.partition("/")[0]) or signature or "a binary file",
    )


def _binary(response: Response, description: str) -> BridgeError:
    media_type = response.content_type.partition(";")[0].strip()[:100]
    details = ", ".join(filter(None, (media_type, f"{len(response.body):,} bytes")))
    return BridgeError("unsupported_type", f"{response.url} is {description} ({details})")


def text_of_body(response: Response) -> str:
    return decode(response.body, response.content_type) if response.captured is None else response.captured


def opening_text(response: Response) -> str:
    """Nothing, for a binary file."""
    text = decode(response.body[:4096], response.content_type)
    return "" if "\0" in text else text


def text_document(response: Response, kind: str) -> Document:
    text = text_of_body(response).replace("\r\n", "\n").strip("\n")
    if not text.strip():
        markdown = ""
    elif kind in ("csv", "tsv"):
        markdown = delimited_table(text, "\t" if kind == "tsv" else None)
    elif kind == "json":
        readable = _ESCAPED_LETTERS.sub(lambda run: json.loads(f'"{run[1]}"') if run[1] else run[0], text)
        markdown = code_block(readable, "json")
    else:
        markdown = code_block(text, "xml") if kind == "xml" else text
    return Document(markdown, title=file_name(response), url=response.url)


def decoding_notes(response: Response, document: Document) -> list[str]:
    lost = document.markdown.count("\ufffd") if response.captured is None else 0
    if lost <= response.body.count("\ufffd".encode()):
        return []
    return [
        f"{lost} characters are shown as \ufffd: the text is not in its declared charset (UTF-8 if none)."
    ]


def delimited_table(text: str, delimiter: str | None = None) -> str:
    """A table where the rows make one; else the text as it is, so that nothing is misread."""
    if declared := re.match(r"sep=(.)\n", text):
        delimiter, text = declared[1], text[declared.end() :]
    tables = [rows for candidate in delimiter or "\t;," if (rows := _even_rows(text, candidate))]
    return table(max(tables, key=lambda rows: len(rows[0]))) if tables else code_block(text, "csv")


def _even_rows(text: str, delimiter: str) -> list[list[str]]:
    try:
        rows = [row for row in csv.reader(io.StringIO(text), delimiter=delimiter, strict=True) if any(row)]
    except csv.Error:
        return []
    widths = set(map(len, rows))
    return rows if len(widths) == 1 and widths != {1} else []
