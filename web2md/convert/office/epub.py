"""EPUB books: their chapters, in the order of the spine."""

from __future__ import annotations

import re
from urllib.parse import unquote

from ...core.document import Document
from ...core.errors import BridgeError
from ..formats import Content
from ..html import decode, parse, select_one
from ..html.listings import rewrite_listings
from ..html.render.footnotes import mark_text
from ..html.tree import Element, descendants, new_element
from ..options import Options
from .epub_styles import StyleSheets
from .margins import Margins
from .package import Node, Package, attribute, damaged, properties_in, resolve

_SCHEME = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]*:|//")
# XHTML may close any element in its opening tag. As HTML, <title/> would take the whole chapter.
_SELF_CLOSED = re.compile(
    r"<(?!(?:br|hr|img|col|meta|link|input)\b)([a-zA-Z][\w:-]*)((?:\s[^<>]*)?)/>",
)
_ENCODING = re.compile(rb"<\?xml[^>]*encoding=[\"']([\w-]+)")
_NOTE_MARK = re.compile(r"noteref|footnote|endnote")


def convert(content: Content, options: Options) -> Document:
    package, margins = Package(content.response.body), Margins()
    part = attribute(next(package.xml("META-INF/container.xml").iter("rootfile"), None), "full-path")
    book = package.xml(part)
    locked = _locked_parts(package)
    sheets = StyleSheets(package)
    chapters = []
    for name, media_type in _spine(book, part).items():
        if name in locked:
            raise BridgeError(
                "unsupported_type", "the book is protected by DRM", "Open it in its shop's reader."
            )
        if not package.has(name):
            margins.unread["missing chapters"] += 1
        elif media_type.startswith("image/"):
            margins.picture("", package, name)
        else:
            chapters.append(_chapter(package, name, margins, sheets))
    if not chapters and not margins.unread:
        raise damaged("it lists no chapters")
    _keep_note_links(chapters)
    return margins.document(chapters, properties_in(book), content, options)


def _spine(book: Node, part: str) -> dict[str, str]:
    """The media type of each chapter, by its name."""
    items = {item.get("id"): item for item in book.iter("item")}
    chapters = (items.get(reference.get("idref")) for reference in book.iter("itemref"))
    return {resolve(part, unquote(attribute(it, "href"))): attribute(it, "media-type") for it in chapters}


def _locked_parts(package: Package) -> set[str]:
    """Free books list their fonts here, too."""
    name = "META-INF/encryption.xml"
    references = package.xml(name).iter("CipherReference") if package.has(name) else ()
    return {resolve("", unquote(it.get("URI", ""))) for it in references}


def _chapter(package: Package, name: str, margins: Margins, sheets: StyleSheets) -> Element:
    """Ids and links gain the chapter's name, so that they still meet once the chapters are joined."""
    data = package.read(name)
    declared = _ENCODING.match(data[:200])
    text = decode(data, f"text/html; charset={declared[1].decode() if declared else 'utf-8'}")
    root = parse(_SELF_CLOSED.sub(r"<\1\2></\1>", text))
    sheets.apply(root, text, name)
    rewrite_listings(list(descendants(root)))
    body = select_one(root, "body") or root
    for element in descendants(body):
        attrs = element.attrs
        if "id" in attrs:
            element.set("id", f"{name}:{attrs['id']}")
        if element.tag in ("img", "image") and not attrs.get("src", "").startswith(("http:", "https:")):
            part = resolve(name, unquote(attrs.get("src") or attrs.get("xlink:href", "")))
            element.tag, element.attrs = "img", margins.picture(attrs.get("alt", ""), package, part).attrs
        elif "href" in attrs and not _SCHEME.match(attrs["href"]):
            path, _, fragment = unquote(attrs["href"]).partition("#")
            element.set("href", f"#{resolve(name, path) if path else name}:{fragment}")
            if _NOTE_MARK.search(attrs.get("epub:type", "")):
                element.set("role", "doc-noteref")
    return new_element("div", *body.children)


def _keep_note_links(chapters: list[Element]) -> None:
    """Any other link within the book leads nowhere in Markdown, and leaves its words."""
    links = [it for chapter in chapters for it in descendants(chapter) if it.attrs.get("href", "")[:1] == "#"]
    marks = {link for link in links if mark_text(link)}
    ways_back = {f"#{it.attrs.get('id')}" for link in marks for it in (link, link.parent or link)}
    for link in links:
        if link not in marks and link.attrs["href"] not in ways_back:
            link.unset("href")
