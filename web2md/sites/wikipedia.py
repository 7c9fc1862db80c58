"""Wikipedia: an article in any language, in the legacy markup or Parsoid's."""

from __future__ import annotations

import re
from urllib.parse import quote, unquote

from ..convert.html import Element, select, select_one, to_markdown
from ..convert.html.tree import child_elements, classes_of
from ..core.document import Document
from .kit.markup import fetched_or_rendered, remove, require, rewrite, text_at, unlink
from .kit.site import Address, Site, Visit
from .kit.steps import Found, Page, RouteFailed, Steps, get_page

# The second form names a script, as in /zh-tw/TITLE.
_ARTICLE_PATH = re.compile(r"/(?:wiki|[a-z]{2,3}-[a-z]{2,4})/(.+)")
_NOT_CONTENT = (
    ".mw-editsection, .mw-cite-backlink, .noprint, .navbox, .navbar, .vertical-navbox, .sidebar, .toc, #toc, "
    ".printfooter, .catlinks, .sistersitebox, .side-box.metadata, .authority-control, .mw-jump-link, "
    ".mw-empty-elt, .magnify, .mw-collapsible-toggle, .ambox .hide-when-compact, .mbox-image, .cs1-maint, "
    ".cs1-hidden-error, .mw-linkback-text, a[rel='mw:referencedBy']"
)
# Links that cost many tokens and lead to no reading: a picture's own page, and catalogue look-ups.
_USELESS_LINKS = (
    "a.mw-file-description, a.image, a.new, a[href$='_(identifier)'], a[href*='Special:BookSources'], "
    ".ambox a"
)


def _title(address: Address) -> str:
    match = _ARTICLE_PATH.fullmatch(address.path)
    return unquote(match[1]) if match else address.query.get("title", "")


def _is_article(address: Address) -> bool:
    query = address.query
    if not address.is_on("wikipedia.org") or "diff" in query or query.get("action", "view") != "view":
        return False
    if address.path == "/w/index.php":
        is_page = "search" not in query and bool({"title", "oldid", "curid"} & query.keys())
    else:
        is_page = bool(_ARTICLE_PATH.fullmatch(address.path))
    return is_page and not _title(address).startswith("Special:")


def _read_page(visit: Visit) -> Steps[Found]:
    return fetched_or_rendered(visit, _article_of_page, cookies=False)


def _read_api(visit: Visit) -> Steps[Document]:
    title, revision = _title(visit).replace(" ", "_"), visit.query.get("oldid", "")
    if not title or "curid" in visit.query:
        raise RouteFailed("the address names no title")
    path = "/".join(quote(part, safe="():,") for part in (title, revision) if part)
    origin = visit.origin.replace(".m.wikipedia.", ".wikipedia.")
    page = yield from get_page(f"{origin}/api/rest_v1/page/html/{path}", cookies=False)
    return _article_of_parsoid(page)


def _article_of_page(page: Page) -> Found:
    if select_one(page.root, "body.ns-special"):  # each language has its own word for "Special:"
        return None
    # A category's members and a file's details stand beside the parser's output, not in it.
    content = require(page.root, "#mw-content-text", "article")
    require(content, ".mw-parser-output, .mw-category-generated", "article")
    if select_one(content, ".noarticletext"):
        raise RouteFailed("there is no such article")
    remove(page.root, "#firstHeading .mw-editsection")
    return _article(page, content, text_at(page.root, "#firstHeading"))


def _article_of_parsoid(page: Page) -> Document:
    require(page.root, "section[data-mw-section-id]", "article")
    document = _article(page, require(page.root, "body", "article"), text_at(page.root, "title"))
    document.url = ""  # the address that was asked for, not the API's
    return document


def _article(page: Page, content: Element, title: str) -> Document:
    remove(content, _NOT_CONTENT)
    unlink(content, _USELESS_LINKS)
    for mark in select(content, "sup.reference a[href*='#'], sup.mw-ref a[href*='#']"):
        # Parsoid puts the page's name first, which is not the address that a redirect was read at.
        mark.set("href", "#" + mark.attrs["href"].partition("#")[2])
    for formula in select(content, "dd > .mwe-math-element, p > .mwe-math-element, .mwe-math-element-block"):
        _display_if_alone(formula)
    for box in select(content, ".infobox"):
        _tidy_infobox(box)
    markdown = to_markdown(content, page.base)
    return Document(markdown, title=title, url=page.response.url)


def _display_if_alone(formula: Element) -> None:
    """Editors set a formula on its own line by indenting it, or as a paragraph."""
    source, line = select_one(formula, "math[alttext]"), formula.parent
    if not source or not line:
        return
    is_alone = all(
        child is formula or (isinstance(child, str) and not child.strip(" \n\t.,;"))
        for child in line.children
    )
    if is_alone:
        line.children = [formula]  # a closing full stop would become a paragraph
    if is_alone or "mwe-math-element-block" in classes_of(formula):
        rewrite(formula, "math", alttext=source.attrs["alttext"], display="block")


def _tidy_infobox(box: Element) -> None:
    """A list of one item is just a value."""
    for values in select(box, "td ul"):
        items = child_elements(values)
        if len(items) == 1:
            rewrite(values, "div", *items[0].children)


SITE = Site("Wikipedia", {"page": _read_page, "API": _read_api}, owns=_is_article)
