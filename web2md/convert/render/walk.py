"""The state of one walk over a tree. It keeps its own stack, so any depth will do."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Union

from ..tree import Element
from .footnotes import Footnotes
from .inline import Mark
from .links import Resolver
from .writer import Writer

Step = Union[Element, str, Callable[[], object]]


class Walk:
    def __init__(self, root: Element, base_url: str, verbatim: bool) -> None:
        self.steps: list[Step] = [root]
        self.writer = Writer()
        self.resolver = Resolver(base_url)
        self.footnotes = Footnotes(root)
        self.verbatim = verbatim
        self.keeps_lines = False  # inside white-space: pre-wrap
        self.in_note = False
        self.last_image = ""
        # Decided at an earlier element, for one that is still to come.
        self.panel_labels: dict[Element, str] = {}
        self.heading_links: dict[Element, Mark] = {}
        self.has_tex_script: dict[Element | None, bool] = {}

    def then(self, *steps: Step) -> None:
        """Do these next, in this order."""
        self.steps += steps[::-1]

    def enter(self, content: Sequence[Step], leave: Callable[[], object] | None = None) -> None:
        if leave:
            self.steps.append(leave)
        self.steps += content[::-1]

    def enter_marked(self, content: Sequence[Step], mark: Mark) -> None:
        inline = self.writer.inline
        self.enter(content, inline.close if inline.open(mark) else None)

    def enter_block(self, content: Sequence[Step]) -> None:
        self.writer.end_paragraph()
        self.enter(content, self.writer.end_paragraph)

    def add_lines(self, text: str) -> None:
        """Add text whose line breaks are displayed."""
        first, *others = text.split("\n")
        self.writer.inline.pending.append(first)
        for line in others:
            self.writer.line_break()
            self.writer.add_indented(line)
