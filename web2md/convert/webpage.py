"""An HTML page: converted, and checked for being a wall or an error in place of the page."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import TYPE_CHECKING

from ..core.document import Document
from ..core.errors import BridgeError
from ..core.fragments import read_fragment
from ..core.http import Redirect, Response
from ..core.urls import host_of, is_within
from ..text.patterns import lazy_pattern
from ..text.words import count_words
from .formats import Content, decoding_notes
from .html import UNRENDERED, convert_tree, text_of
from .html.parser import collector_paused
from .options import Options

if TYPE_CHECKING:
    from .blockers import Marks

# A page that refreshes to another is read for itself if it says more than this.
_LONGEST_STUB_CHARS = 1000
# The user's browser runs scripts, so a refresh in `noscript` counts only on a page with next to no text.
_LONGEST_SHELL_CHARS = 150
# With more text than this, menus included, and no password field, a page is not a wall.
_LONGEST_DOUBTFUL_CHARS = 30_000
_FEWEST_APP_WORDS = 30
_OPENING_CHARS = 500
_NOT_FOUND = lazy_pattern(r"\b404\b|(?:not|n.t) (?:be )?(?:found|find|exist)|見つかりません", re.IGNORECASE)


@collector_paused()  # until the tree is garbage, so that the collector meets it once, and frees it
def convert(content: Content, options: Options) -> Document | Redirect:
    # A saved page is the user's own choice, and never taken for a wall.
    asked = content.asked
    result = as_wanted(content, options) if asked is None else _checked(content, asked, options)
    content.forget_tree()
    return result


def _checked(content: Content, asked: str, options: Options) -> Document | Redirect:
    from . import blockers  # a saved file never needs it

    response = content.response
    marks = blockers.read_marks(content.tree, response.status >= 300)
    wanted: Document | BridgeError
    try:
        wanted = as_wanted(content, options)
    except BridgeError as error:  # if a wall is why the selector matches nothing, say that first
        wanted = error
    if isinstance(wanted, Document) and options.wants_main_content:
        text = wanted.markdown
    else:
        text = _text_to_judge(content, marks.has_field("password"))
    if response.captured is None and len(text) < _LONGEST_STUB_CHARS:
        target = blockers.refresh_target(response.headers.get("refresh", "")) or marks.refresh_target
        if target := target or (marks.noscript_target if len(text) < _LONGEST_SHELL_CHARS else ""):
            return Redirect(target)
    try:
        doubts = blockers.check_page(asked, response, marks, text, not options.wants_main_content)
    except BridgeError as error:
        # A crawl or a list of links would take in every dead link.
        if options.wants_links or not _is_app_behind_404(asked, response, marks, text):
            raise
        if options.wants_main_content:
            step = "Check the address, or pass full to read the page as it is."
            raise BridgeError(error.code, error.cause, step) from None
        doubts = ["The site answered 404, so this may stand in place of the page that was asked for."]
    if isinstance(wanted, BridgeError):
        raise BridgeError(wanted.code, ". ".join([wanted.cause, *doubts]), wanted.next_step)
    wanted.notes[:0] = doubts
    return wanted


def _is_app_behind_404(asked: str, response: Response, marks: Marks, text: str) -> bool:
    """A static host serves an app's every route as its 404 page, which then draws the right content."""
    from . import blockers

    if response.status != 404 or response.captured is None or count_words(text) < _FEWEST_APP_WORDS:
        return False
    if _NOT_FOUND.search(f"{marks.title} {text[:_OPENING_CHARS]}"):
        return False
    try:
        return not blockers.check_page(asked, replace(response, status=200), marks, text)
    except BridgeError:
        return False


def as_wanted(content: Content, options: Options) -> Document:
    links, canonical = [], ""
    if options.wants_links:
        from .html.page_links import canonical_url, page_links

        is_lifted = options.ignore_robots and is_within(host_of(content.response.url), options.ignore_robots)
        captured = content.response.captured or ""
        links = page_links(content.tree, content.base_url, captured, options.selector, not is_lifted)
        canonical = canonical_url(content.tree, content.base_url)
    anchor = read_fragment(content.fragment).name if content.fragment else ""
    document = convert_tree(
        content.tree,
        content.base_url,
        full=options.full,
        selector=options.selector,
        explain=options.explain,
        anchor=anchor,
    )
    document.links, document.canonical = links, canonical
    if content.response.captured is not None and UNRENDERED in document.notes:
        document.notes.remove(UNRENDERED)
    document.notes += decoding_notes(content.response, document.markdown)
    return document


def _text_to_judge(content: Content, asks_for_password: bool) -> str:
    """Menus would hide a wall from the checks, so a page that could be one is judged by its main content."""
    text = text_of(content.tree)
    if len(text) > _LONGEST_DOUBTFUL_CHARS and not asks_for_password:
        return text
    return convert_tree(content.tree, content.base_url).markdown
