"""A page's links in place of its text, as a page of their own that is never stored."""

from __future__ import annotations

import re
import zlib
from dataclasses import replace
from urllib.parse import unquote

from ..convert.formats import DOCUMENT_SUFFIXES
from ..convert.html import escape_text
from ..convert.html.render.links import write_label, write_target
from ..core.document import ACTIONS, CONTENT, Document, Link
from ..core.urls import page_key
from ..text.question import words_of
from ..text.relevance import Finder
from ..text.size import one_line
from ..text.terms import normalized

_FILES, _OTHER_SITES, _THIS_PAGE, _CONTACTS = "Files", "Other sites", "This page", "Mail and apps"
_LAST_GROUPS = (_FILES, _OTHER_SITES, _CONTACTS, "Footer", ACTIONS, _THIS_PAGE)
_FILE_SUFFIXES = (
    *DOCUMENT_SUFFIXES,
    *(".csv", ".tsv", ".zip", ".gz", ".tgz", ".bz2", ".xz", ".7z", ".dmg", ".exe", ".msi", ".deb", ".whl"),
    *(".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".mp3", ".mp4"),
)
_WEB_ADDRESS = re.compile(r"(?:https?://(?:www\.)?([^/?#]*)|([a-z][a-z0-9+.-]*:))?([^?#]*)", re.IGNORECASE)
_HEADINGS = {ACTIONS: "Actions (opening one may change something)"}


def link_list(page: Document, query: str = "") -> Document:
    """Its id starts with the page's, so that deleting the page deletes it too."""
    groups, notes = _grouped(page), []
    total = sum(map(len, groups.values()))
    if query:
        groups = _matching(groups, query)
        shown = sum(map(len, groups.values()))
        notes.append(f"{shown} of {total} links match the query; {total - shown} are left out.")
    else:
        own = len(groups.pop(_THIS_PAGE, ())) if len(groups) > 1 else 0
        more = f" {own} more point into this page itself: query finds those too." * bool(own)
        notes.append(f"The page's links, in place of its text: {total - own}.{more}")
    groups = dict(sorted(groups.items(), key=lambda group: _rank(group[0])))
    sections = [
        "\n".join([f"## {escape_text(one_line(_HEADINGS.get(name, name)))}", "", *map(_line, links)])
        for name, links in groups.items()
    ]
    markdown = "\n\n".join(sections) or ("No link matches." if total else "The page has no links.")
    list_id = page.id and f"{page.id}-links-{zlib.crc32(markdown.encode('utf-8', 'replace')) % 0x10000:x}"
    listed = [link._replace(group=name) for name, links in groups.items() for link in links]
    page = replace(page, author="", date="", standing=[])  # these are facts of its text
    return replace(page, markdown=markdown, id=list_id, notes=notes + page.notes, links=listed)


def _grouped(page: Document) -> dict[str, list[Link]]:
    groups: dict[str, list[Link]] = {}
    own_key, own_site = page_key(page.url), _parts(page.url)[0]
    seen = set()
    for link in page.links:
        key, fragment = page_key(link.url), link.url.partition("#")[2]
        if (key, fragment) in seen:  # it differs only in tracking parameters
            continue
        seen.add((key, fragment))
        site, scheme, path = _parts(link.url)
        if link.group == ACTIONS:
            group = ACTIONS
        elif key == own_key or not key:
            group = _THIS_PAGE
        elif scheme:
            group = _CONTACTS
        elif path.endswith(_FILE_SUFFIXES):
            group = _FILES
        else:
            group = _OTHER_SITES if site != own_site and link.group == CONTENT else link.group
        groups.setdefault(group, []).append(link)
    return groups


def _parts(url: str) -> tuple[str, ...]:
    """The site, any scheme that is not the web's, and the path."""
    found = _WEB_ADDRESS.match(url.lower())
    assert found is not None
    return found.groups("")


def _rank(group: str) -> int:
    kind = group.partition(":")[0]
    return -1 if group == CONTENT else _LAST_GROUPS.index(kind) + 1 if kind in _LAST_GROUPS else 0


def _matching(groups: dict[str, list[Link]], query: str) -> dict[str, list[Link]]:
    """Those with at least half as many of the query's words as the best has, and a group that it names."""
    finder, phrase = Finder(words_of(query)), normalized(query).casefold()

    def score(link: Link, group: str) -> int:
        text = f"{link.text} {unquote(link.url.split('/', 3)[-1] if group != _OTHER_SITES else link.url)}"
        if phrase == normalized(group).casefold() or (
            len(phrase) > 3 and phrase in normalized(text).casefold()
        ):
            return max(1, len(finder.words))
        return len(finder.find(text).sure)

    scores = {link: score(link, group) for group, links in groups.items() for link in links}
    least = max(1, (max(scores.values(), default=0) + 1) // 2)
    ranked = {
        group: sorted((link for link in links if scores[link] >= least), key=lambda link: -scores[link])
        for group, links in groups.items()
    }
    return {group: links for group, links in ranked.items() if links}


def _line(link: Link) -> str:
    target = write_target(link.url)
    if link.text in ("", link.url) and target == link.url and target.startswith(("http://", "https://")):
        return f"- <{target}>"
    return f"- [{write_label(one_line(link.text))}]({target})"
