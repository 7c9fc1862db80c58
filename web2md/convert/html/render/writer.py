"""Lays out blocks: the markers and indents of lists and quotes, and the gaps between blocks."""

from __future__ import annotations

import re

from .code import code_block, code_span
from .escaping import escape_line_start
from .inline import LITERAL, InlineRun
from .lists import in_letters
from .spans import write_spans

PARAGRAPH, HEADING, FENCE, RULE, TABLE, QUOTE, LIST, ITEM = range(1, 9)
_CLOSED_BLOCKS = (HEADING, FENCE, RULE)  # they end with their last line, and can interrupt a paragraph
_CLOSING_HASHES = re.compile(r"(?<![^ ])#+$")
_MAX_NESTING = 40  # deeper lists and quotes are not indented further, so output stays linear in input


class Container:
    """A list, an item or a quote. It writes nothing until it has content."""

    def __init__(self, kind: int, marker: str = "", indent: str = "", tight: bool = False) -> None:
        self.kind = kind
        self.marker = marker
        self.indent = indent
        self.tight = tight
        self.last = 0  # the kind of the last block inside
        self.last_bullet = ""  # that block's bullet, if it was a list
        self.bullet = "-"  # in an ordered list, what follows the number
        self.number: int | None = None  # of an ordered list's next item
        self.step = 1
        self.lettering = ""  # a, A, i or I, where an ordered list has no digits
        self.finished = False  # an item stays open after its end tag, to take content outside any item


class Writer:
    def __init__(self, in_cell: bool = False) -> None:
        self.inline = InlineRun()
        self.in_cell = in_cell
        self.heading_level = 0
        self.attach_next = False  # the next paragraph goes on the line below the last one
        self.lead = ""  # a sign or an item's letter, which waits to start the next block
        self.containers = [Container(0)]
        self._output: list[str] = []

    def result(self) -> str:
        self.end_paragraph()
        if self.lead:
            self.add_block(PARAGRAPH, "")
        text = "".join(self._output)
        if self.in_cell and "\n" in text:
            return "<br>".join(line.rstrip() for line in text.split("\n") if line.strip("> "))
        return text

    def end_paragraph(self) -> None:
        inline = self.inline
        if not inline.pending and not inline.tokens:
            return
        tokens = inline.take()
        if not tokens:
            return
        text = write_spans(tokens)
        if self.heading_level and not self.in_cell:
            text = text.replace("\n", " ")
            if text.endswith("#"):
                text = _CLOSING_HASHES.sub(r"\\\g<0>", text)
            self.add_block(HEADING, f"{'#' * self.heading_level} {text}")
            self.heading_level = 0
            return
        if not self.in_cell:
            first, *others = text.split("\n")
            # A literal, such as a task's box or a footnote's mark, is meant as markup.
            is_markup = tokens[0][0] == LITERAL and not first.startswith("[^")
            text = first if is_markup else escape_line_start(first)
            if others:
                text = "  \n".join([text, *map(escape_line_start, others)])
        self.add_block(PARAGRAPH, text)

    def line_break(self) -> None:
        if self.inline.line_break() > 1 and not self.heading_level:
            self.end_paragraph()

    def add_indented(self, line: str) -> None:
        """Markdown drops the spaces that start a line, but not those that do not break."""
        text = line.lstrip(" \t")
        if text and len(line) - len(text) > 1:
            self.inline.add(LITERAL, "\xa0" * len(line[: -len(text)].expandtabs(4)))
            line = text
        self.inline.pending.append(line)

    def add_code(self, text: str, language: str) -> None:
        self.end_paragraph()
        if self.in_cell:
            lines = [code_span(line) for line in text.split("\n") if line.strip()]
            self.add_block(PARAGRAPH, "\n".join(lines))
        elif language and len(self.containers) == 1 and self._output[-1:] == [language]:
            self._output[-1] = code_block(text, language)  # replaces a label that only names the language
        else:
            self.add_block(FENCE, code_block(text, language))

    def add_rule(self) -> None:
        self.end_paragraph()
        if not self.in_cell:
            self.add_block(RULE, "___" if self.containers[-1].kind == ITEM else "---")

    def push(self, container: Container) -> int:
        """Open a container, and return the depth to pop back to."""
        self.end_paragraph()
        depth = len(self.containers)
        if depth < _MAX_NESTING:
            self.containers.append(container)
        return depth

    def pop_to(self, depth: int) -> None:
        self.end_paragraph()
        del self.containers[depth:]

    def push_list(self, start: int | None, step: int, tight: bool, lettering: str) -> int:
        self.end_paragraph()
        outer = self.containers[-1]
        usual, other = ("-", "*") if start is None or lettering else (".", ")")
        container = Container(LIST, tight=tight)
        # Two lists in a row would fuse if they had the same marker.
        container.bullet = other if outer.last == LIST and outer.last_bullet == usual else usual
        container.number, container.step, container.lettering = start, step, lettering
        return self.push(container)

    def push_item(self, number: int | None) -> int:
        self.end_item()
        owner = self.containers[-1]
        marker = f"{owner.bullet} "
        if owner.number is not None:
            owner.number = owner.number if number is None else number
            if owner.lettering:  # Markdown has only digits, and a clause is cited by its letter
                self.lead = f"{in_letters(owner.number, owner.lettering)}."
            else:
                marker = f"{max(owner.number, 0)}{marker}"
            owner.number += owner.step
        return self.push(Container(ITEM, marker, " " * len(marker), owner.tight or owner.kind != LIST))

    def end_item(self) -> None:
        self.end_paragraph()
        if self.containers[-1].finished:
            self.containers.pop()

    def add_block(self, kind: int, text: str) -> None:
        if self.lead:
            lead, self.lead = self.lead, ""
            if kind == PARAGRAPH:
                text = f"{lead} {text}".rstrip()
            elif kind == HEADING:
                text = text.replace(" ", f" {lead} ", 1)
            else:
                self.add_block(PARAGRAPH, lead)
        containers = self.containers
        started = len(containers) - 1
        while started and not containers[started].last:
            started -= 1
        parent = containers[started]
        new = containers[started + 1 :]
        indent = "".join([container.indent for container in containers[: started + 1]]) if started else ""
        if parent.last:
            self._output.append(self._gap(parent, new, kind, text, indent))
        self.attach_next = False
        prefix = indent
        for container in new:
            parent.last, parent.last_bullet = container.kind, container.bullet
            prefix += container.marker
            indent += container.indent
            parent = container
        parent.last = kind
        if indent and "\n" in text:
            blank = indent.rstrip()
            first, *others = text.split("\n")
            text = "\n".join([first, *(indent + line if line else blank for line in others)])
        self._output.append(prefix + text if text else prefix.rstrip())

    def _gap(self, parent: Container, new: list[Container], kind: int, text: str, indent: str) -> str:
        last, following = parent.last, new[0].kind if new else kind
        if last == following == PARAGRAPH and (self.attach_next or (parent.kind == ITEM and parent.tight)):
            return "  \n"
        if last == following == ITEM:
            touching = new[0].tight
        elif parent.kind != ITEM or not parent.tight or last == TABLE:
            touching = False
        elif following == LIST and last == PARAGRAPH:  # only some items can interrupt a paragraph
            touching = bool(text) and len(new) > 1 and new[1].marker.startswith(("- ", "* ", "1. ", "1) "))
        else:
            touching = (
                last in _CLOSED_BLOCKS
                or following in _CLOSED_BLOCKS
                or following == LIST
                or (following == QUOTE and last != QUOTE)
            )
        return "\n" if touching else f"\n{indent.rstrip()}\n"
