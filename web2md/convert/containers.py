"""Which document a ZIP or compound file is. Names and content types often say something else."""

from __future__ import annotations

import io

_ZIP_START, _COMPOUND_START = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# What a package's list of types calls its main part.
_KIND_BY_PART_TYPE = {
    b"application/epub+zip": "epub",
    b"opendocument.text": "odt",
    b"opendocument.spreadsheet": "ods",
    b"opendocument.presentation": "odp",
    b"sheet.binary.macroEnabled.main": "xlsb",
    **dict.fromkeys((b"wordprocessingml.document.main", b"wordprocessingml.template.main"), "docx"),
    **dict.fromkeys((b"ms-word.document.macroEnabled.main", b"ms-word.template.macroEnabled"), "docx"),
    **dict.fromkeys((b"spreadsheetml.sheet.main", b"spreadsheetml.template.main"), "xlsx"),
    **dict.fromkeys((b"ms-excel.sheet.macroEnabled.main", b"ms-excel.template.macroEnabled.main"), "xlsx"),
    **dict.fromkeys((b"presentationml.slide+xml", b"presentationml.presentation.main"), "pptx"),
}
_LONGEST_TYPE_LIST = 2_000_000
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
    if body.startswith(_ZIP_START):
        # An embedded file's type is declared for its extension, and is never a "main" part.
        types = _declared_types(body)
        kinds = [kind for name, kind in _KIND_BY_PART_TYPE.items() if name in types]
        return kinds[0] if kinds else None
    return None


def _declared_types(body: bytes) -> bytes:
    import zipfile  # which web pages never need

    try:
        with zipfile.ZipFile(io.BytesIO(body)) as archive:
            name = next(
                name for name in archive.namelist() if name.lower() in ("mimetype", "[content_types].xml")
            )
            with archive.open(name) as types:
                return types.read(_LONGEST_TYPE_LIST)
    except Exception:  # a damaged archive fails in many ways; the reader for its suffix then names the damage
        return b""
