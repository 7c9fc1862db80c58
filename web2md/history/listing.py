"""Entries as the tools and the command line show them."""

from __future__ import annotations

import time

from ..text.size import clip, one_line, size_of
from .answers import Hit
from .entries import AI_WRITTEN
from .search import Results

NO_MATCH = "No stored page matches."
_LAST_LINES_ROOM = 400


def describe(hit: Hit) -> str:
    saved = time.strftime("%Y-%m-%d %H:%M", time.localtime(hit.saved_at))
    # Beside a passage, the page's opening and its commonest words only push other answers down.
    summary = one_line(hit.summary, 2000) * (not hit.passages or hit.summary_by == AI_WRITTEN)
    tags = ", ".join(hit.tags) * (not hit.passages or hit.tags_by == AI_WRITTEN)
    lines = [
        f"- {one_line(hit.title or hit.url, 200)}",
        f"Id: {hit.id} · {saved} · {hit.words} words · {one_line(hit.url, 300)}",
        *(f"Match: {passage}" for passage in hit.passages if passage not in summary),
        summary and f"Summary ({hit.origin_of('summary')}): {summary}",
        tags and f"Tags ({hit.origin_of('tags')}): {tags}",
    ]
    return "\n  ".join(filter(None, lines))


def absent_words(results: Results) -> list[str]:
    return [f"On no page searched: {one_line(', '.join(results.absent), 200)}."] * bool(results.absent)


def listing(results: Results, room: int) -> str:
    """As many entries as fit, then what is missing."""
    shown, left = [], room - _LAST_LINES_ROOM
    for hit in results.hits:
        text = clip(describe(hit), room // 2)
        if (left := left - size_of(text) - 1) < 0:
            break
        shown.append(text)
    if len(shown) < results.total:
        shown.append("There are more: narrow the search, or raise limit.")
    return "\n".join([*(shown or [NO_MATCH]), *absent_words(results)])
