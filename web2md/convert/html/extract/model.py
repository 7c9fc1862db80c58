"""The fitted model: word weights and two forests of boosted trees, stored in weights.json."""

from __future__ import annotations

import json
import os
from array import array
from binascii import unhexlify
from bisect import bisect_left
from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate, compress
from math import exp
from operator import and_, getitem
from typing import Any

from .candidates import Candidates
from .columns import Columns, GroupColumn
from .features import Vocabulary, context_columns, shape_columns, word_columns

WEIGHTS_PATH = os.path.join(os.path.dirname(__file__), "weights.json")
LEAVES = 16  # the most that a tree may have; a tree is one 16-bit lane of a big integer
_EMPTY_TREE: list[list[float]] = [[0.0], []]  # makes up an even number
_HOPELESS = 0.025  # below this chance the second forest saves next to no block, so it is not asked
# With its high byte inverted, a lane with one bit set is a blank byte and a byte that names the leaf.
_LEAF_DIGITS = bytes.maketrans(
    bytes([1 << bit for bit in range(8)] + [0xFF ^ 1 << bit for bit in range(8)]), b"0123456789abcdef"
)


class Forest:
    """Evaluates all trees at once, since walking each in Python would cost ten times as much.

    Each leaf is a bit. A feature's value rules out the leaves left of every split that it exceeds, and
    a tree's answer is its leftmost leaf that is left (the QuickScorer method).

    A stored tree is [leaf values, splits], and a split [feature, threshold, first leaf, leaves on its left].
    """

    def __init__(self, stored: dict[str, Any]) -> None:
        trees = stored["trees"] + [_EMPTY_TREE] * (len(stored["trees"]) % 2)
        self._bytes = len(trees) * LEAVES // 8
        self._all_leaves = (1 << len(trees) * LEAVES) - 1
        self._first_leaves = self._all_leaves // ((1 << LEAVES) - 1)
        # Two trees are looked up at once, by the byte that their leaves' hexadecimal digits spell.
        padded = [values + [0.0] * (LEAVES - len(values)) for values, _ in trees]
        self._values = [
            array("d", [a + b for a in one for b in other]) for one, other in zip(padded[::2], padded[1::2])
        ]
        ruled_out: list[dict[float, int]] = [{} for _ in stored["features"]]
        for lane, (_, splits) in enumerate(trees):
            for feature, threshold, first, count in splits:
                leaves = ((1 << count) - 1) << (lane * LEAVES + first)
                ruled_out[feature][threshold] = ruled_out[feature].get(threshold, 0) | leaves
        self._features = []
        for name, by_threshold in zip(stored["features"], ruled_out):
            thresholds = sorted(by_threshold)
            masks = accumulate((~by_threshold[each] for each in thresholds), and_, initial=self._all_leaves)
            if thresholds:
                self._features.append((name, thresholds, list(masks)))

    def chances(self, columns: Columns, wanted: list[bool]) -> list[float]:
        """For each block that is wanted."""
        first_leaves, high_bytes = self._first_leaves, self._first_leaves * 0xFF00
        chances = []
        for leaves in self._leaves_left(columns, wanted):
            leftmost = leaves ^ (leaves & (leaves - first_leaves))
            lanes = (leftmost ^ high_bytes).to_bytes(self._bytes, "little")
            pairs = unhexlify(lanes.translate(_LEAF_DIGITS, b"\0\xff"))
            chances.append(1 / (1 + exp(-sum(map(getitem, self._values, pairs)))))
        return chances

    def _leaves_left(self, columns: Columns, wanted: list[bool]) -> list[int]:
        """For each wanted block. A column of one value holds for every block.

        One feature is finished before the next, while its masks are in the processor's cache.
        """
        everywhere = self._all_leaves
        by_block = []
        by_group: dict[int, tuple[list[int], list[int]]] = {}  # each block's group, and each group's leaves
        for name, thresholds, masks in self._features:
            column = columns[name]
            if isinstance(column, GroupColumn):
                key = id(column.numbers)
                leaves = by_group[key][1] if key in by_group else [self._all_leaves] * len(column.values)
                by_group[key] = column.numbers, _narrowed(leaves, column.values, thresholds, masks)
            elif len(column) == 1:
                everywhere &= masks[bisect_left(thresholds, column[0])]
            else:
                by_block.append((column, thresholds, masks))
        leaves = [everywhere] * sum(wanted)
        for numbers, of_group in by_group.values():
            leaves = [left & of_group[number] for left, number in zip(leaves, compress(numbers, wanted))]
        for column, thresholds, masks in by_block:
            leaves = _narrowed(leaves, compress(column, wanted), thresholds, masks)
        return leaves


def _narrowed(
    leaves: list[int], values: Iterable[float], thresholds: list[float], masks: list[int]
) -> list[int]:
    """Each set of leaves, less those that its value of one feature rules out."""
    lowest = thresholds[0]
    return [
        left if value <= lowest else left & masks[bisect_left(thresholds, value)]
        for left, value in zip(leaves, values)
    ]


class Model:
    def __init__(self, stored: dict[str, Any]) -> None:
        self._vocabulary = Vocabulary(**stored["vocabulary"])
        self._first = Forest(stored["first"])
        self._second = Forest(stored["second"])

    def chances(self, page: Candidates) -> list[float]:
        """How likely each block is to be main content."""
        columns = shape_columns(page) | word_columns(page, self._vocabulary)
        first = self._first.chances(columns, [True] * len(page.blocks))
        columns |= context_columns(page, first)
        in_doubt = [chance > _HOPELESS for chance in first]
        second = iter(self._second.chances(columns, in_doubt))
        return [next(second) if is_in_doubt else chance for chance, is_in_doubt in zip(first, in_doubt)]


@lru_cache(maxsize=1)
def shipped_model() -> Model:
    with open(WEIGHTS_PATH, encoding="utf-8") as file:
        return Model(json.load(file))
