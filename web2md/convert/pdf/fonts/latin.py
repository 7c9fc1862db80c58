"""The widths of the 14 standard fonts, and what widths reveal of a font that names no characters."""

from __future__ import annotations

import re
from string import ascii_letters

from .tables import table

_FEWEST_LETTERS = 8  # with fewer, widths could agree by chance
_LEAST_AGREEMENT = 0.85


def standard_widths(name: str, is_bold: bool, is_monospace: bool) -> dict[str, int]:
    """Widths by glyph name, of the standard font that a viewer would show for this one."""
    if is_monospace:
        name = "Courier"
    elif name not in table("standard-fonts")["widths"]:
        if re.search("(?i)times|roman", name):
            name = "Times-Bold" if is_bold else "Times-Roman"
        else:
            name = "Helvetica-Bold" if is_bold else "Helvetica"
    widths: dict[str, int] = table("standard-fonts")["widths"][name]
    return widths


def follows_ascii(widths: dict[int, float], is_monospace: bool) -> bool:
    """Whether the codes are ASCII's: in every Latin face, i is narrow and m is wide.

    The codes of a subset that was numbered afresh, or of another script, show no such pattern.
    """
    letters = {letter: widths[ord(letter)] for letter in ascii_letters if widths.get(ord(letter))}
    if len(letters) < _FEWEST_LETTERS:
        return False
    if len(set(letters.values())) == 1:  # only the gaps between the codes show that they were kept
        used = [code for code, width in widths.items() if width and 32 < code < 127]
        return is_monospace and len(used) < max(used) - min(used)
    faces = table("standard-fonts")["widths"]
    return any(
        _correlation(list(letters.values()), [faces[face][letter] for letter in letters]) >= _LEAST_AGREEMENT
        for face in ("Times-Roman", "Times-Italic", "Helvetica")
    )


def _correlation(first: list[float], second: list[float]) -> float:
    xs, ys = ([value - sum(values) / len(values) for value in values] for values in (first, second))
    spread = (sum(x * x for x in xs) * sum(y * y for y in ys)) ** 0.5
    return sum(x * y for x, y in zip(xs, ys)) / spread if spread else 0.0
