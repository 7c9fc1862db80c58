"""The text of one line: where its spaces fall, which letters bear accents, what is raised or lowered."""

from __future__ import annotations

import re
import unicodedata
from typing import NamedTuple

from ...text.patterns import lazy_pattern
from ...text.words import CJK
from .page import Word
from .right_to_left import RIGHT_TO_LEFT, logical_order

# Scripts that put no space between words, with their punctuation and full-width forms.
UNSPACED = lazy_pattern(f"[{CJK}\u2e80-\u2fdf\u3001-\u303f\u3200-\u33ff\ufe10-\ufe4f\uff01-\uff65]")
MARKER = lazy_pattern(r"[^\w\s]|[(（]?(\d{1,2}(\.\d{1,2})*|[a-zA-Z]|[ivx]{2,4})[.)）．]|\d{1,2}(\.\d{1,2})+")
# Gaps, in ems. Japanese is set with a quarter em round Latin words and half an em round punctuation.
_SPACE = 0.12
_JAPANESE_SPACE = 0.7
_WIDEST_LETTER_SPACING = 0.6
_JAPANESE_WORD = lazy_pattern(f"(?!注)[{CJK}]")
_ACCENTS = dict(
    zip(
        "`´ˆ^˜~¯˘˙¨˚˝ˇ¸˛",
        "\u0300\u0301\u0302\u0302\u0303\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
    )
)
# The dotless i is so narrow that its accent hardly overlaps it, and both come in one word.
_ACCENTED_I = lazy_pattern(f"([{re.escape(''.join(_ACCENTS))}])\u0131")
# Ligatures, shapes for vertical text, and the shapes that Arabic letters take by their place in a word.
_SHAPES = lazy_pattern("[\ufb00-\ufdef\ufe10-\ufe18\ufe31-\ufe48\ufe70-\ufefc]+")


class Piece(NamedTuple):
    """Text with one look."""

    text: str
    link: str = ""
    tags: tuple[str, ...] = ()  # of the HTML elements that give that look, outermost first


def pieces_of(words: list[Word]) -> list[Piece]:
    """The words of a level line, given from the left. A space between two looks is a piece of its own."""
    main = _main_word(words)
    pieces = []
    for word, text, is_spaced in zip(words, _accented(words), _spaces(words)):
        if is_spaced:
            pieces.append(Piece(" "))
        if text:
            pieces.append(Piece(text, word.link, _tags(word, main)))
    whole = "".join([piece.text for piece in pieces])
    if RIGHT_TO_LEFT.search(whole):
        looks = [piece for piece in pieces for _ in piece.text]
        pieces = [looks[index]._replace(text=letter) for index, letter in logical_order(whole)]
    if _SHAPES.search(whole):
        pieces = [piece._replace(text=_SHAPES.sub(_plain, piece.text)) for piece in pieces]
    return _merged(pieces)


def _plain(shapes: re.Match[str]) -> str:
    text = unicodedata.normalize("NFKC", shapes[0])
    if "\ufe10" <= shapes[0] < "\ufe50":  # these stand for full-width punctuation
        return "".join(chr(ord(mark) + 0xFEE0) if mark.isascii() else mark for mark in text)
    return text


def _merged(pieces: list[Piece]) -> list[Piece]:
    runs: list[tuple[list[str], str, tuple[str, ...]]] = []
    space: list[str] = []
    for text, link, tags in pieces:
        if text == " ":
            space = [text]
            continue
        if runs and runs[-1][1] == link and runs[-1][2] == tags:
            runs[-1][0].extend([*space, text])
        else:
            runs += [(space, "", ()), ([text], link, tags)] if space else [([text], link, tags)]
        space = []
    return [Piece("".join(texts), link, tags) for texts, link, tags in runs]


def _main_word(words: list[Word]) -> Word:
    """The word that scripts are measured from, which must not be a large bullet or bracket."""
    return max(words, key=lambda word: (word.style.size * word.text[:1].isalnum(), len(word.text)))


