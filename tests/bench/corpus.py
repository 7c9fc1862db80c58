"""The two labelled corpora in ../shared/data: loading, the split by site, and their scores."""

import html
import json
import lzma
import re
import zlib
from collections import Counter
from statistics import fmean
from typing import NamedTuple
from urllib.parse import urlsplit

import cmarkgfm

from tests.support.shared import SHARED

DATA_NAMES = {"pages": "data/pages.jsonl.xz", "articles": "data/articles.jsonl.xz"}
FOLDS = 4
HELD_OUT_FOLD = 0
WORD = re.compile(r"\w+")


class Page(NamedTuple):
    corpus: str
    id: str
    url: str
    type: str
    html: str
    text: str

    @property
    def site(self):
        return (urlsplit(self.url).hostname or "").removeprefix("www.")

    @property
    def fold(self):
        """A site's pages share a template, so they share a fold."""
        return zlib.crc32(self.site.encode()) % FOLDS


def load(corpus):
    path = SHARED / DATA_NAMES[corpus]
    if not path.exists():
        raise SystemExit(f"This needs ../shared/{DATA_NAMES[corpus]}, which is not part of the project.")
    with lzma.open(path, "rt", encoding="utf-8") as lines:
        return [
            Page(corpus, str(row["id"]), row["url"], row["type"], row["html"], row["text"])
            for row in map(json.loads, lines)
        ]


def split():
    """Both corpora: the pages to tune on, and those of the held-out sites."""
    pages = load("pages") + load("articles")
    return (
        [page for page in pages if page.fold != HELD_OUT_FOLD],
        [page for page in pages if page.fold == HELD_OUT_FOLD],
    )


def visible_text(markdown):
    """What a reader of the rendered Markdown sees: no markup, link targets or images."""
    rendered = cmarkgfm.markdown_to_html_with_extensions(
        markdown, extensions=["table", "strikethrough", "tasklist"]
    )
    return html.unescape(re.sub(r"<[^>]*>", "", rendered))


def shingles(words, size=4):
    return [tuple(words[at : at + size]) for at in range(max(1, len(words) - size + 1))] if words else []


def precision_recall(page, text):
    """Pages are scored on lower-case words, articles on 4-word shingles."""
    if page.corpus == "pages":
        found, wanted = (Counter(WORD.findall(each.lower())) for each in (text, page.text))
    else:
        found, wanted = (Counter(shingles(WORD.findall(each))) for each in (text, page.text))
    shared = sum((found & wanted).values())
    return shared / max(1, sum(found.values())), shared / max(1, sum(wanted.values()))


def f1(precision, recall):
    return 2 * precision * recall / (precision + recall) if precision else 0.0


def summary(pages, texts):
    """Maps a row's name to (count, precision, recall, F1), averaged as each corpus's authors do."""
    rows = {}
    for page, text in zip(pages, texts):
        scores = precision_recall(page, text)
        for name in ["pages", f"pages: {page.type}"] if page.corpus == "pages" else ["articles"]:
            rows.setdefault(name, []).append(scores)
    table = {}
    for name, scores in sorted(rows.items()):
        precision, recall = map(fmean, zip(*scores))
        mean = f1(precision, recall) if name == "articles" else fmean(f1(*each) for each in scores)
        table[name] = (len(scores), precision, recall, mean)
    return table
