"""Which document a ZIP or compound file is. Names and content types often say something else."""

from __future__ import annotations

import re

from ..core.errors import BridgeError

_ZIP_START, _COMPOUND_START = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# By the `mimetype` part, where there is one; else by the root element of the main part.
_KIND_BY_OPENING = {
    rb"^application/epub\+zip": "epub",
    rb"^application/\S+\.text": "odt",
    rb"^application/\S+\.spreadsheet": "ods",
    rb"^application/\S+\.presentation": "odp",
    rb"<(\w+:)?document\s": "docx",
    rb"<(\w+:)?workbook\s": "xlsx",
    rb"<(\w+:)?presentation\s": "pptx",
}
_OPENING_BYTES = 2000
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
    from .office.package import Package  # with zipfile, which web pages never need

    try:
        package = Package(body)
        part = "mimetype" if package.has("mimetype") else package.main_part
        if part.endswith("workbook.bin"):
            return "xlsb"
        opening = package.opening(part, _OPENING_BYTES).replace(b"\0", b"")  # it may be UTF-16
    except BridgeError:
        # An ordinary archive; or a damaged document, which the reader for its suffix will say.
        return None
    return next((kind for pattern, kind in _KIND_BY_OPENING.items() if re.search(pattern, opening)), None)
