"""What an exported file holds, and how to tell that nobody has edited it since."""

from __future__ import annotations

import hashlib
import re
import time

from ..core.document import Document
from .entries import EXTRACTED, Entry
from .page_files import front_matter, page_file
from .summary import summary_and_tags

_END = b"\n---\n"
_NOT_STORED = re.compile(r'^(?:words: \d+|saved: "[\dTZ:-]{20}")\n', re.MULTILINE)


def exported_file(entry: Entry, document: Document) -> bytes:
    """The last line of its front matter is a checksum of all the rest."""
    return _sealed(page_file(document, _facts(entry)).encode("utf-8", "replace"))


def summarized_file(document: Document) -> str:
    """For a text that has no entry of its own: an earlier version, or one that was not stored."""
    summary, tags = summary_and_tags(document)
    return page_file(document, _about(summary, EXTRACTED, tags, EXTRACTED))


def is_intact(data: bytes) -> bool:
    front, end, body = data.partition(_END)
    return bool(end) and _sealed(front.rpartition(b"\n")[0] + end + body) == data


def is_current(data: bytes, entry: Entry) -> bool:
    """Of an intact file. The id stands for the text, so the history's copy need not be read."""
    front = data.partition(_END)[0].decode("utf-8", "replace")
    return f'\nid: "{entry.id}"\n' in front and f"\n{front_matter(_facts(entry))}checksum: " in front


def is_intact_without_checksum(data: bytes, entry: Entry, document: Document) -> bool:
    """Releases before 0.2.0 wrote none. Such a file is unedited if the history accounts for every line."""
    text = data.decode("utf-8", "replace")
    if '\nsaved: "' not in text.partition(_END.decode())[0]:
        return False  # from save_to or --out
    summary, tags = summary_and_tags(document)
    summaries = [(summary, EXTRACTED), (entry.summary, entry.summary_by)]
    # An upgrade joins the summaries that an agent wrote for a page's versions.
    summaries += [(each, entry.summary_by) for each in entry.summary.split(" Earlier: ")]
    facts = _NOT_STORED.sub("", text, count=2)
    return any(
        facts == _NOT_STORED.sub("", page_file(document, _about(*said, *tagged), document.markdown), count=1)
        for said in summaries
        for tagged in [(tags, EXTRACTED), (entry.tags, entry.tags_by)]
    )


def _about(summary: str, summary_by: str, tags: list[str], tags_by: str) -> dict[str, object]:
    return {"summary": summary, "summary_by": summary_by, "tags": tags, "tags_by": tags_by}


def _facts(entry: Entry) -> dict[str, object]:
    about = _about(entry.summary, entry.origin_of("summary"), entry.tags, entry.origin_of("tags"))
    return {"saved": time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(entry.saved_at)), **about}


def _sealed(data: bytes) -> bytes:
    return data.replace(_END, f'\nchecksum: "{hashlib.sha256(data).hexdigest()[:16]}"'.encode() + _END, 1)
