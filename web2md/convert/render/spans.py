"""Writes a block's tokens as Markdown, choosing delimiters that will be read back as meant."""

from __future__ import annotations

import unicodedata

from .code import code_span
from .escaping import MAY_NEED_ESCAPE, brackets_balance, escape_inline, paired_delimiters
from .inline import BREAK, CLOSE, CODE, EMPHASIS, LINK, OPEN, STRONG, STRUCK, TEXT, Token

_DELIMITERS = (EMPHASIS, STRONG, STRUCK)


def write_spans(tokens: list[Token]) -> str:
    """The Markdown, with a newline for each break."""
    if len(tokens) == 1 and tokens[0][0] == TEXT:
        text = tokens[0][1]
        return escape_inline(text, paired_delimiters(text)) if MAY_NEED_ESCAPE.search(text) else text
    return _Spans(tokens).write()


class _Spans:
    def __init__(self, tokens: list[Token]) -> None:
        self.kinds = [token[0] for token in tokens]
        self.pieces: list[str] = []
        self.emphases: list[tuple[int, int, int]] = []  # opener, closer, how many emphases lie around
        self.links: list[tuple[int, int]] = []
        # Punctuation that was moved out of an emphasis, by the position of the delimiter that it crossed.
        self.moved: dict[int, str] = {}
        opened = []
        depth = 0
        for position, (kind, value, mark) in enumerate(tokens):
            if kind == OPEN:
                opened.append(position)
                depth += mark.opener == EMPHASIS
                value = mark.opener
            elif kind == CLOSE:
                start = opened.pop()
                depth -= mark.opener == EMPHASIS
                value = mark.closer
                if mark.opener == LINK:
                    self.links.append((start, position))
                elif mark.opener in _DELIMITERS:
                    self.emphases.append((start, position, depth))
            elif kind == CODE:
                value = code_span(value)
            elif kind == BREAK:
                value = "\n"
            self.pieces.append(value)

    def write(self) -> str:
        kinds, pieces = self.kinds, self.pieces
        if self.emphases:
            self._fit_emphases()
            self._join_text()
        texts = [position for position, kind in enumerate(kinds) if kind == TEXT]
        if MAY_NEED_ESCAPE.search("".join([pieces[position] for position in texts])):
            self._escape(texts)
        for position in texts:
            if pieces[position].endswith("!") and self._edge(position, 1) == "[":
                pieces[position] = pieces[position][:-1] + "\\!"
        return "".join(pieces)

    def _fit_emphases(self) -> None:
        pieces = self.pieces
        for start, end, depth in self.emphases:
            if pieces[start] == EMPHASIS and (depth % 2 or self._touches_asterisk(start, end)):
                if not (self._edge(start, -1, "*").isalnum() or self._edge(end, 1, "*").isalnum()):
                    pieces[start] = pieces[end] = "_"
                    continue
                if depth:
                    pieces[start] = pieces[end] = ""
                    continue
            if not (self._make_flanking(start, 1) and self._make_flanking(end, -1)) or not any(
                pieces[position] for position in range(start + 1, end)
            ):
                pieces[start] = pieces[end] = ""

    def _touches_asterisk(self, start: int, end: int) -> bool:
        """Whether a delimiter just outside would fuse with this emphasis's own."""
        before = self.pieces[start - 1] if start and self.kinds[start - 1] in (OPEN, CLOSE) else ""
        is_last = end + 1 == len(self.kinds)
        after = self.pieces[end + 1] if not is_last and self.kinds[end + 1] in (OPEN, CLOSE) else ""
        return STRONG in (before, after)

    def _make_flanking(self, position: int, inward: int) -> bool:
        """A delimiter between a letter and punctuation is not read as one: **注意：**这 needs **注意**：这."""
        own = self.pieces[position][0]
        outside = self._edge(position, -inward, own + "~")
        if outside.isspace() or _is_punctuation(outside):
            return True
        if not _may_be_punctuation(self._edge(position, inward, own)):
            return True
        inner = position + inward
        if self.kinds[inner] != TEXT:
            return False
        text = self.pieces[inner][::inward]
        count = 0
        while count < len(text) and (text[count].isspace() or _may_be_punctuation(text[count])):
            count += 1
        if count == len(text) or not (text[count - 1].isspace() or _is_punctuation(text[count - 1])):
            return False
        self.moved[position] = text[:count][::inward]
        self.pieces[inner] = text[count:][::inward]
        return True

    def _edge(self, position: int, step: int, fusing: str = "") -> str:
        """The nearest character on one side, looking past delimiters that fuse into one run."""
        position += step
        while 0 <= position < len(self.pieces):
            piece = self.pieces[position]
            if piece and not (self.kinds[position] in (OPEN, CLOSE) and piece[0] in fusing):
                return piece[0 if step > 0 else -1]
            position += step
        return " "

    def _join_text(self) -> None:
        """Put moved punctuation in place, and join text that no delimiter parts any more."""
        kinds, pieces = self.kinds, self.pieces
        if not self.moved and all(pieces):
            return
        old = list(zip(kinds, pieces))
        kinds.clear()
        pieces.clear()
        new_position = {}
        for position, (kind, piece) in enumerate(old):
            parts = [(kind, piece)]
            if position in self.moved:
                parts.insert(0 if kind == OPEN else 1, (TEXT, self.moved[position]))
            for part_kind, part in parts:
                if part_kind == TEXT and kinds and kinds[-1] == TEXT and len(pieces[-1]) < 1 << 16:
                    pieces[-1] += part
                elif part:
                    if part_kind == CODE and kinds and kinds[-1] == CODE:
                        part = " " + part
                    kinds.append(part_kind)
                    pieces.append(part)
            new_position[position] = len(pieces) - 1
        self.links = [(new_position[start], new_position[end]) for start, end in self.links]

    def _escape(self, texts: list[int]) -> None:
        kinds, pieces = self.kinds, self.pieces
        hazards = paired_delimiters("".join(p if k == TEXT else "." for k, p in zip(kinds, pieces)))
        if self.emphases:
            marks = {piece[0] for kind, piece in zip(kinds, pieces) if kind == OPEN}
            hazards = "".join(delimiter for delimiter in "*_~" if delimiter in hazards or delimiter in marks)
        in_broken_label = set()
        for start, end in self.links:
            label = [position for position in range(start, end) if kinds[position] == TEXT]
            if not brackets_balance("".join(pieces[position] for position in label)):
                in_broken_label.update(label)
        for position in texts:
            extra = "[" if position in in_broken_label else ""
            pieces[position] = escape_inline(pieces[position], hazards + extra)


def _is_punctuation(character: str) -> bool:
    if character.isascii():
        return not character.isalnum()
    return unicodedata.category(character)[0] == "P"


def _may_be_punctuation(character: str) -> bool:
    """CommonMark 0.31 counts symbols as punctuation, and earlier versions do not."""
    return unicodedata.category(character)[0] in "PS"
