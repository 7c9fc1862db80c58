"""Stored pages as Markdown files, with their summaries and tags."""

from __future__ import annotations

import time
from pathlib import Path

from ..exports import write_page
from .store import History


def export(history: History, folder: Path, query: str = "", tag: str = "") -> int:
    page_ids = [entry.id for entry in history.search(query, tag)]
    for entry, document in map(history.read, page_ids):
        more = {name: getattr(entry, name) for name in ("summary", "summary_by", "tags", "tags_by")}
        saved = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(entry.saved_at))
        write_page(document, folder, {"saved": saved, **more})
    return len(page_ids)
