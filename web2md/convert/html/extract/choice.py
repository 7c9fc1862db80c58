"""Which blocks are kept: first as the model has it, then as each pass corrects it."""

from __future__ import annotations

from functools import cached_property
from operator import mul

from ..metadata import Metadata
from .blocks import running
from .candidates import Candidates, Span

# The chance that a block needs. The first two are lowered as far as the model is unsure of the page,
# since losing content is worse than keeping a menu.
_THRESHOLD = 0.62
_ARTICLE_THRESHOLD = 0.8  # an article has one body, whose gaps the passes close
_THRESHOLD_OUTSIDE_ARTICLE = 0.75


class Choice:
    """What the passes read, and `keep`, which they edit. The lists have one entry for each block."""

    def __init__(self, page: Candidates, chances: list[float], header: Metadata) -> None:
        self.page = page
        self.chances = chances
        self.header = header
        self.is_article = page.signals.json_ld_article and not page.signals.forum
        self.is_thread = page.signals.forum  # also set by the pass that finds posts
        expected_sizes = list(map(mul, chances, page.sizes))
        confidence = sum(map(mul, expected_sizes, chances)) / sum(expected_sizes)
        threshold = (_ARTICLE_THRESHOLD if self.is_article else _THRESHOLD) * confidence
        self.keep = [chance > threshold for chance in chances]
        self._first_keep = self.keep[:]
        if self.is_article:
            start, end = self.core
            for at in (*range(start), *range(end, len(chances))):
                self.keep[at] = chances[at] > _THRESHOLD_OUTSIDE_ARTICLE

    @cached_property
    def core(self) -> Span:
        """The box that best matches what the model kept."""
        return self.page.core(running(map(mul, self.page.sizes, self._first_keep)))
