"""A summary and tags, both taken from a page's own words."""

from __future__ import annotations

import re
from collections import Counter

from ..core.document import Document
from ..text.excerpts import readable
from ..text.markdown import cells_of, lines_outside_code, without_link_targets
from ..text.question import STOP_WORDS
from ..text.size import one_line
from ..text.terms import stem
from ..text.words import count_words

_SAMPLE_CHARS = 20_000
_SUMMARY_ROOM = 300
_PARAGRAPH_WORDS = 12  # a shorter line is usually a byline or a caption
_TAG_COUNT = 5
_NEVER_TAGS = re.findall(
    r"\w+",
    "because between even every first get here know last make many much need next now off own same see still "
    "take through time two under until view want way well without www com http https",
)
_SENTENCES = re.compile(r".{40,}?(?:[.!?](?= |$)|[。！？])")
# A word, or a run of katakana or of ideographs, which in Japanese is usually a noun.
_TAG = re.compile(
    r"\b[^\W\d_\u3005-\u9fff]{3,24}\b|[\u30a1-\u30fa\u30fc]{3,16}|(?<![一-鿿])[一-鿿]{2,6}(?![一-鿿])"
)


def summary_and_tags(document: Document) -> tuple[str, list[str]]:
    """The opening sentence or two, and the most used words."""
    prose = lines_outside_code(document.markdown[:_SAMPLE_CHARS])
    paragraphs = (readable(line) for line in prose if not line.startswith(("#", "|", "!")))
    opening = next((paragraph for paragraph in paragraphs if count_words(paragraph) >= _PARAGRAPH_WORDS), "")
    opening = opening or readable(
        "\n".join(" ".join(cells_of(line)) if line.startswith("|") else line for line in prose)
    )
    sentences = _SENTENCES.match(opening[:_SUMMARY_ROOM])
    return one_line(sentences[0] if sentences else opening, _SUMMARY_ROOM), _tags(document.title, prose)


def _tags(title: str, prose: list[str]) -> list[str]:
    # `readable` is slow, and only a page mark or a link's definition has words that a reader does not see.
    lines = (readable(line) if line.startswith(("<", "[")) else line for line in prose)
    text = without_link_targets("\n".join(lines)).replace("\\_", "_")
    uses = Counter(_TAG.findall(text.lower()) + 3 * _TAG.findall(title[:300].lower()))
    tags: dict[str, str] = {}
    for word, _ in uses.most_common():
        if len(tags) == _TAG_COUNT:
            break
        if word not in STOP_WORDS and word not in _NEVER_TAGS:
            tags.setdefault(stem(word), word)
    return list(tags.values())
