"""Pages and documents as files, under names that are safe on every system."""

from __future__ import annotations

import itertools
import json
import os
import re
import unicodedata
from collections.abc import Mapping
from pathlib import Path

from ..config.home import make_private_folder
from ..core.document import Document
from ..core.errors import BridgeError
from ..text.own_links import with_full_links
from ..text.size import without_controls

_FOLDER_NAME = re.compile(r"\w(?:[\w .-]{0,62}[\w-])?")
_DEVICE_NAME = re.compile(r"(?:con|prn|aux|nul|com\w|lpt\w)(?: *\..*)?", re.IGNORECASE)
_DEEPEST_SUBFOLDER = 4
_NOT_IN_YAML = dict.fromkeys((0xFFFE, 0xFFFF))


def subfolder(root: Path, name: str) -> Path:
    """The folder that an agent names. A page can mislead an agent, so it must lie inside the root."""
    names = name.strip().replace("\\", "/").removeprefix("./").removesuffix("/").split("/")
    is_plain = all(_FOLDER_NAME.fullmatch(each) and not _DEVICE_NAME.fullmatch(each) for each in names)
    folder = root.joinpath(*names)
    if not is_plain or len(names) > _DEEPEST_SUBFOLDER or not folder.resolve().is_relative_to(root.resolve()):
        raise BridgeError(
            "invalid_argument",
            f"save_to can only name a subfolder of {root}",
            'Give a plain name, such as "research".',
        )
    return folder


def write_page(document: Document, folder: Path) -> Path:
    return write_file(page_file(document).encode("utf-8", "replace"), folder, page_file_name(document))


def page_file(document: Document, more: Mapping[str, object] | None = None, body: str = "") -> str:
    """The whole page, or else `body`, under YAML front matter."""
    facts = {
        "title": document.title,
        "source": document.url,
        "id": document.id,
        "author": document.author,
        "date": document.date,
        "site": document.site,
        "words": document.length[0],
        "via": document.via,
        "notes": document.notes,
        **(more or {}),
    }
    body = body or with_full_links(document.markdown, document.url)
    return f"---\n{front_matter(facts)}---\n\n{body.rstrip()}\n"


def front_matter(facts: Mapping[str, object]) -> str:
    return "".join(f"{name}: {_yaml(value)}\n" for name, value in facts.items() if value)


def page_file_name(document: Document) -> str:
    return name_of_page(document.title, document.url, document.id)


def name_of_page(title: str, url: str, page_id: str) -> str:
    return safe_name(title or url.split("://")[-1], page_id, ".md")


def numbered(name: str, number: int) -> str:
    """`title-id.md`, then `title-2-id.md` and so on."""
    slug, _, ending = name.rpartition("-")
    return f"{slug}-{number}-{ending}" if number > 1 else name


def safe_name(title: str, page_id: str, suffix: str) -> str:
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", title[:200]).lower())
    slug = "-".join(words).encode()[:80].decode("utf-8", "ignore").strip("-") or "page"
    return f"{slug}-{page_id}{suffix}"


def write_file(data: bytes, folder: Path, name: str) -> Path:
    """Never replaces a file: one with other bytes keeps its name, and this one gets a number."""
    try:
        make_private_folder(folder)
        for number in itertools.count(1):
            path = folder / numbered(name, number)
            if create_file(path, data) or (path.is_file() and path.read_bytes() == data):
                break
    except OSError as error:
        raise BridgeError("file_error", f"cannot write to {folder}: {error.strerror}") from None
    return path


def create_file(path: Path, data: bytes) -> bool:
    try:
        with open(path, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            try:
                file.write(data)
                file.flush()
            except OSError:
                file.raw.close()
                path.unlink()  # half a page would pass for a whole one
                raise
    except FileExistsError:
        return False
    return True


def _yaml(value: object) -> str:
    """JSON on one line is YAML, and quotes whatever a page put in it."""
    if isinstance(value, list):
        return f"[{', '.join(map(_yaml, value))}]"
    if isinstance(value, str):
        value = without_controls(" ".join(value.split())).translate(_NOT_IN_YAML)
    return json.dumps(value, ensure_ascii=False)
