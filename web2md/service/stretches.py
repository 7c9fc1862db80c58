"""One part of a stored page, without loading the rest."""

from __future__ import annotations

from contextlib import suppress

from ..core.document import Document
from ..core.errors import BridgeError
from ..history import History
from ..replies.parts import LONG_PAGE_CHARS, Reader, is_laid_out, lay_out


def open_page(history: History, page_id: str, budget: int) -> tuple[Document, Reader | None]:
    """The whole page; or a long one's header and layout, and the means to read a stretch of its text."""
    _, document = history.read(page_id, 0, 0)
    if is_laid_out(document, budget):
        return document, lambda start, end: history.read(page_id, start, end)[1].markdown
    _, document = history.read(page_id)
    if len(document.markdown) > LONG_PAGE_CHARS:  # from format 1, or the size of replies has changed
        lay_out(document, budget)
        with suppress(BridgeError):  # a history that cannot be written can still be read
            history.save_layout(document)
    return document, None
