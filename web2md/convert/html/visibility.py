"""What a reader cannot see. The parser empties such elements, so no later stage meets their text."""

from __future__ import annotations

import re

from ...core import vocabulary
from .folds import find_folds
from .tree import (
    Attributes,
    Element,
    Nodes,
    child_elements,
    classes_of,
    descendants,
    is_small,
    names,
    text_of,
)

_UNSEEN_TAGS = names("template noscript datalist rp desc defs metadata dialog audio video canvas")
_READER_ONLY_CLASSES = names(
    "sr-only visually-hidden visuallyhidden screen-reader-text screen-reader-only u-hiddenVisually "
    "element-invisible show-for-sr"
)
_HIDING_STYLE = re.compile(
    r"(?:^|[;\s])(?:display\s*:\s*none|visibility\s*:\s*(?:hidden|collapse)"
    r"|(?:left|top|text-indent)\s*:\s*-\d{4,}px|clip\s*:\s*rect\(\s*[01](?:px)?[,\s]+[01](?:px)?[,\s]+[01]\D)",
    re.IGNORECASE,
)
# Wrappers use these for layout and fade-ins, so they hide only an element's own text.
_VANISHING_STYLE = re.compile(
    r"(?:^|[;\s])(?:font-size|opacity)\s*:\s*0(?:px|pt|r?em|%)?\s*(?:[;!]|$)", re.IGNORECASE
)
_STREAMED_ID = re.compile(r"S:[0-9a-f]+")  # React sends late content hidden, then moves it into place
_MIN_NOSCRIPT_PAGE = 200  # characters; anything shorter only asks for JavaScript


class _HiddenAttributes(dict[str, str]):
    """They also keep what the element held, for the list of links."""

    content: Nodes


def may_be_unseen(tag: str, attrs: Attributes) -> bool:
    """A quick test on the start tag. drop_unseen decides, once the content is known."""
    if tag in _UNSEEN_TAGS or "hidden" in attrs:
        return True
    if "style" in attrs and (_HIDING_STYLE.search(attrs["style"]) or _VANISHING_STYLE.search(attrs["style"])):
        return True
    return "class" in attrs and not _READER_ONLY_CLASSES.isdisjoint(attrs["class"].split())


def is_hidden(element: Element) -> bool:
    """Whether the parser found this element unseen. It is then empty, but for scripts and formulas."""
    return "hidden" in element.attrs


def all_children(element: Element) -> Nodes:
    """As they were before a hidden element was emptied."""
    return element.attrs.content if isinstance(element.attrs, _HiddenAttributes) else element.children


def leaves_a_gap(element: Element) -> bool:
    """Whether a hidden element still takes up its place, as in a table's row."""
    style = element.attrs.get("style", "")
    return "visibility" in style or not _READER_ONLY_CLASSES.isdisjoint(classes_of(element))


def drop_unseen(body: Element, suspects: list[Element]) -> None:
    """Empty the unseen elements, and leave the hidden attribute on exactly those."""
    fallbacks = []
    folds = find_folds(filter(_is_undisplayed, suspects))
    for element in reversed(suspects):  # inner ones first, so that nothing is searched twice
        if element.tag == "noscript":
            fallbacks.append(element)
        elif element.tag == "template" and "shadowrootmode" in element.attrs:
            _attach_shadow_root(element)
        elif element in folds or _can_be_seen(element):
            element.unset("hidden")
        else:
            _hide(element)
    page_length = None
    for element in fallbacks:
        length = len(text_of(element))
        if length >= _MIN_NOSCRIPT_PAGE:
            page_length = page_length or len(text_of(body))
            if length * 3 > page_length:  # the page's text is here, as on a forum read without scripts
                continue
        if length or not _is_only_copy_of_image(element):
            _hide(element)


def _is_undisplayed(element: Element) -> bool:
    """Whether it is hidden in the way that a script undoes."""
    is_marked = "hidden" in element.attrs or "display:none" in element.attrs.get("style", "").replace(" ", "")
    return is_marked and element.tag not in _UNSEEN_TAGS


def _can_be_seen(element: Element) -> bool:
    tag, attrs = element.tag, element.attrs
    if tag in ("html", "body", "math"):  # a page may hide itself until its scripts have run
        return True
    if tag in ("audio", "video"):  # the rest is for browsers that cannot play them
        element.children = [child for child in child_elements(element) if child.tag == "source"]
    elif tag in _UNSEEN_TAGS and not (tag == "dialog" and "open" in attrs):
        return False
    if tag == "span" and _is_labelled_fold(element):  # or it would run into its number
        element.children = [" (", *element.children, ")"]
    if _is_openable(element) or _STREAMED_ID.fullmatch(attrs.get("id", "")):
        return True
    style = attrs.get("style", "")
    if "hidden" in attrs or _HIDING_STYLE.search(style):
        return False
    if not _READER_ONLY_CLASSES.isdisjoint(classes_of(element)) and "not-sr-only" not in attrs["class"]:
        return _names_an_icon_in_a_cell(element)
    if _VANISHING_STYLE.search(style):
        if "opacity" not in style and is_small(element, 12):
            return tag == "img" or any(map(_may_restore_size, descendants(element)))
        return tag == "img" or "transform" in style or bool(child_elements(element))
    return True


