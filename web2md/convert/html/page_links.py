"""Every link of a page, those of closed menus included, each with the part of the page that it is in."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache

from ...core.document import ACTIONS, CONTENT, Link
from ...core.errors import redact
from .metadata import base_url, head_elements
from .parser import parse
from .render.links import Resolver
from .selectors import matches
from .tree import BLOCKS, Attributes, Element, descendants, names, text_of
from .visibility import all_children, is_hidden

_NAVIGATION, _FOOTER, _SIDEBAR = "Navigation", "Footer", "Sidebar"
_GROUP_BY_ROLE = {
    **dict.fromkeys(("nav", "navigation", "menu", "menubar", "header", "banner"), _NAVIGATION),
    **dict.fromkeys(("footer", "contentinfo"), _FOOTER),
    **dict.fromkeys(("aside", "complementary"), _SIDEBAR),
}
_GROUP_BY_NAME = re.compile(
    r"(?:^|\s)(?:(?:site|page|global|main|top|side|mobile|flyout)[-_]?)?"
    r"(?:(footer)|(sidebar)|nav|navbar|navigation|menu|header)(?:\s|$)"
)
_ADDRESS_ATTRIBUTE = {"a": "href", "area": "href", "frame": "src", "iframe": "src"}
_METHODS = names("data-method data-turbo-method data-ajax-method up-method")
_ACTING = _METHODS | {
    prefix + name
    for prefix in ("", "data-")
    for name in names("hx-post hx-put hx-patch hx-delete hx-confirm confirm turbo-confirm up-confirm")
}
_NO_FOLLOW = re.compile(r"(?<![\w:])(?:nofollow|none)\b", re.IGNORECASE)
# What the extension adds to a capture: see extension/capture/links.js.
_UNSEEN_IN_TAB = re.compile(r'<!--links ("[^>]*")-->')
_LONGEST_LABEL = 120
_MOST_LABEL_NODES = 200


def page_links(
    root: Element, url: str, captured: str = "", selector: str | None = None, heeds_robots: bool = True
) -> list[Link]:
    """Ask before the tree is pruned. `captured` is the HTML, if it came from a tab."""
    roots = [root]
    for unseen in _UNSEEN_IN_TAB.findall(captured):
        with suppress(ValueError):
            roots.append(parse(json.loads(unseen)))
    resolve = lru_cache(maxsize=None)(Resolver(base_url(root, url).partition("#")[0]).resolve)
    follows_none = heeds_robots and any(
        tag.attrs.get("name", "").lower() == "robots" and _NO_FOLLOW.search(tag.attrs.get("content", ""))
        for tag in head_elements(root)
    )
    if selector is not None:
        roots = [element for each in roots for element in matches(each, selector, outermost=True)]
    links = []
    for element, group in _link_elements(roots):
        attrs = element.attrs
        reference = attrs[_ADDRESS_ATTRIBUTE[element.tag]].strip()
        page, mark, fragment = reference.partition("#")
        if reference in ("", "#") or (target := resolve(page)) is None:
            continue
        if _acts(attrs):
            group = ACTIONS
        acts = follows_none or group == ACTIONS or "nofollow" in attrs.get("rel", "").lower()
        links.append(Link(target + mark + fragment, _label(element), group, acts))
    return without_repeats(links)


def canonical_url(root: Element, url: str) -> str:
    for tag in head_elements(root):
        if "canonical" in tag.attrs.get("rel", "").lower().split() and tag.attrs.get("href"):
            return redact(Resolver(base_url(root, url)).resolve(tag.attrs["href"]) or "")
    return ""


def without_repeats(links: Iterable[Link]) -> list[Link]:
    """One link for each URL, less any password. "Show" and "Delete" often share one, and it is safe."""
    best: dict[str, Link] = {}
    for link in links:
        if "@" in link.url or "@" in link.text:
            link = link._replace(url=redact(link.url), text=redact(link.text))
        known = best.get(link.url)
        if not known or _worth(link) > _worth(known):
            best[link.url] = link
    return [
        link._replace(text=link.text[:_LONGEST_LABEL] + "…") if len(link.text) > _LONGEST_LABEL else link
        for link in best.values()
    ]


def _worth(link: Link) -> tuple[bool, ...]:
    return link.group != ACTIONS, not link.acts, len(link.text) > 1, link.group == CONTENT


def _acts(attrs: Attributes) -> bool:
    if _ACTING.isdisjoint(attrs):
        return False
    return any(name not in _METHODS or attrs[name].lower() != "get" for name in _ACTING.intersection(attrs))


def _link_elements(roots: list[Element]) -> Iterator[tuple[Element, str]]:
    """In page order, each with its group. The outermost menu names all that is in it."""
    stack = [(root, CONTENT, False) for root in reversed(roots)]
    while stack:
        element, group, is_in_main = stack.pop()
        tag, attrs = element.tag, element.attrs
        if tag in _ADDRESS_ATTRIBUTE:
            if _ADDRESS_ATTRIBUTE[tag] in attrs and not ("frame" in tag and is_hidden(element)):
                yield element, group
        elif tag == "template":  # a pattern for scripts, whose addresses may be placeholders
            continue
        elif tag == "main" or attrs.get("role") == "main" or (tag == "article" and group == CONTENT):
            group, is_in_main = CONTENT, True
        elif group in (CONTENT, _NAVIGATION, _SIDEBAR) and tag not in ("html", "body"):
            group = _group_inside(element, group, is_in_main)
        for child in reversed(all_children(element)):
            if isinstance(child, Element):
                stack.append((child, group, is_in_main))


def _group_inside(element: Element, outer: str, is_in_main: bool) -> str:
    attrs = element.attrs
    group = _GROUP_BY_ROLE.get(attrs.get("role") or element.tag)
    # An article has a header, a footer and asides of its own. Some sites put their sidebar in `main` too.
    if is_in_main and element.tag in ("header", "footer", "aside"):
        return _SIDEBAR if _group_by_name(attrs.get("class", "")) == _SIDEBAR else outer
    if not group:
        if outer != CONTENT or is_in_main or not attrs:
            return outer
        return _group_by_name(attrs.get("class", "")) or _group_by_name(attrs.get("id", "")) or outer
    label = attrs.get("aria-label", "")
    if not label and (name := attrs.get("aria-labelledby")):
        nearby = zip(descendants(element.parent or element), range(_MOST_LABEL_NODES))
        label = next((text_of(node) for node, _ in nearby if node.attrs.get("id") == name), "")
    label = " ".join(label.split())[:60]
    return f"{group}: {label}" if label and label.lower() != group.lower() else group


@lru_cache(maxsize=1024)
def _group_by_name(name: str) -> str:
    found = _GROUP_BY_NAME.search(name.lower())
    return "" if not found else _FOOTER if found[1] else _SIDEBAR if found[2] else _NAVIGATION


def _label(link: Element) -> str:
    """The words that show; else those that are hidden; else what a screen reader would say."""
    attrs = link.attrs
    return (
        _words(link, with_unseen=False)
        or " ".join((attrs.get("aria-label") or attrs.get("title") or attrs.get("alt", "")).split())
        or _words(link, with_unseen=True)
    )


def _words(link: Element, with_unseen: bool) -> str:
    pieces = []
    stack = [*all_children(link)[::-1]]
    for _ in range(_MOST_LABEL_NODES):
        if not stack:
            break
        node = stack.pop()
        if isinstance(node, str):
            pieces.append(node)
        elif node.tag != "script" and node.attrs.get("aria-hidden") != "true":
            if with_unseen:
                pieces.append(node.attrs.get("alt") or node.attrs.get("title", ""))
            if node.tag in BLOCKS or node.tag == "br":
                pieces.append(" ")
                stack.append(" ")
            stack += (all_children(node) if with_unseen else node.children)[::-1]
    return " ".join("".join(pieces).split())
