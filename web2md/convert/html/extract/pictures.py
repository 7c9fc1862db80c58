"""Pictures whose addresses cost more than they tell: thumbnails, long galleries and second copies."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple, Optional

from ..render.links import image_source, is_emoji, is_formula, is_icon, picture_name
from ..tree import Element, descendants, is_small, text_of
from .features import name_of, name_words
from .signals import PageSignals

_WORD = re.compile(r"\w+")
_NUMBER = re.compile(r"\d+")
_IMAGE_FILE = re.compile(r"\.(?:jpe?g|png|webp|gif|avif)(?:$|\?)", re.IGNORECASE)
_PAGE_LINK = re.compile(r"(?!#|javascript:|data:).{1,2000}", re.IGNORECASE)
_NEAR = 6  # pieces of text on either side of a picture
_MIN_GRID = 4  # cards
_MIN_GALLERY, _SHOWN = 6, 3  # pictures
_MIN_CAPTION = 20  # characters
_MAX_CAPTION_NODES = 20
_MAX_COMPARED = 300  # characters of a piece of text


class Picture(NamedTuple):
    element: Element
    source: str
    alt: str
    link: Element | None
    target: str
    at: int  # how many pieces of text come before it
    in_cell: bool


Text = tuple[str, Element, Optional[Element]]  # a piece of text, its parent, and the link around it


def thin_pictures(root: Element, signals: PageSignals) -> int:
    """Edits the pruned tree, and returns how many different pictures it no longer gives."""
    if not any(element.tag == "img" for element in descendants(root)):
        return 0
    pictures, texts = _read(root)
    for picture in pictures:
        if picture.target not in ("", picture.source) and picture_name(picture.target) == picture_name(
            picture.source
        ):
            _enlarge(picture)
    cut = _thumbnails(pictures, texts)
    _drop_thumbnails(cut, texts)
    # In a story, a thread or an app, each picture of a series may be a step or a piece of evidence.
    has_galleries = signals.product_or_list or (
        signals.published and not signals.article and not signals.forum
    )
    shown: set[str] = set()
    thumbnails = set(cut)
    rest = [picture for picture in pictures if picture not in thumbnails and not picture.in_cell]
    for _, run in groupby(rest, key=lambda picture: picture.at):
        distinct = list(_without_copies(run))
        surplus = _gallery_surplus(distinct) if has_galleries else []
        for picture in surplus:
            _replace(picture, "")
        cut += surplus
        if len(distinct) == 1 and distinct[0].source not in shown:
            _merge_caption(distinct[0], texts)
        shown.update(picture.source for picture in distinct)
    return len({picture_name(picture.source) for picture in cut})


def _read(root: Element) -> tuple[list[Picture], list[Text]]:
    pictures: list[Picture] = []
    texts: list[Text] = []
    stack: list[tuple[Iterator[Element | str], Element, Element | None, bool]]
    stack = [(iter(root.children), root, None, False)]
    while stack:
        children, parent, link, in_cell = stack[-1]
        for node in children:
            if type(node) is not Element:
                if node and not node.isspace():
                    texts.append((node, parent, link))
            elif node.tag == "img":
                if "hidden" not in node.attrs and (source := image_source(node)) and _is_picture(node):
                    alt = node.attrs.get("alt", "").strip()
                    target = link.attrs["href"] if link else ""
                    pictures.append(Picture(node, source, alt, link, target, len(texts), in_cell))
            elif node.children and node.tag not in ("head", "script"):
                is_link = node.tag == "a" and _PAGE_LINK.fullmatch(node.attrs.get("href", ""))
                stack.append(
                    (iter(node.children), node, node if is_link else link, in_cell or node.tag == "td")
                )
                break
        else:
            stack.pop()
    return pictures, texts


def _is_picture(image: Element) -> bool:
    return not (is_icon(image) or is_emoji(image) or is_formula(image))


def _replace(picture: Picture, alt: str) -> None:
    picture.element.attrs = {"alt": alt}
    picture.element.parent = None  # a `picture` element around it names further sources


def _enlarge(picture: Picture) -> None:
    """A picture that links to its larger self needs one address."""
    picture.element.attrs = {"src": picture.target, "alt": picture.alt}


def _around(picture: Picture, texts: list[Text]) -> list[Text]:
    return texts[max(0, picture.at - _NEAR) : picture.at + _NEAR]


def _repeats_text(alt: str, texts: list[Text]) -> bool:
    said = " ".join([words[:_MAX_COMPARED] for words, _, _ in texts]).lower()
    return set(_WORD.findall(alt.lower())) <= set(_WORD.findall(said))


def _thumbnails(pictures: list[Picture], texts: list[Text]) -> list[Picture]:
    """In a grid of cards, the pictures that lead where the card's words lead, or only repeat those words."""
    found = []
    for picture in pictures:
        links = [text for text in _around(picture, texts) if text[2]]
        if picture.link:
            is_thumbnail = not _IMAGE_FILE.search(picture.target) and any(
                link and link.attrs["href"] == picture.target for _, _, link in links
            )
        else:
            is_thumbnail = (
                bool(links)
                and " " in picture.alt
                and not picture.in_cell
                and _repeats_text(picture.alt, links)
            )
        if is_thumbnail:
            found.append(picture)
    return found if len({picture.at for picture in found}) >= _MIN_GRID else []


