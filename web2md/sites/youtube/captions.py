"""Choosing a caption track, reading it, and writing it as timed paragraphs."""

from __future__ import annotations

import json
import re
from bisect import bisect_right
from dataclasses import dataclass, field
from html import unescape
from typing import Any, NamedTuple
from urllib.parse import quote, urljoin

from ...convert.formats import text_of_body
from ...convert.html import escape_text
from ...core.document import NOT_READ
from ...core.http import Request
from ..kit.site import Address
from ..kit.steps import RouteFailed, Steps, optional, send
from ..kit.thread import join_blocks

ORIGIN = "https://www.youtube.com"

# A paragraph ends with the first sentence past the usual length. Automatic captions may have no sentences.
_USUAL_SECONDS = 30
_LONGEST_SECONDS = 60
_SENTENCE_END = re.compile(r"[.?!\u3002\uff01\uff1f][\"'\u201d)\]]?$")
_XML_CUE = re.compile(
    r'<(text|p)\b[^<>]*?\b(?:start|t)="([\d.]+)"[^<>]*(?<!/)>([^<]*(?:</?(?:s|br|font|[biu])\b[^<>]*>[^<]*)*)'
)
_STYLING = re.compile(r"</?(?:s|font|[biu])(?: [^<>]*)?>")


class Cue(NamedTuple):
    start: float
    text: str


@dataclass
class Transcript:
    cues: list[Cue] = field(default_factory=list)
    name: str = ""
    notes: list[str] = field(default_factory=list)
    has_failed: bool = False  # as opposed to a video that has no captions


def label_of(label: Any) -> str:
    return str(label.get("simpleText") or "".join(run.get("text", "") for run in label.get("runs", [])))


def clock(seconds: float) -> str:
    minutes, second = divmod(int(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{second:02}" if minutes >= 60 else f"{minutes}:{second:02}"


def read_transcript(player: Any, language: str | None) -> Steps[Transcript]:
    listing = player.get("captions", {}).get("playerCaptionsTracklistRenderer", {})
    tracks = listing.get("captionTracks")
    if not tracks:
        status = player.get("playabilityStatus", {})
        if status.get("status", "OK") == "OK":
            return Transcript(notes=["The video has no captions, so there is no transcript."])
        refusal = status.get("reason", status["status"]).rstrip(".")
        return Transcript(
            notes=[f"{NOT_READ}the transcript, which YouTube refused: {refusal}."], has_failed=True
        )
    notes: list[str] = []
    language = (language or "").strip().replace("_", "-")
    wanted = _tracks_in(language, tracks)
    choices = wanted or _tracks_in(_spoken_language(listing), tracks) or tracks
    if language and not wanted:
        codes = ", ".join(dict.fromkeys(track.get("languageCode", "") for track in tracks))
        notes.append(f'There are no captions in "{language}"; the video has: {codes}.')
        if choices[0].get("isTranslatable", True):
            cues = yield from optional(_read_track(choices[0], language), "A translation", notes)
            if cues:
                return Transcript(cues, f"{_name_of(choices[0])}, machine-translated to {language}", notes)
    failures: list[str] = []
    for track in choices[:2]:
        if cues := (yield from optional(_read_track(track), "The transcript", failures)):
            return Transcript(cues, _name_of(track), notes)
    return Transcript(notes=notes + failures, has_failed=True)


def _name_of(track: Any) -> str:
    automatic = " (auto-generated)" if track.get("kind") == "asr" else ""
    return label_of(track.get("name", {})) or f"{track.get('languageCode', '')}{automatic}"


def _tracks_in(language: str, tracks: list[Any]) -> list[Any]:
    """Best first: written by a person, then of the very region or script that was asked for."""
    language = language.lower()
    ranked = [
        (track.get("kind") == "asr", code != language, index)
        for index, track in enumerate(tracks)
        if (code := track.get("languageCode", "").lower()) and code.split("-")[0] == language.split("-")[0]
    ]
    return [tracks[index] for _, _, index in sorted(ranked)]


def _spoken_language(listing: Any) -> str:
    """Automatic captions are in the language spoken, but a dubbed video has a set for each dub."""
    tracks = listing["captionTracks"]
    automatic = [track for track in tracks if track.get("kind") == "asr"]
    if len(automatic) == 1:
        return str(automatic[0].get("languageCode", ""))
    try:
        audio = listing["audioTracks"][listing.get("defaultAudioTrackIndex", 0)]
        return str(tracks[audio["defaultCaptionTrackIndex"]]["languageCode"])
    except LookupError:
        return str(tracks[0].get("languageCode", ""))


def _read_track(track: Any, translate_to: str = "") -> Steps[list[Cue]]:
    url = re.sub(r"&fmt=[^&]*", "", urljoin(ORIGIN, track["baseUrl"]))
    if not Address(url).is_on("youtube.com"):
        raise RouteFailed("the captions are on another site")
    if translate_to:
        url += f"&tlang={quote(translate_to, safe='')}"
    text = text_of_body((yield from send(Request(url, cookies=False))))
    cues = [Cue(start, line) for start, words in _parse_cues(text) if (line := " ".join(words.split()))]
    if not cues:
        raise RouteFailed("the caption file was empty")
    return cues


def _parse_cues(text: str) -> list[Cue]:
    """Any of the three formats: json3, srv3 (milliseconds), or the default, which is escaped twice."""
    if text.lstrip().startswith("{"):
        return [
            Cue(
                event.get("tStartMs", 0) / 1000,
                "".join(part.get("utf8", "") for part in event.get("segs", [])),
            )
            for event in json.loads(text)["events"]
        ]
    return [
        Cue(float(start), unescape(_STYLING.sub("", unescape(words))))
        if tag == "text"
        else Cue(float(start) / 1000, unescape(re.sub(r"<br ?/?>", " ", _STYLING.sub("", words))))
        for tag, start, words in _XML_CUE.findall(text)
    ]


def write_transcript(cues: list[Cue], chapters: list[Cue]) -> str:
    starts = [chapter.start for chapter in chapters]
    sections: list[list[Cue]] = [[] for _ in range(len(chapters) + 1)]
    for cue in cues:
        sections[bisect_right(starts, cue.start)].append(cue)
    blocks = _paragraphs(sections[0])
    for chapter, section in zip(chapters, sections[1:]):
        blocks += [f"### {escape_text(chapter.text)} ({clock(chapter.start)})", *_paragraphs(section)]
    return join_blocks(*blocks)


def _paragraphs(cues: list[Cue]) -> list[str]:
    groups: list[list[Cue]] = []
    for cue in cues:
        if not groups or _is_complete(groups[-1], cue.start):
            groups.append([])
        groups[-1].append(cue)
    return [
        escape_text(f"[{clock(group[0].start)}] {' '.join(cue.text for cue in group)}") for group in groups
    ]


def _is_complete(paragraph: list[Cue], now: float) -> bool:
    ends_sentence = _SENTENCE_END.search(paragraph[-1].text)
    return now - paragraph[0].start >= (_USUAL_SECONDS if ends_sentence else _LONGEST_SECONDS)
