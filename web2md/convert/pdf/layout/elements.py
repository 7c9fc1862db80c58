"""A page's paragraphs as elements: headings, lists, code and footnotes."""

from __future__ import annotations

import copy
import re

from ....text.patterns import lazy_pattern
from ...html.tree import Element, Nodes, append, descendants, new_element, page_mark, text_of
from ..lines import Line, inline, passage
from ..page import Block, Page, Style
from .marks import BULLET, NUMBER
from .paragraphs import Paragraph

_NOTE_MARK = lazy_pattern(r"(\d{1,3}|[*†‡§]{1,3})[.)]?\s*")


def page_elements(page: Page, parts: list[Paragraph | Block], body: Style) -> list[Element]:
    """The page's mark, its content, and what lies beside that."""
    asides = [f"Comment: {text}" for text in page.comments]
    if page.readings:
        asides.append("Readings (ruby): " + "、".join(dict.fromkeys(page.readings)))
    quotes = [new_element("blockquote", new_element("p", text)) for text in asides]
    return [page_mark(page.number), *_elements_of(parts, page.number, body), *quotes]


def _elements_of(parts: list[Paragraph | Block], number: int, body: Style) -> list[Element]:
    root = new_element("div")
    lists: list[tuple[float, Element]] = []  # those that are open, each with the left edge of its marks
    marks: dict[str, Element] = {}  # raised numbers and signs that no note has claimed yet
    largest = body.size  # of the text that holds them; on a short page, notes outnumber it
    code: list[Line] = []
    for index, part in enumerate(parts):
        if isinstance(part, Block):
            element = part.element
        elif part.is_code:
            code += part.lines
            after = parts[index + 1] if index + 1 < len(parts) else None
            if isinstance(after, Paragraph) and after.is_code and after.box.top > part.box.top:
                continue
            element, code = new_element("pre", _code_text(code)), []
        elif part.level:
            element = new_element(f"h{part.level}", *_unemphasised(inline(part.lines)))
        elif (mark := _note_mark(part, largest)) and mark[1] in marks:
            element = new_element("p", *inline(_without(part.lines, mark[0])), id=f"note-{number}-{index}")
            raised = marks.pop(mark[1])
            raised.adopt([new_element("a", mark[1], href="#" + element.attrs["id"])])
        else:
            element = _add_item(root, lists, part) or new_element("p", *passage(part.lines, 2))
        found = {text_of(node): node for node in descendants(element) if node.tag == "sup"}
        marks.update(found)
        if found and isinstance(part, Paragraph) and not part.level:
            largest = max(largest, part.style.size)
        if element.parent is None:
            lists.clear()
            append(root, element)
    return [child for child in root.children if isinstance(child, Element)]


def _note_mark(part: Paragraph, text_size: float) -> re.Match[str] | None:
    """The number or sign that it starts with, if it is set as a note: small, or with that raised."""
    first = part.lines[0].pieces[:1]
    if first and "sup" in first[0].tags:
        return _NOTE_MARK.fullmatch(first[0].text)
    return _NOTE_MARK.match(part.text) if part.style.size < text_size - 0.4 else None


def _add_item(root: Element, lists: list[tuple[float, Element]], part: Paragraph) -> Element | None:
    number = NUMBER.match(part.text)
    mark = number or BULLET.match(part.text)
    if not mark or mark.end() == len(part.text) or part.is_margin:
        return None
    tag, left, slack = "ol" if number else "ul", part.lines[0].left, 0.7 * part.style.size
    while lists and (left < lists[-1][0] - slack or left > lists[-1][0] + 12 * slack):
        lists.pop()
    if lists and left <= lists[-1][0] + slack and lists[-1][1].tag != tag:
        lists.pop()
    if not lists or (left > lists[-1][0] + slack and len(lists) < 9):
        holder = lists[-1][1].children[-1] if lists else root
        assert isinstance(holder, Element)
        lists.append((left, new_element(tag)))
        append(holder, lists[-1][1])
    item = new_element("li", *inline(_without(part.lines, mark[0])))
    if number:
        item.set("value", number[1])
    append(lists[-1][1], item)
    return item


def _without(lines: list[Line], mark: str) -> list[Line]:
    """The lines, less the mark with which they start."""
    count, words = len("".join(mark.split())), list(lines[0].words)
    while words and count >= len(words[0].text):
        count -= len(words.pop(0).text)
    if words and count:
        words[0] = copy.copy(words[0])
        words[0].text = words[0].text[count:]
    return [Line(words), *lines[1:]] if words else lines[1:]


def _unemphasised(children: Nodes) -> list[Element | str]:
    result: list[Element | str] = []
    for child in children:
        is_emphasis = isinstance(child, Element) and child.tag in ("b", "strong", "i", "em")
        result += _unemphasised(child.children) if isinstance(child, Element) and is_emphasis else [child]
    return result


def _code_text(lines: list[Line]) -> str:
    """Indents, runs of spaces and empty lines are only distances on the page."""
    margin = min(line.left for line in lines)
    rows: list[str] = []
    for before, line in zip([lines[0], *lines], lines):
        if line.baseline - before.baseline > 1.9 * line.style.size:
            rows.append("")
        text, reach = "", margin
        for word in line.words:
            pitch = max((word.right - word.left) / max(len(word.text), 1), 1)
            text += " " * min(max(round((word.left - reach) / pitch), bool(text and word.follows_space)), 200)
            text, reach = text + word.text, word.right
        rows.append(text)
    return "\n".join(rows)
