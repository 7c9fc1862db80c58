"""Tries each region that may be a table, the best marked first. A word goes to one table at most."""

from __future__ import annotations

from ..page import Block, Box, Page, Word
from .elements import table_element
from .grid import Grid
from .judge import is_framed_table, is_open_table, prose_beside
from .phrases import Strip, box_of, is_typed_rule, strips_of, words_of
from .regions import (
    aligned_runs,
    between_rules,
    is_row,
    side_by_side,
    split_at_headers,
    with_group_heading,
    with_neighbours,
    without_strays,
)
from .rules import NEAR, Rule, Rules, frames, rules_across, rules_down, shading_edges, stacks

_NO_RULES = Rules(())


def find_tables(page: Page) -> tuple[list[Block], list[Word]]:
    """The page's tables, and the words that are in none."""
    search = _Search(page)
    for box in frames(search.across, search.down):
        search.try_frame(box)
    for stack in stacks(search.edges):
        search.try_stack(stack)
    search.try_text([word for word in search.words if not word.turn])
    free = set(search.words)
    left_over = [
        word for word in page.words if word in free or (is_typed_rule(word) and not search.covers(word))
    ]
    return search.blocks, left_over


class _Search:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.words = [word for word in page.words if not is_typed_rule(word)]
        typed = [Box(w.left, w.baseline - 3, w.right, w.baseline - 3) for w in page.words if is_typed_rule(w)]
        self.strokes = page.rules + typed
        self.across, self.down = rules_across(self.strokes), rules_down(page.rules)
        self.edges = rules_across(self.strokes + shading_edges(page.fills)) if page.fills else self.across
        self.blocks: list[Block] = []

    def try_frame(self, box: Box) -> None:
        strips = self._without_captions(strips_of(self._words_in(box), self.down), box)
        if len(strips) > 1 and self._is_free(box):
            box = box._replace(
                top=max(box.top, strips[0].top - NEAR), bottom=min(box.bottom, strips[-1].bottom + NEAR)
            )
            grid = Grid(strips, box, self.across, self.down)
            if grid.columns.ruled and is_framed_table(grid, self.page):
                self._take(grid)

    def try_stack(self, stack: list[Rule]) -> None:
        lane = Box(stack[0].start - NEAR, 0, stack[0].end + NEAR, self.page.height)
        strips = strips_of(self._words_in(lane), self.down)
        own = Rules(stack)
        others = (rule for rule in self.across.all if not own.between(rule.at - NEAR, rule.at + NEAR))
        across = Rules([*stack, *others])
        for run in between_rules(stack, strips):
            for part in split_at_headers(with_group_heading(with_neighbours(run, strips), strips)):
                box = Box(stack[0].start, part[0].top, stack[0].end, part[-1].bottom)
                if len(part) > 1 and self._is_free(box):
                    grid = Grid(part, box, across, self.down)
                    if is_open_table(grid, self.page, has_rules=True):
                        self._take(grid)

    def try_text(self, words: list[Word], cuts: int = 2) -> None:
        strips = strips_of(words, _NO_RULES)
        runs = (with_group_heading(without_strays(run), strips) for run in aligned_runs(strips))
        for run in (part for whole in runs for part in split_at_headers(whole)):
            if len(run) < 3:
                continue
            grid = Grid(run, box_of(run), self.across, _NO_RULES)
            if cuts and (x := prose_beside(grid)) is not None:
                self.try_text([word for word in words_of(run) if word.left < x], cuts - 1)
                self.try_text([word for word in words_of(run) if word.left >= x], cuts - 1)
            elif self._is_bare(grid.box) and is_open_table(grid, self.page, has_rules=False):
                self._take(grid)

    def covers(self, word: Word) -> bool:
        return any(block.box.top < word.baseline < block.box.bottom for block in self.blocks)

    def _without_captions(self, strips: list[Strip], box: Box) -> list[Strip]:
        """A frame may also hold the table's title and notes, above and below its columns."""
        inner = self.down.between(box.left + NEAR, box.right - NEAR)
        divided = [n for n, strip in enumerate(strips) if any(r.start < strip.middle < r.end for r in inner)]
        if not divided:
            return []
        start, end = divided[0], divided[-1] + 1
        while start and is_row(strips[start - 1]):
            start -= 1
        while end < len(strips) and is_row(strips[end]) and any(p.is_value for p in strips[end].phrases[1:]):
            end += 1
        return strips[start:end]

    def _words_in(self, box: Box) -> list[Word]:
        left, top, right, bottom = (2 * edge for edge in box)
        return [w for w in self.words if top < w.top + w.bottom < bottom and left < w.left + w.right < right]

    def _is_free(self, box: Box) -> bool:
        return not any(
            box.left < (left + right) / 2 < box.right and box.top < (top + bottom) / 2 < box.bottom
            for left, top, right, bottom in (block.box for block in self.blocks)
        )

    def _is_bare(self, box: Box) -> bool:
        """Whether it has few rules running down. With many, a table would have been found by them."""
        walls = self.down.between(box.left, box.right)
        return self._is_free(box) and sum(box.top < (r.start + r.end) / 2 < box.bottom for r in walls) < 6

    def _take(self, grid: Grid) -> None:
        halves = side_by_side(grid.strips, self.edges)
        for table in [Grid(half, box_of(half), self.across, self.down, header=1) for half in halves] or [
            grid
        ]:
            taken = set(words_of(table.strips))
            self.words = [word for word in self.words if word not in taken]
            self.blocks.append(Block(table.box, table_element(table)))
