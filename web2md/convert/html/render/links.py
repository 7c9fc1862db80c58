"""Link targets and image sources: absolute, real, and safe between parentheses."""

from __future__ import annotations

import re
from functools import lru_cache
from urllib.parse import quote, unquote, urljoin

from ....core.urls import page_key
from ....text.patterns import lazy_pattern
from ..tree import Element, classes_of, names, text_of
from .escaping import brackets_balance, escape_inline, paired_delimiters, strip_invisible

_SCHEME = lazy_pattern(r"[a-zA-Z][a-zA-Z0-9+.-]*:")
_ROUTE_SIGN = lazy_pattern("[!/=]")
_ORIGIN = lazy_pattern(r"https?://[^/?#]+")
_UNFOLLOWABLE = ("javascript:", "data:", "vbscript:", "blob:", "about:")
_UNSAFE = lazy_pattern(r"[\s<>\\`|\x00-\x1f\x7f]")
_SIMPLE_PARENTHESES = lazy_pattern(r"\([^()]*\)")
_ENTITY = lazy_pattern(r"&(?=#?\w+;)")
_AUTOLINK = lazy_pattern(
    r"[a-zA-Z][a-zA-Z0-9+.-]{1,31}:[^\s<>|]*|[\w.+-]+@[a-zA-Z0-9-]+(?:\.[a-zA-Z0-9-]+)*", re.ASCII
)
_LAZY_SOURCES = ("data-src", "data-lazy-src", "data-original", "data-lazy", "data-actualsrc", "data-lazyload")
_SOURCE_SETS = ("srcset", "data-srcset", "data-lazy-srcset")
_CANDIDATE = lazy_pattern(r"[\s,]*(\S*[^\s,])(?:,+(?=\s|$)|\s+([\d.]+)[wx][^,]*|[^,]*)")
_STAND_IN = lazy_pattern(
    r"(?:^|[/_-])(?:spacer|blank|pixel|transparent|clear|1x1|placeholder|lazy|loading)\.(?:gif|png|svg)(?:$|\?)"
)
_ICON_CLASS = lazy_pattern(r"(?:^|[\s_-])(?:icon|avatar|gravatar|emoji|emoticon|smilie|smiley)(?:$|[\s_-])")
_EMOJI_CLASS = lazy_pattern(r"emoji|emoticon|smilie|smiley")
_PIXELS = lazy_pattern(r"\s*(\d{1,6})(?:\.\d*)?(?:px)?\s*$")
_STYLED_SIZE = lazy_pattern(r"(?:^|[;\s])(?:width|height)\s*:([^;]*)")
_MAX_ICON_PIXELS = 32
_TEX_IMAGE_CLASSES = names("latex tex math ql-img-inline-formula")
_SIZE = lazy_pattern(
    r"(?:[-_]\d{3,4}x\d{0,4}|@\dx)(?=\.[a-z]{3,4}(?:$|\?))"
    r"|[?&](?:w|h|width|height|wid|hei|fit|resize|quality|dpr)=[^&]*"
)


@lru_cache(maxsize=512)
def _joined(base: str, reference: str) -> str:
    """A manual links to many places in few pages."""
    return urljoin(base, reference)


class Resolver:
    """Makes references absolute. With no base they stay as written."""

    def __init__(self, base: str, own_url: str = "") -> None:
        self._own_page, _, self._own_fragment = own_url.partition("#")
        self.base = base
        self.page = base.partition("#")[0]
        origin = _ORIGIN.match(base)
        self._origin = origin[0] if origin else ""

    def resolve(self, reference: str) -> str | None:
        """None if it leads nowhere that a reader could follow."""
        url = reference.strip()
        if not url.isprintable():
            url = strip_invisible(url).replace("\n", "").replace("\t", "").replace("\r", "").strip()
        if url.startswith(("https://", "http://")):
            return url
        if url[:11].lower().startswith(_UNFOLLOWABLE):
            return None
        if not self.base or _SCHEME.match(url):
            return url
        # urljoin is slow, and most references need none of its work.
        if url[:1] == "#":
            return self.page + url
        if self._origin and url[:1] == "/" and url[1:2] != "/" and "/." not in url:
            return self._origin + url
        path, _, fragment = url.partition("#")
        try:
            return f"{_joined(self.base, path)}#{fragment}" if fragment else _joined(self.base, url)
        except ValueError:
            return None

    def shortened(self, url: str) -> str:
        """The fragment alone, if the URL is the page's own. An app's hash routes are other pages."""
        if not self._own_page or not url.startswith(self._own_page):
            return url
        rest = url[len(self._own_page) :]
        if rest[:1] not in ("#", ""):
            return url
        if not self._own_fragment and not _ROUTE_SIGN.search(rest):  # as most are, and page_key is slow
            return rest or "#"
        return (rest or "#") if page_key(rest) == page_key(f"#{self._own_fragment}") else url

    def fragment(self, url: str) -> str:
        """The id that a resolved URL names on this very page, if any."""
        page, _, fragment = url.partition("#")
        return unquote(fragment) if page == self.page else ""


