"""The bookmarks, which name a document's headings."""

from __future__ import annotations

from typing import Any

from .file import PdfFile
from .lookup import Entries, as_entries, as_text, entries_at, items_at
from .syntax import Damaged, Ref


def read_outline(file: PdfFile) -> list[tuple[int, str, int]]:
    """The level (from 1), title and page number of each bookmark that leads to a page, in order."""
    found = []
    try:
        stack = [(entries_at(file, file.catalog, "Outlines").get("First"), 1)]
        named = _named_destinations(file) if stack[0][0] else {}
        seen = set()
        while stack:
            reference, level = stack.pop()
            if not isinstance(reference, Ref) or reference.number in seen:
                continue
            seen.add(reference.number)
            bookmark = as_entries(file, reference)
            stack += [(bookmark.get("Next"), level), (bookmark.get("First"), level + 1)]
            title = " ".join(as_text(file, bookmark.get("Title")).split())
            number = _page_number(file, bookmark, named)
            if title and number:
                found.append((level, title, number))
    except Damaged:
        pass  # the outline only helps to find headings, so no text is lost with it
    return found


def _page_number(file: PdfFile, bookmark: Entries, named: dict[str | bytes, Any]) -> int | None:
    target = file.get(bookmark, "Dest") or file.get(entries_at(file, bookmark, "A"), "D")
    if isinstance(target, (str, bytes)):
        target = file.resolve(named.get(target))
    if isinstance(target, dict):
        target = file.get(target, "D")
    if isinstance(target, list) and target and isinstance(target[0], Ref):
        return file.page_number(target[0])
    return None


def _named_destinations(file: PdfFile) -> dict[str | bytes, Any]:
    named: dict[str | bytes, Any] = dict(entries_at(file, file.catalog, "Dests").items())
    stack = [entries_at(file, file.catalog, "Names", "Dests")]
    seen = set()
    while stack:
        node = stack.pop()
        pairs = items_at(file, node, "Names")
        named.update(
            (name, target) for name, target in zip(pairs[::2], pairs[1::2]) if isinstance(name, bytes)
        )
        for kid in items_at(file, node, "Kids"):
            if isinstance(kid, Ref) and kid.number not in seen:
                seen.add(kid.number)
                stack.append(as_entries(file, kid))
    return named
