"""Makes a document of a tagged file, whose author has said what is a heading, a paragraph or a table."""

from __future__ import annotations

from collections.abc import Sequence

from ....text.patterns import lazy_pattern
from ...html.tree import Element, descendants, new_element, text_of
from ..file import PdfFile
from ..layout.elements import page_elements
from ..layout.fractions import flatten_fractions
from ..layout.headings import mark_headings
from ..layout.marks import SECTION, SENTENCE_END, item_mark
from ..layout.paragraphs import Paragraph, commonest_style
from ..layout.stacks import is_long
from ..lines import lines_of, upright
from ..page import ARTIFACT, Block, Page
from ..syntax import Damaged
from ..tables import find_tables
from .blocks import blocks_of
from .structure import Structure

# Shares of the text, and of the paragraphs, past which the layout is the better guide.
MOST_UNTAGGED = 0.02
MOST_ARTIFACTS = 0.3
MOST_CUT_PARAGRAPHS = 0.15

_DIGITS = lazy_pattern(r"\d+")


def tagged_tree(
    file: PdfFile, pages: Sequence[Page], outline: Sequence[tuple[int, str, int]]
) -> Element | None:
    """None unless the tags hold nearly all the text, and divide it as a reader would."""
    if not file.get(file.catalog, "StructTreeRoot"):
        return None
    for page in pages:
        upright(page)
        flatten_fractions(page)
    try:
        structure = Structure(file, pages)
    except Damaged:
        return None
    if not _covers(structure, pages):
        return None
    placed = list(blocks_of(structure.root, 0))
    paragraphs = [part for _, part in placed if isinstance(part, Paragraph)]
    if _are_mere_lines(paragraphs) or _misses_tables(structure, pages):
        return None

    by_page: dict[int, list[Paragraph | Block]] = {page.number: [] for page in pages}
    for number, part in placed:
        by_page[number].append(part)
    _add_unclaimed(structure, pages, by_page)
    body = commonest_style(line for paragraph in paragraphs for line in paragraph.lines)
    tagged = {paragraph: paragraph.level for paragraph in paragraphs if paragraph.level}
    mark_headings([(page, by_page[page.number]) for page in pages], outline, body)
    if tagged:
        _prefer_tagged_levels(paragraphs, tagged, body.size)
    children = [child for page in pages for child in page_elements(page, by_page[page.number], body)]
    return new_element("div", *children)


def _prefer_tagged_levels(
    paragraphs: list[Paragraph], tagged: dict[Paragraph, int], body_size: float
) -> None:
    """Authors who use heading styles still set a title, and other headings, by hand."""
    first = next(iter(tagged))
    front = [paragraph for paragraph in paragraphs[: paragraphs.index(first)] if paragraph.level]
    title = max([first, *front], key=lambda paragraph: paragraph.style.size)
    least = min(1.05 * body_size, *[paragraph.style.size for paragraph in tagged])
    sizes = {
        tagged[one]: one.style.size for one in sorted(tagged, key=lambda one: one.style.size)
    }  # the largest
    level = 0
    for paragraph in paragraphs:
        if paragraph in tagged:
            paragraph.level = level = tagged[paragraph]
        elif paragraph.level:
            size = paragraph.style.size
            is_heading = size >= least and (level or paragraph is title or SECTION.match(paragraph.text))
            lesser = [rank - 1 for rank, largest in sizes.items() if size > largest + 0.6]
            paragraph.level = max(1, min(level + 1, 6, *lesser)) if is_heading else 0


def _covers(structure: Structure, pages: Sequence[Page]) -> bool:
    total = sum([len(word.text) for page in pages for word in page.words])
    untagged = artifacts = 0
    for (_, mark), words in structure.unclaimed.items():
        if mark == ARTIFACT:
            artifacts += sum([len(word.text) for word in words])
        elif any(not word.style.font for word in words):
            return False  # a form's values, which mean something only in their places
        else:
            untagged += sum([len(word.text) for word in words])
    return untagged < MOST_UNTAGGED * total and artifacts < MOST_ARTIFACTS * total


def _are_mere_lines(paragraphs: list[Paragraph]) -> bool:
    """Some producers tag each line as a paragraph, and others a whole page."""
    cut = sum(
        len(one.lines) == 1
        and is_long(one.lines[0])
        and not (one.level or one.is_code or item_mark(following.text) or SENTENCE_END.search(one.text))
        and following.text[:1].islower()
        for one, following in zip(paragraphs, paragraphs[1:])
    )
    lines = [len(paragraph.lines) for paragraph in paragraphs if not paragraph.is_code]
    return cut > max(2, MOST_CUT_PARAGRAPHS * len(paragraphs)) or 2 * sum(n for n in lines if n > 30) > sum(
        lines
    )


def _misses_tables(structure: Structure, pages: Sequence[Page]) -> bool:
    return "Table" not in structure.roles and any(find_tables(page)[0] for page in pages if page.rules)


def _add_unclaimed(
    structure: Structure, pages: Sequence[Page], by_page: dict[int, list[Paragraph | Block]]
) -> None:
    """Artifacts are mostly running headers and page numbers, but a letterhead is one too: each comes once."""
    unclaimed = {word for words in structure.unclaimed.values() for word in words}
    seen = set()
    for page in pages:
        above: list[Paragraph | Block] = []
        # A table's header, drawn again on a later page, is already over the rows.
        blocks = [part.element for part in by_page[page.number] if isinstance(part, Block)]
        headers = {
            "".join(text_of(node).split())
            for block in blocks
            for node in descendants(block)
            if node.tag == "th"
        }
        for line in lines_of([word for word in page.words if word in unclaimed]):
            is_margin = not 0.15 < line.baseline / page.height < 0.85
            key = _DIGITS.sub("", line.text) if is_margin else line.text
            if "".join(line.text.split()) in headers:
                continue
            if line.words[0].mark == ARTIFACT and (key in seen or not any(map(str.isalnum, key))):
                continue
            seen.add(key)
            paragraph = Paragraph([line])
            paragraph.is_margin, paragraph.is_code = True, False
            (above if line.top < page.height / 4 else by_page[page.number]).append(paragraph)
        by_page[page.number][:0] = above
