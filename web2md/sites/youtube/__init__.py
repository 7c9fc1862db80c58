"""YouTube: a video's facts, description, chapters and transcript, with no tab."""

from __future__ import annotations

import json
import re
from typing import Any, NamedTuple

from ...convert.formats import text_of_body
from ...convert.html import escape_text
from ...core.document import Document
from ...core.http import Request
from ..kit.site import Address, Site, Visit
from ..kit.steps import FAILURES, RouteFailed, Steps, get_json, optional, reason, send, together
from ..kit.thread import join_blocks, write_facts
from .captions import ORIGIN, Cue, Transcript, clock, label_of, read_transcript, write_transcript

# The web client's caption URLs need a token that only the running player has; these clients' do not.
# YouTube retires old versions and restricts new ones without notice, so both are tried, the newer first.
_CLIENTS = (("IOS", "21.26.4"), ("ANDROID", "21.26.364"), ("IOS", "20.10.3"), ("ANDROID", "20.10.38"))
_ID_IN_PATH = re.compile(r"/(?:shorts|live|embed|v)/([^/]+)/?")
_CHAPTER_LINE = re.compile(
    r"^[ (\[]*((?:\d{1,2}:)?\d{1,2}:\d\d)[)\]]?[ \t:|\u2013\u2014-]+(\S.*)", re.MULTILINE
)


class _WatchPage(NamedTuple):
    html: str
    player: Any


def _video_id(address: Address) -> str | None:
    found = ""
    if address.is_on("youtu.be"):
        found = address.path.strip("/")
    elif address.is_on("youtube.com", "youtube-nocookie.com"):
        if in_path := _ID_IN_PATH.fullmatch(address.path):
            found = in_path[1]
        elif address.path.rstrip("/") == "/watch":
            found = address.query.get("v", "")
    is_playlist = found in ("videoseries", "live_stream")
    return found if re.fullmatch(r"[\w-]{11}", found, re.ASCII) and not is_playlist else None


def _from_api(visit: Visit) -> Steps[Document]:
    notes: list[str] = []
    (player, transcript), page = yield from together(
        [_ask_clients(visit), optional(_watch_page(visit), "The date and chapters", notes)]
    )
    if transcript.has_failed and page:
        # The watch page was asked for with cookies, so its captions can serve where the clients' did not.
        listed = yield from optional(read_transcript(page.player, visit.options.language), "", [])
        if listed and listed.cues:
            transcript = listed
            notes.append("The player API gave no transcript, so the watch page's captions were used.")
    return _document(visit, player, transcript, page, notes)


def _from_page(visit: Visit) -> Steps[Document]:
    """The watch page is asked for with cookies, so it also knows private videos."""
    page = yield from _watch_page(visit)
    player = _with_details(page.player)
    transcript = yield from read_transcript(player, visit.options.language)
    return _document(visit, player, transcript, page, [])


def _ask_clients(visit: Visit) -> Steps[tuple[Any, Transcript]]:
    """The first client whose captions can be read; failing that, the first that knows the video."""
    partial, failure = None, ""
    for name, version in _CLIENTS:
        client = {"clientName": name, "clientVersion": version}
        body = {"videoId": _video_id(visit), "context": {"client": client}}
        try:
            url = f"{ORIGIN}/youtubei/v1/player?prettyPrint=false"
            player = _with_details((yield from get_json(url, post=body, cookies=False)))
            transcript = yield from read_transcript(player, visit.options.language)
        except FAILURES as error:
            failure = failure or reason(error)
            continue
        if not transcript.has_failed:
            return player, transcript
        partial = partial or (player, transcript)
    if not partial:
        raise RouteFailed(failure)
    return partial


def _with_details(player: Any) -> Any:
    if not player.get("videoDetails", {}).get("title"):
        refusal = player.get("playabilityStatus", {}).get("reason")
        raise RouteFailed(refusal.rstrip(".") if refusal else "the reply names no video")
    return player


def _watch_url(visit: Visit) -> str:
    return f"{ORIGIN}/watch?v={_video_id(visit)}"


def _watch_page(visit: Visit) -> Steps[_WatchPage]:
    html = text_of_body((yield from send(Request(_watch_url(visit)))))
    player: Any = next(iter(_objects_after(r"ytInitialPlayerResponse\s*=\s*", html)), {})
    if not player:
        raise RouteFailed("another page came in place of the video's")
    return _WatchPage(html, player)


def _objects_after(pattern: str, page: str) -> list[Any]:
    decode = json.JSONDecoder().raw_decode
    try:
        return [decode(page, match.end())[0] for match in re.finditer(pattern + r"(?=\{)", page)]
    except ValueError:
        return []


def _page_chapters(page: str) -> list[Cue]:
    titles: dict[float, str] = {}
    # The author's chapters come first, and may be followed by an automatic set that starts again at 0.
    for chapter in _objects_after(r'"chapterRenderer":\s*', page):
        start = int(chapter.get("timeRangeStartMillis", 0)) / 1000
        if start in titles:
            break
        titles[start] = label_of(chapter.get("title", {}))
    return sorted(map(Cue._make, titles.items()))


def _described_chapters(description: str) -> list[Cue]:
    """YouTube's own rule: three or more rising times, the first of them 0:00."""
    chapters = [
        Cue(sum(int(part) * 60**place for place, part in enumerate(reversed(time.split(":")))), title)
        for time, title in _CHAPTER_LINE.findall(description)
    ]
    return chapters if len(chapters) > 2 and not chapters[0].start and chapters == sorted(chapters) else []


def _document(
    visit: Visit, player: Any, transcript: Transcript, page: _WatchPage | None, notes: list[str]
) -> Document:
    details = player["videoDetails"]
    description = details.get("shortDescription") or ""
    described = _described_chapters(description)
    chapters = _page_chapters(page.html if page else "") or described
    length, views = (str(details.get(name, "")) for name in ("lengthSeconds", "viewCount"))
    facts: dict[str, object] = {
        "Length": clock(int(length)) if length.isdecimal() and int(length) else "",
        "Views": f"{int(views):,}" if views.isdecimal() else "",
        "Captions": transcript.name,
    }
    blocks = [write_facts(facts)]
    if description.strip():
        lines = "\n".join(map(escape_text, description.strip().splitlines()))
        blocks += ["## Description", re.sub(r"\n{3,}", "\n\n", lines)]
    if transcript.cues:
        blocks += ["## Transcript", write_transcript(transcript.cues, chapters)]
    elif chapters and not described:
        blocks += ["## Chapters", "\n".join(f"- {clock(at)} {escape_text(title)}" for at, title in chapters)]
    microformat = (
        (page.player if page else player).get("microformat", {}).get("playerMicroformatRenderer", {})
    )
    return Document(
        join_blocks(*blocks),
        title=details["title"],
        url=_watch_url(visit),
        author=details.get("author", ""),
        date=microformat.get("publishDate", "")[:10],
        notes=transcript.notes + notes,
    )


SITE = Site("YouTube", {"API": _from_api, "page": _from_page}, lambda address: bool(_video_id(address)))
