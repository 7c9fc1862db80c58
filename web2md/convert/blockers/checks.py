"""Turns a response that is not the page into an error with a next step, or into a note."""

from __future__ import annotations

import json
import re
from http import HTTPStatus
from urllib.parse import urlsplit

from ...core.errors import BridgeError
from ...core.http import Response
from ...core.retry_after import retry_delay
from ...text.markdown import quotable_text
from ...text.size import one_line
from ...text.words import count_words
from . import addresses, bot_checks, error_pages, login_walls, shells
from .marks import Marks
from .wording import Wording

USE_THE_BROWSER = "Read it through the browser, with agent_convert."

_QUOTED_CHARS = 300
# How much is read to get that quotation, since markup and link targets drop out.
_READ_CHARS = 6000
_READ_LINE_CHARS = 1200
_LONGEST_WALL_CHARS = 20_000
_LONGEST_WALL_WORDS = 450  # a longer page is a wall only if we were redirected to its password field
_QUOTED_NOTICE_CHARS = 100
_REFUSALS = (403, 407, 451, 999)  # LinkedIn answers 999
_BAD_REQUESTS = (400, 422)


def check_page(
    asked: str, response: Response, marks: Marks, markdown: str, is_wanted_as_it_is: bool = False
) -> list[str]:
    """Raise unless `markdown`, the main content of an HTML response, may be the page that was asked for.

    A status, a header or a redirect is proof, and always raises. Wording and markup are not: if they leave
    doubt, or the caller wants the page as it is, a note that says what it looks like is returned instead.
    """
    if response.headers.get("cf-mitigated") == "challenge" or "x-amzn-waf-action" in response.headers:
        raise _bot_check(response)
    said = marks.alert or markdown
    if len(markdown) > _LONGEST_WALL_CHARS:
        check_status(response, said)
        return []
    navigation = addresses.Navigation(asked, response.url)
    may_be_login = response.status < 400 or response.status == 403
    if may_be_login and marks.has_field("password") and navigation.was_sent_to(addresses.SIGN_IN):
        raise _login_required(response)
    if count_words(markdown) > _LONGEST_WALL_WORDS:
        check_status(response, said)
        return []
    text = Wording(markdown, marks, navigation)
    is_proven = response.status >= 300 or navigation.was_sent_to_a_wall
    if bot_checks.is_bot_check(response.status, navigation, marks, text):
        if is_proven or not is_wanted_as_it_is:
            raise _bot_check(response)
        return [_looks_like("a bot check")]
    if may_be_login and login_walls.is_login_wall(navigation, marks, text):
        if is_proven or not (is_wanted_as_it_is or login_walls.may_only_show_a_form(navigation, marks, text)):
            raise _login_required(response)
        return [_looks_like("a sign-in page")]
    check_status(response, said)
    if notice := error_pages.error_notice(navigation, marks, text):
        if is_wanted_as_it_is:
            return [_looks_like("an error page")]
        raise BridgeError(
            "http_error",
            f"{response.url} is an error page: it says {text.as_written[notice][:_QUOTED_NOTICE_CHARS]!r}",
            "Check the address, or pass full to read the page as it is.",
        )
    is_loading, asks_for_scripts = shells.is_loading(text), shells.asks_for_scripts(marks, text)
    if not response.is_from_browser:
        if is_loading or asks_for_scripts or shells.is_empty_shell(marks, text, markdown):
            raise BridgeError("extraction_failed", f"{response.url} is drawn by scripts", USE_THE_BROWSER)
    elif asks_for_scripts:
        if is_wanted_as_it_is:
            return [_looks_like("a request to allow JavaScript")]
        step = "Allow JavaScript for this site in the browser, or pass full to read the page as it is."
        raise BridgeError("extraction_failed", f"{response.url} only asks for JavaScript", step)
    if is_loading or not (markdown.strip() or any(picture.data for picture in response.pictures)):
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
    if status in _REFUSALS:
        step = _next_step(response) or "Check in the browser that you are signed in and may see it."
        raise BridgeError("http_error", cause, step)
    raise BridgeError(
        "http_error", cause, "Correct the request." if quotation and status in _BAD_REQUESTS else None
    )


def _quotation(said: str, status_line: str) -> str:
    """The start of what the page says, to go in an error. Empty if it only repeats its status."""
    lines = (quotable_text(line[:_READ_LINE_CHARS]) for line in said[:_READ_CHARS].splitlines())
    words = one_line(" ".join(lines), _QUOTED_CHARS)
    if set(re.findall(r"\w+", words.lower())) <= set(status_line.lower().split()):
        return ""
    # As a JSON string, so that the page cannot close the quotation and speak as us.
    return f", and says (untrusted text) {json.dumps(words, ensure_ascii=False)}"


def _looks_like(what: str) -> str:
    return f"This looks like {what}, which may stand in place of the page that was asked for."


def _next_step(response: Response) -> str | None:
    return None if response.is_from_browser else USE_THE_BROWSER


def _bot_check(response: Response) -> BridgeError:
    return BridgeError("bot_check", f"{response.url} asks for proof of a human", _next_step(response))


def _login_required(response: Response, quotation: str = "") -> BridgeError:
    # The query of a sign-in page holds one-time state, which is long and of no use to the reader.
    place = urlsplit(response.url)._replace(query="", fragment="").geturl()
    how = " (HTTP 401)" if response.status == 401 else ""
    return BridgeError(
        "login_required", f"the site shows a sign-in page{how} at {place}{quotation}", _next_step(response)
    )
