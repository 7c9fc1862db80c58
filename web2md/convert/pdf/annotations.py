"""What lies over a page's content: links, the values of a form, and readers' comments."""

from __future__ import annotations

from collections.abc import Callable
from itertools import accumulate
from unicodedata import east_asian_width

from ...text.patterns import lazy_pattern
from .file import PdfFile
from .geometry import Matrix, is_empty, overlap, placed
from .layers import Layers
from .lookup import Entries, as_entries, as_text, entries_at, items_at, name_at, number_at, numbers_at
from .page import Box, Page, Style, Word
from .syntax import Stream
from .words import ASCENT, DESCENT

HIDDEN = 2 | 32  # an annotation's flags: Hidden and NoView
MULTILINE, PASSWORD, PUSH_BUTTON = 1 << 12, 1 << 13, 1 << 16  # a field's flags
DEEPEST_FIELD = 32
VALUE_SIZE = 10.0  # points, where the form leaves it open
LONGEST_QUOTE = 200

_FONT_SIZE = lazy_pattern(r"(\d{1,3}(?:\.\d+)?)\s+Tf")
_SHOW_TEXT = ("Stamp", "Watermark", "FreeText", "Widget")
_MARKS_ON_TEXT = {"Highlight": "On", "Underline": "On", "Squiggly": "On", "StrikeOut": "Strikes out"}


def add_annotations(
    file: PdfFile,
    source: Entries,
    page: Page,
    matrix: Matrix,
    layers: Layers,
    text_drawn_by: Callable[[Stream], str],
) -> None:
    values = []
    for item in items_at(file, source, "Annots"):
        annotation = as_entries(file, item)
        corners = numbers_at(file, annotation, "Rect")
        is_hidden = int(number_at(file, annotation, "F")) & HIDDEN or not layers.shows(annotation.get("OC"))
        if len(corners) != 4 or is_hidden:
            continue
        box = placed(corners, matrix)
        if is_empty(overlap(box, Box(0, 0, page.width, page.height))):
            continue
        kind = name_at(file, annotation, "Subtype")
        if kind == "Link":
            address = file.get(entries_at(file, annotation, "A"), "URI")
            if isinstance(address, bytes):
                is_wide = address.startswith(b"\xfe\xff")
                link = as_text(file, address) if is_wide else address.decode(errors="replace")
                for part in _marked_boxes(file, annotation, matrix) or [box]:
                    _link(page, part, link.strip("\0 \r\n"))
        elif kind == "Widget" and name_at(file, field := _with_inherited(file, annotation), "FT") != "Sig":
            values += _value_words(file, field, box)
        elif (
            name_at(file, annotation, "IT").lower() == "freetexttypewriter"
        ):  # fills in a form with no fields
            values += _value_words(file, {**annotation, "V": annotation.get("Contents")}, box)
        elif kind != "Popup":
            said = as_text(file, annotation.get("Contents"))
            appearance = file.get(entries_at(file, annotation, "AP"), "N")
            if not said and kind in _SHOW_TEXT and isinstance(appearance, Stream):
                said = text_drawn_by(appearance)
            quoted = _marked_boxes(file, annotation, matrix) if kind in _MARKS_ON_TEXT else []
            _comment(file, annotation, " ".join(said.split()), page, quoted)
    page.words += values


def _marked_boxes(file: PdfFile, annotation: Entries, matrix: Matrix) -> list[Box]:
    """One for each line of the text that it marks."""
    points = numbers_at(file, annotation, "QuadPoints")
    quads = [points[start : start + 8] for start in range(0, len(points) - 7, 8)]
    return [
        placed((min(quad[::2]), min(quad[1::2]), max(quad[::2]), max(quad[1::2])), matrix) for quad in quads
    ]


def _ems(text: str) -> list[float]:
    """A guess at each character's width."""
    return [1.0 if east_asian_width(character) in "WF" else 0.5 for character in text]


def _span_within(word: Word, box: Box) -> tuple[int, int]:
    """Which of a word's characters lie in the box. Japanese has no spaces, so a word may be a whole line."""
    text = word.text
    if word.turn or text.isascii() or max(_ems(text)) < 1:
        shared = overlap(box, Box(word.left, word.top, word.right, word.bottom))
        is_within = (shared.right - shared.left) * 2 >= word.right - word.left or (
            word.left <= box.left and box.right <= word.right
        )
        return (0, len(text)) if is_within else (0, 0)
    edges = _edges(word)
    inside = [n for n in range(len(text)) if box.left <= (edges[n] + edges[n + 1]) / 2 <= box.right]
    return (inside[0], inside[-1] + 1) if inside else (0, 0)


