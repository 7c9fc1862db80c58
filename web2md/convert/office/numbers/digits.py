"""Writes a number that is not negative by one section of a format code."""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

from .tokens import Token

_ROUNDING = Context(prec=2000, rounding=ROUND_HALF_UP)
_PLACES = ("0", "#", "?")
_FRACTION = re.compile(r"(?:([0#?,]+)t+)?[0#?]+t*/t*([#?]+|[1-9][0-9]*|0+)")


def general(value: float) -> str:
    """Ten digits, as Excel shows, but a long number such as an account's is kept whole."""
    if 0 < abs(value) < 1e-4 and float(fixed := f"{value:.9f}") == value:
        return fixed.rstrip("0")
    return (f"{value:.10g}" if -1e6 < value < 1e6 else f"{value:.15g}").upper()


def digit_writer(section: list[Token]) -> Callable[[float], str]:
    tokens = [token for token in section if token[0] != "bracket" and token[1]]
    # One character a token, so that the section's layout can be matched as a pattern.
    shape = "".join(text[0] if kind == "code" or text in "123456789" else "t" for kind, text in tokens)
    texts = [text for _, text in tokens]
    if "g" in shape:
        before, after = "".join(texts[: shape.index("g")]), "".join(texts[shape.index("g") + 1 :])
        return lambda value: before + general(value) + after
    if fraction := _FRACTION.search(shape):
        before, after = "".join(texts[: fraction.start()]), "".join(texts[fraction.end() :])
        has_whole, denominator = bool(fraction[1]), fraction[2]
        return lambda value: before + _fraction(value, has_whole, denominator) + after
    if "e" in shape:
        return _scientific(shape, texts)
    return _decimal(shape, texts)


def _decimal(shape: str, texts: list[str]) -> Callable[[float], str]:
    places = [index for index, mark in enumerate(shape) if mark in _PLACES]
    if not places:
        return lambda value: "".join(texts)
    point = shape.index(".") if "." in shape else places[-1] + 1
    start, end = min(places[0], point), max(places[-1], point - 1) + 1
    # Commas after the last digit divide by a thousand; those between digits group them.
    thousands = sum(map(len, re.findall(r"(?<=[0#?]),+(?![0#?,])", shape)))
    power = 2 * shape.count("%") - 3 * thousands
    is_grouped = bool(re.search(r"[0#?],+[0#?]", shape[:point]))
    whole = [(shape[i], texts[i]) for i in range(start, point) if shape[i] != ","]
    decimals = "".join(mark for mark in shape[point:end] if mark in _PLACES)
    before = "".join(texts[:start])
    after = "".join(texts[i] for i in range(point, len(shape)) if shape[i] not in "0#?,.")
    least_whole = len("".join(mark for mark, _ in whole if mark in _PLACES).lstrip("#?"))
    least_decimals = len(decimals.rstrip("#?"))
    is_broken_up = any(mark not in _PLACES for mark, _ in whole)
    step = Decimal(1).scaleb(-len(decimals))

    def write(value: float) -> str:
        # Excel rounds the 15 digits that it keeps, and halves go up: 2.675 is 2.68.
        rounded = _ROUNDING.quantize(Decimal(f"{value:.15g}").scaleb(power), step)
        left, _, right = format(rounded, ",f" if is_grouped and not is_broken_up else "f").partition(".")
        left = left.lstrip("0").zfill(least_whole)
        right = right.rstrip("0").ljust(least_decimals, "0")
        return f"{before}{_fill(whole, left) if is_broken_up else left}{'.' if right else ''}{right}{after}"

    return write


def _fill(places: list[tuple[str, str]], digits: str) -> str:
    """Digits into a pattern such as 000-0000, from the right."""
    written = ""
    for mark, text in reversed(places):
        if mark in _PLACES:
            written, digits = digits[-1:] + written, digits[:-1]
        else:
            written = text + written
    return digits + written


def _scientific(shape: str, texts: list[str]) -> Callable[[float], str]:
    split = shape.index("e")
    mantissa = _decimal(shape[:split], texts[:split])
    stride = max(1, sum(mark in _PLACES for mark in shape[:split].partition(".")[0]))
    decimals = sum(mark in _PLACES for mark in shape[:split].partition(".")[2])
    plus = "+" if texts[split] == "e+" else ""
    exponent = _decimal(shape[split + 1 :], texts[split + 1 :])

    def write(value: float) -> str:
        power = math.floor(math.log10(value)) // stride * stride if value else 0
        if round(float(Decimal(value).scaleb(-power)), decimals) >= 10**stride:
            power += stride
        scaled = float(Decimal(value).scaleb(-power))
        return f"{mantissa(scaled)}E{'-' if power < 0 else plus}{exponent(abs(power)) or 0}"

    return write


def _fraction(value: float, has_whole: bool, denominator: str) -> str:
    if denominator.isdigit() and int(denominator):
        top, bottom = round(Fraction(value) * int(denominator)), int(denominator)
    else:
        top, bottom = Fraction(value).limit_denominator(10 ** len(denominator) - 1).as_integer_ratio()
    if not has_whole:
        return f"{top}/{bottom}"
    whole, top = divmod(top, bottom)
    return f"{whole or ''} {top}/{bottom}".strip() if top else str(whole)
