"""Writes a block's tokens as Markdown, choosing delimiters that will be read back as meant."""

from __future__ import annotations

import re
import unicodedata

from ..tree import names
from .code import code_span
from .escaping import MAY_NEED_ESCAPE, brackets_balance, escape_inline, paired_delimiters
from .inline import CLOSE, CODE, EMPHASIS, LINK, LITERAL, OPEN, STRONG, STRUCK, TEXT, Token

_DELIMITERS = (EMPHASIS, STRONG, STRUCK)
_PAIRS = names('"" () [] “” ‘’ «» 「」 『』 （） 【】 《》 〈〉')
_TILDE_AT_EDGE = re.compile(r"^~+(?![~\w])|~$")
_FITTING_PASSES = 4  # adjusting one emphasis can break its neighbour


def write_spans(tokens: list[Token]) -> str:
    """The Markdown, with a newline for each break."""
    if len(tokens) == 1 and tokens[0][0] == TEXT:
        text = tokens[0][1]
        return escape_inline(text, paired_delimiters(text)) if MAY_NEED_ESCAPE.search(text) else text
    return _Spans(tokens).write()


class _Spans:
    """Each emphasis has an empty text on either side, into which punctuation can be moved."""

    def __init__(self, tokens: list[Token]) -> None:
        self.kinds: list[int] = []
        self.pieces: list[str] = []
        self.emphases: list[tuple[int, int, int]] = []  # opener, closer, depth within its own kind
        kinds, pieces = self.kinds, self.pieces
        opened = []
        depths = dict.fromkeys(_DELIMITERS, 0)
        for kind, value, mark in tokens:
            if mark.opener not in depths:
                kinds.append(kind)
                pieces.append(mark.opener if kind == OPEN else mark.closer if kind == CLOSE else value)
            elif kind == OPEN:
                depths[mark.opener] += 1
                opened.append(len(pieces) + 1)
                kinds += (TEXT, OPEN)
                pieces += ("", mark.opener)
            else:
                depths[mark.opener] -= 1
                self.emphases.append((opened.pop(), len(pieces), depths[mark.opener]))
                kinds += (CLOSE, TEXT)
                pieces += (mark.closer, "")

    def write(self) -> str:
        if self.emphases:
            for _ in range(_FITTING_PASSES):
                if not sum(self._fit(*emphasis) for emphasis in self.emphases):
                    break
            self._drop_unclear_nesting()
            self._join_neighbours()
        kinds, pieces = self.kinds, self.pieces
        text = "".join([piece if kind == TEXT else "." for kind, piece in zip(kinds, pieces)])
        if MAY_NEED_ESCAPE.search(text):
            self._escape(paired_delimiters(text))
        if CODE in kinds or "!." in text or "(" in text:
            self._keep_apart()
        return "".join(pieces)

    def _fit(self, start: int, end: int, depth: int) -> bool:
        """Adjust an emphasis so that Markdown parses it, or else drop it. Returns whether it changed."""
        pieces = self.pieces
        delimiter, before, after = pieces[start], pieces[start - 1], pieces[end + 1]
        if not delimiter:
            return False
        is_in_word = self._edge(start, -1, "*~").isalnum() or self._edge(end, 1, "*~").isalnum()
        if delimiter == "_" and is_in_word:
            pieces[start] = pieces[end] = ""
        elif delimiter == EMPHASIS and not is_in_word and (depth % 2 or self._touches_strong(start, end)):
            pieces[start] = pieces[end] = "_"
        elif (depth and is_in_word) or not (self._make_flanking(start, 1) and self._make_flanking(end, -1)):
            pieces[start] = pieces[end] = ""
        elif (before, after) != (pieces[start - 1], pieces[end + 1]):
            self._move_other_bracket(start, end)
        return (delimiter, before, after) != (pieces[start], pieces[start - 1], pieces[end + 1])

    def _drop_unclear_nesting(self) -> None:
        """An emphasis inside its own kind is kept only where it cannot be taken for the outer one's end."""
        pieces = self.pieces
        for start, end, depth in self.emphases:
            if depth and pieces[start]:
                own = pieces[start][0]
                before, first = self._edge(start, -1, ""), self._edge(start, 1, "")
                could_close = not before.isspace() and not first.isalnum()
                if could_close or own in (before, self._edge(end, 1, "")):
                    pieces[start] = pieces[end] = ""

    def _touches_strong(self, start: int, end: int) -> bool:
        """Whether a delimiter just outside would fuse with this emphasis's own."""
        neighbours = (self._neighbour(start, -1), self._neighbour(end, 1))
        return any(at >= 0 and self.kinds[at] >= OPEN and self.pieces[at] == STRONG for at in neighbours)

    def _make_flanking(self, position: int, inward: int) -> bool:
        """A delimiter between a letter and punctuation is plain text: **注意：**这 needs **注意**：这."""
        own = self.pieces[position][0]
        outside = self._edge(position, -inward, own + "~")
        if outside.isspace() or _is_punctuation(outside):
            return True
        if not _may_be_punctuation(self._edge(position, inward, own)):
            return True
        inner = self._neighbour(position, inward)
        if self.kinds[inner] != TEXT:
            return False
        text = self.pieces[inner][::inward]
        count = 0
        while count < len(text) and (text[count].isspace() or _may_be_punctuation(text[count])):
            count += 1
        if count == len(text) or not (text[count - 1].isspace() or _is_punctuation(text[count - 1])):
            return False
        slot = position - inward
        self.pieces[slot] = (self.pieces[slot][::inward] + text[:count])[::inward]
        self.pieces[inner] = text[count:][::inward]
        return True

    def _move_other_bracket(self, start: int, end: int) -> None:
        """Brackets and quotes leave an emphasis in pairs: 「**重要**」, not **「重要**」."""
        pieces = self.pieces
        first, last = self._neighbour(start, 1), self._neighbour(end, -1)
        if self.kinds[first] != TEXT or self.kinds[last] != TEXT:
            return
        if pieces[first][0] + pieces[end + 1][:1] in _PAIRS and pieces[first][1:2].isalnum():
            pieces[start - 1], pieces[first] = pieces[start - 1] + pieces[first][0], pieces[first][1:]
        elif pieces[start - 1][-1:] + pieces[last][-1] in _PAIRS and pieces[last][-2:-1].isalnum():
            pieces[last], pieces[end + 1] = pieces[last][:-1], pieces[last][-1] + pieces[end + 1]

    def _neighbour(self, position: int, step: int) -> int:
        """The nearest piece on one side that is not empty, or -1."""
        position += step
        for _ in range(24):
            if not 0 <= position < len(self.pieces):
                break
            if self.pieces[position]:
                return position
            position += step
        return -1

    def _edge(self, position: int, step: int, fusing: str) -> str:
        """The nearest character on one side, looking past delimiters that fuse into one run."""
        while (position := self._neighbour(position, step)) >= 0:
            piece, kind = self.pieces[position], self.kinds[position]
            if kind == CODE:
                return "`"
            if kind < OPEN or piece[0] not in fusing:
                return piece[0 if step > 0 else -1]
        return " "

    def _join_neighbours(self) -> None:
        runs: list[tuple[int, list[str]]] = []
        for kind, piece in zip(self.kinds, self.pieces):
            if not piece:
                continue
            if runs and runs[-1][0] == kind and kind in (TEXT, CODE):
                runs[-1][1].append(piece)
            elif runs and kind == OPEN and runs[-1] == (CLOSE, [piece]):
                runs.pop()
            else:
                runs.append((kind, [piece]))
        self.kinds = [kind for kind, _ in runs]
        self.pieces = ["".join(pieces) for _, pieces in runs]

    def _escape(self, paired: str) -> None:
        kinds, pieces = self.kinds, self.pieces
        in_use = {piece[0] for kind, piece in zip(kinds, pieces) if kind == OPEN}
        hazards = "".join(delimiter for delimiter in "*_~" if delimiter in paired or delimiter in in_use)
        label_end, label_hazard = 0, ""
        for position, (kind, piece) in enumerate(zip(kinds, pieces)):
            if kind == OPEN and piece == LINK:
                label_end = position
                while not (kinds[label_end] == CLOSE and pieces[label_end][0] == "]"):
                    label_end += 1
                label = "".join(pieces[at] for at in range(position, label_end) if kinds[at] == TEXT)
                label_hazard = "" if brackets_balance(label) else "["
            elif kind == TEXT:
                extra = label_hazard if position < label_end else ""
                # GitHub looks past tildes when it decides whether a delimiter opens or closes.
                if (
                    self.emphases
                    and "~" in piece
                    and (_TILDE_AT_EDGE.search(piece) or self._follows_mark(position))
                ):
                    extra += "~"
                pieces[position] = escape_inline(piece, hazards + extra)

    def _follows_mark(self, position: int) -> bool:
        return position > 0 and self.kinds[position - 1] == CLOSE and self.pieces[position][0] == "~"

    def _keep_apart(self) -> None:
        """Write code spans, and stop text from turning a neighbouring bracket into an image or a link."""
        kinds, pieces = self.kinds, self.pieces
        for position, (kind, piece) in enumerate(zip(kinds, pieces)):
            if kind == CODE:
                pieces[position] = code_span(piece)
            elif not position:
                continue
            elif kind != TEXT and piece[0] == "[" and kinds[position - 1] == TEXT:
                if pieces[position - 1][-1] == "!":
                    pieces[position - 1] = pieces[position - 1][:-1] + "\\!"
            elif kind == TEXT and piece[0] == "(" and kinds[position - 1] == LITERAL:
                pieces[position] = "\\" * pieces[position - 1].endswith("]") + piece


def _is_punctuation(character: str) -> bool:
    if character.isascii():
        return not character.isalnum()
    return unicodedata.category(character)[0] == "P"


def _may_be_punctuation(character: str) -> bool:
    """CommonMark 0.31 counts symbols as punctuation, and earlier versions do not."""
    return unicodedata.category(character)[0] in "PS"
