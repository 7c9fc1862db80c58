"""Joins a page's strokes into whole rules, and groups the rules that may belong to one table."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from typing import NamedTuple

from ..page import Box

NEAR = 3.0  # strokes this close touch, and a double rule counts as one
_SHORTEST = 5.0


class Rule(NamedTuple):
    at: float  # y of a rule that runs across, x of one that runs down
    start: float
    end: float


class Rules:
    """Rules that run one way, in order of position."""

    def __init__(self, rules: Iterable[Rule]) -> None:
        self.all = sorted(rules)
        self._places = [rule.at for rule in self.all]

    def between(self, low: float, high: float) -> list[Rule]:
        return self.all[bisect_left(self._places, low) : bisect_right(self._places, high)]

    def separate(self, low: float, high: float, along: float) -> bool:
        """Whether a rule lies between two positions, at this point of its length."""
        return any(rule.start <= along <= rule.end for rule in self.between(low, high))


def rules_across(strokes: Iterable[Box]) -> Rules:
    wide = (box for box in strokes if box.right - box.left >= box.bottom - box.top)
    return _joined(Rule((box.top + box.bottom) / 2, box.left, box.right) for box in wide)


def rules_down(strokes: Iterable[Box]) -> Rules:
    return rules_across(Box(box.top, box.left, box.bottom, box.right) for box in strokes)


def shading_edges(fills: list[Box]) -> list[Box]:
    return [Box(box.left, y, box.right, y) for box in shaded_cells(fills) for y in (box.top, box.bottom)]


def shaded_cells(fills: list[Box]) -> list[Box]:
    """The fills, without those that Word draws again behind each line of a cell."""
    outer: list[Box] = []
    reaching: list[Box] = []
    for box in sorted(fills, key=lambda box: (round(box.top), box.top - box.bottom, box.left - box.right)):
        reaching = [other for other in reaching[-50:] if other.bottom > box.top]
        if not any(_is_padding(other, box) for other in reaching):
            outer.append(box)
            reaching.append(box)
    return outer


def frames(across: Rules, down: Rules) -> list[Box]:
    """The outlines of the sets of rules that touch one another, smallest first."""
    groups: dict[Rule, list[Rule]] = {}
    for rule in down.all:
        met = [
            other
            for other in across.between(rule.start - NEAR, rule.end + NEAR)
            if other.start - NEAR <= rule.at <= other.end + NEAR
        ]
        group = max((groups.get(other, []) for other in met), key=len, default=[])
        for other in met:
            if groups.get(other) is not group:
                members = groups.get(other, [other])
                group += members
                groups.update(dict.fromkeys(members, group))
        for y in (rule.start, rule.end) if met else ():  # a frame may be open at its top or foot
            end = Rule(y, rule.at, rule.at)
            groups[end] = group
            group.append(end)
    boxes = map(_outline, {id(group): group for group in groups.values()}.values())
    return sorted(boxes, key=lambda box: (box.right - box.left) * (box.bottom - box.top))


def stacks(across: Rules) -> list[list[Rule]]:
    """The sets of long rules that start and end together, each from the top down, widest first."""
    found: list[list[Rule]] = []
    for rule in across.all:
        if rule.end - rule.start > 80:
            for stack in found[-50:]:
                if abs(stack[0].start - rule.start) < 8 and abs(stack[0].end - rule.end) < 8:
                    stack.append(rule)
                    break
            else:
                found.append([rule])
    return sorted((stack for stack in found if stack[1:]), key=lambda stack: stack[0].start - stack[0].end)


def _outline(rules: list[Rule]) -> Box:
    places, starts, ends = zip(*rules)
    return Box(min(starts), min(places), max(ends), max(places))


def _is_padding(cell: Box, box: Box) -> bool:
    return (
        -1 < box.left - cell.left < 12 and -1 < cell.right - box.right < 12 and box.bottom < cell.bottom + 1
    )


def _joined(pieces: Iterable[Rule]) -> Rules:
    levels: list[list[Rule]] = []
    for piece in sorted(pieces):
        if levels and piece.at - levels[-1][0].at <= NEAR:
            levels[-1].append(piece)
        else:
            levels.append([piece])
    rules = []
    for level in levels:
        at = level[len(level) // 2].at
        level.sort(key=lambda piece: piece.start)
        _, start, end = level[0]
        for piece in level:
            if piece.start > end + NEAR:
                rules.append(Rule(at, start, end))
                start = piece.start
            end = max(end, piece.end)
        rules.append(Rule(at, start, end))
    return Rules(rule for rule in rules if rule.end - rule.start >= _SHORTEST)
