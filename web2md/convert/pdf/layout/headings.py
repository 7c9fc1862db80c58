"""Which paragraphs are headings, and of what level."""

from __future__ import annotations

import unicodedata
from collections import defaultdict
from collections.abc import Sequence

from ..page import Block, Page, Style
from .marks import BULLET, CAPTION, CONTACT, CONTENTS_ENTRY, CONTENTS_TITLE, DIVISION, SECTION, SENTENCE_END
from .paragraphs import Paragraph, commonest_style, is_uniform

_ENOUGH = 3.0  # of the evidence that _evidence adds up
_BY_SIZE = ((1.35, 4.0), (1.14, 3.0), (1.05, 1.5), (0.93, 0.0), (0.87, -1.0), (0, -1.5))  # against the body


def mark_headings(
    pages: list[tuple[Page, list[Paragraph | Block]]], outline: Sequence[tuple[int, str, int]], body: Style
) -> None:
    titles: dict[int | None, dict[str, int]] = defaultdict(dict)
    for level, title, number in outline:
        titles[number].setdefault(_letters(title), level)
    headings, listed, entries = [], {}, range(0)
    for page, parts in pages:
        # An appendix or a form may be set in larger type than the rest.
        prose = [
            line for part in parts if isinstance(part, Paragraph) and part.lines[3:] for line in part.lines
        ]
        local = commonest_style(prose) if len(prose) > 8 else body
        usual = local if local.size > body.size else body
        entries = _contents(parts, may_go_on=bool(entries))
        for index, part in enumerate(parts):
            if not isinstance(part, Paragraph) or index in entries or not _may_be_heading(part):
                continue
            evidence = _evidence(parts, index, part, usual)
            title = _title_of(part, titles[page.number])
            if title and evidence > -1:
                listed[part] = titles[page.number].pop(title)
            if part in listed or CONTENTS_TITLE.fullmatch(part.text) or evidence >= _ENOUGH:
                headings.append(part)
    front = pages[0][1] if pages else []
    find = _cover_lines if pages[1:] and pages[0][0].number == 1 and _is_cover(front) else _bylines
    plain = find(front, set(headings)) - set(listed)
    _set_levels([heading for heading in headings if heading not in plain], listed)


def _is_cover(parts: list[Paragraph | Block]) -> bool:
    return len(parts) < 12 and all(isinstance(part, Paragraph) and len(part.text) < 100 for part in parts)


def _cover_lines(parts: list[Paragraph | Block], headings: set[Paragraph]) -> set[Paragraph]:
    """All but the title. As headings, they would push every later one down a level."""
    found = [part for part in parts if isinstance(part, Paragraph) and part in headings]
    title = max(found, key=lambda part: part.style.size, default=None)
    return {part for part in found if part is not title and not _is_numbered(part.text)}


def _is_numbered(text: str) -> bool:
    return bool(SECTION.match(text) or DIVISION.match(text))


def _bylines(parts: list[Paragraph | Block], headings: set[Paragraph]) -> set[Paragraph]:
    """Authors and dates under the title, which are large but head nothing."""
    run: list[Paragraph] = []
    for part in parts:
        if isinstance(part, Paragraph) and part in headings:
            run.append(part)
        elif run:
            break
    return {
        part
        for part, after in zip(run[1:], run[2:])
        if part.style.size < run[0].style.size
        and part.style.size <= after.style.size
        and not (part.style.is_bold or _is_numbered(part.text))
    }


def _is_prose(part: Paragraph) -> bool:
    is_long = len(part.text) > (150 if part.text[0] < "\u2e80" else 70)
    return is_long and bool(SENTENCE_END.search(part.text[-1]))


def _contents(parts: list[Paragraph | Block], *, may_go_on: bool) -> range:
    """The indexes of a table of contents, whose lines only name headings. It may go on from the last page."""
    flow = {index: part for index, part in enumerate(parts) if isinstance(part, Paragraph)}
    start = next((index + 1 for index, part in flow.items() if CONTENTS_TITLE.fullmatch(part.text)), 0)
    end = next((index for index, part in flow.items() if index >= start and _is_prose(part)), len(parts))
    paged = [
        index
        for index, part in flow.items()
        if start <= index < end and not part.is_margin and _ends_in_page_number(part)
    ]
    if not start and not (may_go_on and paged[1:]):
        return range(0)
    return range(start, end if end == len(parts) else max(paged, default=0) + 1)


def _ends_in_page_number(part: Paragraph) -> bool:
    words = part.lines[-1].words[-2:]
    is_tabbed = words[-1].text.isdecimal() and words[-1].left - words[0].right > 2 * part.style.size
    return is_tabbed or bool(CONTENTS_ENTRY.search(part.text))


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text))).lower()


