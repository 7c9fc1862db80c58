"""The pictures that go with a page: what it drew, then the images in its text, as many as a reply holds."""

from __future__ import annotations

import re
from dataclasses import replace
from pathlib import Path
from urllib.parse import urljoin

from ..convert.images import image_kind, picture_of
from ..core.background import in_thread
from ..core.document import NOT_READ, Document, Kept
from ..core.errors import BridgeError
from ..core.http import Request
from ..core.limits import MAX_PICTURE_BYTES, MAX_PICTURES
from ..core.pictures import Picture
from ..core.urls import normalize_url
from ..history import page_files
from ..sources import Source
from ..text.markdown import with_fences
from .batch import read_all

_IMAGE = re.compile(r"(?<!\\)!\[((?:\\.|[^\]\\]){0,500})\]\(((?:[^\s()]|\([^\s()]{0,200}\)){1,4000})")
_ACCEPT = "image/png,image/jpeg,image/webp,image/*;q=0.8,*/*;q=0.5"
_ADVICE = "Use `pictures` to see it."  # as the capture words it
_MOST_FETCHED = 2 * MAX_PICTURES  # some turn out to be icons, or are gone
_FETCH_SECONDS = 8.0
_LARGEST_ICON = 64


async def add_pictures(kept: Kept, drawn: list[Picture], source: Source, folder: Path | None) -> None:
    """Never fails: what is left out is told in the warnings."""
    linked = await in_thread(lambda: _images_in(kept.document))
    has_room = sum(bool(picture.data) for picture in drawn) < MAX_PICTURES
    fetched = await _fetch(linked[: _MOST_FETCHED * has_room], source)
    found = [*drawn, *(picture for picture in fetched if not _is_icon(picture)), *linked[len(fetched) :]]
    room, left_out = MAX_PICTURE_BYTES, []
    for picture in found:
        if 0 < len(picture.data) <= room and len(kept.pictures) < MAX_PICTURES:
            kept.pictures.append(picture)
            room -= len(picture.data)
        else:
            left_out.append(picture)
    is_shown = any(not picture.url for picture in kept.pictures)
    step = "See the pictures after this text." if is_shown else "Open the page to see it."
    kept.document.notes = [note.replace(_ADVICE, step) for note in kept.document.notes]
    if left_out:
        kept.warnings.append(_describe(left_out, len(found)))
    elif not found:
        was_drawn = kept.document.via == "tab"
        kept.warnings.append(
            "No charts or pictures were found." if was_drawn else "The text links no pictures."
        )
    if folder:
        try:
            await in_thread(lambda: _save(kept, folder))
        except BridgeError as error:
            kept.warnings.append(f"The pictures were not saved: {error.cause}.")


def _images_in(document: Document) -> list[Picture]:
    """From the Markdown, so that the choice of the main content, a selector and a site's route all count."""
    labels: dict[str, str] = {}
    for line, opening in with_fences(document.markdown.split("\n")):
        for label, target in () if opening else _IMAGE.findall(line):
            labels.setdefault(target, label)
    return [
        Picture(label, url=url) for target, label in labels.items() if (url := _address(document, target))
    ]


def _address(document: Document, target: str) -> str:
    try:
        return normalize_url(urljoin(document.url, target.replace("&amp;", "&")))
    except (BridgeError, ValueError):
        return ""


async def _fetch(wanted: list[Picture], source: Source) -> list[Picture]:
    """The same pictures, with the data of those that came in time."""
    pictures = wanted[:]

    async def fetch(picture: Picture) -> Picture:
        response = await source.send(Request(picture.url, headers={"accept": _ACCEPT}, pictures=True))
        if response.status != 200:
            return picture
        return replace(picture_of(response), label=picture.label, url=picture.url)

    def on_finished(index: int, outcome: Picture | BridgeError) -> None:
        if isinstance(outcome, Picture):
            pictures[index] = outcome

    if wanted:
        await read_all(wanted, fetch, on_finished, _FETCH_SECONDS)
    return pictures


def _is_icon(picture: Picture) -> bool:
    return bool(picture.data) and max(picture.width, picture.height) <= _LARGEST_ICON


def _describe(left_out: list[Picture], total: int) -> str:
    drawn = sum(not picture.url for picture in left_out)
    steps = ["Ask for an image by its URL in the text."] * (drawn < len(left_out))
    steps += [f"Open the page to see what it draws itself ({drawn})."] * bool(drawn)
    lack = f"{len(left_out)} of {total} pictures, which did not fit or could not be had."
    return NOT_READ + " ".join([lack, *steps])


def _save(kept: Kept, folder: Path) -> None:
    """Beside the page's file, and named after it."""
    stem = page_files.page_file_name(kept.document).removesuffix(".md")
    for number, picture in enumerate(kept.pictures, 1):
        page_files.write_file(picture.data, folder, f"{stem}-{number}.{image_kind(picture.data)}")
