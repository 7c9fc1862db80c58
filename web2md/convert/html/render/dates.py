"""The real date behind words such as "3 minutes ago", which are wrong once a page is stored."""

from __future__ import annotations

import re

from ....text.patterns import lazy_pattern
from ..tree import Element, is_small, text_of

_RELATIVE = lazy_pattern(
    r".{1,30} (?:ago|geleden|fa|atrás|temu|sedan|siden|назад|önce|from now)|.{1,8}[前後后전]"
    r"|(?:vor|il y a|hace|há|in) (?:\d+|an?|une?|eine[mr]) .{1,12}|(?:last|next|this) (?:week|month|year)"
    r"|(?:just |right )?now|(?:today|yesterday|tomorrow)(?:,? (?:at )?[\d:]+ ?(?:[ap]m)?)?"
    r"|\d+ ?(?:[smhdwy]|mo|mins?|hrs?|yrs?)|gestern|heute|hier|ayer|hoy|昨日|今日|昨天|今天|たった今|刚刚",
    re.IGNORECASE,
)
_TIMESTAMP = lazy_pattern(r"(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)[\d:.]* ?(Z|[+-]\d\d:?\d\d)?)?(?: \d+)?")
_DATE_IN_FIGURES = lazy_pattern(r"\D{0,40}(\d\d?[/.]\d\d?[/.]\d\d,? \d\d?:\d\d(?::\d\d)?(?: ?[APap][Mm])?)")
_DATE_IN_WORDS = lazy_pattern(r"(?=.*\b(?:19|20)\d\d(?!\d))(?=.*(?<!\d)\d\d?(?!\d)).{8,60}")


def real_date(element: Element) -> str:
    """What to write in place of the element's text. Nothing, if that text will stay true."""
    attrs = element.attrs
    given = (attrs.get("datetime") or attrs.get("title", "")).strip()
    if found := _DATE_IN_FIGURES.fullmatch(given):
        given = found[1]
    stamp = _TIMESTAMP.fullmatch(given)
    if not (stamp or found or _DATE_IN_WORDS.fullmatch(given[:61])) or not is_small(element, 6):
        return ""
    if stamp:
        given = " ".join(filter(None, stamp.groups())).replace("Z", "UTC")
    text = text_of(element)
    if element.tag == "relative-time" or _RELATIVE.fullmatch(text):
        return given
    # "Tuesday", or words of a language that is not listed above.
    return f"{text} ({given})" if stamp and text and not any(map(str.isdigit, text)) else ""
