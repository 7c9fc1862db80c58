"""Splits stacks of lines into paragraphs, and finds those that run on in the next column."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from ....text.patterns import lazy_pattern
from ..lines import Line
from ..page import Block, Style
from .marks import BRACKETED, BULLET, CAPTION, CONTENTS_ENTRY, SENTENCE_END, SPACED_LABEL, item_mark
from .stacks import box_around, is_long

_NOTE_NUMBER = lazy_pattern(r"\d{1,3}(?=$|[A-Z][a-z])")  # LibreOffice may set no space after it


class Paragraph:
    def __init__(self, lines: list[Line]) -> None:
        self.lines = lines
        self.box = box_around(lines)
        self.text = " ".join(line.text for line in lines)
        self.style = commonest_style(lines)
        self.is_code = all(map(_is_code, lines))
        self.is_margin = False  # a header or footer
        self.level = 0  # of a heading


def commonest_style(lines: Iterable[Line]) -> Style:
    counts: Counter[Style] = Counter()
    for line in lines:
        counts[line.style] += len(line.text)
    return max(counts, key=counts.__getitem__, default=Style("", 10))


def is_uniform(line: Line) -> bool:
    """Whether all its words look alike, numbers and signs apart."""
    look = _look(line.style)
    return all(_look(word.style) == look or not word.text[:2].isalpha() for word in line.words)


def _look(style: Style) -> tuple[bool, bool, int, int]:
    return style.is_bold, style.is_italic and not style.is_bold, style.colour, round(style.size)


def _is_code(line: Line) -> bool:
    # Japanese fonts are of fixed pitch too.
    return line.style.is_monospace and all(
        (word.style.is_monospace and max(word.text, default="") < "\u2e80") or word.text.isdecimal()
        for word in line.words
    )


def _is_tabbed(line: Line) -> bool:
    """Whether it is a row, such as a title and its page, or a field and its value."""
    words = line.words[1:] if item_mark(line.text) else line.words
    tab = (1.5 if _is_code(line) else 3.5) * line.style.size
    return any(after.left - word.right > tab for word, after in zip(words, words[1:]))


def _starts_note(group: list[Line], line: Line) -> bool:
    """Whether the line starts with the number after that of the note above."""
    earlier, number = (_NOTE_NUMBER.match(one.words[0].text) for one in (group[0], line))
    return bool(earlier and number and int(number[0]) == int(earlier[0]) + 1)


def paragraphs_of(stack: list[Line], margin: float, *, finds_code: bool) -> list[Paragraph]:
    """`margin` is the right edge of the column."""
    groups = [[stack[0]]]
    for index, line in enumerate(stack[1:], 1):
        group = groups[-1]
        if finds_code and _is_code(line) and _is_code(group[0]) and _is_code(group[-1]):
            group.append(line)
        elif _starts_paragraph(group, line, stack[index + 1 : index + 2], margin):
            groups.append([line])
        else:
            group.append(line)
    paragraphs = [Paragraph(group) for group in groups]
    for paragraph in paragraphs:
        paragraph.is_code &= finds_code and bool(paragraph.text.strip("_-= "))
    return paragraphs


def _starts_paragraph(group: list[Line], line: Line, following: list[Line], margin: float) -> bool:
    last, size = group[-1], line.style.size
    first_word = line.words[0]
    needed = size if first_word.text[:1] >= "\u2e80" else first_word.right - first_word.left
    room = margin - last.right - needed  # what would be left, had the word been set on the line above
    has_ended = bool(SENTENCE_END.search(last.text))
    indent = line.left - last.left
    is_item = bool(item_mark(group[0].text))
    if CONTENTS_ENTRY.search(last.text) or _is_tabbed(last) or BRACKETED.fullmatch(line.text):
        return True
    if (
        SPACED_LABEL.match(line.text)
        or _starts_note(group, line)
        or (_is_tabbed(line) and not line.text[:1].islower())
    ):
        return True
    if item_mark(line.text):
        is_sign = BULLET.match(line.text) and line.text[0] not in "-\u2013\u2014\u2212・"
        if is_sign or has_ended or room > size or (is_item and line.left < group[0].left + size):
            return True
    if line.text[:1].islower() and not has_ended and room < 12 * size:
        return False
    was, now = last.style, line.style
    is_restyled = (was.is_bold, was.colour) != (now.is_bold, now.colour) or abs(was.size - size) > 0.6
    may_end = is_restyled and is_uniform(last) and (len(group) < 3 or has_ended) and not last.words[-1].link
    if may_end and (room > 0 or (is_uniform(line) and group[0].style == was)):
        return True
    if was.font != now.font and room > size and is_uniform(last):
        return True
    is_centred = abs(indent) > 0.5 * size and abs(indent + line.right - last.right) < size
    if is_centred and not has_ended:
        return False
    if room > (1.5 if has_ended else 5) * size and (has_ended or size < 14):
        return True
    if has_ended and indent > 0.7 * size:  # a first line, unless the lines after it hang there too
        return len(group) > 1 or (not is_item and bool(following) and following[0].left < line.left - 2)
    return (
        indent < -0.7 * size
        and len(group) > 1
        and abs(group[1].left - last.left) < 2
        and (group[0].left < last.left - 2 or has_ended)
    )


def join_across_columns(parts: list[Paragraph | Block]) -> list[Paragraph | Block]:
    """Captions, tables and notes that interrupt a paragraph come after it."""
    result: list[Paragraph | Block] = []
    for part in parts:
        if isinstance(part, Paragraph) and (start := _start_of(part, result[-6:])):
            start.lines = start.lines + part.lines
            start.text += " " + part.text
        else:
            result.append(part)
    return result


def _start_of(rest: Paragraph, earlier: list[Paragraph | Block]) -> Paragraph | None:
    if rest.level or rest.is_code or rest.is_margin or item_mark(rest.text) or CAPTION.match(rest.text):
        return None
    size = rest.style.size
    for part in reversed(earlier):
        if isinstance(part, Block) or CAPTION.match(part.text) or part.style.size < size - 0.5:
            continue
        last, first = part.lines[-1], rest.lines[0]
        is_open = (
            is_long(last) and last.right > part.box.right - 4 * size and not SENTENCE_END.search(last.text)
        )
        is_next_column = first.left > last.right and first.top < last.top
        reads_on = first.text[:1].islower() or (is_next_column and len(part.lines) > 1 and is_long(first))
        is_plain = not (part.level or part.is_code or part.is_margin)
        return part if is_open and reads_on and is_plain and _look(part.style) == _look(rest.style) else None
    return None
