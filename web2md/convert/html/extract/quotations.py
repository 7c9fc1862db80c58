"""A reply often quotes, in full, what the reader has just read."""

from __future__ import annotations

from collections import defaultdict
from functools import cache
from itertools import islice

from ..tree import descendants, names, text_of
from .blocks import Box, running
from .candidates import Candidates

_OPENING = 60  # characters that are kept
_TELLING = 20  # letters by which a reader finds the original
_QUOTED = names("p div blockquote")
_ADDITIONS = names("a b strong i em u mark s del ins img")
_MAX_NODES = 300


def shorten_quotations(page: Candidates, keep: list[bool]) -> None:
    """Cuts a quotation of whole earlier paragraphs to its opening, if that tells which ones it answers.

    A quotation with emphasis, links or pictures of its own stays whole.
    """
    quoted = {0: False}
    for box in page.boxes[1:]:
        quoted[box.index] = quoted[box.outer] or box.element.tag == "blockquote"
    if not any(quoted.values()):
        return
    origins, is_telling = _origins(page, keep, quoted)
    follows = [at - 1 in origins and origins.get(at) == origins[at - 1] + 1 for at in range(len(keep))]
    followers = running(follows)
    run: list[Box] = []
    done = 0
    for box in page.boxes:
        start, end = page.spans[box.index]
        repeats_a_passage = start in origins and followers[end] - followers[start + 1] == end - start - 1
        if start < done or not quoted[box.index] or not repeats_a_passage:
            continue
        if run and start == done and box.outer == run[-1].outer and follows[start]:
            run.append(box)
        elif start in is_telling and box.element.tag in _QUOTED:
            _shorten(page, run)
            run = [box]
        else:
            continue
        done = end
    _shorten(page, run)


def _origins(page: Candidates, keep: list[bool], quoted: dict[int, bool]) -> tuple[dict[int, int], set[int]]:
    """The earlier block that each quoted one repeats; and those whose opening no other block shares."""
    additions = cache(_count_additions)
    firsts: dict[str, int] = {}
    openings: dict[str, int] = defaultdict(int)
    origins, is_telling = {}, set()
    for at, block in enumerate(page.blocks):
        if not keep[at]:
            continue
        letters = "".join(block.text.split())
        first = firsts.setdefault(letters, at)
        if first == at:
            openings[letters[:_TELLING]] += 1
        elif quoted[block.box.index] and additions(block.box) <= additions(page.blocks[first].box):
            origins[at] = first
            if len(letters) >= _TELLING and openings[letters[:_TELLING]] == 1:
                is_telling.add(at)
    return origins, is_telling


def _count_additions(box: Box) -> int:
    return sum([node.tag in _ADDITIONS for node in islice(descendants(box.element), _MAX_NODES)])


def _shorten(page: Candidates, run: list[Box]) -> None:
    if not run:
        return
    start, end = page.spans[run[0].index][0], page.spans[run[-1].index][1]
    if sum([len(block.text) for block in page.blocks[start:end]]) > 2 * _OPENING:
        text = text_of(run[0].element)
        opening = text if len(text) <= _OPENING else text[:_OPENING].rpartition(" ")[0] or text[:_OPENING]
        for box in run:
            box.element.children = []
        run[0].element.children = [f"{opening} …"]
