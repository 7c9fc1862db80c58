"""What publishers set inside an article's body that is no part of it: teasers, appeals and credits."""

from __future__ import annotations

import re
from itertools import islice, takewhile

from ..tree import names
from .blocks import NEARBY_BOXES, Block
from .candidates import Candidates
from .choice import Choice
from .features import name_of, name_words

_ADVERT_LABEL = re.compile(
    r"\W*(?:advertisement|advert|anzeige|publicidad|publicité|広告|реклама"
    r"|(?:story|article) continues (?:below|after)[\w ]{0,24})\W*",
    re.IGNORECASE,
)
TEASER_LABEL = re.compile(
    r"\W*(?:related(?: \w+)?|(?:read|see) (?:more|next)|read also|also read|more|more (?:on|from) [\w ]{1,24}"
    r"|don.t miss|must read|recommended|trending|you (?:may|might) (?:also )?like|関連記事)\s*(?:[:：|»>]|$)",
    re.IGNORECASE,
)
_APPEAL = re.compile(
    r"\b(?:follow\b.{0,60}(?:\bon (?:twitter|facebook|instagram)|@\w)|like us on|join our\b"
    r"|share (?:it|this) (?:with|on|story)|(?:sign up|subscribe)\b.{0,60}\b(?:newsletter|our|inbox|here)"
    r"|click here to (?:get|subscribe))",
    re.IGNORECASE,
)
_INSERTS = names("related promo newsletter subscribe recirc teaser")
_CREDITS = names("credit credits copyright")
_MAX_LINE = 300  # letters
_MIN_HEADLINE = 30
_SHORT_LINE = 80
_ENDING = 3  # blocks
_MAX_INSERTS = 6  # blocks; with more, the page is a round-up and they are its entries
_MAX_PROMOTION = 8  # blocks
_MIN_HEADLINE_SPACES = 4
_MOSTLY_CAPITALS = 0.6
_MIN_LINKED_UNDER_LABEL, _MIN_LINKED_TEASER, _MIN_LINKED_PROMOTION = 0.75, 0.6, 0.2  # shares of the text
_SURE = 0.7  # a block with this chance stays, whatever its box is called


def drop_article_inserts(choice: Choice) -> None:
    page, keep, chances = choice.page, choice.keep, choice.chances
    if not page.signals.article or page.signals.forum:
        return
    blocks = page.blocks
    kept = [at for at, each in enumerate(keep) if each]
    leading_away: list[int] = []
    for at in kept:
        block = blocks[at]
        if block.size > _MAX_LINE or block.box.element.tag in ("pre", "table") or at == page.title:
            continue
        if _ADVERT_LABEL.fullmatch(block.text):
            keep[at] = False
        elif TEASER_LABEL.fullmatch(block.text):
            following = range(at + 1, min(at + 1 + _MAX_INSERTS, len(blocks)))
            links = list(takewhile(lambda below: blocks[below].linked > _MIN_LINKED_UNDER_LABEL, following))
            leading_away += [at, *links] if links else []
        elif _is_teaser(block) or (chances[at] < _SURE and _is_insert(page, block)):
            leading_away.append(at)
    if sum([keep[at] for at in set(leading_away)]) <= _MAX_INSERTS:
        for at in leading_away:
            keep[at] = False
    for at in kept[-_ENDING:]:
        block = blocks[at]
        if block.size <= (_MAX_LINE if block.linked else _SHORT_LINE) and _APPEAL.search(block.text):
            keep[at] = False


def _is_teaser(block: Block) -> bool:
    """A link to another story, under a label or in capitals."""
    if block.linked < _MIN_LINKED_TEASER or block.size < _MIN_HEADLINE:
        return False
    is_linked_phrase = (
        block.linked == 1 and block.text.isascii() and block.text.count(" ") >= _MIN_HEADLINE_SPACES
    )
    return bool(TEASER_LABEL.match(block.text)) or (
        is_linked_phrase and sum(map(str.isupper, block.text)) > _MOSTLY_CAPITALS * block.size
    )


def _is_insert(page: Candidates, block: Block) -> bool:
    """A picture's credit, or part of a box that is named as a promotion and leads elsewhere."""
    if block.size < _SHORT_LINE and not _CREDITS.isdisjoint(name_words(name_of(block.box.element))):
        return True
    for box in islice(page.layout.outwards(block.box), NEARBY_BOXES):
        start, end = span = page.spans[box.index]
        if end - start > _MAX_PROMOTION:
            break
        if page.linked_share(span) > _MIN_LINKED_PROMOTION and not _INSERTS.isdisjoint(
            name_words(name_of(box.element))
        ):
            return True
    return False
