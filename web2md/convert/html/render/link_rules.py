"""What links, images and embedded media become."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ..tree import HEADINGS, Element, child_elements, is_small, names, text_of
from .footnotes import mark_text
from .inline import LINK, LITERAL, Mark
from .links import (
    count_repeats,
    image_source,
    is_emoji,
    is_formula,
    is_icon,
    write_autolink,
    write_label,
    write_target,
)
from .state import LOOK_AHEAD, Walk, look_ahead

_PERMALINK_TEXT = re.compile(r"[#¶§🔗⚓︎\u200b\ue000-\uf8ff ]*|(?:perma)?link|anchor", re.IGNORECASE)
_NOT_CARDS = names("ul ol dl table tbody tr main body")
_CARD_DEPTH = 4


def link(walk: Walk, element: Element) -> None:
    href = element.attrs.get("href")
    url = None if href is None or href == "#" else walk.resolver.resolve(href)
    inline = walk.writer.inline
    if ("class" in element.attrs or not walk.verbatim) and not inline.pending and inline.ends_with_link():
        inline.pending.append(" ")  # styles set such links apart
    if url is None or (not href and walk.resolver.base):
        walk.enter(element.children)
        return
    fragment = walk.resolver.fragment(url) if "#" in url else ""
    if fragment and _link_within_page(walk, element, fragment):
        return
    children = element.children
    inside: list[Element] = []
    if len(children) == 1 and isinstance(children[0], str):
        autolink = "title" not in element.attrs and write_autolink(url, children[0])
        if autolink and not inline.is_inside(LINK):
            inline.add(LITERAL, autolink)
            return
    else:
        inside = look_ahead(element)
    title = element.attrs.get("title", "")
    if not walk.verbatim and _adds_no_target(walk, element, url, inside):
        return
    if title:
        is_control = len(inside) == LOOK_AHEAD or (not walk.verbatim and (inside or "class" in element.attrs))
        if is_control or count_repeats(title, element, url) >= (2 if walk.verbatim else 1):
            title = ""
    mark = Mark(LINK, f"]({write_target(url, title)})")
    if not children and walk.verbatim and len(element.attrs) == 1:
        inline.add(LITERAL, mark.opener + mark.closer)
    # A card that is one big link gives its target once, on its heading.
    card_heading = next((node for node in inside if node.tag in HEADINGS and node.children), None)
    if card_heading:
        walk.heading_links[card_heading] = mark
        walk.enter(children)
    else:
        walk.enter_marked(children, mark)


def image(walk: Walk, element: Element) -> None:
    attrs, inline = element.attrs, walk.writer.inline
    alt = attrs.get("alt", "")
    if is_formula(element):
        walk.add_formula(alt, display=False)
    elif is_emoji(element):
        inline.pending.append(alt)
    elif is_icon(element):
        if walk.writer.in_cell and "avatar" not in attrs.get("class", ""):  # a tick or a flag is the value
            inline.pending.append(f" {alt} ")
    elif url := (source := image_source(element)) and walk.resolver.resolve(source):
        if walk.verbatim or url not in walk.images or not _is_spare_image(walk, element):
            title = attrs.get("title", "")
            target = write_target(url, "" if title == alt else title)
            if alt.strip() and not walk.verbatim and walk.image_targets.get(alt) == target:
                target = ""  # a tick, say: its words count each time, and its address once
            else:
                walk.image_targets[alt] = target
            inline.add(LITERAL, f"![{write_label(alt)}]({target})")
        walk.images.add(url)
        walk.last_image = element
    elif alt.strip():
        inline.add(LITERAL, f"![{write_label(alt)}]()")


def embed(walk: Walk, element: Element) -> None:
    """A video, a sound or a frame that was not read becomes a link to it."""
    attrs = element.attrs
    holders = (element, *child_elements(element))
    source = next(filter(None, (node.attrs.get("src") or node.attrs.get("data-src") for node in holders)), "")
    url = source and walk.resolver.resolve(source)
    is_meant_for_readers = (
        element.tag != "iframe" or "title" in attrs or "embed" in source or "player" in source
    )
    if url and is_meant_for_readers and not is_icon(element) and not walk.writer.inline.is_inside(LINK):
        label = attrs.get("title", "").strip() or (
            "Embedded page" if "frame" in element.tag else element.tag.title()
        )
        walk.writer.inline.pending.append(" ")
        walk.writer.inline.add(LITERAL, f"[{write_label(label)}]({write_target(url)})")
        walk.then(" ")


def _adds_no_target(walk: Walk, element: Element, url: str, inside: list[Element]) -> bool:
    """Write only the content if the target is given anyway: cards repeat it, or it is this page."""
    images = [node for node in inside if node.tag == "img"]
    if images and len(inside) < LOOK_AHEAD and not text_of(element):
        if element.attrs["href"] in walk.text_link_targets:
            if any(image.attrs.get("alt") for image in images):
                walk.enter(element.children)
            return True
        is_repeat = _repeats_in_card(walk, element, url)
        is_repeat = is_repeat or url == walk.resolver.resolve(image_source(images[0]))
    else:
        is_repeat = "class" in element.attrs and _repeats_in_card(walk, element, url)
        is_repeat = is_repeat or (url == walk.resolver.page and walk.writer.heading_level > 0)
    if is_repeat:
        walk.enter(element.children)
    else:
        has_words = len(inside) < LOOK_AHEAD and bool(text_of(element))
        walk.last_link = (url, element) if has_words else None
    return is_repeat


def _repeats_in_card(walk: Walk, element: Element, url: str) -> bool:
    """A link in a sentence, or in another item or cell, keeps its target: nothing else shows it to be one."""
    if not walk.last_link or walk.last_link[0] != url or not element.parent:
        return False
    card = _small_box_around(walk.last_link[1], element)
    if not card or card.tag in _NOT_CARDS:
        return False
    return not any(isinstance(node, str) and node.strip() for node in element.parent.children)


def _is_spare_image(walk: Walk, element: Element) -> bool:
    """Pages repeat an image for another theme or screen size. Elsewhere its words, such as "Yes", count."""
    if walk.writer.in_cell or walk.writer.inline.has_text():
        return False
    alt, last = element.attrs.get("alt", "").strip(), walk.last_image
    if not alt or not last:
        return True
    holder = last.attrs.get("alt", "").strip() == alt and _small_box_around(last, element)
    return not text_of(holder) if holder else False


def _small_box_around(first: Element, second: Element) -> Element | None:
    around = set(_near_ancestors(first))
    common = next((node for node in _near_ancestors(second) if node in around), None)
    return common if common and is_small(common, 3 * LOOK_AHEAD) else None


def _near_ancestors(element: Element) -> Iterator[Element]:
    for _ in range(_CARD_DEPTH):
        if not element.parent:
            return
        element = element.parent
        yield element


def _link_within_page(walk: Walk, element: Element, fragment: str) -> bool:
    """Write a footnote's mark or a heading's link to itself. False for an ordinary link."""
    inline = walk.writer.inline
    if walk.in_note and walk.footnotes.leads_back(element, fragment):
        return True
    if label := walk.footnotes.label_for(element, fragment):
        inline.add(LITERAL, f"[^{label}]")
    elif mark := mark_text(element):
        inline.pending.append(f"[{mark}]")
    elif len(look_ahead(element)) < 6 and _PERMALINK_TEXT.fullmatch(text := text_of(element)):
        return bool(walk.writer.heading_level) or not text.isalpha()
    elif walk.writer.heading_level or any(child.tag in HEADINGS for child in child_elements(element)):
        walk.enter(element.children)
    else:
        return False
    return True
