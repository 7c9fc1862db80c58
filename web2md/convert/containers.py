"""Which document a ZIP or compound file is. Names and content types often say something else."""

from __future__ import annotations

import io
import re
from contextlib import suppress

_ZIP_START, _COMPOUND_START = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# The parts in which a package declares what it is, the surest first, and what each may say.
_DECLARING_PARTS = ("mimetype", "_rels/.rels", "[content_types].xml")
_KIND_BY_DECLARATION = {
    rb"application/epub\+zip": "epub",
    rb"opendocument\.text": "odt",
    rb"opendocument\.spreadsheet": "ods",
    rb"opendocument\.presentation": "odp",
    rb"workbook\.bin": "xlsb",
    rb"Target=./?word/|wordprocessingml\.document\.main": "docx",
    rb"Target=./?xl/|spreadsheetml\.sheet\.main": "xlsx",
    rb"Target=./?ppt/|presentationml\.presentation\.main": "pptx",
}
_LONGEST_DECLARATION = 1_000_000
_KIND_BY_STREAM = {
    "EncryptedPackage": "encrypted",
    "WordDocument": "doc",
    "PowerPoint Document": "ppt",
    "Workbook": "xls",
}


def container_kind(body: bytes) -> str | None:
    if body.startswith(_COMPOUND_START):
        streams = _KIND_BY_STREAM.items()
        return next((kind for name, kind in streams if f"{name}\0".encode("utf-16-le") in body), None)
    return _package_kind(body) if body.startswith(_ZIP_START) else None


def _package_kind(body: bytes) -> str | None:
    import zipfile  # which web pages never need

    # A damaged archive fails in many ways. The reader for its suffix then names the damage.
    with suppress(Exception), zipfile.ZipFile(io.BytesIO(body)) as archive:
        names = {name.lower().replace("\\", "/"): name for name in archive.namelist()}
        for part in filter(names.__contains__, _DECLARING_PARTS):
            with archive.open(names[part]) as stream:
                declared = stream.read(_LONGEST_DECLARATION)
            for pattern, kind in _KIND_BY_DECLARATION.items():
                if re.search(pattern, declared):
                    return kind
    return None