def _spaces(words: list[Word]) -> list[bool]:
    """For each word, whether a space comes before it."""
    gaps, right = [], words[0].right
    for before, word in zip(words, words[1:]):
        gaps.append((word.left - right) / (max(word.style.size, before.style.size) or 1))
        right = max(right, word.right)
    least = _SPACE + _letter_spacing(words, gaps)
    spaces = [False]
    for index, (before, word, gap) in enumerate(zip(words, words[1:], gaps)):
        ends, starts = UNSPACED.match(before.text[-1:]), UNSPACED.match(word.text)
        if ends and starts:
            # Justifying parts all characters alike, so a gap beside an unbroken run was meant.
            is_meant = len(before.text + word.text) > 2 and (ends[0] + starts[0]).isalpha()
            is_wide = gap > (0.22 if is_meant else 0.4 if word.follows_space else _JAPANESE_SPACE)
            spaces.append(is_wide and not _is_spread(words, gaps, index))
        elif ends or starts:
            is_marker = index == 0 and MARKER.fullmatch(before.text)
            spaces.append(gap > (_SPACE if word.follows_space or is_marker else _JAPANESE_SPACE))
        else:
            spaces.append(gap > least or (word.follows_space and gap > 0.02))
    return spaces


def _letter_spacing(words: list[Word], gaps: list[float]) -> float:
    """The gap between the letters of a line that is set l i k e  t h i s, or else 0."""
    letters = sum([len(word.text) == 1 and word.text.isalpha() for word in words])
    if letters < 4 or letters < 0.7 * len(words):
        return 0
    usual = sorted(gaps)[len(gaps) // 2]
    return usual if 0 < usual < _WIDEST_LETTER_SPACING else 0


def _is_spread(words: list[Word], gaps: list[float], index: int) -> bool:
    """Whether a gap is within a word whose characters are spread to fill a width, such as 目　次."""
    if len(words[index].text) > 1 or len(words[index + 1].text) > 1:
        return False
    # A lone character that touches its other neighbour is the end of a longer word.
    return all(gap > 0.5 * gaps[index] for gap in gaps[max(index - 1, 0) : index + 2])


def _accented(words: list[Word]) -> list[str]:
    """The words' texts, with each accent that was drawn over a letter made part of that letter."""
    texts = [word.text for word in words]
    for index in range(1, len(words)):
        before, text = texts[index - 1], texts[index]
        if before and text and words[index - 1].right - words[index].left > 0.15 * words[index].style.size:
            if before[-1] in _ACCENTS and text[0].isalpha():
                texts[index - 1], texts[index] = before[:-1], _composed(text[0], before[-1]) + text[1:]
            elif text[0] in _ACCENTS and before[-1].isalpha():
                texts[index - 1], texts[index] = before[:-1] + _composed(before[-1], text[0]), text[1:]
    return [_ACCENTED_I.sub(_dotted, text) if "\u0131" in text else text for text in texts]


def _dotted(pair: re.Match[str]) -> str:
    return _composed("i", pair[1])


def _composed(letter: str, accent: str) -> str:
    return unicodedata.normalize("NFC", letter.replace("\u0131", "i") + _ACCENTS[accent])


def _tags(word: Word, main: Word) -> tuple[str, ...]:
    style = word.style
    tags: tuple[str, ...] = ()
    if style.is_bold:
        tags += ("strong",)
    if style.is_italic:
        tags += ("em",)
    # Small Japanese off the baseline is a label or bears ruby, unless it is a note's mark such as 注1.
    if style.size < 0.9 * main.style.size and not _JAPANESE_WORD.search(word.text):
        rise = (main.baseline - word.baseline) / main.style.size
        tags += ("sup",) if rise > 0.2 else ("sub",) if rise < -0.08 else ()
    return (*tags, "code") if style.is_monospace else tags