def _may_restore_size(element: Element) -> bool:
    """Whether it can be seen inside an element whose font size is 0. A bare span inherits that size."""
    return element.tag != "span" or "class" in element.attrs or "font" in element.attrs.get("style", "")


def _is_openable(element: Element) -> bool:
    """Whether it is a panel of tabs or of an accordion. The extension also checks the layout."""
    role = element.attrs.get("role")
    if element.attrs.get("hidden") == "until-found":
        return True
    if role in vocabulary.entries("popupRoles"):
        return False
    panel_class = re.compile(vocabulary.pattern("panelClass"), re.IGNORECASE)
    return (
        role in vocabulary.entries("panelRoles")
        or (role == "region" and "aria-labelledby" in element.attrs)
        or any(map(panel_class.search, classes_of(element)))
        or _follows_toggle(element)
        or _is_body_of_closed_details(element)
        or _is_labelled_fold(element)
    )


def _is_body_of_closed_details(element: Element) -> bool:
    """A script that animates the opening hides the body itself, as Docusaurus does."""
    details = element.parent
    if not details or details.tag != "details" or "open" in details.attrs or len(details.children) > 5:
        return False
    return element.tag == "div" and [child.tag for child in child_elements(details)] == ["summary", "div"]


def _is_labelled_fold(element: Element) -> bool:
    """A folded callout after its title, or a footnote after its number."""
    fold_class = re.compile(vocabulary.pattern("foldClass"), re.IGNORECASE)
    if not element.parent or not any(map(fold_class.search, classes_of(element))):
        return False
    first = next(node for node in element.parent.children if isinstance(node, Element) or node.strip())
    return first is not element


def _follows_toggle(panel: Element) -> bool:
    """A closed section of an accordion: its button, or a heading around that, comes just before it."""
    if not panel.parent or len(panel.parent.children) > 8:
        return False
    siblings = child_elements(panel.parent)
    if panel not in siblings[1:]:
        return False
    before = siblings[siblings.index(panel) - 1]
    return any(
        isinstance(node, Element)
        and node.attrs.get("aria-expanded") == "false"
        and node.attrs.get("aria-haspopup", "false") == "false"
        for node in (before, *before.children[:3])
    )


def _names_an_icon_in_a_cell(label: Element) -> bool:
    """A tick in a comparison table has no other text than its label for screen readers."""
    cell = label
    for _ in range(3):
        if not cell.parent or len(cell.parent.children) > 5:
            return False
        cell = cell.parent
        if cell.tag == "td":
            return is_small(cell, 16) and text_of(cell) == text_of(label)
    return False


def _hide(element: Element) -> None:
    # Pages hide the source of a formula on purpose, and keep data for site extractors in scripts.
    kept: list[Element | str] = []
    if element.tag != "template":
        stack = child_elements(element)[::-1]
        while stack:
            node = stack.pop()
            if node.tag in ("script", "math"):
                kept.append(node)
            elif not is_hidden(node) or len(node.children) < 8:
                stack += child_elements(node)[::-1]
    element.attrs = _HiddenAttributes(element.attrs, hidden="")
    element.attrs.content = element.children
    element.adopt(kept)


def _is_only_copy_of_image(noscript: Element) -> bool:
    """Lazy loaders put the real image in a noscript, usually beside a stand-in that names it too."""
    siblings = noscript.parent.children if noscript.parent else []
    if len(siblings) > 8 or (noscript.parent and noscript.parent.tag == "body"):
        return False
    return not any(
        isinstance(sibling, Element)
        and sibling.tag in ("img", "picture")
        and (sibling.tag == "picture" or any("src" in name and name != "src" for name in sibling.attrs))
        for sibling in siblings
    )


def _attach_shadow_root(template: Element) -> None:
    """Show a declared shadow tree in place of its host's children, which fill its slots."""
    host = template.parent
    if not host:
        return
    slotted: dict[str, list[Element | str]] = {}
    for child in host.children:
        if child is not template and (isinstance(child, Element) or child.strip()):
            name = child.attrs.get("slot", "") if isinstance(child, Element) else ""
            slotted.setdefault(name, []).append(child)
    for slot in [node for node in descendants(template) if node.tag == "slot"] if slotted else ():
        slot.adopt(slotted.pop(slot.attrs.get("name", ""), slot.children))
    host.adopt(template.children)
