"""Embedded files and drawings, whose content is not in the HTML: each kind is named in a note."""

from __future__ import annotations

import re
from itertools import islice

from ....core.document import NOT_READ
from ..tree import Element, descendants
from . import inline_rules
from .context import Context
from .inline import LITERAL
from .links import write_label, write_target

UNREAD_FILE = f'{NOT_READ}files embedded in the page. Read the URL of each "Embedded file" link.'
UNREAD_MADE_FILE = f"{NOT_READ}files embedded in the page. The page made them, so they have no URL to read."
# A rendered page's capture has already read its drawings, or said that it could not.
UNRENDERED = f"{NOT_READ}what a chart or diagram shows. Read the page in the browser to get it."

_SMALLEST_SIDE = 50  # pixels
_FEWEST_LABELS = 4
_MOST_SEARCHED = 500  # elements
_MADE_IN_PAGE = re.compile(r"blob:|data:(?!image/)", re.IGNORECASE)
_CHART_NAME = re.compile(r"chart|graph(?!ic)|plot|diagram", re.IGNORECASE)


def embedded_file(context: Context, element: Element) -> None:
    """An `embed` or `object` becomes a link. What it holds is for browsers that cannot show the file."""
    url = _source(context, element)
    is_repeat = element.parent and element.parent.tag == "object" and _source(context, element.parent)
    context.enter(element.children)
    if url and not is_repeat and not _is_small(element):
        title = element.attrs.get("title", "").strip()
        label = write_label(f"Embedded file: {title}" if title else "Embedded file")
        context.writer.inline.pending.append(" ")
        context.writer.inline.add(LITERAL, f"[{label}]({write_target(url)})")
        context.then(" ")
        context.not_read.add(UNREAD_FILE)
    elif _MADE_IN_PAGE.match(_address(element)) and not _is_small(element):
        context.not_read.add(UNREAD_MADE_FILE)


def canvas(context: Context, element: Element) -> None:
    """With no layout to go by, a canvas counts if it is called a chart, or is given a size."""
    attrs = element.attrs
    names = " ".join(attrs.get(name, "") for name in ("id", "class", "aria-label"))
    if _CHART_NAME.search(names) or ("width" in attrs and not _is_small(element)):
        context.not_read.add(UNRENDERED)


def svg(context: Context, element: Element) -> None:
    """Its labels are kept, but say little without their places."""
    if element.children and UNRENDERED not in context.not_read and not _is_small(element):
        inside = islice(descendants(element), _MOST_SEARCHED)
        if sum(node.tag in ("text", "foreignobject") for node in inside) >= _FEWEST_LABELS:
            context.not_read.add(UNRENDERED)
    inline_rules.labelled_value(context, element)


def _address(element: Element) -> str:
    return element.attrs.get("src") or element.attrs.get("data", "")


def _source(context: Context, element: Element) -> str | None:
    source = _address(element)
    return context.resolver.resolve(source) if source else None


def _is_small(element: Element) -> bool:
    sides = (element.attrs.get(side, "").removesuffix("px") for side in ("width", "height"))
    return any(side.isdecimal() and len(side) < 3 and int(side) < _SMALLEST_SIDE for side in sides)