def _edges(word: Word) -> list[float]:
    ends = [0.0, *accumulate(_ems(word.text))]
    return [word.left + (word.right - word.left) * end / ends[-1] for end in ends]


def _words_under(page: Page, box: Box) -> list[tuple[int, int, int]]:
    """The index of each, and the span of its characters."""
    left, top, right, bottom = box
    spans = [
        (index, *_span_within(word, box))
        for index, word in enumerate(page.words)
        if top <= (word.top + word.bottom) / 2 <= bottom and word.left < right and word.right > left
    ]
    return [span for span in spans if span[2]]


def _link(page: Page, box: Box, address: str) -> None:
    for index, start, end in reversed(_words_under(page, box)):
        word = page.words[index]
        if end - start == len(word.text):
            word.link = address
            continue
        edges, parts = _edges(word), []
        for first, last, link in (
            (0, start, word.link),
            (start, end, address),
            (end, len(word.text), word.link),
        ):
            if first < last:
                text = word.text[first:last]
                part = Word(text, edges[first], word.top, edges[last], word.bottom, word.baseline, word.style)
                part.link, part.mark, part.follows_space = link, word.mark, word.follows_space and not first
                parts.append(part)
        page.words[index : index + 1] = parts


def _comment(file: PdfFile, annotation: Entries, said: str, page: Page, quoted: list[Box]) -> None:
    kind = name_at(file, annotation, "Subtype")
    if not (said or kind == "StrikeOut"):
        return
    spans = [span for box in quoted for span in _words_under(page, box)]
    quote = " ".join(page.words[index].text[start:end] for index, start, end in spans)
    if len(quote) > LONGEST_QUOTE:
        quote = quote[:LONGEST_QUOTE] + "…"
    about = f"{_MARKS_ON_TEXT[kind]} “{quote}”" if quote else ""
    if about or said:
        author = " ".join(as_text(file, annotation.get("T")).split())
        page.comments.append(": ".join(filter(None, (author, about, said))))


def _with_inherited(file: PdfFile, widget: Entries) -> Entries:
    field, parent = widget, widget
    for _ in range(DEEPEST_FIELD):
        parent = entries_at(file, parent, "Parent")
        if not parent:
            break
        field = {**parent, **field}
    return field


def _value(file: PdfFile, field: Entries) -> str:
    kind, flags = name_at(file, field, "FT"), int(number_at(file, field, "Ff"))
    if flags & (PASSWORD | PUSH_BUTTON):
        return ""
    if kind == "Btn":
        state = name_at(file, field, "AS") or name_at(file, field, "V")
        looks = entries_at(file, field, "AP", "N")
        # The buttons of a group share one value, which names the look of the one that is chosen.
        is_on = state not in ("", "Off") and (state in looks or not looks or "Length" in looks)
        return "☒" if is_on else "☐"
    options = [file.resolve(option) for option in items_at(file, field, "Opt")]
    pairs = [option for option in options if isinstance(option, list) and len(option) == 2]
    labels = {as_text(file, value): as_text(file, label) for value, label in pairs}
    values = [as_text(file, value) for value in items_at(file, field, "V")]
    return ", ".join(labels.get(value, value) for value in values if value)


def _value_words(file: PdfFile, field: Entries, box: Box) -> list[Word]:
    """Its lines, each as one word, squeezed if need be to stay within the field."""
    lines = [" ".join(line.split()) for line in _value(file, field).splitlines() if line.strip()]
    if not lines or box.right - box.left < 1 or box.bottom - box.top < 1:
        return []
    asked = _FONT_SIZE.search(as_text(file, field.get("DA")))
    is_text = name_at(file, field, "FT") != "Btn"
    size = min(
        (float(asked[1]) if asked and is_text else 0) or VALUE_SIZE, (box.bottom - box.top) / len(lines)
    )
    is_from_top = len(lines) > 1 or (
        int(number_at(file, field, "Ff")) & MULTILINE and box.bottom - box.top > 2 * size
    )
    top = box.top if is_from_top else (box.top + box.bottom - size) / 2
    inset = min(2.0, (box.right - box.left) / 4)
    words = []
    for line in lines:
        right = min(box.right - inset, box.left + inset + sum(_ems(line)) * size)
        baseline = top + ASCENT * size
        word = Word(line, box.left + inset, top, right, baseline + DESCENT * size, baseline, Style("", size))
        word.follows_space = True
        words.append(word)
        top += size
    return words
