"""What an application sets beside its content: a record's fields, and the filters that are in force."""

from __future__ import annotations

from ..tree import HEADINGS, names
from .blocks import MOSTLY_LINKS
from .candidates import Candidates, Span
from .choice import Choice
from .features import name_of, name_words

PANELS = names("aside sidebar complementary")
_FIELD_PANELS = PANELS | names("side right details properties fields metadata")
_FILTERS = names("filter filters facet facets refinements")
_IN_FORCE = names("active applied current selected chip chips pill pills tag tags token tokens")
_MIN_FIELDS, _MAX_FIELD = 4, 30  # labels and values; letters in one
_MIN_UNLINKED = 0.4  # the share of a panel's parts that are plain text, as labels are
_MAX_PANEL = 3000  # letters
_TITLED_LIST = 2  # blocks


def keep_panels(choice: Choice) -> None:
    """On a published page such shapes are mostly archives and statistics, so only a list of terms counts."""
    page, keep, signals = choice.page, choice.keep, choice.page.signals
    if signals.article or signals.product_or_list or signals.forum:
        return
    for box in page.boxes[1:]:
        start, end = span = page.spans[box.index]
        if page.size_of(span) > _MAX_PANEL or all(keep[start:end]):
            continue
        words = name_words(f"{name_of(box.element)} {box.element.attrs.get('aria-label', '')}")
        if signals.published:
            is_terms = end - start <= _TITLED_LIST and page.blocks[end - 1].box.element.tag == "dl"
            is_panel = is_terms and bool(words & PANELS) and holds_fields(page, span)
        else:
            is_panel = bool(words & _FILTERS and words & _IN_FORCE) or (
                bool(words & _FIELD_PANELS) and holds_fields(page, span)
            )
        if is_panel:
            keep[start:end] = [True] * (end - start)


def holds_fields(page: Candidates, span: Span) -> bool:
    """Short labels and values. Values may be links, but a menu has few labels for its many links."""
    if page.size_of(span) > _MAX_PANEL:
        return False
    blocks = page.blocks[span[0] : span[1]]
    parts = [max(1, block.items) for block in blocks]
    plain = sum(
        count
        for count, block in zip(parts, blocks)
        if block.linked < MOSTLY_LINKS or block.box.element.tag == "dl" or block.box.element.tag in HEADINGS
    )
    total = sum(parts)
    return total >= _MIN_FIELDS and page.size_of(span) < total * _MAX_FIELD and plain >= _MIN_UNLINKED * total
