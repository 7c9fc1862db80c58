"""Arabic and Hebrew, which a page holds in the order seen from the left, put in the order read."""

from __future__ import annotations

import re
import unicodedata

from ...text.patterns import lazy_pattern

RIGHT_TO_LEFT = lazy_pattern("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
# These match a line spelled by kind: R and L are letters, 1 a digit, a dot what joins digits, % a unit.
_KINDS = {"R": "R", "AL": "R", "L": "L", "EN": "1", "AN": "1", "CS": ".", "ES": ".", "ET": "%"}
_NUMBER = r"%?1+(?:\.1+)*%?"
_LEFTWARD_RUN = lazy_pattern(r"R(?:[^L]*R)?")
_RIGHTWARD_RUN = lazy_pattern(rf"1*L(?:[^R]*[L1])?|{_NUMBER}")
_MIRRORED = str.maketrans("()[]{}", ")(][}{")


def logical_order(seen: str) -> list[tuple[int, str]]:
    """Each character with its index in the text as seen, in the order read."""
    kinds = "".join([_kind(letter) for letter in seen])
    is_leftward = kinds.count("R") >= kinds.count("L")
    spans = [(0, len(seen))] if is_leftward else [run.span() for run in _LEFTWARD_RUN.finditer(kinds)]
    letters = list(enumerate(seen))
    for start, end in spans:
        # Some files name a bracket by its shape, others by its meaning; only the first need mirroring.
        if re.match(r"[^)\]}]*[(\[{]", seen[start:end]):
            letters[start:end] = enumerate(seen[start:end].translate(_MIRRORED), start)
        for run in _RIGHTWARD_RUN.finditer(kinds, start, end):
            letters[run.start() : run.end()] = list(enumerate(seen[run.start() : run.end()], run.start()))[
                ::-1
            ]
        letters[start:end] = letters[start:end][::-1]
    return letters


def _kind(letter: str) -> str:
    direction = unicodedata.bidirectional(letter)
    return "R" if direction == "NSM" and RIGHT_TO_LEFT.match(letter) else _KINDS.get(direction, " ")
