"""Finds a table's columns, from its rules and from the white space that runs down it."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter

from ..page import Box
from .phrases import Phrase, Strip
from .rules import NEAR, Rules


class Columns:
    def __init__(self, strips: list[Strip], box: Box, down: Rules) -> None:
        self.ruled = {
            rule.at
            for rule in down.between(box.left + NEAR, box.right - NEAR)
            if any(rule.start < strip.middle < rule.end for strip in strips)
        }
        walls = [box.left, *sorted(self.ruled), box.right]
        lanes: list[dict[int, list[Phrase]]] = [{} for _ in walls[1:]]
        for number, strip in enumerate(strips):
            for phrase in strip.phrases:
                lane = bisect_right(walls, (phrase.left + phrase.right) / 2, 1, len(walls) - 1) - 1
                lanes[lane].setdefault(number, []).append(phrase)
        gaps = [x for lane in lanes for x in _gaps(list(lane.values()), bool(self.ruled))]
        self.edges = sorted(walls + gaps)
        self.count = len(self.edges) - 1

    def at(self, x: float) -> int:
        return bisect_right(self.edges, x, 1, self.count) - 1

    def under(self, phrase: Phrase) -> range:
        slack = min(0.6 * phrase.size, (phrase.right - phrase.left) / 4)
        return range(self.at(phrase.left + slack), self.at(phrase.right - slack) + 1)

    def divided(self, strips: list[Strip]) -> list[Strip]:
        """Parts the cells that are set so close as to have passed for one phrase."""
        phrases = [phrase for strip in strips for phrase in strip.phrases]
        narrow = [phrase for phrase in phrases if len(self.under(phrase)) == 1]
        if len(narrow) == len(phrases):
            return strips
        starts, ends = Counter(round(p.left) for p in narrow), Counter(round(p.right) for p in narrow)
        return [Strip([part for p in s.phrases for part in self._parts(p, starts, ends)]) for s in strips]

    def _parts(self, phrase: Phrase, starts: Counter[int], ends: Counter[int]) -> list[Phrase]:
        words, span = phrase.words, self.under(phrase)
        cuts = {}
        for number, (before, word) in enumerate(zip(words, words[1:]) if span[1:] else (), 1):
            column = self.at((word.left + word.right) / 2)
            is_wide = word.left - before.right > 0.42 * phrase.size and not word.style.is_monospace
            is_at_edge = before.right - phrase.size < self.edges[column] < word.left + phrase.size
            is_flush = is_at_edge and any(ends[round(before.right) + shift] > 2 for shift in range(-3, 2))
            if column > span.start and (starts[round(word.left)] > 1 or is_flush or (is_wide and is_at_edge)):
                cuts[column] = number
        if not cuts or len(cuts) < len(span) - 1:
            return [phrase]
        places = sorted(cuts.values())
        parts = [Phrase(words[start:end]) for start, end in zip([0, *places], [*places, len(words)])]
        for column, part, following in zip(span[1:], parts, parts[1:]):
            edge = self.edges[column]
            if edge not in self.ruled and self.edges[column - 1] < part.right < self.edges[column + 1]:
                self.edges[column] = min(max(edge, part.right), max(following.left, part.right))
        return parts


def _gaps(rows: list[list[Phrase]], has_rules: bool) -> list[float]:
    """Where more rows part than run across. In a ruled table, only figures in many rows make a column."""
    split = [row for row in rows if len(row) > 1]
    if has_rules and sum(sum(p.is_value for p in row) > 1 for row in split) < max(3, len(rows) / 5):
        return []
    spaces = [(a.right, b.left) for row in split for a, b in zip(row, row[1:])]
    events = sorted(
        (x, step) for row in split for phrase in row for x, step in ((phrase.left, 1), (phrase.right, -1))
    )
    valleys = []
    depth = peak = 0
    low: tuple[int, float, float] | None = None  # the emptiest stretch since the last column
    for (x, step), (next_x, _) in zip(events, events[1:]):
        depth += step
        if low and depth > 2 * low[0] and next_x > x:
            valleys.append(low)
            low, peak = None, 0
        peak = max(peak, depth)
        if next_x - x > 1.5 and 2 * depth < peak and (not low or depth < low[0]):
            low = (depth, x, next_x)
    lone_ends = [row[0].right for row in rows if len(row) == 1]
    found = []
    for depth, left, right in valleys:
        x = max([(left + right) / 2, *(end for end in lone_ends if left < end < right)])
        parted = sum(start <= x <= end for start, end in spaces)
        if parted > max(depth, len(split) > 2):
            found.append(x)
    return found
