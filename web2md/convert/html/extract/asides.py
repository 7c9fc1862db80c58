"""Boxes that a page marks as secondary, but whose prose can pass for content."""

from __future__ import annotations

import re
from itertools import islice
from operator import mul

from ..tree import names
from .blocks import NEARBY_BOXES, Box, running
from .candidates import Candidates
from .choice import Choice
from .features import name_of, name_words
from .records import is_named_author

_LINK_BARS = names("breadcrumb breadcrumbs share")
_SUGGESTIONS = names("related recommendations sponsored")  # in a manual, related pages are content
_REPLY_FORM = names("comment respond")  # the blank form under a post
_ANY_NAME = re.compile(
    "|".join(sorted(_LINK_BARS | _SUGGESTIONS | {"signature", "comment-respond", "newsletter"}))
)
_SURE, _LIKELY = 0.8, 0.5  # the chances that save a closed dialog, and a box of links
_UNLIKELY = 0.4  # one block with this chance saves a form
_MIN_LINKED = 0.25
_MAX_SIGNATURE, _MAX_BUTTONS = 20, 3  # blocks
_MIN_REST = 200  # letters that must be left of the page


def drop_asides(choice: Choice) -> None:
    """Closed dialogs, suggestions, link bars, blank forms and signatures. A box's name is never enough."""
    page, keep, chances, is_thread = choice.page, choice.keep, choice.chances, choice.is_thread
    kept = running(map(mul, page.sizes, keep))
    expected = running(map(mul, page.sizes, chances))
    closed = page.closed_dialogs
    leading_away = (
        _LINK_BARS | _SUGGESTIONS if page.signals.article or page.signals.product_or_list else _LINK_BARS
    )
    # An app's forms hold its data, and a product's form its price.
    has_blank_forms = page.signals.published and not page.signals.one_product
    rest, done = kept[-1], 0
    for box in page.boxes[1:]:
        start, end = span = page.spans[box.index]
        size = kept[end] - kept[start]
        if not size or start < done or start <= page.title < end or rest - size < _MIN_REST:
            continue
        is_form = box.element.tag == "form" and has_blank_forms
        if (
            box not in closed
            and not is_form
            and not _ANY_NAME.search(box.element.attrs.get("class", "").lower())
        ):
            continue
        words = name_words(name_of(box.element))
        chance = (expected[end] - expected[start]) / page.size_of(span)
        if box in closed:
            is_aside = chance < _SURE
        elif is_form or (has_blank_forms and "newsletter" in words):
            is_aside = max(chances[start:end]) < _UNLIKELY
        elif words >= _REPLY_FORM:
            is_aside = chance < _LIKELY
        elif "signature" in words:
            is_aside = is_thread and _signs_a_post(page, box)
        else:
            is_aside = (
                bool(words & leading_away) and chance < _LIKELY and page.linked_share(span) > _MIN_LINKED
            )
        if is_aside:
            keep[start:end] = [False] * (end - start)
            rest, done = rest - size, end


def _signs_a_post(page: Candidates, box: Box) -> bool:
    """It closes a post, and does not name the author. A function's signature comes before its text."""
    start, end = page.spans[box.index]
    for outer in islice(page.layout.outwards(box), NEARBY_BOXES):
        first, last = page.spans[outer.index]
        if first < start:
            if last - end > _MAX_BUTTONS or end - start > _MAX_SIGNATURE:
                return False
            return not any(is_named_author(page, block) for block in page.blocks[start:last])
    return False
