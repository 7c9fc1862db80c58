"""Tells a page from what stands in its place: an error, a login wall, a bot check or an empty shell.

A ticket or an article may be about any of these, so wording alone condemns only a page that says
next to nothing else. The more its fields, markup and address agree, the more it may say.
"""

from __future__ import annotations

import json
import re
from http import HTTPStatus
from urllib.parse import urlsplit

from ...core.errors import BridgeError
from ...core.http import Response
from ...relay.scheduler import retry_delay
from ...text.markdown import quotable_text
from ...text.size import one_line
from ...text.words import count_words
from . import addresses, notices, walls
from .marks import Marks, read_marks
from .text import Text

__all__ = ["Marks", "check_page", "check_status", "read_marks"]

USE_THE_BROWSER = "Read it through the browser, with agent_convert."

_QUOTED_CHARS = 300
_LONGEST_WALL_CHARS = 20_000
_LONGEST_WORDED_WALL = 450  # words; only a redirect to a password field condemns a longer page


def check_page(
    asked: str, response: Response, marks: Marks, markdown: str, is_wanted_as_it_is: bool = False
) -> list[str]:
    """Raise unless `markdown`, the main content of an HTML response, may be the page that was asked for.

    A status, a header or a redirect proves that it is not. Where only its looks say so, and they are
    doubtful or the page is wanted as it is, the result is a note that says what it looks like.
    """
    if response.headers.get("cf-mitigated") == "challenge" or "x-amzn-waf-action" in response.headers:
        raise _bot_check(response)
    said = marks.alert or markdown
    if len(markdown) > _LONGEST_WALL_CHARS:
        check_status(response, said)
        return []
    journey = addresses.Journey(asked, response.url)
    may_be_login = response.status < 400 or response.status == 403
    if may_be_login and marks.has_field("password") and journey.was_sent_to(addresses.SIGN_IN):
        raise _login_required(response)
    if count_words(markdown) > _LONGEST_WORDED_WALL:
        check_status(response, said)
        return []
    text = Text(markdown, marks, journey)
    is_proven = response.status >= 300 or journey.was_sent_to_a_wall
    if walls.is_bot_check(response.status, journey, marks, text):
        if is_proven or not is_wanted_as_it_is:
            raise _bot_check(response)
        return [_looks_like("a bot check")]
    if may_be_login and walls.is_login_wall(journey, marks, text):
        if is_proven or not (is_wanted_as_it_is or walls.may_only_show_a_form(journey, marks, text)):
            raise _login_required(response)
        return [_looks_like("a sign-in page")]
    check_status(response, said)
    if notice := notices.error_notice(journey, marks, text):
        if is_wanted_as_it_is:
            return [_looks_like("an error page")]
        raise BridgeError(
            "http_error",
            f"{response.url} is an error page: it says {text.as_written[notice][:100]!r}",
            "Check the address, or pass full to read the page as it is.",
        )
    is_waiting, asks_for_scripts = notices.is_waiting(text), notices.asks_for_scripts(marks, text)
    if not response.is_from_browser:
        if is_waiting or asks_for_scripts or notices.is_unscripted_frame(marks, text, markdown):
            raise BridgeError("extraction_failed", f"{response.url} is drawn by scripts", USE_THE_BROWSER)
    elif asks_for_scripts:
        if is_wanted_as_it_is:
            return [_looks_like("a request to allow JavaScript")]
        step = "Allow JavaScript for this site in the browser, or pass full to read the page as it is."
        raise BridgeError("extraction_failed", f"{response.url} only asks for JavaScript", step)
    if is_waiting or not markdown.strip():
        raise BridgeError("extraction_failed", f"{response.url} has no text")
    return []


def check_status(response: Response, said: str = "") -> None:
    """`said` is the text of the response, which often names the real cause."""
    status = response.status
    if status < 300:
        return
    phrase = next((known.phrase for known in HTTPStatus if known == status), "")
    quotation = _quotation(said, f"{status} {phrase}")
    if status == 401:
        raise _login_required(response, quotation)
    cause = " ".join(
        [f"{response.url} answered {status} {phrase}".strip() + quotation + ".", *response.notes]
    )
    if status == 429:
        wait = retry_delay(status, response.headers)
        raise BridgeError("rate_limited", cause, f"Ask again in {wait:.0f} s." if wait else None)
    if status in (403, 407, 451, 999):
        step = _step(response) or "Check in the browser that you are signed in and may see it."
        raise BridgeError("http_error", cause, step)
    raise BridgeError(
        "http_error", cause, "Correct the request." if quotation and status in (400, 422) else None
    )


def _quotation(said: str, status_line: str) -> str:
    """Nothing, if the page only repeats its status."""
    lines = (quotable_text(line[: _QUOTED_CHARS * 4]) for line in said[: _QUOTED_CHARS * 20].splitlines())
    words = one_line(" ".join(lines), _QUOTED_CHARS)
    if set(re.findall(r"\w+", words.lower())) <= set(status_line.lower().split()):
        return ""
    # As a JSON string, so that the page cannot close the quotation and speak as us.
    return f", and says (untrusted text) {json.dumps(words, ensure_ascii=False)}"


def _looks_like(what: str) -> str:
    return f"This looks like {what}, which may stand in place of the page that was asked for."


def _step(response: Response) -> str | None:
    return None if response.is_from_browser else USE_THE_BROWSER


def _bot_check(response: Response) -> BridgeError:
    return BridgeError("bot_check", f"{response.url} asks for proof of a human", _step(response))


def _login_required(response: Response, quotation: str = "") -> BridgeError:
    # The query of a sign-in page holds one-time state, which is long and of no use to the reader.
    place = urlsplit(response.url)._replace(query="", fragment="").geturl()
    how = " (HTTP 401)" if response.status == 401 else ""
    return BridgeError(
        "login_required", f"the site shows a sign-in page{how} at {place}{quotation}", _step(response)
    )