def write_target(url: str, title: str = "") -> str:
    """What goes between a link's parentheses."""
    url = _UNSAFE.sub(lambda match: quote(match[0]), url)
    if "(" in url or ")" in url:
        rest = _SIMPLE_PARENTHESES.sub("", url)
        if "(" in rest or ")" in rest:
            url = url.replace("(", "%28").replace(")", "%29")
    if title:
        title = strip_invisible(title).replace("\\", "\\\\").replace('"', '\\"')
        url = f'{url or "<>"} "{title}"'
    return (_ENTITY.sub("&amp;", url) if ";" in url else url).replace("\n", "&#10;").replace("\r", "")


def write_autolink(url: str, label: str) -> str | None:
    is_own_label = url == f"mailto:{label}" or (":" in label and label in (url, unquote(url)))
    if is_own_label and _AUTOLINK.fullmatch(label) and not _ENTITY.search(label):
        return f"<{label}>"
    return None


def write_label(text: str) -> str:
    text = " ".join(strip_invisible(text).split())
    return escape_inline(text, paired_delimiters(text) + ("" if brackets_balance(text) else "["))


def count_repeats(title: str, link: Element, url: str) -> int:
    """How many of a link's label and target already say what its tooltip says."""
    title, label = title.strip().lower(), text_of(link).lower()
    in_target = unquote(url).lower().partition("#")[0].endswith(title.replace(" ", "_"))
    return in_target + (title in label or (len(label) > 12 and label in title))


def image_source(image: Element) -> str:
    """The real source, which a lazy loader keeps elsewhere until the image is scrolled to."""
    attrs = image.attrs
    for name in (*_LAZY_SOURCES, "src"):
        source = attrs.get(name, "").strip()
        if _is_real(source) and (name == "src" or "/" in source or "." in source):
            if name == "src" and "data-srcset" in attrs:
                return _largest(attrs["data-srcset"]) or source
            return source
    holders = [image]
    if image.parent and image.parent.tag == "picture":
        holders += [node for node in image.parent.children[:16] if isinstance(node, Element)]
    for holder in holders:
        for name in _SOURCE_SETS:
            if source := _largest(holder.attrs.get(name, "")):
                return source
    return ""


def picture_name(source: str) -> str:
    """The same for each size in which a picture is served."""
    return _SIZE.sub("", source).replace("?", "&")


def is_formula(image: Element) -> bool:
    return bool(image.attrs.get("alt")) and not _TEX_IMAGE_CLASSES.isdisjoint(classes_of(image))


def is_icon(image: Element) -> bool:
    """Icons, avatars, spacers and tracking pixels."""
    attrs = image.attrs
    lengths = [attrs.get("width", ""), attrs.get("height", ""), *_STYLED_SIZE.findall(attrs.get("style", ""))]
    sizes = [int(match[1]) for match in map(_PIXELS.match, lengths) if match]
    if sizes and max(sizes) <= _MAX_ICON_PIXELS:
        is_unsized_stand_in = max(sizes) <= 1 and any(name in attrs for name in (*_LAZY_SOURCES, "srcset"))
        return not (is_unsized_stand_in and attrs.get("alt"))
    if sizes and 0 < min(sizes) <= 2:
        return True
    return bool(_ICON_CLASS.search(attrs.get("class", "").lower())) and not (sizes and max(sizes) > 160)


def is_emoji(image: Element) -> bool:
    alt = image.attrs.get("alt", "")
    is_pictograph = 0 < len(alt) <= 8 and all(not c.isalnum() and c > "\u2000" for c in alt)
    return is_pictograph or bool(_EMOJI_CLASS.search(image.attrs.get("class", "")))


def _is_real(source: str) -> bool:
    return bool(source) and not source.startswith(_UNFOLLOWABLE) and not _STAND_IN.search(source)


def _largest(source_set: str) -> str:
    candidates = [
        (float(size) if size.replace(".", "", 1).isdecimal() else 1.0, url)
        for url, size in _CANDIDATE.findall(source_set.strip(" ,\n\t"))
        if _is_real(url)
    ]
    return max(candidates)[1] if candidates else ""
