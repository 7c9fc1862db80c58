"""Collects the inline content of one block as tokens, with white space moved outside the marks."""

from __future__ import annotations

import re

from .escaping import strip_invisible
from .maths import split_raw_tex

# Kinds of token. A LITERAL is finished Markdown; a CODE token is the text of a code span.
TEXT, LITERAL, CODE, BREAK, OPEN, CLOSE = range(6)
EMPHASIS, STRONG, STRUCK, LINK = "*", "**", "~~", "["

_SPACES = re.compile(r"[ \t\n\r\f\v\xa0\u2028\u2029]+")
_MAX_NESTED_EMPHASIS = 3


class Mark:
    """The delimiters of an emphasis or link. Across blocks, emphasis is repeated in each; a link is not."""

    __slots__ = ("closer", "opener", "spent")

    def __init__(self, opener: str, closer: str = "") -> None:
        self.opener = opener
        self.closer = closer or opener
        self.spent = False


NO_MARK = Mark("")
Token = tuple[int, str, Mark]


class InlineRun:
    def __init__(self) -> None:
        self.pending: list[str] = []  # raw text, which the walker appends to directly
        self.tokens: list[Token] = []
        self._marks: list[Mark] = []
        self._written = 0  # how many marks have an OPEN token, which is added only once text follows
        self._space = False
        self._breaks = 0

    def has_content(self) -> bool:
        self._flush_text()
        return bool(self.tokens)

    def has_text(self) -> bool:
        """Whether words came last, rather than an image or the start of the block."""
        self._flush_text()
        return any(token[0] == TEXT and token[1] != " " for token in self.tokens[-3:])

    def ends_with_link(self) -> bool:
        return bool(self.tokens) and self.tokens[-1][0] == CLOSE and self.tokens[-1][2].opener == LINK

    def is_in_label(self) -> bool:
        """Whether a link has begun. Its label stays on one line."""
        if not self.is_inside(LINK):
            return False
        self._flush_text()
        return any(mark.opener == LINK and not mark.spent for mark in self._marks[: self._written])

    def is_inside(self, opener: str) -> bool:
        return bool(self._marks) and any(mark.opener == opener for mark in self._marks)

    def open(self, mark: Mark) -> bool:
        """Start a mark, unless it would add nothing. If so, there is nothing to close."""
        if self._marks:
            depth = sum(outer.opener == mark.opener for outer in self._marks)
            can_nest = mark.opener == EMPHASIS or (mark.opener, self._marks[-1].opener) == (STRONG, EMPHASIS)
            if depth >= (_MAX_NESTED_EMPHASIS if can_nest else 1):
                return False
        self._flush_text()
        self._marks.append(mark)
        return True

    def close(self) -> None:
        self._flush_text()
        mark = self._marks.pop()
        if self._written > len(self._marks):
            self._written -= 1
            if not mark.spent:
                self.tokens.append((CLOSE, "", mark))

    def add(self, kind: int, value: str) -> None:
        self._flush_text()
        self._write(kind, value)

    def line_break(self) -> int:
        """Add a break, and return how many stand in a row."""
        self._flush_text()
        self._breaks += 1
        return self._breaks

    def take(self) -> list[Token]:
        """End the block."""
        self._flush_text()
        tokens = self.tokens
        if tokens:
            self.tokens = []
            for mark in reversed(self._marks[: self._written]):
                if not mark.spent:
                    tokens.append((CLOSE, "", mark))
                    mark.spent = mark.opener == LINK and any(token[0] != LITERAL for token in tokens[1:-1])
            self._written = 0
        self._breaks = 0
        return tokens

    def _flush_text(self) -> None:
        if not self.pending:
            return
        raw = "".join(self.pending)
        self.pending.clear()
        text = " ".join(raw.split())
        if text and (not text.isprintable() or "\u3000" in raw):
            raw = strip_invisible(raw)
            text = _SPACES.sub(" ", raw).strip()
            if len(text) == 1 and "\ue000" <= text <= "\uf8ff":  # a glyph of an icon font
                text = ""
        if raw[:1].isspace():
            self._space = True
        if not text:
            return
        if "\\" in text or "$$" in text:
            for is_tex, piece in split_raw_tex(text):
                self._write(LITERAL if is_tex else TEXT, piece)
        else:
            self._write(TEXT, text)
        self._space = raw[-1].isspace()

    def _write(self, kind: int, value: str) -> None:
        tokens = self.tokens
        if tokens:
            if self._breaks:
                tokens.append((BREAK, "\n", NO_MARK))
            elif self._space:
                self._append(TEXT, " ")
        self._space = False
        self._breaks = 0
        while self._written < len(self._marks):
            mark = self._marks[self._written]
            self._written += 1
            if mark.spent:
                continue
            last = tokens[-1] if tokens else None
            if last and last[0] == CLOSE and last[2].opener == mark.opener != LINK:
                tokens.pop()  # <b>a</b><b>b</b> is one span
            else:
                tokens.append((OPEN, "", mark))
        self._append(kind, value)

    def _append(self, kind: int, value: str) -> None:
        tokens = self.tokens
        if tokens and kind != LITERAL and tokens[-1][0] == kind and len(tokens[-1][1]) < 1 << 16:
            value = tokens.pop()[1] + value
        tokens.append((kind, value, NO_MARK))
