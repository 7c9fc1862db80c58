"""Bytes to text, by the charset that the page declares. Nothing is guessed."""

from __future__ import annotations

import codecs
import re

from ...text.patterns import lazy_pattern

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CHARSET = lazy_pattern(r"""charset\s*=\s*["']?\s*([\w:.-]+)""", re.IGNORECASE | re.ASCII)
_XML_ENCODING = lazy_pattern(r"""\s*<\?xml[^>]*encoding\s*=\s*["']([\w:.-]+)""", re.ASCII)
_META_OR_SKIPPED = lazy_pattern(
    r"<(?:!--.*?(?:-->|\Z)|script[^<]*(?:<(?!/script)[^<]*)*|(meta\s[^<>]*))", re.IGNORECASE | re.DOTALL
)
_DECLARES = lazy_pattern(r"""http-equiv|^[^"']*(?:(?:"[^"]*"|'[^']*')[^"']*)*?\scharset""", re.IGNORECASE)
_DECLARATION_BYTES = 65_536  # the standard says 1,024, but browsers also honour a later declaration
# Labels that Python does not know.
_ALIASES = {
    "windows-31j": "cp932",
    "x-sjis": "cp932",
    "x-euc-jp": "euc_jp",
    "x-gbk": "gbk",
    "windows-874": "cp874",
    "windows-949": "cp949",
    "iso-8859-8-i": "iso8859-8",
    "x-mac-roman": "mac-roman",
    "x-mac-cyrillic": "mac-cyrillic",
}
# On the web these names mean a larger character set.
_SUPERSETS = {
    "ascii": "cp1252",
    "iso8859-1": "cp1252",
    "iso8859-9": "cp1254",
    "iso8859-11": "cp874",
    "tis-620": "cp874",
    "shift_jis": "cp932",
    "euc_jp": "euc_jis_2004",
    "iso2022_jp": "iso2022_jp_ext",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "euc_kr": "cp949",
    "big5": "big5hkscs",
    "utf-16": "utf-16-le",
}
_WEB_CODECS = lazy_pattern(r"utf-8|utf-16|iso8859|iso2022_jp|cp(?:125|8|9)|koi8|mac-|gb18030|euc_jis|big5")


def decode(data: bytes, content_type: str = "") -> str:
    """Decode by byte order mark, else the header, else the page's own declaration, else as UTF-8."""
    for mark, codec in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return data.decode(codec, "replace")
    in_header = _CHARSET.search(content_type)
    codec = _codec_for(in_header[1]) if in_header else ""
    if not codec and (not content_type or "ml" in content_type.lower()):
        codec = _declared_in(data[:_DECLARATION_BYTES].decode("latin-1"))
    return data.decode(codec or "utf-8", "replace")


def _declared_in(start: str) -> str:
    codec = ""
    for match in _META_OR_SKIPPED.finditer(start):
        label = match[1] and _CHARSET.search(match[1])
        if label and _DECLARES.search(match[1]) and (codec := _codec_for(label[1])):
            break
    if not codec and (declaration := _XML_ENCODING.match(start)):
        codec = _codec_for(declaration[1])
    return "" if codec.startswith("utf-16") else codec  # the declaration was just read as ASCII


def _codec_for(label: str) -> str:
    try:
        name = codecs.lookup(_ALIASES.get(label.lower(), label)).name
    except LookupError:
        return ""
    name = _SUPERSETS.get(name, name)
    return name if _WEB_CODECS.match(name) else ""
