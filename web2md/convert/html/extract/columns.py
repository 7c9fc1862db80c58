"""A feature's values: one for each block, or one for each group of blocks, which is less to evaluate."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Generic, TypeVar, Union

Key = TypeVar("Key", bound=Hashable)


class Grouping(Generic[Key]):
    """Blocks with the same key are a group. Groups are numbered as they first appear."""

    def __init__(self, block_keys: list[Key]) -> None:
        self.keys = list(dict.fromkeys(block_keys))
        self.numbers = list(map(dict(zip(self.keys, range(len(self.keys)))).__getitem__, block_keys))

    def sums(self, values: Iterable[float]) -> list[float]:
        """For each group, the sum of its blocks' values."""
        sums = [0.0] * len(self.keys)
        for number, value in zip(self.numbers, values):
            sums[number] += value
        return sums

    def column(self, values: Iterable[float]) -> GroupColumn:
        return GroupColumn(self.numbers, list(values))


class GroupColumn:
    def __init__(self, numbers: list[int], values: list[float]) -> None:
        self.numbers = numbers  # each block's group
        self.values = values  # each group's value

    def __iter__(self) -> Iterator[float]:
        return map(self.values.__getitem__, self.numbers)


Columns = dict[str, Union[Sequence[float], GroupColumn]]
