"""Writes as many ranked passages as fit, each place named once."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

from ..text.blocks import cut, start_of_block
from ..text.excerpts import in_script_of, shortened
from ..text.markdown import may_hold_code, outdented, with_fences
from ..text.passages import Passage
from ..text.relevance import Finder, Match, Page
from ..text.size import clip, size_of

MOST_CHARS = 5400  # with a header and a last line, about 6,000
_GATHERED_CHARS = 3300  # a passage joins those of its section only while that pushes no better one far down
CLEAR_SHARE = 0.3  # of the best passage's score
_BRIEF_CHARS = (900, 600, 500, 400)  # of the first passages of many pages; the last is for all others
_TELLING_HEADING = 25
_LEAST_TEXT = 60
_SENTENCE_END = re.compile(r"(?<=[.!?]) |(?<=[。！？])|\n")
_LINK = re.compile(
    r"(?<![!\\])\[((?:`[^`\n]*`|\[\w+\]|[^\[\]`\n])*)\]\(((?:[^\s()]|\([^\s()]*\))*)(?: \"[^\"\n]*\")?\)"
)
_LINK_OR_CODE = re.compile(rf"{_LINK.pattern}|(`+).+?\3")


def clear_matches(ranked: Sequence[Match[Page]], share: float = CLEAR_SHARE) -> list[Match[Page]]:
    return [match for match in ranked if match.score >= share * ranked[0].score]


def fill(
    ranked: Sequence[Match[Page]],
    finder: Finder,
    room: int,
    chars: int,
    name: Callable[[Page], str] | None = None,
) -> tuple[str, list[Match[Page]]]:
    """The text, and the matches in it. With `name`, they are of several pages, and each page is named."""
    shown: list[Match[Page]] = []
    order: list[tuple[Page, Passage]] = []
    text, misfits = "", 0
    for match in ranked:
        passage = _compact(match.passage, finder, is_brief=bool(name))
        if name:
            length = _BRIEF_CHARS[min(len(shown), len(_BRIEF_CHARS) - 1)]
            passage.text = shortened(passage.text, finder, in_script_of(passage.text, length))
        same_page = [at + 1 for at, (page, _) in enumerate(order) if page == match.page]
        same_place = [at for at in same_page if order[at - 1][1].place == passage.place]
        is_early = len(text) + len(passage.text) < _GATHERED_CHARS
        at = (same_place or (same_page if name else []) or [len(order)])[-1] if is_early else len(order)
        # After the best passage, a section is in the page's order: steps make sense in no other.
        while is_early and at > 1 and at in same_place and order[at - 1][1].number > passage.number:
            at -= 1
        longer = [*order[:at], (match.page, passage), *order[at:]]
        written = _written(longer, name)
        if len(written) <= chars and size_of(written) <= room:
            text, order = written, longer
            shown.append(match)
        elif not shown:
            top = f"{name(match.page)}\n\n" if name else ""
            left = min(room, chars) - size_of(top)
            return (top + _best_piece(passage, finder, left), [match]) if left >= _LEAST_TEXT else ("", [])
        elif (misfits := misfits + 1) > 2:
            break
    return text, shown


def _written(order: list[tuple[Page, Passage]], name: Callable[[Page], str] | None) -> str:
    pieces: list[str] = []
    for index, (page, passage) in enumerate(order):
        before = order[index - 1][1] if index and order[index - 1][0] == page else None
        is_same_place = before and before.place == passage.place
        if before and is_same_place and before.lead == passage.lead and passage.lead.startswith("|"):
            pieces[-1] += "\n" + passage.text
            continue
        if name and not before:
            pieces.append(name(page))
        if not before or before.headings != passage.headings or (before.term and not passage.term):
            trail = " > ".join(passage.headings) or "(start of the page)" * bool(before or not name)
            is_title = name and not before and name(page).startswith(f"# {trail}\n")
            pieces += [f"## {trail}"] * bool(trail and not is_title)
        if passage.term and not is_same_place:
            has_opening = any(other.place == passage.place and not other.opening for _, other in order)
            pieces.append(passage.term + f"  \n{passage.opening}" * bool(passage.opening and not has_opening))
        pieces += filter(None, [outdented(passage.lead + passage.text).rstrip()])
    return "\n\n".join(pieces)


def _compact(passage: Passage, finder: Finder, is_brief: bool) -> Passage:
    """Without the targets of links within the page or, if brief, of any link that was not asked for."""

    def link(found: re.Match[str]) -> str:
        if found[3]:
            return found[0]
        is_wanted = not is_brief or ("`" not in found[1] and finder.find(found[1]).sure)
        return found[0] if is_wanted and not found[2].startswith("#") else found[1]

    def unlinked(markdown: str) -> str:
        lines = with_fences(markdown.split("\n"))
        return "\n".join(line if opening else _LINK_OR_CODE.sub(link, line) for line, opening in lines)

    def label(line: str) -> str:
        return clip(_LINK.sub(r"\1", line).strip(), 140 if is_brief else 400)

    # A signature needs no emphasis for each of its arguments.
    terms = re.sub(r"(?<!\\)\*", "", passage.term).splitlines()[:3]
    # A short heading, such as "Examples", needs the one above it.
    is_plain = terms or size_of(label("".join(passage.headings[-1:]))) > _TELLING_HEADING
    nearest = passage.headings[-1 if is_plain else -2 :] if is_brief else passage.headings
    return Passage(
        unlinked(passage.text),
        tuple(map(label, nearest)),
        passage.lead,
        "  \n".join(f"**{label(term)}**" for term in terms),
        unlinked(passage.opening),
        passage.number,
    )


def _best_piece(passage: Passage, finder: Finder, room: int) -> str:
    """The stretch of a passage that holds the match, under its nearest heading."""
    heading = f"## {clip(passage.headings[-1], room // 4)}\n\n" if passage.headings else ""
    room -= size_of(heading)
    texts = [passage.text] if may_hold_code(passage.text) else _SENTENCE_END.split(passage.text)
    pieces = [piece for text in texts for piece in cut(text, room, room)]
    best = max(pieces, key=lambda piece: len(finder.find(piece).sure))
    rest = passage.text[at:] if (at := passage.text.find(best)) >= 0 else best
    return heading + start_of_block(outdented(rest), room)