def _title_of(paragraph: Paragraph, titles: dict[str, int]) -> str:
    """The outline's entry for it, which may lack its number."""
    if not titles:
        return ""
    text = paragraph.text
    number = SECTION.match(text) or DIVISION.match(text)
    forms = (_letters(text), _letters(text[number.end() :]) if number else "")
    return next((form for form in forms if form in titles), "")


def _may_be_heading(paragraph: Paragraph) -> bool:
    text = paragraph.text
    if len(text) > 200 or len(paragraph.lines) > 4 or paragraph.is_margin or paragraph.is_code:
        return False
    if CAPTION.match(text) or CONTENTS_ENTRY.search(text) or paragraph.lines[0].words[0].turn:
        return False
    letters = sum(map(str.isalpha, text))
    return (
        letters >= (3 if text.isascii() else 2)
        and letters > 0.4 * len(text.replace(" ", ""))
        and "=" not in text
    )


def _evidence(parts: list[Paragraph | Block], index: int, part: Paragraph, body: Style) -> float:
    text, style, box = part.text, part.style, part.box
    before = parts[index - 1] if index else None
    after = parts[index + 1] if index + 1 < len(parts) else None
    ratio = style.size / max(body.size, 1)
    section = SECTION.match(text)
    is_numbered = _is_numbered(text)
    score = next(points for least, points in _BY_SIZE if ratio >= least)
    if all(map(is_uniform, part.lines)):
        is_bolder = style.is_bold and not body.is_bold
        score += 2.5 if is_bolder else 1 if style.font != body.font else 0
        score += style.colour != body.colour and not part.lines[0].words[0].link
    score += 1.5 * (text.isupper() and text.isascii() and len(text) > 5)
    score += 2.5 if DIVISION.match(text) else 0 if not section else 1.5 if "." in section[1] else 0.5
    if SENTENCE_END.search(text[-1]) and text[-1] not in "?:":
        score -= 0.5 if ratio > 1.35 and len(text) < 50 else 1.5 if len(text) < 70 else 2.5
    if style.is_monospace and text.isascii() and not body.is_monospace:
        score -= 1.5
    score -= (
        3 * bool(BULLET.match(text))
        + 2 * (text[0].islower() or text[0] in '(\u201c"')
        + 2 * (text[-1] == ",")
    )
    score -= (len(text) > 90) + (len(part.lines) > 2) + 2 * (bool(CONTACT.search(text)))
    # A heading stands apart from what is before it, and over text that is no grander.
    space_above = box.top - before.box.bottom if before and before.box.top < box.top else 99
    score += 0.5 if space_above > 0.8 * style.size else -0.5
    if after is None or after.box.top < box.top or (isinstance(after, Paragraph) and after.is_margin):
        score -= 1 if ratio > 1.35 else 1.5
    elif isinstance(after, Paragraph):
        if after.style == style and not (is_numbered or text.isupper() > after.text.isupper()):
            score -= 1
        elif len(after.text) > 80 and after.box.top - box.bottom < 3 * style.size:
            score += 1 if len(text) < 60 and text[-1].isalnum() else 0.5
    if not is_numbered and len(text) < 30 and _is_among_labels(parts, index):
        score -= 2
    return score


def _is_among_labels(parts: list[Paragraph | Block], index: int) -> bool:
    """Whether it lies among figures and scraps of text, as on a chart."""
    texts = [part.text for part in parts[max(index - 1, 0) : index + 3] if isinstance(part, Paragraph)]
    figures = [text for text in texts if not any(map(str.isalpha, text))]
    return index > 0 and bool(figures) and (any("%" in text for text in figures) or max(map(len, texts)) < 30)


def _set_levels(headings: list[Paragraph], listed: dict[Paragraph, int]) -> None:
    """A heading is one level below the nearest grander one before it, unless the outline places it."""
    open_headings: list[Paragraph] = []
    for heading in headings:
        while open_headings and not _is_above(open_headings[-1], heading, listed):
            open_headings.pop()
        open_headings.append(heading)
        heading.level = min(len(open_headings), 6)


def _is_above(first: Paragraph, second: Paragraph, listed: dict[Paragraph, int]) -> bool:
    if CONTENTS_TITLE.fullmatch(first.text):
        return False
    if first in listed and second in listed:
        return listed[first] < listed[second]
    if abs(first.style.size - second.style.size) > 0.6:
        return first.style.size > second.style.size
    return _rank(first) < _rank(second)


def _rank(heading: Paragraph) -> tuple[int, bool, bool, bool]:
    """Among headings of one size, the lower is the grander."""
    text, style = heading.text, heading.style
    depth = 0
    if section := SECTION.match(text):
        depth = section[1].count(".")
    elif division := DIVISION.match(text):
        depth = -1 if any(word in division[0].lower() for word in ("part", "chapter", "編", "章")) else 0
    return depth, not style.is_bold, not (text.isupper() and text.isascii()), style.is_italic
