"""App screens and plain pages, which the model has seen few of: there, only evident chrome is dropped."""

from __future__ import annotations

import re
from collections import Counter
from itertools import islice

from ..tree import HEADINGS, Element, classes_of, descendants, names
from .blocks import NEARBY_BOXES, Block, Box, is_main
from .candidates import Candidates, Span
from .choice import Choice
from .features import name_of, name_words
from .panels import PANELS, holds_fields

_ADVERTS = names("ad ads advert advertisement promo sponsored newsletter subscribe")
_CHROME_WORDS = (
    names(
        "nav navbar navigation menu breadcrumb breadcrumbs pagination toolbar topbar masthead banner "
        "share social related skip"
    )
    | _ADVERTS
)
_LAYOUT_WORDS = names(
    "slot unit box bar block container wrapper wrap area top bottom side site signup buttons"
)
_INTERACTIVE = names("a button input iframe")
_BESIDE_CONTENT = PANELS | {"header", "footer"}
_MAX_STATUS = 4  # blocks
_NEVER_CHROME = names("pre table tr td th") | HEADINGS
_ARTICLE_PROSE = 400  # letters
_PARAGRAPH = 120
_TINY_PAGE, _SMALL_PAGE = 700, 1500
_FEW_BLOCKS = 40  # menus included; most published pages have more in their chrome alone
_FEW_BLOCKS_FOR_ARTICLE = 20
_LITTLE_PROSE, _LITTLE_KEPT, _MAX_CHROME_SHARE = 0.3, 0.25, 0.6  # shares of the page's text
_SOME_LINKS, _MANY_LINKS, _ONLY_LINKS = 0.3, 0.6, 0.85  # shares of a box's text
_MAX_SEARCHED = 200  # elements
_FOR_VISITORS = re.compile(
    r"(?:skip|jump) to [\w ]{1,24}|sign (?:in|up)|log ?in|continue with \w+|create an account", re.IGNORECASE
)
_MIN_CONTROLS = 2  # blocks
_MAX_INVITATION = 12  # blocks
_COUNTS = re.compile(r"\d[\d,.]* [^\W\d].{0,60}")


def _is_screen(page: Candidates, keep: list[bool]) -> bool:
    """Whether the page is unlike the published ones that the model knows, or too small to need it."""
    signals = page.signals
    main_size = page.size_of(_main_span(page) or page.spans[0])
    few = _FEW_BLOCKS_FOR_ARTICLE if signals.article else _FEW_BLOCKS
    if main_size < _TINY_PAGE or len(page.layout.blocks) < few:
        return True
    enough = _PARAGRAPH if signals.article else _ARTICLE_PROSE
    if sum([size for size, kept in zip(page.sizes, keep) if kept]) < min(enough, _LITTLE_KEPT * main_size):
        return True
    if _is_app(page) and (page.layout.widgets or _has_controls(page)):
        return True
    if signals.article or signals.product_or_list or _is_one_article(page):
        return False
    # An app's template may have a description, but seldom a title for social sites.
    if not (signals.published or signals.titles[1]) or main_size < _SMALL_PAGE:
        return True
    prose = sum([block.size for block in page.blocks if _is_paragraph(block)])
    return not signals.published and prose < _LITTLE_PROSE * page.total


def _is_app(page: Candidates) -> bool:
    """An app's `main` often leaves out its figures, filters and panels."""
    return not page.signals.published and not page.signals.article


def _has_controls(page: Candidates) -> bool:
    """A long ticket has as much prose as an article, but also buttons within `main`."""
    start, end = _main_span(page) or (0, 0)
    return sum([block.controls > 0 for block in page.blocks[start:end]]) >= _MIN_CONTROLS


def _is_paragraph(block: Block) -> bool:
    return block.size > _PARAGRAPH and not block.items


def _is_one_article(page: Candidates) -> bool:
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


