"""Wrapped lines joined into running text, with its emphasis and links."""

from __future__ import annotations

from collections.abc import Container

from ...text.patterns import lazy_pattern
from ..html.tree import Element, new_element
from .spelling import UNSPACED, Piece

_SOFT_HYPHEN = "\xad"
_HYPHENS = "-\u2010"
_WORD = lazy_pattern(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_ADDRESS = lazy_pattern(r"(?:://|www\.)\S*[-/_=?&#%.]$")
_REST_OF_ADDRESS = lazy_pattern(r"[a-z\d]\S*[/=_]|[a-z\d][\w-]*[-.]\w")
# Halves that are far more often part of a hyphenated compound than syllables of a plain word.
_COMPOUND = lazy_pattern(
    r"(?:self|non|well|cross|high|low|long|short|full|half|two|three|four|five|third|large|small|real|so|\w)-.*"
    r"|.*-(?:based|related|specific|level|term|scale|driven|oriented|free|friendly|owned|known|making|year|to|of)"
)


def unwrapped(lines: list[list[Piece]], breaks: Container[int] = ()) -> list[Piece]:
    """The lines as one. Japanese gets a space only before the lines, given by index, that start afresh."""
    texts = ["".join([piece.text for piece in line]) for line in lines]
    known: set[str] = set()
    pieces = list(lines[0]) if lines else []
    for index, (above, below, line) in enumerate(zip(texts, texts[1:], lines[1:]), 1):
        end, start = above.rpartition(" ")[2][-200:], below.partition(" ")[0][:200]
        if _ADDRESS.search(end):
            is_spaced = end[-1] in "./" and not _REST_OF_ADDRESS.match(start)
        elif len(end) > 1 and end[-1] in _HYPHENS + _SOFT_HYPHEN:
            known = known or set(_WORD.findall(" ".join(texts).lower()))
            is_spaced = (
                start in ("and", "or", "und", "oder") and end[-1] != _SOFT_HYPHEN
            )  # "pre- and post-war"
            if end[-1] == _SOFT_HYPHEN or (not is_spaced and _is_one_word(end[:-1], start, known)):
                pieces[-1] = pieces[-1]._replace(text=pieces[-1].text[:-1])
        elif len(end) > 1 and end[-1] in "\u2013\u2014/":
            is_spaced = False
        elif index in breaks or start.startswith(("http:", "https:")):
            is_spaced = True
        else:
            is_spaced = not (UNSPACED.match(end[-1:]) or UNSPACED.match(start))
        pieces += [Piece(" "), *line] if is_spaced else line
    return pieces


def _is_one_word(end: str, start: str, known: set[str]) -> bool:
    """Whether the hyphen between these is only for the break. The paragraph's words are evidence."""
    heads, tail = _WORD.findall(end), _WORD.match(start)
    if not (heads and tail and end[-1].isalpha()) or UNSPACED.match(start):
        return False
    compound = f"{heads[-1]}-{tail[0]}".lower()
    if compound.replace("-", "") in known:
        return True
    if compound in known or compound.count("-") > 1 or _COMPOUND.fullmatch(compound):
        return False
    return start[0].islower() and not heads[-1][-1].isupper()


def _without_false_code(pieces: list[Piece]) -> list[Piece]:
    """Fixed width means code only beside other text, and most Japanese fonts have it."""
    fixed = [piece.text for piece in pieces if "code" in piece.tags]
    if not fixed or (
        any(piece.text != " " and "code" not in piece.tags for piece in pieces)
        and not UNSPACED.search("".join(fixed))
    ):
        return pieces
    return [piece._replace(tags=tuple(tag for tag in piece.tags if tag != "code")) for piece in pieces]


def nested(pieces: list[Piece]) -> list[Element | str]:
    """Nests the pieces, so that emphasis or a link that runs over spaces and lines is one element."""
    root = new_element("span")
    path: list[tuple[tuple[str, str], Element]] = [(("", ""), root)]
    space = ""
    for text, link, tags in _without_false_code(pieces):
        if text == " ":
            space = text
            continue
        wanted = [("", ""), *([("a", link)] if link else []), *[(tag, "") for tag in tags]]
        shared = 1
        while shared < min(len(path), len(wanted)) and path[shared][0] == wanted[shared]:
            shared += 1
        del path[shared:]
        if space:
            path[-1][1].child_list().append(space)
        for tag, address in wanted[shared:]:
            element = Element(tag, {"href": address} if address else {}, path[-1][1])
            path[-1][1].child_list().append(element)
            path.append(((tag, address), element))
        path[-1][1].child_list().append(text)
        space = ""
    return root.child_list()
