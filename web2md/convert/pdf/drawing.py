"""Sorts what a page paints into rules, fills and pictures."""

from __future__ import annotations

import math
from typing import NamedTuple

from .geometry import is_empty, overlap, union
from .page import Box, Page
from .state import UNKNOWN_COLOUR, State

# In points.
THICKEST_RULE = 3.0
STRAIGHT = 0.6  # how far a line may stray from level or upright
NEAR = 3.0  # strokes this close belong to one drawing

WHITE = 0xFFFFFF
PARTLY_WHITE = -2  # hides nothing for sure, and makes any colour but white legible


class Paint(NamedTuple):
    """A painted area, which may hide text or make it legible."""

    box: Box
    colour: int  # unknown unless it is opaque and fills its box
    words_before: int


class Canvas:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.paints: list[Paint] = []
        self.images: list[Box] = []
        self.curved_fills = 0  # letters drawn as outlines are such
        # The path being built: for each part, x and y in turn, not yet placed.
        self.path: list[list[float]] = []
        self.curves: set[tuple[int, int]] = set()  # the part and the point at which a curved stretch ends
        self.is_clipping = False

    def curve(self, points: list[float]) -> None:
        part = self.path[-1]
        first = len(part) // 2
        part += points
        index = len(self.path) - 1
        self.curves.update([(index, first), (index, first + 1), (index, len(part) // 2 - 1)])

    def close(self) -> None:
        if self.path:
            self.path[-1] += self.path[-1][:2]

    def paint(self, state: State, is_filled: bool, is_stroked: bool, words_before: int) -> None:
        """End the path."""
        path, curves, is_clipping = self.path, self.curves, self.is_clipping
        self.path, self.curves, self.is_clipping = [], set(), False
        a, b, c, d, e, f = state.matrix
        is_filled = is_filled and state.fill_alpha > 0
        is_stroked = is_stroked and state.stroke_alpha > 0
        curved = {index for index, _ in curves}
        whole = None
        is_plain = len(path) == 1  # several parts may cut holes in each other
        for index, part in enumerate(path):
            if len(part) < 4:
                continue
            xs, ys = part[::2], part[1::2]
            if b or c:
                xs, ys = (
                    [a * x + c * y + e for x, y in zip(xs, ys)],
                    [b * x + d * y + f for x, y in zip(xs, ys)],
                )
            else:
                xs, ys = [a * x + e for x in xs], [d * y + f for y in ys]
            box = Box(min(xs), min(ys), max(xs), max(ys))
            whole = union(whole, box) if whole else box
            is_rectangle = index not in curved and _is_rectangle(xs, ys, box)
            is_plain = is_plain and is_rectangle
            if not (is_filled or is_stroked):
                continue
            box = overlap(box, state.clip)
            if is_empty(box):
                continue
            if is_filled:
                self.curved_fills += index in curved
                self._fill(box, state, is_rectangle, is_plain, words_before)
            if is_stroked and not self._stroke(xs, ys, index, curves, state, words_before):
                self._draw(box)
        if is_clipping and whole:
            state.clip = overlap(state.clip, whole)
            state.is_clip_exact = state.is_clip_exact and is_plain

    def image(self, box: Box, state: State, words_before: int) -> None:
        box = overlap(box, state.clip)
        if is_empty(box):
            return
        self.paints.append(Paint(box, UNKNOWN_COLOUR, words_before))
        if _is_thin(box):
            self.page.rules.append(box)
        else:
            self.images.append(box)
            self.page.pictures.append(box)

    def shade(self, state: State, words_before: int) -> None:
        if not is_empty(state.clip):
            self.paints.append(Paint(state.clip, UNKNOWN_COLOUR, words_before))

    def _fill(self, box: Box, state: State, is_rectangle: bool, is_plain: bool, words_before: int) -> None:
        is_opaque = state.fill_alpha * state.group_alpha == 1 and not state.is_mixed
        is_known = is_plain and is_opaque and state.is_clip_exact and not _is_thin(box)
        unknown = PARTLY_WHITE if state.fill == WHITE else UNKNOWN_COLOUR
        self.paints.append(Paint(box, state.fill if is_known else unknown, words_before))
        if _is_thin(box):
            # White lines show only between shaded cells.
            if state.fill != WHITE or self.page.fills:
                self.page.rules.append(box)
            return
        if state.fill == WHITE:
            return
        if is_rectangle:
            self.page.fills.append(box)
        else:
            self._draw(box)

    def _stroke(
        self,
        xs: list[float],
        ys: list[float],
        part: int,
        curves: set[tuple[int, int]],
        state: State,
        words: int,
    ) -> bool:
        """Add the straight stretches as rules, and say whether there was nothing else."""
        a, b, c, d = state.matrix[:4]
        half = state.line_width * math.sqrt(abs(a * d - b * c)) / 2
        if half > THICKEST_RULE:
            band = Box(min(xs) - half, min(ys) - half, max(xs) + half, max(ys) + half)
            self.paints.append(Paint(overlap(band, state.clip), UNKNOWN_COLOUR, words))
        if state.stroke == WHITE and not self.page.fills:
            return True
        is_straight = True
        left, top, right, bottom = state.clip
        clip = Box(left - 1, top - 1, right + 1, bottom + 1)
        for point in range(1, len(xs)):
            x0, x1, y0, y1 = xs[point - 1], xs[point], ys[point - 1], ys[point]
            wide, high = abs(x1 - x0), abs(y1 - y0)
            if (wide > STRAIGHT and high > STRAIGHT) or (part, point) in curves:
                is_straight = False
            elif wide > STRAIGHT or high > STRAIGHT:
                rule = overlap(Box(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)), clip)
                if not is_empty(rule):
                    self.page.rules.append(rule)
        return is_straight

    def _draw(self, box: Box) -> None:
        """Add to the last picture if it is near, since a drawing may have thousands of strokes."""
        pictures = self.page.pictures
        if pictures:
            left, top, right, bottom = overlap(pictures[-1], box)
            if left - right < NEAR and top - bottom < NEAR:
                pictures[-1] = union(pictures[-1], box)
                return
        pictures.append(box)


def _is_thin(box: Box) -> bool:
    return box[2] - box[0] <= THICKEST_RULE or box[3] - box[1] <= THICKEST_RULE


def _is_rectangle(xs: list[float], ys: list[float], box: Box) -> bool:
    if not 4 <= len(xs) <= 6:
        return False
    enclosed = abs(sum([(xs[n] - xs[n - 1]) * (ys[n] + ys[n - 1]) for n in range(len(xs))])) / 2
    return enclosed >= 0.98 * (box[2] - box[0]) * (box[3] - box[1])
