"""Pages that ask the reader to sign in first."""

from __future__ import annotations

from collections import Counter

from . import addresses, phrases
from .addresses import Navigation
from .marks import Marks
from .wording import Wording

# For each kind of evidence, how many own words show a page to be content all the same.
# The address that answered:
_AFTER_SIGN_IN_REDIRECT = 100  # with a form, a heading or a SAML or OAuth request to confirm it
_AFTER_UNCONFIRMED_REDIRECT = 30
_WITH_RETURN_ADDRESS = 40
# A password field:
_PASSWORD_CERTAIN = 150  # under a sign-in title, or leading a bare page with a sign-in button
_PASSWORD_LIKELY = 40  # announced as a sign-in, or leading the page
_UNDER_REFUSAL_TITLE = 20
_PASSWORD_WITH_BUTTON = 15
_PASSWORD_ALONE = 4
# No password field:
_WITH_SIGN_IN_STEP = 35  # a user name, a one-time code or single sign-on
_WITH_SIGN_IN_LINK = 20

_BARE_PAGE_WORDS = 30  # in all, on a page with none of its own
_MOST_SIGN_IN_FIELDS = 4
_FEWEST_DIGITS = 4  # of a code that has a box for each
# Walls often have two: to sign in and to register, or for a directory and for local accounts.
_MOST_PASSWORD_FORMS = 2


def is_login_wall(navigation: Navigation, marks: Marks, text: Wording) -> bool:
    has_password = marks.has_field("password")
    has_form = has_password or marks.has_field("username", "identity", "code", "digit")
    is_headed = phrases.SIGN_IN_HEADING.are_in(text.headlines)
    demands = [
        sentence
        for sentence in text.opening
        if phrases.SIGN_IN_DEMAND.are_in([sentence]) and not phrases.TAKING_PART.are_in([sentence])
    ]
    has_sign_in_control = phrases.SIGN_IN_CONTROL.are_in(text.controls)

    has_sign = bool(has_form or has_sign_in_control or is_headed or demands)
    if navigation.is_sign_in_request and text.says_less_than(_AFTER_SIGN_IN_REDIRECT):
        return True
    if navigation.was_sent_to(addresses.SIGN_IN):
        is_bare = text.says_nothing_else or (
            marks.lacks_menus and not text.is_document and text.says_less_than(_AFTER_UNCONFIRMED_REDIRECT)
        )
        if is_bare or ((has_sign or marks.has_password_aside) and text.own_words < _AFTER_SIGN_IN_REDIRECT):
            return True
    if (
        navigation.has_return_address
        and (has_form or is_headed or demands)
        and text.says_less_than(_WITH_RETURN_ADDRESS)
    ):
        return True
    if has_password:
        return text.says_less_than(_limit_with_password(marks, text, is_headed or bool(demands)))
    if _asks_for_one_step(navigation, marks, text) or _offers_single_sign_on(marks, text):
        return text.says_less_than(_WITH_SIGN_IN_STEP)
    if demands and not text.is_document:
        links_to_sign_in = has_sign_in_control or any(
            addresses.SIGN_IN.search(target.lower()) for target in marks.targets
        )
        if links_to_sign_in and text.says_less_than(_WITH_SIGN_IN_LINK):
            return True
    if not text.says_nothing_else:
        return False
    is_bare = not text.own_words and text.words < _BARE_PAGE_WORDS
    return (
        (bool(demands) and (not text.is_document or not text.own_words))
        or (is_headed and (has_form or has_sign_in_control))
        or (is_bare and (has_sign_in_control or marks.has_password_aside))
    )


