"""Writes a count of days as a date or a time, by one section of a format code."""

from __future__ import annotations

import re
from collections.abc import Callable
from datetime import date, datetime, timedelta
from typing import NamedTuple

from .digits import general
from .tokens import Token, sections_of

_MONTH_NAMES = "January February March April May June July August September October November December"
_MONTHS = _MONTH_NAMES.split()
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_ERAS = (
    (date(2019, 5, 1), "R", "令和"),
    (date(1989, 1, 8), "H", "平成"),
    (date(1926, 12, 25), "S", "昭和"),
    (date(1912, 7, 30), "T", "大正"),
    (date(1868, 1, 1), "M", "明治"),
)
_SECONDS_IN = {"h": 3600, "m": 60, "s": 1}
_LAST_DAY = 2_957_003  # near the end of the year 9999, in either calendar
_DATE_CODE = re.compile(r"[ymdhsa\[].*|g+|e+")


class _Moment(NamedTuple):
    day: date
    day_of_month: int  # Excel has a 0 January and a 29 February in 1900
    seconds: int  # since the calendar's start
    fraction: int  # of a second, in the digits that the format shows


_Field = Callable[[_Moment], object]


def is_date(section: list[Token]) -> bool:
    return any(kind == "code" and _DATE_CODE.fullmatch(text) for kind, text in section)


def serial_of(written: str, starts_1904: bool = False) -> float:
    """An ISO date or time as Excel's count of days. Raises ValueError."""
    start = datetime(1904, 1, 1) if starts_1904 else datetime(1899, 12, 30)
    if re.match(r"T?\d\d:", written):
        written = f"{start.date()}T{written.lstrip('T')}"
    days = (datetime.fromisoformat(written[:19].rstrip("Z")) - start) / timedelta(days=1)
    return days - 1 if 2 <= days < 61 and not starts_1904 else days


def date_writer(section: list[Token], starts_1904: bool) -> Callable[[float], str]:
    language = "".join(text for kind, text in section if kind == "bracket")
    if re.search("f800|sysdate", language):  # the reader's own long date
        section = sections_of("yyyy-mm-dd")[0]
    shown = [token for token in section if token[0] != "bracket"]
    codes = [text if kind == "code" else "" for kind, text in shown]
    digits = min(3, codes.count("0")) if "." in codes else 0
    fields = [_field(codes, index, language, digits) for index in range(len(codes))]
    template = "".join(
        "{}" if field else "" if digits and code == "0" else text.replace("{", "{{").replace("}", "}}")
        for field, code, (_, text) in zip(fields, codes, shown)
    )
    used = [field for field in fields if field]
    ticks = 10**digits

    def write(value: float) -> str:
        if value > _LAST_DAY + (0 if starts_1904 else 1462):
            return general(value)
        seconds, fraction = divmod(int(value * 86400 * ticks + 0.5), ticks)
        days = seconds // 86400
        ordinal = days + 695056 if starts_1904 else max(days, 1) + 693594 + (days < 60)
        day = date.fromordinal(min(ordinal, 3652059))
        day_of_month = day.day if starts_1904 or days not in (0, 60) else 29 * bool(days)
        moment = _Moment(day, day_of_month, seconds, fraction)
        return template.format(*[field(moment) for field in used])

    return write


def _field(codes: list[str], index: int, language: str, digits: int) -> _Field | None:
    code = codes[index]
    letter, size = code[:1], len(code)
    width = min(size, 2)
    if code == "0" and digits and codes.index("0") == index:
        return lambda moment: str(moment.fraction).zfill(digits)
    if not _DATE_CODE.fullmatch(code):
        return None
    is_japanese = bool(re.search("411|ja-jp", language))
    if letter == "[":
        return lambda moment: str(moment.seconds // _SECONDS_IN[code[1]]).zfill(size - 2)
    if "/" in code:
        halves = ("午前", "午後") if is_japanese else code.upper().split("/")
        return lambda moment: halves[moment.seconds // 43200 % 2]
    if letter == "h" and ("am/pm" in codes or "a/p" in codes):
        return lambda moment: str(moment.seconds // 3600 % 12 or 12).zfill(width)
    if letter in "hs" or (letter == "m" and size < 3 and _means_minutes(codes, index)):
        unit, cycle = _SECONDS_IN[letter], 24 if letter == "h" else 60
        return lambda moment: str(moment.seconds // unit % cycle).zfill(width)
    if letter == "m" and size < 3:
        return lambda moment: str(moment.day.month).zfill(width)
    if letter == "m":
        return lambda moment: _MONTHS[moment.day.month - 1][: {3: 3, 5: 1}.get(size)]
    if letter == "d" and size < 3:
        return lambda moment: str(moment.day_of_month).zfill(width)
    if letter == "a" or (letter == "d" and is_japanese and size > 3):
        return lambda moment: "月火水木金土日"[moment.day.weekday()] + "曜日" * (size > 3)
    if letter == "d":
        return lambda moment: _WEEKDAYS[moment.day.weekday()][: 3 if size == 3 else None]
    if letter == "g":
        return lambda moment: _era(moment.day)[1] if size == 1 else _era(moment.day)[2][: size - 1]
    if letter == "e" and (is_japanese or any(other.startswith("g") for other in codes)):
        first = "元" if "gannen" in language else "1".zfill(width)
        return lambda moment: (
            str(years + 1).zfill(width) if (years := moment.day.year - _era(moment.day)[0].year) else first
        )
    return lambda moment: str(moment.day.year)[2 if letter == "y" and size < 3 else 0 :]


def _means_minutes(codes: list[str], index: int) -> bool:
    """An m is a month, unless it follows hours or comes before seconds."""
    units = [code.lstrip("[")[:1] if _DATE_CODE.fullmatch(code) else "" for code in codes]
    return "".join(units[:index]).endswith("h") or "".join(units[index + 1 :]).startswith("s")


def _era(day: date) -> tuple[date, str, str]:
    return next(era for era in _ERAS if day >= era[0])
