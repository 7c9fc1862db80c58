"""An entry as the tools and the command line show it."""

from __future__ import annotations

import time

from ..text.size import one_line
from .entries import Entry


def describe(entry: Entry) -> str:
    saved = time.strftime("%Y-%m-%d %H:%M", time.localtime(entry.saved_at))
    lines = [
        f"- {one_line(entry.title or entry.url, 200)}",
        f"Id: {entry.id} · {saved} · {entry.words} words · {one_line(entry.url, 300)}",
        entry.summary and f"Summary ({entry.summary_by}): {one_line(entry.summary, 2000)}",
        ", ".join(entry.tags) and f"Tags ({entry.tags_by}): {', '.join(entry.tags)}",
        entry.snippet and entry.snippet.strip("…") not in entry.summary and f"Match: {entry.snippet}",
    ]
    return "\n  ".join(line for line in lines if isinstance(line, str) and line)
