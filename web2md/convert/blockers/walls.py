"""Pages that ask something of the reader first: to sign in, or to prove to be human."""

from __future__ import annotations

from collections import Counter

from . import addresses, phrases
from .addresses import Journey
from .marks import Marks
from .text import Text

_FEWEST_DIGITS = 4


def is_bot_check(status: int, journey: Journey, marks: Marks, text: Text) -> bool:
    if text.words >= 200:
        return False
    # Beside other fields, a captcha guards a form and not the page.
    has_widget = marks.has_challenge and not marks.has_field("password", "username", "identity")
    is_titled = phrases.CHALLENGE.are_in(text.title)
    is_headed = phrases.CHALLENGE.are_in(text.headings)
    signs = [
        is_titled or is_headed,
        is_titled and is_headed and marks.stands_alone and not text.is_record,
        phrases.CHALLENGE.are_in(text.prose[:5]),
        has_widget,
        has_widget and marks.stands_alone and phrases.HUMAN_OR_ROBOT.are_in(text.opening),
        journey.was_sent_to(addresses.CHALLENGE),
    ]
    if not any(signs):
        return False
    if status in (403, 429, 503):
        return True
    if sum(signs) >= 2:
        return not text.is_record or marks.stands_alone or text.says_nothing_else
    is_gate = has_widget and marks.stands_alone and len(marks.forms) > 1 and not marks.has_field("other")
    room = 4 if text.is_record else 30 if is_gate else 12 if marks.stands_alone and not has_widget else 4
    return text.words < 60 and text.own_words < room


def is_login_wall(journey: Journey, marks: Marks, text: Text) -> bool:
    has_password = marks.has_field("password")
    has_form = has_password or marks.has_field("username", "identity", "code", "digit")
    is_headed = phrases.SIGN_IN_HEADING.are_in(text.headlines)
    demands = [
        sentence
        for sentence in text.opening
        if phrases.SIGN_IN_DEMAND.are_in([sentence]) and not phrases.TAKING_PART.are_in([sentence])
    ]
    has_way_in = phrases.SIGN_IN_CONTROL.are_in(text.controls)

    has_sign = bool(has_form or has_way_in or is_headed or demands)
    if journey.is_sign_in_request and text.says_under(100):
        return True
    if journey.was_sent_to(addresses.SIGN_IN):
        is_bare = text.says_nothing_else or (
            marks.stands_alone and not text.is_record and text.says_under(30)
        )
        if is_bare or ((has_sign or marks.has_password_aside) and text.own_words < 100):
            return True
    if journey.promises_return and (has_form or is_headed or demands) and text.says_under(40):
        return True
    if has_password:
        return text.says_under(_room_beside_password(marks, text, is_headed or bool(demands)))
    if _asks_for_one_step(journey, marks, text) or _offers_single_sign_on(marks, text):
        return text.says_under(35)
    if demands and not text.is_record:
        leads_on = has_way_in or any(addresses.SIGN_IN.search(target.lower()) for target in marks.targets)
        if leads_on and text.says_under(20):
            return True
    if not text.says_nothing_else:
        return False
    is_bare = not text.own_words and text.words < 30
    return (
        (bool(demands) and (not text.is_record or not text.own_words))
        or (is_headed and (has_form or has_way_in))
        or (is_bare and (has_way_in or marks.has_password_aside))
    )


def may_only_show_a_form(journey: Journey, marks: Marks, text: Text) -> bool:
    """Whether what looks like a login wall may be a page about one, as in a style guide or a ticket."""
    if marks.has_code:
        return not marks.stands_alone or not text.says_nothing_else
    if text.says_nothing_else:
        return False
    # Walls often have two: to sign in and to register, or for a directory and for local accounts.
    has_several_forms = sum(1 for form in marks.forms if form["password"]) > 2
    # A wall can stand at any address, so an address counts only if it names the form too.
    address = [journey.asked] if addresses.SIGN_IN.search(journey.asked) else []
    if has_several_forms or phrases.ABOUT_A_FORM.are_in([*address, *text.headlines, *text.prose]):
        return True
    is_headed = phrases.SIGN_IN_HEADING.are_in([*text.title[:1], *text.headings[:1]])
    if marks.stands_alone:
        return False
    if is_headed:
        return marks.has_details or journey.is_about(marks.title, "".join(text.headings[:1]))
    return text.is_record or len(marks.headings) > 1


def _room_beside_password(marks: Marks, text: Text, is_announced: bool) -> int:
    """How many words of its own a page with a password field must have to be more than a wall."""
    if phrases.SIGN_IN_HEADING.are_in([*text.title[:1], *text.headings[:1]]):
        return 150
    has_button = phrases.SIGN_IN_CONTROL.are_in(text.buttons)
    if not any(map(_is_sign_in_form, marks.forms)):
        return 15 if has_button else 0
    if marks.leads_with_password and marks.stands_alone and not text.is_record:
        return 150 if has_button else 40
    # Under the page's only heading, a name and a password are what the page is for.
    is_all = (
        marks.leads_with_password and len(marks.headings) == 1 and marks.has_field("username", "identity")
    )
    return 40 if is_announced or is_all else 15 if has_button else 4


def _is_sign_in_form(form: Counter[str]) -> bool:
    """A form that changes a password has several such fields, and one that stores it has many others."""
    return form["password"] == 1 and not form["new password"] and sum(form.values()) <= 4


def _asks_for_one_step(journey: Journey, marks: Marks, text: Text) -> bool:
    """Whether its fields are a step of signing in that needs no password: a user name, or a code."""
    if text.is_record or (addresses.SETTINGS.search(journey.answered) and not marks.stands_alone):
        return False
    fields: Counter[str] = sum(marks.forms, Counter())
    total = sum(fields.values())
    if total and marks.stands_alone and phrases.SIGN_IN_CONTROL.are_in(text.buttons[-1:]):
        return True
    if total == 1:
        return bool(fields["username"] or fields["code"])
    return total >= _FEWEST_DIGITS and total == fields["code"] + fields["digit"]


def _offers_single_sign_on(marks: Marks, text: Text) -> bool:
    if not marks.stands_alone or text.is_record or not text.says_under(20):
        return False
    ways_in = [label for label in text.controls if phrases.SIGN_IN_CONTROL.are_in([label])]
    if any(addresses.SINGLE_SIGN_ON.search(target.lower()) for target in marks.targets):
        return bool(ways_in) or phrases.IDENTITY_PROVIDER.are_in(text.controls)
    return phrases.IDENTITY_PROVIDER.are_in(ways_in)
