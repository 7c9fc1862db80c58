"""Whole replies: one page, or a batch that shares one budget fairly."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ..errors import BridgeError
from ..header import body_under_header, header
from ..keeping import Kept
from ..size import clip, one_line, size_of
from ..urls import label
from .parts import part_reply, split
from .passages import Matches

_RULE = "\n\n---\n\n"
_LEAST_TEXT = 60

Section = Callable[[int], str]  # the most that can be said in so much room


def page_reply(kept: Kept, budget: int, query: str | None = None, part: int = 1) -> str:
    if query and kept.document.markdown:
        return _page_section(kept, query)(budget)
    return part_reply(kept.document, part, budget, kept.remarks)


def batch_reply(
    urls: Sequence[str], outcomes: Sequence[Kept | BridgeError | None], budget: int, query: str | None
) -> str:
    """None stands for a URL that was not finished in time."""
    sections = [
        _page_section(outcome, query) if isinstance(outcome, Kept) else _failure_section(url, outcome)
        for url, outcome in zip(urls, outcomes)
    ]
    summary = _summary(urls, outcomes, budget // 4)
    left = budget - size_of(summary) - len(_RULE) * len(sections)
    texts = [section(left) for section in sections]
    # Smallest first, so that what a short page leaves of its share goes to the longer ones.
    waiting = sorted(range(len(texts)), key=lambda index: size_of(texts[index]))
    for done, index in enumerate(waiting):
        share = left // (len(waiting) - done)
        if size_of(texts[index]) > share:
            texts[index] = clip(sections[index](share), share)
        left -= size_of(texts[index])
    return _RULE.join([*texts, summary])


def _page_section(kept: Kept, query: str | None) -> Section:
    document = kept.document
    matches = Matches(document, query) if query and document.markdown else None
    body = body_under_header(document)
    more = f'More: read_page(id="{document.id}")'

    def write(room: int) -> str:
        remarks = [one_line(remark, room // 3) for remark in kept.remarks]
        top = "\n".join([header(document, min(room * 2 // 3, 4000)), *remarks])
        left = room - size_of(top) - 2
        if left < len(more):
            return f"Id: {document.id} · {one_line(document.title or document.url, room - 17)}"
        if matches:
            return f"{top}\n\n{matches.text(left)}"
        if size_of(body) <= left:
            return f"{top}\n\n{body}".rstrip()
        return "\n\n".join([top, *_opening(body, left - len(more) - 2), more])

    return write


def _opening(body: str, room: int) -> list[str]:
    return next(split(body[: 4 * room], room)) if room >= _LEAST_TEXT else []


def _failure_section(url: str, error: BridgeError | None) -> Section:
    def write(room: int) -> str:
        source = f"Source: {one_line(label(url), room // 3)}"
        if error is None:
            return f"# Not finished\n\n{source}"
        top = f"# Failed\n\n{source}\n"
        return f"{top}{clip(str(error), room - size_of(top) - len(error.code) - 3)} [{error.code}]"

    return write


def _summary(urls: Sequence[str], outcomes: Sequence[Kept | BridgeError | None], room: int) -> str:
    converted = sum(isinstance(outcome, Kept) for outcome in outcomes)
    late = [index for index, outcome in enumerate(outcomes) if outcome is None]
    summary = f"Summary: {converted} of {len(urls)} converted, {len(urls) - converted - len(late)} failed."
    if not late:
        return summary
    listed = "\n".join(label(urls[index], whole=True) for index in late)
    if size_of(listed) > room:
        listed = "numbers " + ", ".join(str(index + 1) for index in late) + " of your list"
    return f"{summary} Time ran out for {len(late)}; ask again for:\n{listed}"
