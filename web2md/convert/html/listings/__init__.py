"""Rewrites code that is laid out as rows, and diffs of any layout, as plain `pre` elements.

It runs before extraction, which would otherwise judge each line by itself. The `data-web2md-*` attributes
come from extension/capture/code-marks.js, and say what only a page's styles show.
"""

from __future__ import annotations

from ..tree import Element, descendants
from .blocks import rewrite_block, rewrite_comparison
from .rewriting import rewrite_rows
from .rows import code_cells


def rewrite_listings(elements: list[Element]) -> None:
    blocks = []
    for element in elements:
        if element.tag == "pre" or "data-web2md-code" in element.attrs:
            blocks.append(element)
        if "data-web2md-compare" in element.attrs:
            rewrite_comparison(element)
    seen = rewrite_rows(code_cells(elements, blocks))
    for block in blocks:
        if block not in seen:  # nested blocks would take quadratic time
            inside = list(descendants(block))
            seen.update(inside)
            rewrite_block(block, inside)
