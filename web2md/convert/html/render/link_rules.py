"""What links, images and embedded media become."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ....text.patterns import lazy_pattern
from ..tree import HEADINGS, Element, child_elements, is_small, names, text_of
from .context import LOOK_AHEAD, Context, look_ahead
from .dates import real_date
from .footnotes import mark_text
from .inline import LINK, LITERAL, Mark
from .inline_rules import add_icon, named_count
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

_PERMALINK_TEXT = lazy_pattern(r"[#¶§🔗⚓︎\u200b\ue000-\uf8ff ]*|(?:perma)?link|anchor", re.IGNORECASE)
_NOT_CARDS = names("ul ol dl table tbody tr main body")
_CARD_DEPTH = 4


def link(context: Context, element: Element) -> None:
    href = element.attrs.get("href")
    url = None if href is None or href == "#" else context.resolver.resolve(href)
    inline = context.writer.inline
    if ("class" in element.attrs or not context.verbatim) and not inline.pending and inline.ends_with_link():
        inline.pending.append(" ")  # adjacent links are usually spaced by a style sheet
    if url is None or (not href and context.resolver.base):
        context.enter(element.children)
        return
    fragment = context.resolver.fragment(url) if "#" in url else ""
    if fragment and _link_within_page(context, element, fragment):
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
    if not context.verbatim and _write_without_target(context, element, url, inside):
        return
    if title and not context.verbatim and not inside and (date := real_date(element)):
        children, title = [date], ""
    if title:
        is_control = len(inside) == LOOK_AHEAD or (
            not context.verbatim and (inside or "class" in element.attrs)
        )
        if is_control or count_repeats(title, element, url) >= (2 if context.verbatim else 1):
            title = ""
    mark = Mark(LINK, f"]({write_target(context.resolver.shortened(url), title)})")
    if not children and context.verbatim and len(element.attrs) == 1:
        inline.add(LITERAL, mark.opener + mark.closer)
    # A card that is one big link gives its target once, on its heading.
    card_heading = next((node for node in inside if node.tag in HEADINGS and node.children), None)
    if card_heading:
        context.heading_links[card_heading] = mark
        context.enter(children)
    else:
        name = "aria-label" in element.attrs and not context.verbatim and named_count(element)
        context.enter_marked([name] if name else children, mark)


def image(context: Context, element: Element) -> None:
    attrs, inline = element.attrs, context.writer.inline
    alt = attrs.get("alt", "")
    if is_formula(element):
        context.add_formula(alt, display=False)
    elif is_emoji(element):
        inline.pending.append(alt)
    elif is_icon(element):
        if context.writer.in_cell and "avatar" not in attrs.get("class", ""):  # a tick or a flag is the value
            is_said = (
                alt and element.parent and is_small(element.parent, 6) and text_of(element.parent) == alt
            )
            inline.pending.append(" " if is_said else f" {alt or context.icons.meaning(element, True)} ")
        else:
            add_icon(context, element)
    elif url := (source := image_source(element)) and context.resolver.resolve(source):
        if context.verbatim or url not in context.images or not _is_alternate_image(context, element):
            title = attrs.get("title", "")
            target = write_target(url, "" if title == alt else title)
            if alt.strip() and not context.verbatim and context.image_targets.get(alt) == target:
                target = ""  # a repeated image, such as a tick, needs only its alt text
            else:
                context.image_targets[alt] = target
            inline.add(LITERAL, f"![{write_label(alt)}]({target})")
        context.images.add(url)
        context.last_image = element
    elif alt.strip():
        inline.add(LITERAL, f"![{write_label(alt)}]()")


def embed(context: Context, element: Element) -> None:
    """A video, a sound or a frame that was not read becomes a link to it."""
    attrs = element.attrs
    holders = (element, *child_elements(element))
    source = next(filter(None, (node.attrs.get("src") or node.attrs.get("data-src") for node in holders)), "")
    url = source and context.resolver.resolve(source)
    is_meant_for_readers = (
        element.tag != "iframe" or "title" in attrs or "embed" in source or "player" in source
    )
    if url and is_meant_for_readers and not is_icon(element) and not context.writer.inline.is_inside(LINK):
        label = attrs.get("title", "").strip() or (
            "Embedded page" if "frame" in element.tag else element.tag.title()
        )
        context.writer.inline.pending.append(" ")
        context.writer.inline.add(LITERAL, f"[{write_label(label)}]({write_target(url)})")
        context.then(" ")


def _write_without_target(context: Context, element: Element, url: str, inside: list[Element]) -> bool:
    """If the target is this page or is given nearby, write only the link's content and return True."""
    images = [node for node in inside if node.tag == "img"]
    if images and len(inside) < LOOK_AHEAD and not text_of(element):
        if element.attrs["href"] in context.text_link_targets:
            if any(image.attrs.get("alt") for image in images):
                context.enter(element.children)
            return True
        is_repeat = _repeats_in_card(context, element, url)
        is_repeat = is_repeat or url == context.resolver.resolve(image_source(images[0]))
    else:
        is_repeat = "class" in element.attrs and _repeats_in_card(context, element, url)
        is_repeat = is_repeat or (url == context.resolver.page and context.writer.heading_level > 0)
    if is_repeat:
        context.enter(element.children)
    else:
        has_words = len(inside) < LOOK_AHEAD and bool(text_of(element))
        context.last_link = (url, element) if has_words else None
    return is_repeat


def _repeats_in_card(context: Context, element: Element, url: str) -> bool:
    """Whether the link before it, in the same small box, has the same target.

    Never so in a sentence, or across items or cells: without its target it would read as plain text.
    """
    if not context.last_link or context.last_link[0] != url or not element.parent:
        return False
    card = _small_box_around(context.last_link[1], element)
    if not card or card.tag in _NOT_CARDS:
        return False
    return not any(isinstance(node, str) and node.strip() for node in element.parent.children)


def _is_alternate_image(context: Context, element: Element) -> bool:
    """Whether a repeated image is a copy for another theme or screen size, and not a value like a tick."""
    if context.writer.in_cell or context.writer.inline.has_text():
        return False
    alt, last = element.attrs.get("alt", "").strip(), context.last_image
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


def _link_within_page(context: Context, element: Element, fragment: str) -> bool:
    """Write a footnote's mark or a heading's link to itself. False for an ordinary link."""
    inline = context.writer.inline
    if context.in_note and context.footnotes.leads_back(element, fragment):
        return True
    if mark := mark_text(element):
        if label := context.footnotes.label_for(element, mark, fragment):
            inline.add(LITERAL, f"[^{label}]")
        else:
            inline.pending.append(f"[{mark}]")
    elif len(look_ahead(element)) < 6 and _PERMALINK_TEXT.fullmatch(text := text_of(element)):
        return bool(context.writer.heading_level) or not text.isalpha()
    elif context.writer.heading_level or any(child.tag in HEADINGS for child in child_elements(element)):
        context.enter(element.children)
    else:
        return False
    return True
