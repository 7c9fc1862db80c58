"""One short name for each XML name, whatever prefix or edition (strict, transitional) a file uses."""

from __future__ import annotations

_OFFICE = {
    "w": "wordprocessingml/main",
    "x": "spreadsheetml/main",
    "p": "presentationml/main",
    "a": "drawingml/main",
    "c": "drawingml/chart",
    "dgm": "drawingml/diagram",
    "pic": "drawingml/picture",
    "wp": "drawingml/wordprocessingDrawing",
    "xdr": "drawingml/spreadsheetDrawing",
    "m": "officeDocument/math",
    "r": "officeDocument/relationships",
}
_OPEN_DOCUMENT = {
    **{name: name for name in ("office", "text", "table", "style", "meta", "presentation", "manifest")},
    **{name: name for name in ("chart", "form")},
    "draw": "drawing",
    "number": "datastyle",
    "fo": "xsl-fo-compatible",
    "svg": "svg-compatible",
}
_PREFIXES = {
    **{f"http://purl.oclc.org/ooxml/{path}": prefix for prefix, path in _OFFICE.items()},
    **{
        f"http://schemas.openxmlformats.org/{path.replace('/', '/2006/')}": prefix
        for prefix, path in _OFFICE.items()
    },
    **{f"urn:oasis:names:tc:opendocument:xmlns:{name}:1.0": key for key, name in _OPEN_DOCUMENT.items()},
    "http://schemas.openxmlformats.org/markup-compatibility/2006": "mc",
    "http://purl.org/dc/elements/1.1/": "dc",
    "http://purl.org/dc/terms/": "dcterms",
    "http://www.w3.org/1999/xlink": "xlink",
    "http://www.w3.org/XML/1998/namespace": "xml",
    "urn:schemas-microsoft-com:vml": "v",
    "urn:schemas-microsoft-com:office:office": "o",
}


class _ShortNames(dict[str, str]):
    """From "{namespace}name" to "prefix:name", or to the bare name for a namespace not listed here."""

    def __missing__(self, name: str) -> str:
        namespace, _, local = name.rpartition("}")
        prefix = _PREFIXES.get(namespace[1:])
        self[name] = short = f"{prefix}:{local}" if prefix else local
        return short


SHORT_NAMES = _ShortNames()
