"""Pages that come with status 200 and only say that there is no page: errors and shells."""

from __future__ import annotations

import re

from . import addresses, phrases
from .addresses import Journey
from .marks import Marks
from .text import NEXT_TO_NOTHING, Text, words_beside_notice

# By the number of signs that agree: how many words of its own make a page more than a notice.
_ROOM = (1, NEXT_TO_NOTHING, 30, 60)
_TRAILS_OFF = re.compile(r"(?:\w+,? ){0,2}\w+ ?(?:…|\.\.\.)")


def error_notice(journey: Journey, marks: Marks, text: Text) -> str | None:
    """What an error page says, or None for any other page."""
    headline = next((line for line in text.headlines if _is_notice(line, 1)), None)
    lead = text.prose[:3] if headline else text.lead
    sentence = next((line for line in lead if _is_notice(line, 3)), None)
    hint = next((line for line in text.headlines + lead if _is_notice(line, NEXT_TO_NOTHING)), None)
    said = headline or sentence or hint or next(filter(None, [*text.headings, *text.opening]), "")
    if marks.declares_error or _is_titled_404(journey, text):
        return said
    was_sent = journey.was_sent_to(addresses.ERROR)
    others = [line for line in text.opening if line != hint]
    signs = [
        headline or phrases.OOPS.are_in([*text.headings[:2], *text.prose[:1]]),
        sentence or any(_is_notice(line, NEXT_TO_NOTHING) for line in lead) or (hint and not headline),
        was_sent or marks.has_error_name,
        marks.has_link_home or phrases.WAY_OUT.are_in(text.controls),
        # A label beside the words, as in "404" or "Error" over "Page not found".
        hint and (phrases.STATUS.are_in(others) or (headline and phrases.OOPS.are_in(others))),
    ]
    count = sum(map(bool, signs))
    if not (headline or sentence or was_sent or count >= 2):
        return None
    # Under a heading of the page's own, a lone notice may be the state of the thing it describes.
    if text.is_record or (count == 1 and sentence and text.headings):
        count -= 1
    elif was_sent or (headline and marks.stands_alone and text.says_under(16)):
        count += 1
    return said if text.says_under(_ROOM[min(count, 3)]) else None


def _is_notice(line: str, most_other_words: int) -> bool:
    beside = words_beside_notice(line)
    return phrases.STATUS.are_in([line]) if beside is None else beside <= most_other_words


def _is_titled_404(journey: Journey, text: Text) -> bool:
    """Such a page may go on with teasers. One that is about 404 has that in its heading or address too."""
    is_titled = any("404" in part and _is_notice(part, 0) for part in text.title)
    return is_titled and not text.is_record and "404" not in " ".join([journey.asked, *text.headings])


def is_waiting(text: Text) -> bool:
    """Whether it only says that it is loading."""
    if text.words >= 40:
        return False
    trails_off = not text.headings and len(text.prose) == 1 and _TRAILS_OFF.fullmatch(text.prose[0])
    return bool(trails_off) or (not text.own_words and phrases.PLACEHOLDER.are_in(text.opening))


def asks_for_scripts(marks: Marks, text: Text) -> bool:
    if text.is_record and not marks.stands_alone:
        return False
    is_named = any("javascript" in line for line in [*text.headings, *text.prose[:3]])
    if is_named and marks.has_empty_mount and text.says_under(30):
        return True
    return text.says_nothing_else and phrases.NEEDS_SCRIPTS.are_in(text.opening)


def is_unscripted_frame(marks: Marks, text: Text, markdown: str) -> bool:
    """Whether HTML that no script has run on is only the frame of a page."""
    if not marks.has_scripts or "![" in markdown:
        return False
    is_blank = (marks.has_empty_main and text.says_nothing_else) or (
        marks.has_empty_mount and text.says_under(1)
    )
    return is_blank or (not text.prose and text.words < 12)
