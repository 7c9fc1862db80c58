"""OpenDocument text."""

from __future__ import annotations

from collections import Counter

from ...core.document import Document
from ..formats import Content
from ..options import Options
from .colours import BLENDED
from .opendocument.blended import drop_blended, page_colour
from .opendocument.forms import write_controls
from .opendocument.styles import Styles
from .opendocument.text import TextReader, drop_page_numbers
from .package import Package, child, damaged


def convert(content: Content, options: Options) -> Document:
    package = Package(content.response.body)
    root = package.xml("content.xml")
    text = child(root, "office:body", "office:text")
    if text is None:
        raise damaged("it holds no text document")
    reader = TextReader(package, root)
    ground = page_colour(root, reader.common, reader.styles)
    blended = drop_blended(text, reader.styles, ground)
    reader.margins.unread += Counter({BLENDED: blended, "form controls": write_controls(text)})
    body = reader.blocks(text)
    reader.margins.has_changes = child(text, "text:tracked-changes", "text:changed-region") is not None
    used = {"Standard", *(style.get("style:master-page-name") for style in root.iter("style:style"))}
    reader.styles = Styles(reader.common)  # the body's automatic styles reuse the names of the headers'
    pages = list(reader.common.iter("style:master-page"))
    used |= {page.get("style:next-style-name") for page in pages if page.get("style:name") in used}
    for page in pages:
        for part in page if page.get("style:name") in used else ():
            kind = part.tag.partition(":")[2][:6]
            if kind in ("header", "footer") and part.get("style:display") != "false":
                drop_page_numbers(part)
                reader.margins.unread[BLENDED] += drop_blended(part, reader.styles, ground)
                reader.margins.add_running(kind, reader.blocks(part))
    return reader.margins.document(body, package.properties(), content, options)