def keep_screen(choice: Choice) -> None:
    """Adds to the model's choice everything that is not both named and shaped like chrome."""
    page, keep = choice.page, choice.keep
    if not _is_screen(page, keep):
        return
    main = _main_span(page)
    wanted = [False] * len(keep)
    start, end = main if main and not _is_app(page) else page.spans[0]
    wanted[start:end] = [True] * (end - start)
    done = shown = 0
    for box in page.boxes[1:]:
        start, end = span = page.spans[box.index]
        if start < done:
            continue
        words = name_words(name_of(box.element))
        is_dialog = "dialog" in words and not page.signals.published
        is_record = is_dialog or (not words.isdisjoint(PANELS) and holds_fields(page, span))
        if not page.signals.published and _is_status(page, box):
            wanted[start:end] = [True] * (end - start)
        elif is_record and words.isdisjoint(_CHROME_WORDS):  # an app may show one above or beside its `main`
            if start >= shown:
                wanted[start:end] = [True] * (end - start)
                shown = end
        elif _is_chrome(page, box, words, in_main=main is not None and main[0] <= start < main[1]) or (
            main and (end <= main[0] or main[1] <= start) and _is_site_furniture(page, span, words)
        ):
            wanted[start:end] = [False] * (end - start)
            done = end
    if main and page.blocks[0].linked and _FOR_VISITORS.fullmatch(page.blocks[0].text):
        wanted[0] = False  # a skip link is often in no box of its own
    if main and _is_app(page):  # a bar such as "31 open, 4 closed" is links, but its figures are nowhere else
        for at in range(*main):
            wanted[at] = wanted[at] or bool(_COUNTS.fullmatch(page.blocks[at].text))
    keep[:] = [chosen or added for chosen, added in zip(keep, wanted)]


def _is_status(page: Candidates, box: Box) -> bool:
    """An alert, or the header that gives the screen's name and state, may stand above `main`."""
    start, end = span = page.spans[box.index]
    if end - start > _MAX_STATUS or page.linked_share(span) > _SOME_LINKS:
        return False
    if box.element.tag == "header" and start <= page.title < end:
        return page.blocks[page.title].box.element.tag == "h1"
    return box.element.attrs.get("role") == "alert"


def _main_span(page: Candidates) -> Span | None:
    for box in page.boxes:
        if is_main(box.element):
            return page.spans[box.index]
    return None


def is_named_chrome(box: Box) -> bool:
    return not name_words(name_of(box.element)).isdisjoint(_CHROME_WORDS)


def _name_is_confirmed(page: Candidates, box: Box, suspect: frozenset[str]) -> bool:
    """Only a link or a button confirms part of a name (`promo-code`), or `menu`, which may list food."""
    element = box.element
    for name in (*classes_of(element), element.attrs.get("id", "")):
        words = name_words(name) - _LAYOUT_WORDS
        if words and words <= _CHROME_WORDS and not words.isdisjoint(suspect - {"menu"}):
            return True
    return any(node.tag in _INTERACTIVE for node in islice(descendants(element), _MAX_SEARCHED))


def _is_chrome(page: Candidates, box: Box, words: set[str], in_main: bool) -> bool:
    span = page.spans[box.index]
    if page.size_of(span) > _MAX_CHROME_SHARE * page.total or (
        span[0] <= page.title < span[1] and page.title
    ):
        return False
    if box.element.tag in _NEVER_CHROME:
        return False
    if not words.isdisjoint(_CHROME_WORDS):
        suspect = _ADVERTS if in_main else _CHROME_WORDS
        return page.linked_share(span) > _SOME_LINKS or (
            not words.isdisjoint(suspect) and _name_is_confirmed(page, box, suspect)
        )
    if words.isdisjoint(_BESIDE_CONTENT) or _is_in_link(box.element):
        return False
    if _is_app(page) and not words.isdisjoint(PANELS) and span[1] - span[0] > 1:
        return page.linked_share(span) > _MANY_LINKS
    is_outermost = page.depth(span[0]) <= 1 and not _is_part_of_post(page, box)
    return page.linked_share(span) > _MANY_LINKS or (not in_main and is_outermost)


def _is_in_link(element: Element) -> bool:
    """A card may be one link. Its header is then all linked text, yet no menu."""
    for _ in range(NEARBY_BOXES):
        element = element.parent or element
        if element.tag == "a":
            return True
    return False


def _is_site_furniture(page: Candidates, span: Span, words: set[str]) -> bool:
    """Outside `main`: a footer, a box of links, or a small box that offers to sign in or to skip ahead."""
    start, end = span
    if start <= page.title < end and page.title:
        return False
    if "footer" in words or (page.linked_share(span) > _ONLY_LINKS and "table" not in words):
        return True
    return end - start <= _MAX_INVITATION and any(
        _FOR_VISITORS.fullmatch(block.text) for block in page.blocks[start:end]
    )


def _is_part_of_post(page: Candidates, box: Box) -> bool:
    """Whether it heads or signs a box that has a twin right before or after it."""
    start, end = page.spans[box.outer]
    pattern = page.box_patterns[box.outer]
    return any(
        page.box_patterns[each.index] == pattern
        for at in (start - 1, end)
        if 0 <= at < len(page.blocks)
        for each in islice(page.layout.outwards(page.blocks[at].box), NEARBY_BOXES)
    )
