"""Rewrites code that is laid out as rows, and diffs of any layout, as plain `pre` elements.

It runs before extraction, which would otherwise judge each line by itself. The `data-web2md-*` attributes
come from extension/capture/code-marks.js, and say what only a page's styles show.
"""

from __future__ import annotations

from collections.abc import Iterable

from ..tree import Element, descendants
from .blocks import rewrite_block, rewrite_comparison
from .rewriting import rewrite_rows
from .rows import is_code_cell


def rewrite_listings(elements: Iterable[Element]) -> None:
    cells, blocks = [], []
    for element in elements:
        attrs = element.attrs
        if not attrs and element.tag not in ("pre", "td"):
            continue
        if element.tag == "pre" or "data-web2md-code" in attrs:
            blocks.append(element)
        if "data-web2md-compare" in attrs:
            rewrite_comparison(element)
        elif is_code_cell(element):
            cells.append(element)
    seen = rewrite_rows(cells)
    for block in blocks:
        if block not in seen:  # nested blocks would take quadratic time
            inside = list(descendants(block))
            seen.update(inside)
            rewrite_block(block, inside)
