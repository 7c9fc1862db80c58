"""Splits a format code, such as `#,##0;(#,##0)`, into its sections, and picks the one for a value."""

from __future__ import annotations

import math
import operator
import re
from collections.abc import Callable
from functools import lru_cache

from .dates import date_writer, is_date
from .digits import digit_writer, general
from .tokens import Token, sections_of

Formatter = Callable[[float], str]

# Excel writes 14 and 22 in the reader's own order of day and month, so the unambiguous one is used.
_BUILTIN = {
    1: "0",
    2: "0.00",
    3: "#,##0",
    4: "#,##0.00",
    9: "0%",
    10: "0.00%",
    11: "0.00E+00",
    12: "# ?/?",
    13: "# ??/??",
    14: "yyyy-mm-dd",
    15: "d-mmm-yy",
    16: "d-mmm",
    17: "mmm-yy",
    18: "h:mm AM/PM",
    19: "h:mm:ss AM/PM",
    22: "yyyy-mm-dd h:mm",
    45: "mm:ss",
    46: "[h]:mm:ss",
    47: "mm:ss.0",
    48: "##0.0E+0",
    **dict.fromkeys((20, 32), "h:mm"),
    **dict.fromkeys((21, 33), "h:mm:ss"),
    **dict.fromkeys((5, 6, 37, 38, 41, 42), "#,##0;(#,##0)"),
    **dict.fromkeys((7, 8, 39, 40, 43, 44), "#,##0.00;(#,##0.00)"),
    # Each East Asian edition gives these its own meaning.
    **dict.fromkeys((*range(27, 32), 36, *range(50, 55), 57, 58), "yyyy-mm-dd"),
    **dict.fromkeys((34, 35, 55, 56), "h:mm:ss"),
}
_JAPANESE = {
    30: "m/d/yy",
    31: "yyyy年m月d日",
    32: "h時mm分",
    33: "h時mm分ss秒",
    **dict.fromkeys((37, 38), "#,##0"),
    **dict.fromkeys((39, 40), "#,##0.00"),
    **dict.fromkeys((27, 36, 50, 57), "ge.m.d"),
    **dict.fromkeys((28, 29, 51, 54, 58), "ggge年m月d日"),
    **dict.fromkeys((34, 52, 55), "yyyy年m月"),
    **dict.fromkeys((35, 53, 56), "m月d日"),
}
_CONDITION = re.compile(r"(<>|[<>]=?|=) *(-?\d+\.?\d*)")
_COMPARE = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "<>": operator.ne,
}
_NOT_ZERO = re.compile("[1-9]")
_LONGEST_CODE = 255  # Excel's own limit


def builtin_code(number: int, is_japanese: bool) -> str:
    """The code of a format that workbooks name by number alone."""
    return (_JAPANESE.get(number) if is_japanese else None) or _BUILTIN.get(number, "General")


@lru_cache(maxsize=512)
def number_formatter(code: str, starts_1904: bool = False) -> Formatter:
    sections = [s for s in sections_of(code[:_LONGEST_CODE])[:3] if ("code", "@") not in s]
    if not sections or code.lower() in ("", "general"):
        return general
    writers = [date_writer(s, starts_1904) if is_date(s) else digit_writer(s) for s in sections]
    tests = [_condition(section) for section in sections]
    # A section for negative numbers writes its own sign, such as brackets or a triangle.
    has_sign = [test is not None and test(-1e300) and not test(1e-300) for test in tests]
    if len(sections) > 1 and not any(tests):
        tests[:2] = [(0.0).__lt__ if len(sections) == 3 else (0.0).__le__, (0.0).__gt__]
        # Markdown has no colour, so a number that only red marks as negative gets its minus.
        has_sign[1] = _printed(sections[1]) != _printed(sections[0])
    if not starts_1904 and len(sections) == 1 and is_date(sections[0]):
        tests = [(0.0).__le__]  # this calendar has no earlier dates
    choices = list(zip(tests, writers, has_sign))

    def write(value: float) -> str:
        for test, writer, is_signed in choices:
            if (test is None or test(value)) and math.isfinite(value):
                text = writer(abs(value))
                return "-" + text if value < 0 and not is_signed and _NOT_ZERO.search(text) else text
        return general(value)

    return write


@lru_cache(maxsize=512)
def text_formatter(code: str) -> Callable[[str], str] | None:
    """None if the format shows text as it is."""
    sections = sections_of(code[:_LONGEST_CODE])
    shown = _printed(sections[-1])
    if shown == [("code", "@")] or (len(sections) < 4 and ("code", "@") not in shown):
        return None
    before, has_text, after = "".join(
        "\0" if token == ("code", "@") else token[1] for token in sections[-1] if token[0] != "bracket"
    ).partition("\0")
    return lambda text: before + (text if has_text else "") + after.replace("\0", "")


def _condition(section: list[Token]) -> Callable[[float], bool] | None:
    for kind, text in section:
        if kind == "bracket" and (found := _CONDITION.fullmatch(text)):
            compare, limit = _COMPARE[found[1]], float(found[2])
            return lambda value: bool(compare(value, limit))
    return None


def _printed(section: list[Token]) -> list[Token]:
    return [token for token in section if token[0] != "bracket" and token[1].strip()]
