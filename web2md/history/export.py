"""Stored pages as Markdown files, with their summaries and tags."""

from __future__ import annotations

import time
from pathlib import Path

from ..core.errors import BridgeError
from .page_files import write_page
from .store import History


def export(history: History, folder: Path, query: str = "", tag: str = "") -> int:
    """How many were written: a page that is deleted meanwhile is left out."""
    count = 0
    for page_id in [entry.id for entry in history.search(query, tag)]:
        try:
            entry, document = history.read(page_id)
        except BridgeError as error:
            if error.code == "unknown_page":
                continue
            raise
        more = {
            "summary": entry.summary,
            "summary_by": entry.origin_of("summary"),
            "tags": entry.tags,
            "tags_by": entry.origin_of("tags"),
        }
        saved = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(entry.saved_at))
        write_page(document, folder, {"saved": saved, **more})
        count += 1
    return count
