"""What a crawl has come to, and the words for it: the counts, what it lacks, and a map of the pages."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple
from urllib.parse import unquote

from ..core.document import NOT_READ, Kept
from ..core.limits import MAX_CRAWL_ADDRESSES, MAX_CRAWL_PAGES
from ..text.size import one_line, size_of

BY_ROBOTS = "kept out by robots.txt"
LIFTING_ROBOTS = 'Only the user can lift that, by adding the host to "ignore_robots" in config.json.'

_DOUBT = "This looks like "  # how convert/blockers opens its note on a page that may be a wall
_NAMED = 3  # addresses for each reason
_FEW_PAGES = 5  # so few that the user may have meant the whole site
_MOST_REASONS = 12
_MOST_WARNINGS = 3
_MAP_FOOT_ROOM = 500


class PageLine(NamedTuple):
    id: str
    url: str
    title: str
    words: int
    is_partial: bool  # it has a `Not read:` note


@dataclass
class Tally:
    root: str
    max_pages: int
    pages: list[PageLine] = field(default_factory=list)
    skipped: dict[str, tuple[str, str]] = field(default_factory=dict)  # by key: the URL, and why
    failed: dict[str, tuple[str, str]] = field(default_factory=dict)  # by URL: the error's code and cause
    doubted: list[str] = field(default_factory=list)  # the URLs of pages read that may be walls
    dead_ends: set[str] = field(default_factory=set)  # and of those that let no link be followed
    waiting: int = 0  # found, and not yet read
    unstored: int = 0
    leads_outside: bool = False
    is_overfull: bool = False  # addresses were met that there was no room to remember
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    _ids: set[str] = field(default_factory=set)

    def add(self, kept: Kept) -> bool:
        """Whether the page is new here."""
        page = kept.document
        if page.id in self._ids:
            return False
        self._ids.add(page.id)
        is_partial = any(note.startswith(NOT_READ) for note in page.notes)
        self.pages.append(PageLine(page.id, page.url, one_line(page.title, 200), page.length[0], is_partial))
        if any(note.startswith(_DOUBT) for note in page.notes):
            self.doubted.append(page.url)
        self.unstored += not kept.is_stored
        self.warnings = list(dict.fromkeys(self.warnings + kept.warnings))[:_MOST_WARNINGS]
        return True

    def skip(self, key: str, url: str, reason: str) -> None:
        if len(self.skipped) < MAX_CRAWL_ADDRESSES:
            self.skipped[key] = url, reason
        else:
            self.is_overfull = True

    @property
    def expected(self) -> int:
        return min(self.max_pages, len(self.pages) + self.waiting)


def counts(tally: Tally) -> str:
    read = len(tally.pages)
    return (
        f"{read:,} page{'s' * (read != 1)} read, {len(tally.skipped):,} skipped, {len(tally.failed):,} failed"
    )


def summary(tally: Tally, is_over: bool, limit_name: str = "max_pages") -> list[str]:
    """The lines that come first. `is_over` says that the crawl ended by itself."""
    lines = [f"Crawl of {one_line(tally.root, 300)}: {counts(tally)}."]
    if tally.waiting and is_over:
        if len(tally.pages) < tally.max_pages:
            step = "too many addresses gave no new page. Crawl a narrower folder"
        elif tally.max_pages < MAX_CRAWL_PAGES:
            step = f"the limit is {tally.max_pages:,}. Raise {limit_name} above that to read them"
        else:
            step = f"a crawl reads at most {MAX_CRAWL_PAGES:,}. Crawl the folders one by one"
        lines.append(f"{NOT_READ}{tally.waiting:,} more that were found, since {step}.")
    if tally.is_overfull:
        lines.append(
            f"{NOT_READ}addresses beyond {MAX_CRAWL_ADDRESSES:,}, which are in none of these counts."
        )
    if partial := sum(page.is_partial for page in tally.pages):
        lines.append(f"{partial:,} of the pages read lack something: each has a `Not read:` note.")
    if doubted := tally.doubted:
        named = ", ".join(_short(url, tally.root) for url in doubted[:_NAMED])
        lines.append(
            f"{len(doubted):,} of the pages read may be only a sign-in page or other notice, such as {named}."
            " If the user is signed out, they must sign in before a new crawl."
        )
    if ends := tally.dead_ends:
        named = _short(min(ends), tally.root)
        lines.append(
            f"{len(ends):,} of the pages read mark every link nofollow, such as {named}."
            " Pages that only they lead to were skipped: ask for such a page's links, and read those by name."
            f" A robots meta tag may be the cause. {LIFTING_ROBOTS}"
        )
    if kept_out := sum(reason == BY_ROBOTS for _, reason in tally.skipped.values()):
        lines.append(f"robots.txt kept out {kept_out:,} of those skipped. {LIFTING_ROBOTS}")
    if is_over and 0 < len(tally.pages) <= _FEW_PAGES and not tally.waiting and tally.leads_outside:
        lines.append("Other links lead out of this folder. To read them, crawl a folder above it.")
    return lines + [one_line(note, 300) for note in (*tally.notes[: _MOST_WARNINGS + 2], *tally.warnings)]


def left_out(tally: Tally, room: int) -> list[str]:
    """Each reason for a skip or a failure, with its count and as many of its addresses as fit."""
    groups: dict[str, list[str]] = {}
    # Among a wiki's hundreds of `?title=A&action=B`, a page that was skipped in doubt is the one to name.
    for url, reason in sorted(tally.skipped.values(), key=lambda each: each[0].count("=")):
        groups.setdefault(f"Skipped, {reason}", []).append(url)
    causes: dict[str, str] = {}
    for url, (code, cause) in tally.failed.items():
        groups.setdefault(f"Failed, {code}", []).append(url)
        causes.setdefault(f"Failed, {code}", f" (the first: {one_line(cause, 160)})")
    lines: list[str] = []
    for named in (_MOST_REASONS, _NAMED, 1, 0):
        lines = []
        for name, urls in groups.items():
            shown = [_short(url, tally.root) for url in urls[:named]] + ["…"] * (0 < named < len(urls))
            lines.append(
                f"{name} ({len(urls):,})" + f": {', '.join(shown)}{causes.get(name, '')}" * bool(named)
            )
        if size_of("\n".join(lines)) <= room:
            break
    return lines


def site_map(tally: Tally, room: int, reader: str = "read_page") -> str:
    """A line for each page, in the order of their addresses. If not all fit, those that were read first."""
    head = f"Pages (id, address in the folder, title, words; * has a `Not read:` note). {reader} gives one:"
    suffix = _shared_ending([page.title for page in tally.pages])
    shown, left = [], room - size_of(head) - _MAP_FOOT_ROOM
    for page in tally.pages:
        title = one_line(page.title.removesuffix(suffix), 100)
        line = f"{page.id} {_short(page.url, tally.root)} {title} ({page.words}){'*' * page.is_partial}"
        if (left := left - size_of(line) - 1) < 0:
            break
        shown.append((page.url, line))
    lines = [head, *(line for _, line in sorted(shown))]
    if rest := tally.pages[len(shown) :]:
        folders = Counter(_short(page.url, tally.root).partition("/")[:2] for page in rest)
        largest = [f"{name}/ {count:,}" for (name, slash), count in folders.most_common(8) if slash and name]
        where = f" ({one_line(', '.join(largest), 250)})" * bool(largest)
        lines.append(
            f"This map leaves out {len(rest):,} pages that were read{where}. Pass query to search them all."
        )
    return "\n".join(lines) if tally.pages else ""


def _short(url: str, root: str) -> str:
    origin = "/".join(root.split("/")[:3])
    path = url.removeprefix(root) if url.startswith(root) else url.removeprefix(origin)
    return one_line(unquote(path).replace(" ", "%20"), 160) or "./"


def _shared_ending(titles: list[str]) -> str:
    """The site's name, which most titles end with."""
    endings = Counter(
        mark + title.rpartition(mark)[2]
        for title in titles
        for mark in (" — ", " - ", " | ", " · ", " [")
        if mark in title
    )
    return next((ending for ending, count in endings.most_common(1) if count > max(2, len(titles) / 2)), "")
