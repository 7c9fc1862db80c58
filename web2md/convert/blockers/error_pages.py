"""Pages that come with status 200 and only say that there is no page, or that it failed."""

from __future__ import annotations

from . import addresses, phrases
from .addresses import Navigation
from .marks import Marks
from .wording import FEW_WORDS, FIRST_SENTENCES, Wording, words_beside_notice

# With no, one, two, and three or more signs of an error: how many own words show a page to be content.
_OWN_WORD_LIMITS = (1, FEW_WORDS, 30, 60)
_CONVINCING_SIGNS = 2  # where no line is plainly a notice
_BARE_PAGE_OWN_WORDS = 16  # with fewer, and no menus, an error headline counts as two signs
# How many other words a line may have and still be plainly a notice.
_BESIDE_HEADLINE = 1
_BESIDE_SENTENCE = 3
_TOP_HEADINGS = 2  # the site's name may come first


def error_notice(navigation: Navigation, marks: Marks, text: Wording) -> str | None:
    """What an error page says, or None for any other page."""
    headline = next((line for line in text.headlines if _is_notice(line, _BESIDE_HEADLINE)), None)
    lead = text.prose[:FIRST_SENTENCES] if headline else text.lead
    sentence = next((line for line in lead if _is_notice(line, _BESIDE_SENTENCE)), None)
    hint = next((line for line in text.headlines + lead if _is_notice(line, FEW_WORDS)), None)
    said = headline or sentence or hint or next(filter(None, [*text.headings, *text.opening]), "")
    if marks.declares_error or _is_titled_404(navigation, text):
        return said
    was_sent = navigation.was_sent_to(addresses.ERROR)
    others = [line for line in text.opening if line != hint]
    signs = [
        headline or phrases.OOPS.are_in([*text.headings[:_TOP_HEADINGS], *text.prose[:1]]),
        sentence or any(_is_notice(line, FEW_WORDS) for line in lead) or (hint and not headline),
        was_sent or marks.has_error_name,
        marks.has_link_home or phrases.WAY_OUT.are_in(text.controls),
        # A label beside the words, as in "404" or "Error" over "Page not found".
        hint and (phrases.STATUS.are_in(others) or (headline and phrases.OOPS.are_in(others))),
    ]
    count = sum(map(bool, signs))
    if not (headline or sentence or was_sent or count >= _CONVINCING_SIGNS):
        return None
    # Under an ordinary heading, one notice may be content: a build's page can say "Server error".
    if text.is_document or (count == 1 and sentence and text.headings):
        count -= 1
    elif was_sent or (headline and marks.lacks_menus and text.says_less_than(_BARE_PAGE_OWN_WORDS)):
        count += 1
    return said if text.says_less_than(_OWN_WORD_LIMITS[min(count, len(_OWN_WORD_LIMITS) - 1)]) else None


def _is_notice(line: str, most_other_words: int) -> bool:
    beside = words_beside_notice(line)
    return phrases.STATUS.are_in([line]) if beside is None else beside <= most_other_words


def _is_titled_404(navigation: Navigation, text: Wording) -> bool:
    """True at any length, since teasers may follow. An article on 404s has it in its heading or URL too."""
    is_titled = any("404" in part and _is_notice(part, 0) for part in text.title)
    return is_titled and not text.is_document and "404" not in " ".join([navigation.asked, *text.headings])
