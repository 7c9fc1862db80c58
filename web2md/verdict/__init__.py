"""Tells a page from what stands in its place: an error, a login wall, a bot check or an empty shell.

A ticket or an article may be about any of these, so wording alone condemns only a page that says
next to nothing else. The more its fields, markup and address agree, the more it may say.
"""

from __future__ import annotations

from http import HTTPStatus
from urllib.parse import urlsplit

from ..errors import BridgeError
from ..scheduler import retry_delay
from ..sources import Response
from ..words import count_words
from . import addresses, notices, walls
from .marks import Marks, read_marks
from .text import Text

__all__ = ["Marks", "check_page", "check_status", "read_marks"]

USE_THE_BROWSER = "Read it through the browser, with agent_convert."

_LONGEST_WALL_CHARS = 20_000
_LONGEST_WORDED_WALL = 450  # words; only a redirect to a password field condemns a longer page


def check_page(asked: str, response: Response, marks: Marks, markdown: str, trust_text: bool = False) -> None:
    """Raise unless `markdown`, the main content of an HTML response, is the page that was asked for.

    With `trust_text`, a page that only reads like an error is let through.
    """
    if response.headers.get("cf-mitigated") == "challenge" or "x-amzn-waf-action" in response.headers:
        raise _bot_check(response)
    if len(markdown) > _LONGEST_WALL_CHARS:
        check_status(response)
        return
    journey = addresses.Journey(asked, response.url)
    may_be_login = response.status < 400 or response.status == 403
    if may_be_login and marks.has_field("password") and journey.was_sent_to(addresses.SIGN_IN):
        raise _login_required(response)
    if count_words(markdown) > _LONGEST_WORDED_WALL:
        check_status(response)
        return
    text = Text(markdown, marks, journey)
    if walls.is_bot_check(response.status, journey, marks, text):
        raise _bot_check(response)
    if may_be_login and walls.is_login_wall(journey, marks, text):
        raise _login_required(response)
    check_status(response)
    if not trust_text and (notice := notices.error_notice(journey, marks, text)):
        raise BridgeError(
            "http_error",
            f"{response.url} is an error page: it says {text.as_written[notice][:100]!r}",
            "Check the address, or pass full to read the page as it is.",
        )
    is_waiting, asks_for_scripts = notices.is_waiting(text), notices.asks_for_scripts(marks, text)
    if not response.is_from_browser:
        if is_waiting or asks_for_scripts or notices.is_unscripted_frame(marks, text, markdown):
            raise BridgeError("extraction_failed", f"{response.url} is drawn by scripts", USE_THE_BROWSER)
    elif asks_for_scripts and not trust_text:
        step = "Allow JavaScript for this site in the browser, or pass full to read the page as it is."
        raise BridgeError("extraction_failed", f"{response.url} only asks for JavaScript", step)
    if is_waiting or not markdown.strip():
        raise BridgeError("extraction_failed", f"{response.url} has no text")


def check_status(response: Response) -> None:
    status = response.status
    if status < 300:
        return
    if status == 401:
        raise _login_required(response)
    phrase = next((known.phrase for known in HTTPStatus if known == status), "")
    cause = f"{response.url} answered {status} {phrase}"
    if status == 429:
        wait = retry_delay(status, response.headers) if "retry-after" in response.headers else None
        raise BridgeError("rate_limited", cause, f"Ask again in {wait:.0f} s." if wait else None)
    if status in (403, 407, 451, 999):
        step = _step(response) or "Check in the browser that you are signed in and may see it."
        raise BridgeError("http_error", cause, step)
    raise BridgeError("http_error", cause)


def _step(response: Response) -> str | None:
    return None if response.is_from_browser else USE_THE_BROWSER


def _bot_check(response: Response) -> BridgeError:
    return BridgeError("bot_check", f"{response.url} asks for proof of a human", _step(response))


def _login_required(response: Response) -> BridgeError:
    # The query of a sign-in page holds one-time state, which is long and of no use to the reader.
    place = urlsplit(response.url)._replace(query="", fragment="").geturl()
    how = " (HTTP 401)" if response.status == 401 else ""
    return BridgeError("login_required", f"the site shows a sign-in page{how} at {place}", _step(response))
