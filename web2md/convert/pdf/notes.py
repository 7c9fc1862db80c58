"""Says what a PDF holds that its Markdown lacks."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import groupby
from typing import Any

from ...core.document import NOT_READ
from .file import PdfFile
from .page import Page
from .syntax import text_string

LACKS = {
    "scanned": "{pages}: scanned or drawn, with no text layer. Open the file to see that.",
    "unreadable": "some or all text on {pages}, whose fonts do not say which letters they draw.",
    "hidden": "text on {pages} that a viewer does not show, such as white, inkless or covered text.",
    "damaged": "some or all of {pages}, where the file is damaged.",
    "too complex": "some or all of {pages}: too complex to read within the limits.",
    "too slow": "{pages}, which took longer than the call had left. Ask again, or open the file.",
    "layout": "the layout of {pages}. The words are given in the order drawn, with no tables or headings.",
    "pictures": "the pictures on {pages}. Open the file to see them.",
}
_PICTURE_SHARE = 0.05  # of the page; logos and icons are smaller
_BACKDROP_WORDS = 100  # a picture with more than this on it lies behind the content
_MOST_RANGES = 20
_MOST_NAMES = 20


def page_notes(pages: list[Page]) -> list[str]:
    numbers = {lack: [page.number for page in pages if lack in page.lacks] for lack in LACKS}
    return [NOT_READ + LACKS[lack].format(pages=ranges(found)) for lack, found in numbers.items() if found]


def shows_pictures(page: Page) -> bool:
    return any(
        (right - left) * (bottom - top) > _PICTURE_SHARE * page.width * page.height
        and sum(left <= word.left <= right and top <= word.top <= bottom for word in page.words)
        < _BACKDROP_WORDS
        for left, top, right, bottom in page.pictures
    )


def range_notes(first: int, last: int, total: int) -> list[str]:
    notes = []
    if last < total:
        notes.append(
            f"{NOT_READ}{ranges(range(last + 1, total + 1))} of {total}: too much for one call. "
            f"To go on, ask for the same address or file, ending in #page={last + 1}"
        )
    if first > 1:
        notes.append(
            f"{NOT_READ}{ranges(range(1, first))} of {total}, as #page={first} starts there. "
            "Leave it out to start at page 1."
        )
    return notes


def file_notes(file: PdfFile, pages: list[Page]) -> list[str]:
    notes = []
    if file.is_order_lost:
        notes.append(
            f"{NOT_READ}the file's list of pages, which is damaged: some may be missing or out of order."
        )
    if names := _attachments(file, pages):
        listed = ", ".join(names[:_MOST_NAMES]) + f" and {len(names) - _MOST_NAMES} more" * (
            len(names) > _MOST_NAMES
        )
        what = (
            "this portfolio's files (the text is only its cover)"
            if "Collection" in file.catalog
            else "attached files"
        )
        notes.append(f"{NOT_READ}{what}, which a PDF viewer can save: {listed}.")
    return notes


def ranges(numbers: Iterable[int]) -> str:
    """Such as "page 2" or "pages 1-3, 7"."""
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda at: at[1] - at[0])]
    shown = [f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs[:_MOST_RANGES]]
    more = sum(map(len, runs[_MOST_RANGES:]))
    noun = "pages" if len(runs) > 1 or len(runs[0]) > 1 else "page"
    return f"{noun} {', '.join(shown)}" + f" and {more} more" * bool(more)


def _attachments(file: PdfFile, pages: list[Page]) -> list[str]:
    entries: list[Any] = []
    waiting, seen = [file.get(file.get(file.catalog, "Names"), "EmbeddedFiles")], set()
    while waiting:
        node = waiting.pop()
        if id(node) not in seen:
            seen.add(id(node))
            entries += file.get(node, "Names", [])[1::2]
            waiting += reversed(file.each(node, "Kids"))
    for page in pages:
        marks = file.each(file.pages[page.number - 1], "Annots")
        entries += [file.get(mark, "FS") for mark in marks if file.get(mark, "Subtype") == "FileAttachment"]
    names = (text_string(file.get(entry, "UF") or file.get(entry, "F")) or "unnamed" for entry in entries)
    return list(dict.fromkeys(names))
