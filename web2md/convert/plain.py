"""Text that is not HTML: plain text, JSON, XML and delimited tables."""

from __future__ import annotations

import csv
import io
import json
import re

from ..core.document import Document
from .formats import Content, decoding_notes, file_name, text_of_body
from .html import code_block, table
from .options import Options

_ESCAPED_LETTERS = re.compile(r"\\\\|((?:\\u(?!00[0-7])[0-9a-fA-F]{4})+)")


def convert(content: Content, options: Options) -> Document:
    response, kind = content.response, content.kind
    source = text_of_body(response).replace("\r\n", "\n")
    text = source.strip("\n")
    if not text.strip():
        markdown = ""
    elif kind in ("csv", "tsv"):
        markdown = delimited_table(text, "\t" if kind == "tsv" else None)
    elif kind == "json":
        readable = _ESCAPED_LETTERS.sub(lambda run: json.loads(f'"{run[1]}"') if run[1] else run[0], text)
        markdown = code_block(readable, "json")
    else:
        markdown = code_block(text, "xml") if kind == "xml" else text
    document = Document(markdown, title=file_name(response), notes=decoding_notes(response, markdown))
    if kind not in ("csv", "tsv"):
        document.first_line = first_line_number(source) - (kind != "text")  # a fence comes first
    return document


def first_line_number(source: str) -> int:
    """Of the first line that is not empty."""
    return source.count("\n", 0, len(source) - len(source.lstrip("\r\n"))) + 1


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
