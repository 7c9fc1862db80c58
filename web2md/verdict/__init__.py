"""Tells a page from what stands in its place: an error, a login wall, a bot check or an empty shell.

A ticket or an article may be about any of these, so wording alone condemns only a page that says
next to nothing else.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from http import HTTPStatus
from urllib.parse import urlsplit

from ..errors import BridgeError
from ..scheduler import retry_delay
from ..sources import Response
from ..words import count_words
from . import phrases
from .marks import Marks, read_marks

__all__ = ["Marks", "check_page", "check_status", "read_marks"]

USE_THE_BROWSER = "Read it through the browser, with agent_convert."

_LONGEST_WALL_CHARS = 20_000
_NEXT_TO_NOTHING = 8  # words
_LINK = re.compile(r"!?\[([^\[\]]*)\]\([^\s)]*\)")
_SENTENCE_BREAK = re.compile(r"(?<=[.!?])\s+|(?<=。)")
_STOCK_PHRASES = (
    phrases.SMALL_TALK,
    phrases.SIGN_IN_DEMAND,
    phrases.CHALLENGE,
    phrases.ERROR_NOTICE,
    phrases.NEEDS_SCRIPTS,
    phrases.PLACEHOLDER,
)


class _Text:
    """A short page's main content, sentence by sentence."""

    def __init__(self, markdown: str, marks: Marks) -> None:
        self.words = count_words(markdown)
        titles = [*re.split(r" [|·–—-] ", marks.title), *marks.headings[:2]]
        self.headings = [title.replace("’", "'") for title in titles]
        self.prose: list[str] = []  # sentences that are not headings, buttons or bare links
        for line in markdown.replace("’", "'").splitlines():
            plain = re.sub(r"[*\\]", "", _LINK.sub(r"\1", line)).strip("#>- ")
            if line.startswith("#"):
                self.headings.append(plain)
            elif re.search(r"\w", _LINK.sub("", line)) and plain not in marks.buttons:
                self.prose += filter(None, _SENTENCE_BREAK.split(plain))
        self.opening = self.headings[:6] + self.prose[:3]
        own = [text for text in self.prose if not any(stock.search(text[:500]) for stock in _STOCK_PHRASES)]
        self.own_words = count_words(" ".join(own))
        self.says_nothing_else = self.own_words < _NEXT_TO_NOTHING and self.words < 120


def check_page(asked: str, response: Response, marks: Marks, markdown: str, trust_text: bool = False) -> None:
    """Raise unless `markdown`, the main content of an HTML response, is the page that was asked for.

    With `trust_text`, a page that only reads like an error is let through.
    """
    if response.headers.get("cf-mitigated") == "challenge" or "x-amzn-waf-action" in response.headers:
        raise _bot_check(response)
    if len(markdown) > _LONGEST_WALL_CHARS:
        check_status(response)
        return
    text = _Text(markdown, marks)
    if _is_bot_check(response, marks, text):
        raise _bot_check(response)
    if (response.status < 400 or response.status == 403) and _is_login_wall(asked, response, marks, text):
        raise _login_required(response)
    check_status(response)
    notice = _first(phrases.ERROR_NOTICE, text.opening)
    if notice and text.says_nothing_else and not trust_text:
        raise BridgeError(
            "http_error",
            f"{response.url} is an error page: it says {notice[:100]!r}",
            "Check the address, or pass full to read the page as it is.",
        )
    is_waiting = not text.own_words and text.words < 40 and _first(phrases.PLACEHOLDER, text.opening)
    if not response.is_from_browser and (is_waiting or _is_shell(marks, text, markdown)):
        raise BridgeError("extraction_failed", f"{response.url} is drawn by scripts", USE_THE_BROWSER)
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


def _first(pattern: re.Pattern[str], texts: Iterable[str]) -> str | None:
    return next((text for text in texts if pattern.search(text[:500])), None)


def _is_bot_check(response: Response, marks: Marks, text: _Text) -> bool:
    if text.words >= 200:
        return False
    has_widget = marks.has_challenge and not (marks.has_password or marks.has_identity_field)
    signs = [
        bool(_first(phrases.CHALLENGE, text.headings)),
        bool(phrases.CHALLENGE.search(marks.title.replace("’", "'"))) and text.words < 80,
        bool(_first(phrases.CHALLENGE, text.prose[:5])),
        has_widget,
    ]
    is_refusal = response.status in (403, 429, 503)
    return sum(signs) >= 2 or (any(signs) and (is_refusal or (text.own_words < 4 and text.words < 60)))


def _is_login_wall(asked: str, response: Response, marks: Marks, text: _Text) -> bool:
    before, after = urlsplit(asked), urlsplit(response.url)
    has_moved = (before.hostname, before.path.rstrip("/")) != (after.hostname, after.path.rstrip("/"))
    is_headed = bool(_first(phrases.SIGN_IN_HEADING, text.headings[:6]))
    is_demanded = bool(_first(phrases.SIGN_IN_DEMAND, text.opening))
    has_button = bool(_first(phrases.SIGN_IN_CONTROL, marks.buttons))
    has_way_in = has_button or bool(_first(phrases.SIGN_IN_CONTROL, marks.links))
    has_form = marks.has_password or marks.has_identity_field
    was_sent_to_sign_in = (
        has_moved
        and phrases.SIGN_IN_PATH.search(f"{after.hostname}{after.path}")
        and not phrases.SIGN_IN_PATH.search(f"{before.hostname}{before.path}")
    )
    if was_sent_to_sign_in:
        has_sign = has_form or has_way_in or is_headed or is_demanded or marks.has_password_aside
        if marks.has_password or (has_sign and text.own_words < 100) or text.says_nothing_else:
            return True
    if marks.has_password:
        is_titled = bool(_first(phrases.SIGN_IN_HEADING, [*text.headings[:1], *marks.headings[:1]]))
        return text.own_words < (
            150 if is_titled else 40 if is_headed or is_demanded else 0
        ) or text.own_words < (15 if has_button else 4)
    if not text.says_nothing_else:
        return False
    is_bare = not text.own_words and text.words < 30
    return (
        is_demanded
        or (is_headed and (has_form or has_way_in))
        or (is_bare and (has_way_in or marks.has_password_aside))
    )


def _is_shell(marks: Marks, text: _Text, markdown: str) -> bool:
    """Whether HTML that no script has run on is only the frame of a page."""
    if text.says_nothing_else and _first(phrases.NEEDS_SCRIPTS, text.opening):
        return True
    is_blank = marks.has_empty_main and text.says_nothing_else
    return marks.has_scripts and "![" not in markdown and (is_blank or (not text.prose and text.words < 12))
