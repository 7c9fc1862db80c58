"""Why each block was kept or dropped, for `convert --explain`."""

from __future__ import annotations

from typing import NamedTuple

from .blocks import Block, Layout
from .choice import Choice
from .passes import PASSES

_SHOWN = 60  # characters of a block
_ROW = "{:<8}{:>6}  {:<23}{:<11} {}"
_REASONS = {
    "markup": "the page marks it as navigation, a footer, a consent notice or a closed dialog",
    "model": "by its chance of being content, against a threshold for this page",
    "unscored": "the page is too long to score, so the model keeps every block",
    **{each.name: each.reason for each in PASSES},
}


class _Decision(NamedTuple):
    is_kept: bool
    chance: str
    step: str


_NEVER_SCORED = _Decision(False, "-", "markup")


class Explanation:
    def __init__(self, layout: Layout) -> None:
        self._blocks = layout.blocks
        self._decisions: dict[Block, _Decision] = {}

    def record(self, choice: Choice, step: str) -> None:
        """Called after each step, which answers for the blocks that it changed."""
        for block, is_kept, chance in zip(choice.page.blocks, choice.keep, choice.chances):
            if block not in self._decisions or self._decisions[block].is_kept != is_kept:
                self._decisions[block] = _Decision(is_kept, f"{chance:.2f}", step)

    def table(self) -> str:
        """One line for each block, in the page's order, and then what each step's name means."""
        lines = [_ROW.format("result", "chance", "decided by", "element", "text")]
        for block in self._blocks:
            is_kept, chance, step = self._decisions.get(block, _NEVER_SCORED)
            text = " ".join(block.text[:_SHOWN].split()) + ("…" if len(block.text) > _SHOWN else "")
            lines.append(
                _ROW.format("kept" if is_kept else "dropped", chance, step, block.box.element.tag, text)
            )
        steps = {self._decisions.get(block, _NEVER_SCORED).step for block in self._blocks}
        legend = [f"{step}: {reason}" for step, reason in _REASONS.items() if step in steps]
        return "\n".join([*lines, "", *legend])
