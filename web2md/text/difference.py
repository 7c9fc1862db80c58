"""The lines that two texts share, in n log n time. difflib can take the square."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate

_DEEPEST = 6
_LONGEST_BY_WORDS = 4_000_000
_WORD = re.compile(r"\w+\W*|\W+")

Hunk = tuple[range, range]


def hunks(old: Sequence[str], new: Sequence[str]) -> Iterator[Hunk]:
    """The stretches of `old`, in order, and the stretches of `new` that take their places."""
    return _hunks(old, new, range(len(old)), range(len(new)), _DEEPEST)


def changed_spans(old: str, new: str) -> Iterator[Hunk]:
    """As `hunks`, for the characters of running text. Of a huge one, only the ends are compared."""
    is_huge = max(len(old), len(new)) > _LONGEST_BY_WORDS
    words = [[text] if is_huge else _WORD.findall(text) for text in (old, new)]
    starts = [[0, *accumulate(map(len, side))] for side in words]
    for hunk in hunks(*words):
        gone, come = (range(at[each.start], at[each.stop]) for at, each in zip(starts, hunk))
        head, tail = shared_ends(old[gone.start : gone.stop], new[come.start : come.stop])
        yield range(gone.start + head, gone.stop - tail), range(come.start + head, come.stop - tail)


def shared_ends(old: Sequence[str], new: Sequence[str]) -> tuple[int, int]:
    """How many items are the same at the start, and then how many at the end."""
    most = min(len(old), len(new))
    head = next((n for n, (one, other) in enumerate(zip(old, new)) if one != other), most)
    backwards = enumerate(zip(reversed(old), reversed(new)))
    return head, next((n for n, (one, other) in backwards if n == most - head or one != other), most - head)


def _hunks(old: Sequence[str], new: Sequence[str], left: range, right: range, depth: int) -> Iterator[Hunk]:
    head, tail = shared_ends(old[left.start : left.stop], new[right.start : right.stop])
    left, right = left[head : len(left) - tail], right[head : len(right) - tail]
    pairs = _rising(_pairs(old, new, left, right)) if depth and left and right else []
    if not pairs:
        if left or right:
            yield left, right
        return
    at_old, at_new = left.start, right.start
    for to_old, to_new in [*pairs, (left.stop, right.stop)]:
        if at_old < to_old or at_new < to_new:
            yield from _hunks(old, new, range(at_old, to_old), range(at_new, to_new), depth - 1)
        at_old, at_new = to_old + 1, to_new + 1


def _pairs(old: Sequence[str], new: Sequence[str], left: range, right: range) -> list[tuple[int, int]]:
    """Each line's nth place in one text with its nth in the other. Lines as common in both come first."""
    places: dict[str, list[int]] = {}
    for at in reversed(right):
        places.setdefault(new[at], []).append(at)
    counts = Counter(old[left.start : left.stop])
    places = {line: each for line, each in places.items() if counts[line] == len(each)} or places
    return [(at, each.pop()) for at in left if (each := places.get(old[at], []))]


def _rising(pairs: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """The longest run of pairs that is in order in both texts."""
    ends: list[int] = []
    lengths = []
    for _, at in pairs:
        length = bisect_left(ends, at)
        ends[length : length + 1] = [at]
        lengths.append(length)
    run: list[tuple[int, int]] = []
    for pair, length in zip(reversed(pairs), reversed(lengths)):
        if length == len(ends) - 1 - len(run):
            run.append(pair)
    return run[::-1]
