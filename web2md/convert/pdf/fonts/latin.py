"""The widths of the 14 standard fonts, and what widths reveal of a font that names no characters.

In every Latin face, i is narrow and m is wide. The codes of a subset that was numbered afresh, or of
another script, show no such pattern.
"""

from __future__ import annotations

import re
from collections import Counter
from string import ascii_letters

from .characters import text_of_name
from .tables import table

_LEAST_AGREEMENT = 0.85
_CHANCE_AGREEMENT = 0.3  # even a face of capitals alone has about 0.6
_LEAST_EVIDENCE = 3.0  # in standard deviations of what chance gives
_FEWEST_LETTERS = 9
_GLYPH_ORDER_SHIFT = 29  # of TrueType's usual order, in which the space is glyph 3
_SHIFTS = (0, _GLYPH_ORDER_SHIFT, 31)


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


def _letters(widths: dict[int, float], shift: int = 0) -> dict[str, float]:
    return {letter: width for letter in ascii_letters if (width := widths.get(ord(letter) - shift))}


def has_typewriter_letters(widths: dict[int, float]) -> bool:
    """Japanese text fonts have letters of one width too, but that is half an em."""
    letters = _letters(widths)
    return (
        len(letters) >= _FEWEST_LETTERS
        and len(set(letters.values())) == 1
        and 510 < max(letters.values()) < 650
    )


def ascii_shift(widths: dict[int, float]) -> int | None:
    """What to add to a glyph's number to get its ASCII code, if the widths show that."""
    for shift in _SHIFTS:
        letters = _letters(widths, shift)
        agreement = _agreement(letters)
        if agreement >= _LEAST_AGREEMENT and agreement * len(letters) ** 0.5 >= _LEAST_EVIDENCE:
            return shift
    return None


def is_not_latin(widths: dict[int, float]) -> bool:
    """Whether the glyphs at the letters' codes are plainly something else."""
    letters = _letters(widths)
    uses = Counter(letters.values())  # a subset may give one width to all that it left out
    letters = {letter: width for letter, width in letters.items() if uses[width] < 8}
    return len(letters) >= 20 and len(set(letters.values())) > 5 and _agreement(letters) < _CHANCE_AGREEMENT


def is_math_italic(widths: dict[int, float]) -> bool:
    """TeX's italic for formulas has a wide f and j, and Greek where its text fonts have ligatures."""
    letters = {letter: width for letter, width in _letters(widths).items() if letter.islower()}
    return max(letters.get("f", 0), letters.get("j", 0)) * len(letters) > 0.76 * sum(letters.values())


def is_typewriter_ascii(widths: dict[int, float]) -> bool:
    """With one width for all, only the gaps between the codes show that they are still ASCII's."""
    used = [code for code, width in widths.items() if width and code > 32]
    letters = _letters(widths)
    if len(letters) < _FEWEST_LETTERS or len(set(letters.values())) > 1:
        return False
    return max(used) < 128 and len(used) < max(used) - min(used)


def shifted_text(glyph: int, shift: int, font_name: str) -> str | None:
    if 32 <= glyph + shift < 127:
        return chr(glyph + shift)
    if (
        shift == _GLYPH_ORDER_SHIFT
        and 3 < glyph < 197
        and re.match("Arial|Times ?New|Courier ?New", font_name)
    ):
        # Past ASCII, fonts differ. These keep to the usual order, less its no-break space.
        return text_of_name(table("standard-fonts")["mac_glyphs"][glyph + (glyph >= 172)])
    return None


def _agreement(letters: dict[str, float]) -> float:
    """The best correlation with the widths of a standard font."""
    faces = table("standard-fonts")["widths"]
    return max(
        _correlation(list(letters.values()), [faces[face][letter] for letter in letters])
        for face in ("Times-Roman", "Times-Italic", "Helvetica")
    )


def _correlation(first: list[float], second: list[float]) -> float:
    xs, ys = ([value - sum(values) / len(values) for value in values] for values in (first, second))
    spread = (sum(x * x for x in xs) * sum(y * y for y in ys)) ** 0.5
    return sum(x * y for x, y in zip(xs, ys)) / spread if spread > 1e-9 else 0.0
