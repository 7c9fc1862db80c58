"""What follows the # of an address: a place in the page, or in an app another page."""

from __future__ import annotations

import re
from typing import NamedTuple
from urllib.parse import unquote

from .urls import page_key, split_first_page

LINES = re.compile(r"(?:L|lines-)(\d{1,9})(?:C\d+)?(?:[-:]L?(\d{1,9})(?:C\d+)?)?")


class Fragment(NamedTuple):
    name: str  # an id, a heading's slug, `L120-L130` or `page=5`; decoded
    directive: str  # what follows `:~:`, such as `text=start,end`; as written
    is_route: bool  # the name is a page of an app, unless an element has it as its id


def read_fragment(written: str) -> Fragment:
    name, _, directive = written.partition(":~:")
    route, mark, anchor = name.partition("#")
    is_route = bool(name) and (not route.strip("!/") or "#" in page_key(f"#{route}"))
    if is_route and (inner := re.search(r"[?&]id=([^&]+)", route)) and not inner[1].isdecimal():  # docsify
        return Fragment(unquote(inner[1]), directive, False)
    if is_route and mark:
        return Fragment(unquote(anchor), directive, False)
    return Fragment(unquote(name), directive, is_route or "=" in name)


def anchor_of(url: str, runs_scripts: bool = True) -> str:
    """What `page_key` leaves out that may yet choose the text: a PDF's first page, or an app's screen."""
    if (first_page := split_first_page(url)[1]) > 1:
        return f"page={first_page}"
    name, _, is_route = read_fragment(url.partition("#")[2])
    return "" if is_route or not runs_scripts or name.lower() == "top" or LINES.fullmatch(name) else name