def _drop_thumbnails(thumbnails: list[Picture], texts: list[Text]) -> None:
    """A description stays if it tells its card from the others, and stands outside the card's link."""
    text_links = {link for _, _, link in texts} if thumbnails else set()
    uses = Counter(picture.alt for picture in thumbnails)
    for picture in thumbnails:
        adds_nothing = 2 * uses[picture.alt] > len(thumbnails) or _repeats_text(
            picture.alt, _around(picture, texts)
        )
        link = picture.link
        if link and link not in text_links:
            link.tag = "span"
        elif link and link.tag == "a" and not adds_nothing:
            inner = Element("a", link.attrs)
            inner.adopt(link.children)
            link.tag, link.attrs, adds_nothing = "div", {}, True
            link.adopt([Element("img", {"alt": picture.alt}), " ", inner])
        _replace(picture, "" if adds_nothing else picture.alt)


def _without_copies(run: Iterator[Picture]) -> Iterator[Picture]:
    """A gallery gives each picture in several sizes."""
    alts: dict[str, set[str]] = defaultdict(set)
    for picture in run:
        seen = alts[picture_name(picture.source)]
        if picture.alt in seen and not _leads_to_a_page(picture):
            _replace(picture, "")
        else:
            seen.update(("", picture.alt))
            yield picture


def _gallery_surplus(run: list[Picture]) -> list[Picture]:
    """All but the first few of many pictures that only a number tells apart."""
    alike = defaultdict(list)
    for picture in run:
        if not _leads_to_a_page(picture):
            alike[_NUMBER.sub("", picture.alt)].append(picture)
    return [
        picture for series in alike.values() if len(series) >= _MIN_GALLERY for picture in series[_SHOWN:]
    ]


def _leads_to_a_page(picture: Picture) -> bool:
    return bool(picture.link) and not _IMAGE_FILE.search(picture.target)


def _merge_caption(picture: Picture, texts: list[Text]) -> None:
    """A plain caption that repeats the picture's description is given once, as that description."""
    if len(picture.alt) < _MIN_CAPTION or picture.at == len(texts):
        return
    caption = None
    _, element, _ = texts[picture.at]
    while element.parent and is_small(element, _MAX_CAPTION_NODES):
        if any(node.tag in ("img", "a", "code", "math", "sub", "sup") for node in descendants(element)):
            break
        if not name_words(name_of(element)).isdisjoint(("caption", "figcaption")):
            caption = element
        element = element.parent
    if caption:
        short, long = sorted((text_of(caption), " ".join(picture.alt.split())), key=len)
        if short in long:
            picture.element.set("alt", long)
            caption.children = []
