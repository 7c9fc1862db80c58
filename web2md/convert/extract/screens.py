"""App screens and plain pages, which the model has seen few of: there, only evident chrome is dropped."""

from __future__ import annotations

from collections import Counter

from ..tree import HEADINGS, names
from .blocks import Block, Box
from .candidates import Candidates, Span
from .features import name_of, name_words

_ADVERTS = names("ad ads advert advertisement promo sponsored newsletter subscribe")
_CHROME_WORDS = (
    names(
        "nav navbar navigation menu breadcrumb breadcrumbs pagination toolbar topbar masthead banner "
        "share social related skip"
    )
    | _ADVERTS
)
_PANELS = names("aside sidebar complementary")
_BESIDE_CONTENT = _PANELS | {"header", "footer"}
_MIN_FIELDS, _MAX_FIELD = 4, 30  # labels and values; letters in one
_NEVER_CHROME = names("pre table tr td th") | HEADINGS
_ARTICLE_PROSE = 400  # letters
_PARAGRAPH = 120
_TINY_PAGE, _SMALL_PAGE = 700, 1500
_LITTLE_PROSE = 0.3  # of the page


def is_screen(page: Candidates, keep: list[bool]) -> bool:
    """Whether the page is unlike the published ones that the model knows, or too small to need it."""
    signals = page.signals
    main_size = page.size_of(_main_span(page) or page.spans[0])
    if main_size < _TINY_PAGE:
        return True
    enough = _PARAGRAPH if signals.article else _ARTICLE_PROSE
    if sum([size for size, kept in zip(page.sizes, keep) if kept]) < min(enough, main_size / 4):
        return True
    if signals.article or signals.product or is_one_article(page):
        return False
    if not signals.described or main_size < _SMALL_PAGE:
        return True
    prose = sum([block.size for block in page.blocks if _is_paragraph(block)])
    return not signals.published and prose < _LITTLE_PROSE * page.total


def _is_paragraph(block: Block) -> bool:
    return block.size > _PARAGRAPH and not block.items


def is_one_article(page: Candidates) -> bool:
    """Whether the headline and some real prose share an `article` element that is not one of a series."""
    articles = [box for box in page.boxes if box.element.tag == "article"]
    counts = Counter(page.box_patterns[box.index] for box in articles)
    for box in articles:
        start, end = page.spans[box.index]
        if start <= page.title < end and counts[page.box_patterns[box.index]] == 1:
            return (
                sum([block.size for block in page.blocks[start:end] if _is_paragraph(block)]) > _ARTICLE_PROSE
            )
    return False


def keep_screen(page: Candidates, keep: list[bool]) -> None:
    """Adds to the model's choice everything that is not both named and shaped like chrome."""
    main = _main_span(page)
    wanted = [False] * len(keep)
    start, end = main or page.spans[0]
    wanted[start:end] = [True] * (end - start)
    done = shown = 0
    for box in page.boxes[1:]:
        start, end = span = page.spans[box.index]
        if start < done:
            continue
        words = name_words(name_of(box.element))
        is_dialog = "dialog" in words and not page.signals.published
        is_record = is_dialog or (not words.isdisjoint(_PANELS) and _holds_fields(page, span))
        if is_record and words.isdisjoint(_CHROME_WORDS):  # an app may show one above or beside its `main`
            if start >= shown:
                wanted[start:end] = [True] * (end - start)
                shown = end
        elif _is_chrome(page, box, words, in_main=main is not None):
            wanted[start:end] = [False] * (end - start)
            done = end
    keep[:] = [chosen or added for chosen, added in zip(keep, wanted)]


def _main_span(page: Candidates) -> Span | None:
    for box in page.boxes:
        if box.element.tag == "main" or box.element.attrs.get("role") == "main":
            return page.spans[box.index]
    return None


def is_named_chrome(box: Box) -> bool:
    return not name_words(name_of(box.element)).isdisjoint(_CHROME_WORDS)


def _holds_fields(page: Candidates, span: Span) -> bool:
    """Short labels and values, as in a ticket's side panel."""
    fields = max(span[1] - span[0], page.blocks[span[0]].items)
    return (
        fields >= _MIN_FIELDS and page.size_of(span) < fields * _MAX_FIELD and page.linked_share(span) < 0.4
    )


def _is_chrome(page: Candidates, box: Box, words: set[str], in_main: bool) -> bool:
    span = page.spans[box.index]
    if page.size_of(span) > 0.6 * page.total or (span[0] <= page.title < span[1] and page.title):
        return False
    if box.element.tag in _NEVER_CHROME:
        return False
    if not words.isdisjoint(_CHROME_WORDS):
        return page.linked_share(span) > 0.3 or not in_main or not words.isdisjoint(_ADVERTS)
    if words.isdisjoint(_BESIDE_CONTENT):
        return False
    return page.linked_share(span) > 0.6 or (not in_main and page.depths[span[0]] <= 1)
