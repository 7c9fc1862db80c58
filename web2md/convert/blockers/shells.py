"""Pages whose text has yet to be drawn: a spinner, an empty frame or a request for JavaScript."""

from __future__ import annotations

import re

from . import phrases
from .marks import Marks
from .wording import FIRST_SENTENCES, Wording

# A page with this many words is content.
_LOADING_WORDS = 40
_NO_SCRIPT_OWN_WORDS = 30
_MENU_ONLY_WORDS = 12  # in headings, links and buttons, with no sentence
_TRAILS_OFF = re.compile(r"(?:\w+,? ){0,2}\w+ ?(?:…|\.\.\.)")


def is_loading(text: Wording) -> bool:
    """Whether it only says that it is loading."""
    if text.words >= _LOADING_WORDS:
        return False
    trails_off = not text.headings and len(text.prose) == 1 and _TRAILS_OFF.fullmatch(text.prose[0])
    return bool(trails_off) or (not text.own_words and phrases.PLACEHOLDER.are_in(text.opening))


def asks_for_scripts(marks: Marks, text: Wording) -> bool:
    if text.is_document and not marks.lacks_menus:
        return False
    is_named = any("javascript" in line for line in [*text.headings, *text.prose[:FIRST_SENTENCES]])
    if is_named and marks.has_empty_app_root and text.says_less_than(_NO_SCRIPT_OWN_WORDS):
        return True
    return text.says_nothing_else and phrases.NEEDS_SCRIPTS.are_in(text.opening)


def is_empty_shell(marks: Marks, text: Wording, markdown: str) -> bool:
    """Whether HTML that no script has run on is only the frame of a page."""
    if not marks.has_scripts or "![" in markdown:
        return False
    is_blank = (marks.has_empty_main and text.says_nothing_else) or (
        marks.has_empty_app_root and text.says_less_than(1)
    )
    return is_blank or (not text.prose and text.words < _MENU_ONLY_WORDS)
