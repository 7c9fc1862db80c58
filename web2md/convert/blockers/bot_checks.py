"""Pages that ask the reader to prove to be human."""

from __future__ import annotations

from . import addresses, phrases
from .addresses import Navigation
from .marks import Marks
from .wording import Wording

_BLOCKING_STATUSES = (403, 429, 503)
_FIRST_SENTENCES = 5  # where the demand is looked for
_CONVINCING_SIGNS = 2
# A page with this many words in all is content.
_WORDS = 200
_WORDS_WITH_ONE_SIGN = 60
# With one sign only, so is a page with this many own words.
_OWN_WORDS = 4
_OWN_WORDS_WITHOUT_MENUS = 12
_OWN_WORDS_BESIDE_CAPTCHA_FORM = 30


def is_bot_check(status: int, navigation: Navigation, marks: Marks, text: Wording) -> bool:
    if text.words >= _WORDS:
        return False
    # Beside other fields, a captcha guards a form and not the page.
    has_widget = marks.has_challenge and not marks.has_field("password", "username", "identity")
    is_titled = phrases.CHALLENGE.are_in(text.title)
    is_headed = phrases.CHALLENGE.are_in(text.headings)
    signs = [
        is_titled or is_headed,
        is_titled and is_headed and marks.lacks_menus and not text.is_document,
        phrases.CHALLENGE.are_in(text.prose[:_FIRST_SENTENCES]),
        has_widget,
        has_widget and marks.lacks_menus and phrases.HUMAN_OR_ROBOT.are_in(text.opening),
        navigation.was_sent_to(addresses.CHALLENGE),
    ]
    if not any(signs):
        return False
    if status in _BLOCKING_STATUSES:
        return True
    if sum(signs) >= _CONVINCING_SIGNS:
        return not text.is_document or marks.lacks_menus or text.says_nothing_else
    return text.words < _WORDS_WITH_ONE_SIGN and text.own_words < _own_word_limit(marks, text, has_widget)


def _own_word_limit(marks: Marks, text: Wording, has_widget: bool) -> int:
    if text.is_document or not marks.lacks_menus:
        return _OWN_WORDS
    if not has_widget:
        return _OWN_WORDS_WITHOUT_MENUS
    has_form = len(marks.forms) > 1  # the first entry is for fields outside any form
    return _OWN_WORDS_BESIDE_CAPTCHA_FORM if has_form and not marks.has_field("other") else _OWN_WORDS
