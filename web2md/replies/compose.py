"""Whole replies: one page, or a batch that shares one budget fairly."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from ..core.document import NOT_READ, Kept
from ..core.errors import BridgeError
from ..core.urls import label
from ..text.blocks import start_of_block
from ..text.markdown import blocks_of
from ..text.size import clip, one_line, size_of
from .header import body_under_header, header
from .parts import part_reply
from .passages import Matches, matches_in_each
from .selection import CLEAR_SHARE

_RULE = "\n\n---\n\n"
_LEAST_TEXT = 60

Section = Callable[[int], str]  # the most that can be said in so much room


def page_reply(kept: Kept, budget: int, query: str | None = None, part: int = 1) -> str:
    if query and kept.document.markdown:
        # Where parts begin must not depend on the remarks, which only the first reply has.
        remarks = [one_line(remark, budget // 12 // len(kept.remarks) - 1) for remark in kept.remarks]
        top = header(kept.document, budget // 4)
        text = Matches(kept.document, query).part(part, budget - size_of(top) - budget // 12 - 2)
        return "\n".join([top, *remarks, "", text])
    return part_reply(kept.document, part, budget, kept.remarks)


def batch_reply(
    urls: Sequence[str],
    outcomes: Sequence[Kept | BridgeError | None],
    budget: int,
    query: str | None,
    reads_on: bool = False,
) -> str:
    """None stands for a URL that was not finished in time; `reads_on` says that it is still being read."""
    summary = _summary(urls, outcomes, budget // 4, reads_on)
    sections = list(map(_section, urls, outcomes))
    if query:
        sections, misses = _answers(urls, outcomes, query, budget * 3 // 5)
        summary = misses + summary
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


def _section(url: str, outcome: Kept | BridgeError | None) -> Section:
    return _page_section(outcome) if isinstance(outcome, Kept) else _failure_section(url, outcome)


def _answers(
    urls: Sequence[str], outcomes: Sequence[Kept | BridgeError | None], query: str, misses_room: int
) -> tuple[list[Section], str]:
    """The pages that answer, best first, and then the failures; and one line for all other pages."""
    pages = [outcome for outcome in outcomes if isinstance(outcome, Kept)]
    each = matches_in_each([kept.document for kept in pages], query)
    least = CLEAR_SHARE * max((matches.score for matches in each), default=0)
    hits = [pair for pair in zip(pages, each) if pair[1].score > least]
    hits.sort(key=lambda pair: -pair[1].score)
    sections = [_page_section(kept, matches, len(hits)) for kept, matches in hits]
    sections += [
        _section(url, outcome) for url, outcome in zip(urls, outcomes) if not isinstance(outcome, Kept)
    ]
    misses = [(kept, matches.score > 0) for kept, matches in zip(pages, each) if matches.score <= least]
    return sections, _misses(misses, query, misses_room) + "\n\n" if misses else ""


def _misses(pages: Sequence[tuple[Kept, bool]], query: str, room: int) -> str:
    """With little room the addresses give way, and then the ids: the answer could be in what was not read."""

    def name(kept: Kept, has_some: bool, name_room: int) -> str:
        document = kept.document
        is_partial = any(note.startswith(NOT_READ) for note in document.notes)
        facts = [f"Id: {document.id}"] * bool(document.id) + ["some of the words"] * has_some
        facts += ["partly not read"] if is_partial else ["has notes"] * bool(document.notes)
        facts += ["not saved"] * bool(kept.warnings)
        if not name_room:
            return " ".join(facts)
        facts += [f"saved as {kept.path.name}"] if kept.path else []
        return f"{one_line(label(document.url), name_room)} ({', '.join(facts)})"

    opening = f'No match for "{one_line(query, 50)}" in: '
    advice = " The answer could be in what was not read: read_page gives a page's notes."
    advice *= any(note.startswith(NOT_READ) for kept, _ in pages for note in kept.document.notes)
    room -= size_of(opening + advice) + 1
    lists = ["; ".join(name(*page, name_room) for page in pages) for name_room in (120, 50, 0)]
    return (
        f"{opening}{next((text for text in lists if size_of(text) <= room), clip(lists[-1], room))}.{advice}"
    )


def _page_section(kept: Kept, matches: Matches | None = None, hits: int = 1) -> Section:
    document = kept.document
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
            return f"{top}\n\n{text if size_of(text := matches.share(left, hits)) <= left else more}"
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


def _summary(
    urls: Sequence[str], outcomes: Sequence[Kept | BridgeError | None], room: int, reads_on: bool
) -> str:
    converted = sum(isinstance(outcome, Kept) for outcome in outcomes)
    late = [index for index, outcome in enumerate(outcomes) if outcome is None]
    summary = f"Summary: {converted} of {len(urls)} converted, {len(urls) - converted - len(late)} failed."
    if not late:
        return summary
    listed = "\n".join(label(urls[index], whole=True) for index in late)
    if size_of(listed) > room:
        listed = "numbers " + ", ".join(str(index + 1) for index in late) + " of your list"
    if reads_on:
        return f"{summary} Still reading {len(late)}; to collect, repeat this call with only:\n{listed}"
    return f"{summary} Time ran out for {len(late)}; ask again for:\n{listed}"
