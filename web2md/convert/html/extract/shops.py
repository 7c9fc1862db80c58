"""A shop is read for its goods and prices, which the model may pass over for the prose beside them."""

from __future__ import annotations

import re
from collections import defaultdict
from itertools import starmap

from .blocks import Box
from .candidates import Candidates, Span
from .choice import Choice

_PRICE = re.compile(r"[$€£¥￥₹]\s?\d|\d\s?(?:[€円元]|USD|EUR|kr\b|zł)")
_MAX_PRICE_LINE = 80  # letters
_NEAR_HEADLINE = 12  # blocks
_MIN_GOODS = 6
_UNLINKED_WEIGHT = 0.1  # a card's name is its longest link, or failing that its longest line
_MAX_CARD = 12  # blocks
_MAX_INTRODUCTION = 600  # letters


def keep_goods(choice: Choice) -> None:
    """Keeps the price below a product's name, and the names and prices in a category's grid."""
    page, keep, records = choice.page, choice.keep, choice.page.records
    if page.signals.json_ld_article or page.signals.forum:
        return
    blocks = page.blocks
    priced = [block.size <= _MAX_PRICE_LINE and bool(_PRICE.search(block.text)) for block in blocks]
    is_product = page.signals.one_product
    near = priced[page.title : page.title + _NEAR_HEADLINE]
    if is_product and any(near):
        keep[page.title + near.index(True)] = True
    cards = _largest_grid(page, records, priced)
    if len(cards) < _MIN_GOODS:
        return
    lead = range(page.title, cards[0][0])
    introduction = sum([blocks[at].size for at in lead if keep[at]])
    if introduction > _MAX_INTRODUCTION or (is_product and any(priced[at] for at in lead)):
        return  # goods that follow the page's own text, or its own product, are only suggestions
    for card in starmap(range, cards):
        name = max(
            card, key=lambda at: 0 if priced[at] else blocks[at].size * (blocks[at].linked + _UNLINKED_WEIGHT)
        )
        keep[name] = keep[next(at for at in card if priced[at])] = True


def _largest_grid(page: Candidates, records: list[Box], priced: list[bool]) -> list[Span]:
    grids: dict[int, list[Span]] = defaultdict(list)
    for record in records:
        start, end = span = page.spans[record.index]
        if start > page.title and end - start <= _MAX_CARD and any(priced[start:end]):
            grids[record.outer].append(span)
    return max(grids.values(), key=len, default=[])