def may_only_show_a_form(navigation: Navigation, marks: Marks, text: Wording) -> bool:
    """Whether what looks like a login wall may be a page about one, as in a style guide or a ticket."""
    if marks.has_code:
        return not marks.lacks_menus or not text.says_nothing_else
    if text.says_nothing_else:
        return False
    has_several_forms = sum(1 for form in marks.forms if form["password"]) > _MOST_PASSWORD_FORMS
    # A wall can stand at any address, so an address counts only if it names the form too.
    address = [navigation.asked] if addresses.SIGN_IN.search(navigation.asked) else []
    if has_several_forms or phrases.ABOUT_A_FORM.are_in([*address, *text.headlines, *text.prose]):
        return True
    is_headed = phrases.SIGN_IN_HEADING.are_in([*text.title[:1], *text.headings[:1]])
    if marks.lacks_menus or _refuses_and_asks_to_sign_in(navigation, marks, text):
        return False
    if is_headed:
        return marks.has_details or navigation.is_about(marks.title, "".join(text.headings[:1]))
    return text.is_document or len(marks.headings) > 1


def _refuses_and_asks_to_sign_in(navigation: Navigation, marks: Marks, text: Wording) -> bool:
    """One heading denies access and another asks to sign in, at an address that is about something else."""
    refusal = next((each for each in text.headings if phrases.NO_ACCESS_HEADING.are_in([each])), "")
    if not refusal or marks.has_document_parts or navigation.is_about(refusal, refusal):
        return False
    # A short thread or help page about a refusal has it as its title, and a sign-in box beside it.
    if refusal in text.title and not text.says_less_than(_UNDER_REFUSAL_TITLE):
        return False
    return phrases.SIGN_IN_HEADING.are_in(text.headings)


def _limit_with_password(marks: Marks, text: Wording, is_announced: bool) -> int:
    """How many words of its own a page with a password field must have to be more than a wall."""
    if phrases.SIGN_IN_HEADING.are_in([*text.title[:1], *text.headings[:1]]):
        return _PASSWORD_CERTAIN
    has_button = phrases.SIGN_IN_CONTROL.are_in(text.buttons)
    if not any(map(_is_sign_in_form, marks.forms)):
        return _PASSWORD_WITH_BUTTON if has_button else 0
    if marks.leads_with_password and marks.lacks_menus and not text.is_document:
        return _PASSWORD_CERTAIN if has_button else _PASSWORD_LIKELY
    # Under the page's only heading, a name and a password are what the page is for.
    is_whole_page = (
        marks.leads_with_password and len(marks.headings) == 1 and marks.has_field("username", "identity")
    )
    if is_announced or is_whole_page:
        return _PASSWORD_LIKELY
    return _PASSWORD_WITH_BUTTON if has_button else _PASSWORD_ALONE


def _is_sign_in_form(form: Counter[str]) -> bool:
    """A form that changes a password has several such fields, and one that stores it has many others."""
    return form["password"] == 1 and not form["new password"] and sum(form.values()) <= _MOST_SIGN_IN_FIELDS


def _asks_for_one_step(navigation: Navigation, marks: Marks, text: Wording) -> bool:
    """Whether its fields are a step of signing in that needs no password: a user name, or a code."""
    if text.is_document or (addresses.SETTINGS.search(navigation.answered) and not marks.lacks_menus):
        return False
    fields: Counter[str] = sum(marks.forms, Counter())
    total = sum(fields.values())
    if total and marks.lacks_menus and phrases.SIGN_IN_CONTROL.are_in(text.buttons[-1:]):
        return True
    if total == 1:
        return bool(fields["username"] or fields["code"])
    return total >= _FEWEST_DIGITS and total == fields["code"] + fields["digit"]


def _offers_single_sign_on(marks: Marks, text: Wording) -> bool:
    if not marks.lacks_menus or text.is_document or not text.says_less_than(_WITH_SIGN_IN_LINK):
        return False
    sign_in_labels = [label for label in text.controls if phrases.SIGN_IN_CONTROL.are_in([label])]
    if any(addresses.SINGLE_SIGN_ON.search(target.lower()) for target in marks.targets):
        return bool(sign_in_labels) or phrases.IDENTITY_PROVIDER.are_in(text.controls)
    return phrases.IDENTITY_PROVIDER.are_in(sign_in_labels)
