"""The fitted model: word weights and two forests of boosted trees, stored in weights.json."""

from __future__ import annotations

import json
import os
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import lru_cache, reduce
from itertools import accumulate, repeat
from math import exp
from operator import and_, getitem
from typing import Any

from .candidates import Candidates
from .columns import Columns, GroupColumn
from .features import Vocabulary, context_columns, shape_columns, word_columns

WEIGHTS_PATH = os.path.join(os.path.dirname(__file__), "weights.json")
LEAVES = 16  # the most that a tree may have; a tree is one 16-bit lane of a big integer
# With its high byte inverted, a lane with one bit set is a blank byte and a byte that names the leaf.
_LEAF_NUMBERS = bytes.maketrans(
    bytes([1 << bit for bit in range(8)] + [0xFF ^ 1 << bit for bit in range(8)]), bytes(range(LEAVES))
)


class Forest:
    """Evaluates all trees at once, since walking each in Python would cost ten times as much.

    Each leaf is a bit. A feature's value rules out the leaves left of every split that it exceeds, and
    a tree's answer is its leftmost leaf that is left (the QuickScorer method).

    A stored tree is [leaf values, splits], and a split [feature, threshold, first leaf, leaves on its left].
    """

    def __init__(self, stored: dict[str, Any]) -> None:
        trees = stored["trees"]
        self._bytes = len(trees) * LEAVES // 8
        self._all_leaves = (1 << len(trees) * LEAVES) - 1
        self._first_leaves = self._all_leaves // ((1 << LEAVES) - 1)
        self._values = [values for values, _ in trees]
        ruled_out: list[dict[float, int]] = [{} for _ in stored["features"]]
        for lane, (_, splits) in enumerate(trees):
            for feature, threshold, first, count in splits:
                leaves = ((1 << count) - 1) << (lane * LEAVES + first)
                ruled_out[feature][threshold] = ruled_out[feature].get(threshold, 0) | leaves
        self._features = []
        for name, by_threshold in zip(stored["features"], ruled_out):
            thresholds = sorted(by_threshold)
            masks = accumulate((~by_threshold[each] for each in thresholds), and_, initial=self._all_leaves)
            self._features.append((name, thresholds, list(masks)))

    def chances(self, columns: Columns, count: int) -> list[float]:
        first_leaves, high_bytes = self._first_leaves, self._first_leaves * 0xFF00
        chances = []
        for leaves in self._leaves_left(columns, count):
            leftmost = leaves ^ (leaves & (leaves - first_leaves))
            numbers = (
                (leftmost ^ high_bytes).to_bytes(self._bytes, "little").translate(_LEAF_NUMBERS, b"\0\xff")
            )
            chances.append(1 / (1 + exp(-sum(map(getitem, self._values, numbers)))))
        return chances

    def _leaves_left(self, columns: Columns, count: int) -> Iterator[int]:
        """For each block. A column of one value holds for every block."""
        common = self._all_leaves
        by_block: list[Iterator[int]] = []
        by_group: dict[int, tuple[list[int], list[Iterator[int]]]] = {}
        for name, thresholds, masks in self._features:
            column = columns[name]
            if isinstance(column, GroupColumn):
                values: Sequence[float] = column.values
                found = by_group.setdefault(id(column.numbers), (column.numbers, []))[1]
            else:
                values, found = column, by_block
            if len(values) == 1:
                common &= masks[bisect_left(thresholds, values[0])]
            elif thresholds:
                found.append(map(masks.__getitem__, map(bisect_left, repeat(thresholds), values)))
        for numbers, found in by_group.values():
            if found:
                by_block.append(map(list(reduce(_in_both, found)).__getitem__, numbers))
        return reduce(_in_both, by_block, repeat(common, count))


def _in_both(one: Iterator[int], other: Iterator[int]) -> Iterator[int]:
    return map(and_, one, other)


class Model:
    def __init__(self, stored: dict[str, Any]) -> None:
        self._vocabulary = Vocabulary(**stored["vocabulary"])
        self._first = Forest(stored["first"])
        self._second = Forest(stored["second"])

    def chances(self, page: Candidates) -> list[float]:
        """How likely each block is to be main content."""
        count = len(page.blocks)
        columns = shape_columns(page) | word_columns(page, self._vocabulary)
        columns |= context_columns(page, self._first.chances(columns, count))
        return self._second.chances(columns, count)


@lru_cache(maxsize=1)
def shipped_model() -> Model:
    with open(WEIGHTS_PATH, encoding="utf-8") as file:
        return Model(json.load(file))
