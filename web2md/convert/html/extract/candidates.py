"""The blocks that are not declared chrome, and the ways in which they are grouped."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import accumulate

from ..tree import HEADINGS
from .blocks import Block, Box, Layout, running
from .columns import Grouping
from .signals import PageSignals

Span = tuple[int, int]  # a range of candidates

_GROWTH = 2  # a region holds at least this many times the blocks of the one inside it
_NEARLY_EVERYTHING = 0.97
# A heading that the page's title repeats ranks by its length in letters, up to a limit.
_WORTH_AN_H1, _FULL_TITLE = 30, 40
_CLASS_PREFIX = 12  # characters; the end of a class often differs from card to card


class Candidates:
    """Blocks are counted among the candidates here: `title` and `spans` index `blocks`."""

    def __init__(
        self, layout: Layout, chrome: list[bool], signals: PageSignals, closed_dialogs: set[Box]
    ) -> None:
        self.closed_dialogs = closed_dialogs
        self.layout = layout
        self.signals = signals
        self.blocks = [block for block, dropped in zip(layout.blocks, chrome) if not dropped]
        before = list(accumulate((not dropped for dropped in chrome), initial=0))
        self.spans = [(before[box.start], before[box.end]) for box in layout.boxes]  # by a box's index
        self.boxes = [box for box, (start, end) in zip(layout.boxes, self.spans) if start < end]
        self.sizes = [block.size for block in self.blocks]
        self.size_before = running(self.sizes)
        self.total = self.size_before[-1]
        self.title = self._title()
        self.box_patterns = self._box_patterns()
        self.patterns = [self.box_patterns[block.box.index] for block in self.blocks]

    @cached_property
    def linked_before(self) -> list[float]:
        return running([block.size * block.linked for block in self.blocks])

    @cached_property
    def records(self) -> list[Box]:
        """Sibling boxes of one pattern, such as posts or cards, in document order. They may be nested."""
        groups = [box for box in self.boxes[1:] if self.spans[box.index][1] - self.spans[box.index][0] > 1]
        siblings = Counter((box.outer, self.box_patterns[box.index]) for box in groups)
        return [box for box in groups if siblings[box.outer, self.box_patterns[box.index]] > 1]

    @cached_property
    def last_headings(self) -> list[str]:
        """For each block, the text of the last heading up to it."""
        texts = [block.text if block.box.element.tag in HEADINGS else "" for block in self.blocks]
        return list(accumulate(texts, lambda last, text: text or last, initial=""))[1:]

    def size_of(self, span: Span) -> float:
        return self.size_before[span[1]] - self.size_before[span[0]]

    def linked_share(self, span: Span) -> float:
        return (self.linked_before[span[1]] - self.linked_before[span[0]]) / self.size_of(span)

    def named_boxes(self) -> Iterator[Box]:
        """The boxes whose names are weighed. One around nearly everything tells no block from another."""
        before, limit = self.size_before, self.total * _NEARLY_EVERYTHING
        for box in self.boxes:
            start, end = self.spans[box.index]
            if before[end] - before[start] < limit:
                yield box

    def headings(self) -> list[Block | None]:
        """The heading that each block stands under, or is."""
        found: list[Block | None] = []
        heading, reach = None, 0
        for at, block in enumerate(self.blocks):
            if block.box.element.tag in HEADINGS:
                heading, reach = block, self.regions[1][at][1]
            found.append(heading if at < reach else None)
        return found

    def by_pattern(self, values: Iterable[float]) -> list[float]:
        """For each block, the sum of the values of all blocks with its pattern."""
        return list(self.patterns_grouped.column(self.patterns_grouped.sums(values)))

    def core(self, content: list[float]) -> Span:
        """The one box that best matches the content, whose sizes are given as prefix sums."""
        before, everything = self.size_before, content[-1]
        spans = self._distinct_spans
        fits = [(content[b] - content[a]) / (before[b] - before[a] + everything) for a, b in spans]
        return spans[fits.index(max(fits))]

    @cached_property
    def _distinct_spans(self) -> list[Span]:
        return list({self.spans[box.index] for box in self.boxes})

    def _title(self) -> int:
        """The block that most looks like the page's headline."""
        best, best_rank = 0, 0.0
        titles = " ".join(self.signals.titles)
        for at, block in enumerate(self.blocks):
            tag = block.box.element.tag
            if tag in HEADINGS:
                rank = (tag == "h1") + (block.text.lower() in titles) * min(
                    block.size, _FULL_TITLE
                ) / _WORTH_AN_H1
                if rank > best_rank:
                    best, best_rank = at, rank
        return best

    @cached_property
    def regions(self) -> list[list[Span]]:
        """For each block, three ever wider groups around it."""
        groups = self._groups
        return list(map(list, zip(*[groups[block.box.index][0] for block in self.blocks])))

    @cached_property
    def regions_grouped(self) -> list[Grouping[Span]]:
        return [Grouping(spans) for spans in self.regions]

    @cached_property
    def patterns_grouped(self) -> Grouping[int]:
        return Grouping(self.patterns)

    def depth(self, at: int) -> int:
        """How many groups a block lies in."""
        return self._groups[self.blocks[at].box.index][1]

    @cached_property
    def _groups(self) -> dict[int, tuple[tuple[Span, Span, Span], int]]:
        """The regions and the depth, by a box's index."""
        spans = self.spans
        whole = spans[0]
        chains = {0: ((whole, whole, whole), 0)}
        for box in self.boxes[1:]:
            (near, middle, far), depth = chain = chains[box.outer]
            start, end = span = spans[box.index]
            if end - start == 1 or span == near:
                chains[box.index] = chain
            elif (end - start) * _GROWTH > near[1] - near[0]:
                chains[box.index] = (span, middle, far), depth + 1
            else:
                chains[box.index] = (span, near, middle), depth + 1
        return chains

    def _box_patterns(self) -> list[int]:
        """Boxes that fill the same slot of a repeated structure get the same number."""
        numbers: dict[tuple[int, str, str], int] = {}
        patterns = [0] * len(self.spans)  # by a box's index
        for box in self.boxes[1:]:
            element = box.element
            first_class = element.attrs.get("class", "").partition(" ")[0]
            key = (patterns[box.outer], element.tag, first_class[:_CLASS_PREFIX].rstrip("0123456789"))
            patterns[box.index] = numbers.setdefault(key, len(numbers) + 1)
        return patterns
