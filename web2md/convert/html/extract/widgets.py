"""What the extension has read from an editor, a grid or a chart is content, whatever it looks like."""

from __future__ import annotations

from ..tree import HEADINGS
from .choice import Choice


def keep_widgets(choice: Choice) -> None:
    """Keeps each one whole, and the heading right above it."""
    page, keep = choice.page, choice.keep
    for box in page.layout.widgets:
        start, end = page.spans[box.index]
        if start < end:
            keep[start:end] = [True] * (end - start)
            if start and start - 1 != page.title and page.blocks[start - 1].box.element.tag in HEADINGS:
                keep[start - 1] = True
