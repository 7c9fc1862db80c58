"""Tells a page from what stands in its place: an error, a login wall, a bot check or an empty shell.

Walls are short. Wording alone never condemns a page of any length, since an article may be about them.
"""

from __future__ import annotations

import re
from dataclasses import dataclass
from http import HTTPStatus
from urllib.parse import urlsplit

from .convert import Element, select, text_of
from .errors import BridgeError
from .scheduler import retry_delay
from .sources import Response
from .words import count_words

LONGEST_WALL_WORDS = 400
_NOTICE_WORDS = 60

USE_THE_BROWSER = "Read it through the browser, with agent_convert."


def _wording(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


_SIGN_IN = (
    r"\b(?:sign|log)[ -]?(?:in|on)\b|\bsso\b|\banmeld(?:en|ung)\b|\beinloggen\b|\bconnexion\b"
    r"|\binicia(?:r)? sesi[oó]n\b|\baccedi\b|\bentrar\b|\binloggen\b|\bвойти\b|\bвход\b"
    r"|\bse connecter\b|ログイン|サインイン|登录|登入|로그인"
)
_SIGN_IN_WORD = _wording(_SIGN_IN)
_SIGN_IN_DEMAND = _wording(
    r"\b(?:sign|log) ?in (?:or \w+(?: \w+){0,2} )?to (?:continue|view|see|read|access|proceed)"
    r"|(?:must|need to|have to) (?:be (?:signed|logged) in|(?:sign|log) ?in)"
    r"|please (?:sign|log) ?in(?! to (?:comment|reply|post|vote|leave))"
    r"|(?:login|sign[ -]?in|authentication) (?:is )?required|session (?:has )?(?:expired|timed out)"
    r"|(?:ログイン|サインイン)(?:が必要|してください|して下さい)|请先?登录|로그인이 필요"
)
_SIGN_IN_ELSEWHERE = _wording(r"\b(?:continue|(?:sign|log) ?in) (?:with|using|via)\b|でログイン")
_SIGN_IN_PATH = _wording(
    r"(?:^|[/._-])(?:log[_-]?[io]n|sign[_-]?[io]n|sso|saml2?|oauth2?|auth|authorize|authwall|adfs|idp"
    r"|servicelogin)(?:$|[/._-])"
)
_CHALLENGE = _wording(
    r"(?:verify|verifying|confirm|prove|making sure) (?:that )?you(?: are|['’]re) "
    r"(?:a )?(?:human|not a (?:ro)?bot)"
    r"|are you a (?:robot|human)|checking (?:your browser|if the site connection)|unusual traffic"
    r"|press (?:&|and) hold|complete the (?:security check|captcha)|i['’]m not a robot"
    r"|enable javascript and cookies to continue|(?:type|enter) the characters you see"
    r"|ロボットでは(?:ない|ありません)|人間であることを確認"
)
_CHALLENGE_TITLE = _wording(
    r"(?:just a moment|attention required|robot check|security check|human verification|captcha"
    r"|pardon our interruption|しばらくお待ちください)\W*(?:\|.*)?"
)
_ERROR_HEADING = _wording(
    r"(?:(?:oops|sorry|error|http|[45]\d\d)\W*)*"
    r"(?:(?:page |file )?not found|access denied|forbidden|something went wrong|internal server error"
    r"|service (?:temporarily )?unavailable|bad gateway|an? (?:unexpected )?error (?:has )?occurred"
    r"|application error\b.*|ページが見つかりません(?:でした)?|404)\W*(?:\(?[45]\d\d\)?)?"
)
_SHELL = _wording(
    r"(?:enable|turn on|requires?|needs?|without) javascript|javascript (?:is|must be) "
    r"(?:required|disabled|enabled|not available|turned off)|javascript\s*を有効"
)
_PLACEHOLDER = _wording(r"\W*(?:loading|please wait|redirecting|読み込み中|読込中)(?: \w+){0,2}\W*")
_CHALLENGE_MARKUP = (
    "#challenge-form, #challenge-running, .cf-turnstile, .g-recaptcha, .h-captcha, #px-captcha,"
    " [src*=captcha], [action*=aptcha]"
)


@dataclass(frozen=True)
class Marks:
    """What a page's markup says, read before the search for its main content prunes it."""

    headings: tuple[str, ...]  # the title and the first headings
    controls: str  # the labels of its buttons
    has_password: bool
    has_identity_field: bool
    has_challenge: bool
    has_scripts: bool


def read_marks(root: Element) -> Marks:
    found: dict[str, list[Element]] = {}
    for element in select(root, "title, h1, h2, input, button, script"):
        found.setdefault(element.tag, []).append(element)
    fields = [field.attrs for field in found.get("input", ())]
    headings = found.get("title", [])[:1] + (found.get("h1") or found.get("h2", []))[:2]
    labels = [text_of(button) for button in found.get("button", ())[:30]]
    labels += [field.get("value", "") for field in fields if field.get("type") == "submit"]
    return Marks(
        headings=tuple(" ".join(text_of(heading).split())[:200] for heading in headings),
        controls=" | ".join(labels),
        has_password=any(
            field.get("type", "").lower() == "password" and field.get("autocomplete") != "new-password"
            for field in fields
        ),
        has_identity_field=any(
            field.get("type") != "hidden"
            and re.search("email|user|login|identifier", " ".join(field.values()), re.IGNORECASE)
            for field in fields
        ),
        has_challenge=bool(select(root, _CHALLENGE_MARKUP)),
        has_scripts="script" in found,
    )


def check_page(asked: str, response: Response, marks: Marks, markdown: str) -> None:
    """Raise unless `markdown`, the main content of an HTML response, is the page that was asked for."""
    words = count_words(markdown) if len(markdown) < 100_000 else LONGEST_WALL_WORDS
    is_direct = response.captured is None
    if _is_bot_check(response, marks, markdown, words):
        raise BridgeError(
            "bot_check", f"{response.url} asks for proof of a human", USE_THE_BROWSER if is_direct else None
        )
    may_be_wall = response.status < 400 or response.status == 403
    if may_be_wall and _is_login_wall(asked, response, marks, markdown, words):
        raise _login_required(response, is_direct)
    check_status(response, is_direct)
    if words < _NOTICE_WORDS:
        said = next((text for text in _heading_parts(marks) if _ERROR_HEADING.fullmatch(text)), None)
        if said or (words < 12 and _ERROR_HEADING.fullmatch(markdown.lstrip("# "))):
            raise BridgeError("http_error", f"{response.url} is an error page: it says {said or markdown!r}")
    is_shell = _PLACEHOLDER.fullmatch(markdown[:200]) or (words < 40 and _SHELL.search(markdown))
    if is_direct and (is_shell or (marks.has_scripts and _only_repeats_headings(markdown, marks))):
        raise BridgeError("extraction_failed", f"{response.url} is drawn by scripts", USE_THE_BROWSER)
    if not markdown.strip() or _PLACEHOLDER.fullmatch(markdown[:200]):
        raise BridgeError("extraction_failed", f"{response.url} has no text")


def check_status(response: Response, is_direct: bool) -> None:
    status = response.status
    if status < 300:
        return
    if status == 401:
        raise _login_required(response, is_direct)
    phrase = next((known.phrase for known in HTTPStatus if known == status), "")
    cause = f"{response.url} answered {status} {phrase}"
    if status == 429:
        wait = retry_delay(status, response.headers) if "retry-after" in response.headers else None
        raise BridgeError("rate_limited", cause, f"Ask again in {wait:.0f} s." if wait else None)
    if status in (403, 407, 451, 999):
        step = USE_THE_BROWSER if is_direct else "Check in the browser that you are signed in and may see it."
        raise BridgeError("http_error", cause, step)
    raise BridgeError("http_error", cause)


def _login_required(response: Response, is_direct: bool) -> BridgeError:
    # The query of a sign-in page holds one-time state, which is long and of no use to the reader.
    place = urlsplit(response.url)._replace(query="", fragment="").geturl()
    how = " (HTTP 401)" if response.status == 401 else ""
    return BridgeError(
        "login_required",
        f"the site shows a sign-in page{how} at {place}",
        USE_THE_BROWSER if is_direct else None,
    )


def _is_bot_check(response: Response, marks: Marks, markdown: str, words: int) -> bool:
    if response.headers.get("cf-mitigated") == "challenge" or "x-amzn-waf-action" in response.headers:
        return True
    if words >= 150:
        return False
    is_titled = any(_CHALLENGE_TITLE.fullmatch(text) for text in marks.headings)
    is_headed = any(_CHALLENGE.search(text) for text in marks.headings)
    is_worded = is_headed or bool(_CHALLENGE.search(markdown))
    is_refusal = response.status in (403, 429, 503)
    signs = is_titled + is_worded + is_refusal + (marks.has_challenge and not marks.has_password)
    return signs >= 2 or (words < 30 and (is_titled or is_worded)) or (words < 5 and marks.has_challenge)


def _is_login_wall(asked: str, response: Response, marks: Marks, markdown: str, words: int) -> bool:
    if words >= LONGEST_WALL_WORDS:
        return False
    before, after = urlsplit(asked), urlsplit(response.url)
    has_moved = (before.hostname, before.path.rstrip("/")) != (after.hostname, after.path.rstrip("/"))
    is_headed = any(_SIGN_IN_WORD.search(text) and count_words(text) < 7 for text in _heading_parts(marks))
    has_button = bool(_SIGN_IN_WORD.search(marks.controls))
    has_way_in = marks.has_identity_field or bool(_SIGN_IN_ELSEWHERE.search(marks.controls + markdown))
    is_demanded = bool(_SIGN_IN_DEMAND.search(markdown))
    was_sent_to_sign_in = (
        has_moved
        and _SIGN_IN_PATH.search(f"{after.hostname}{after.path}")
        and not _SIGN_IN_PATH.search(before.path)
    )
    if was_sent_to_sign_in and (marks.has_password or is_headed or (has_way_in and words < 150)):
        return True
    if marks.has_password:
        has_prose = any(count_words(line) >= 15 for line in markdown.splitlines())
        if is_headed or (is_demanded and words < 150) or (words < _NOTICE_WORDS and has_moved and has_button):
            return True
        return not has_prose and words < (25 if has_button else 8)
    return (words < _NOTICE_WORDS and is_headed and (has_way_in or is_demanded)) or (
        words < 30 and is_demanded
    )


def _heading_parts(marks: Marks) -> list[str]:
    """Headings and titles, cut where a site's name is joined on."""
    return [part for text in marks.headings for part in re.split(r" [|·–—-] ", text)]


def _only_repeats_headings(markdown: str, marks: Marks) -> bool:
    return markdown.strip("# \n") in ("", *marks.headings)
