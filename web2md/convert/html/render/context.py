"""What the rules share while one tree is rendered. It keeps its own stack, so any depth will do."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import islice
from typing import Union

from ..tree import Element, descendants, is_small, text_of
from .footnotes import Footnotes
from .icons import Icons
from .inline import LITERAL, Mark
from .links import Resolver
from .maths import write_tex
from .writer import PARAGRAPH, Writer

Step = Union[Element, str, Callable[[], object]]


LOOK_AHEAD = 40


def look_ahead(element: Element) -> list[Element]:
    """The first elements inside. Looking no further keeps the walk linear however a page nests."""
    return list(islice(descendants(element), LOOK_AHEAD))


def _starts_a_row(element: Element) -> bool:
    """Whether the nearest box with any words has them all after the element."""
    for _ in range(3):
        row = element.parent
        if not row or row.tag in ("td", "th") or not is_small(row, 5 * LOOK_AHEAD):
            return False
        for child in row.children:
            if child is element:
                break
            if child.strip() if isinstance(child, str) else text_of(child):
                return False
        if len(text_of(row)) > len(text_of(element)):
            return True
        element = row
    return False


class Context:
    def __init__(self, root: Element, base_url: str, verbatim: bool, own_url: str = "") -> None:
        self.steps: list[Step] = [root]
        self.writer = Writer()
        self.resolver = Resolver(base_url, own_url)
        self.footnotes = Footnotes(root)
        self.icons = Icons(root)
        self.verbatim = verbatim
        self.keeps_lines = False  # inside white-space: pre-wrap
        self.in_note = False
        self.not_read: set[str] = set()  # notes on what the Markdown cannot hold
        self.images: set[str] = set()
        self.image_targets: dict[str, str] = {}  # for each alt text, the last target written
        self.last_image: Element | None = None
        self.last_link: tuple[str, Element] | None = None  # its target and element, if it had text
        self._root = root
        # What one element's rule leaves for the rule of a later element.
        self.panel_labels: dict[Element, str] = {}
        self.task_boxes: dict[Element, str] = {}
        self.heading_links: dict[Element, Mark] = {}
        self.has_tex_script: dict[Element | None, bool] = {}

    @cached_property
    def text_link_targets(self) -> set[str]:
        """The href of every link that has words of its own."""
        return {
            element.attrs.get("href", "")
            for element in descendants(self._root)
            if element.tag == "a" and is_small(element, 16) and text_of(element)
        }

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

    def add_sign(self, sign: str, element: Element) -> None:
        """Add what an icon or a box shows. One that starts a row stays with the row's first words."""
        writer = self.writer
        if not writer.lead and not writer.inline.has_content() and _starts_a_row(element):
            writer.lead = sign
        else:
            writer.inline.pending.append(" ")
            writer.inline.add(LITERAL, sign)
            writer.inline.pending.append(" ")

    def add_choice(self, box: str, element: Element) -> None:
        """Add a box's state. One that leads its label starts a line, so as not to seem the last label's."""
        writer = self.writer
        is_in_text = writer.in_cell or writer.heading_level or writer.inline.is_in_label()
        has_label = is_small(element, 5 * LOOK_AHEAD) and text_of(element)
        if not is_in_text and (has_label or _starts_a_row(element)):
            writer.end_paragraph()
            if not writer.lead:
                writer.lead = box
                return
        self.add_sign(box, element)

    def add_formula(self, tex: str, display: bool) -> None:
        writer = self.writer
        display = display and not writer.in_cell and not writer.heading_level
        markdown = write_tex(tex, display)
        if markdown and display:
            writer.end_paragraph()
            writer.add_block(PARAGRAPH, markdown)
        elif markdown:
            writer.inline.add(LITERAL, markdown)

    def add_lines(self, text: str) -> None:
        """Add text whose line breaks are displayed."""
        first, *others = text.split("\n")
        self.writer.inline.pending.append(first)
        for line in others:
            self.writer.line_break()
            self.writer.add_indented(line)
