"""Whole replies: one page, or a batch that shares one budget fairly."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from ..core.document import Kept
from ..core.errors import BridgeError
from ..core.urls import label
from ..text.markdown import blocks_of
from ..text.size import clip, one_line, size_of
from .blocks import start_of_block
from .header import body_under_header, header
from .parts import part_reply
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
    left = budget - size_of(summary) - size_of(_RULE) * len(sections)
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
    more = "More: " + (kept.more or f'read_page(id="{document.id}")')

    def write(room: int) -> str:
        remarks = [one_line(remark, room // 3) for remark in kept.remarks]
        # A note on what is missing is worth more than any of the text.
        most = room - size_of("\n".join([*remarks, more])) - 3 if document.notes else room * 2 // 3
        top = "\n".join([header(document, min(most, 4000)), *remarks])
        left = room - size_of(top) - 2
        if left < size_of(more):
            return _bare_status(kept, room)
        if matches:
            return f"{top}\n\n{text if size_of(text := matches.text(left)) <= left else more}"
        if size_of(body) <= left:
            return f"{top}\n\n{body}".rstrip()
        return "\n\n".join([top, *_opening(body, left - size_of(more)), more])

    return write


def _bare_status(kept: Kept, room: int) -> str:
    document = kept.document
    flags = ["not saved"] * bool(kept.warnings) + ["has notes"] * bool(document.notes)
    name = one_line(document.title or document.url)
    status = [f"Id: {document.id}", *flags] if document.id else [f"Saved: {kept.path and kept.path.name}"]
    return clip(" · ".join([*status, name]), room)


def _opening(body: str, room: int) -> Iterator[str]:
    for block in blocks_of(body[: 4 * room]):
        if size_of(block) + 2 > room:
            if room >= _LEAST_TEXT and (start := start_of_block(block, room - 2)):
                yield start
            return
        yield block
        room -= size_of(block) + 2


def _failure_section(url: str, error: BridgeError | None) -> Section:
    def write(room: int) -> str:
        source = f"Source: {one_line(label(url), room // 3)}"
        if error is None:
            return f"# Not finished\n\n{source}"
        top, code = f"# Failed\n\n{source}\n", f" [{error.code}]"
        left = room - size_of(top) - size_of(code)
        return f"{top}{clip(str(error), left)}{code}" if left > 3 else f"# Failed{code}\n\n{source}"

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
