"""Tells a page that was already read under another address. It keeps a few numbers for each, and no text."""

from __future__ import annotations

import heapq
import re
from typing import NamedTuple

from ...core.document import Document
from .scope import key_of

_TARGETS = re.compile(r"\]\([^)\s]*\)")  # they differ with the address that a page was read at
_DATES = re.compile(
    r"\d+|\b(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec|Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]*"
)
_SAMPLE_WORDS = 40
_SAMPLE_SHARED = 0.9
_LONGEST_FORM_CHARS = 20_000


class Print(NamedTuple):
    text: int
    form: int  # the same for pages that differ only in their numbers and dates
    claim: int  # the canonical address, with the title and the first line
    sample: tuple[int, ...]  # of its words


def print_of(document: Document) -> Print:
    text = _TARGETS.sub("]", document.markdown)
    claim = (key_of(document.canonical or document.url), document.title, text[:200].partition("\n")[0])
    sample = heapq.nsmallest(_SAMPLE_WORDS, map(hash, set(text.split())))
    form = " ".join(_DATES.sub("", text[:_LONGEST_FORM_CHARS]).split())
    return Print(hash((document.title, text)), hash(form), hash(claim), tuple(sample))


class Twins:
    def __init__(self) -> None:
        # By a page's address, text and claim: the key that it was asked by.
        self._owners: dict[object, str] = {}
        self._samples: dict[int, tuple[int, ...]] = {}

    def has(self, key: str) -> bool:
        return key in self._owners

    def is_new(self, asked: str, arrived: str, page: Print) -> bool:
        """Takes keys. A page that is read again after a stop is not its own twin."""
        shared = set(self._samples.setdefault(page.claim, page.sample)).intersection(page.sample)
        # Some sites name one canonical address on every page, so that claim counts only if the words agree.
        is_alike = len(shared) >= _SAMPLE_SHARED * len(page.sample)
        marks = [arrived, page.text, *[page.claim] * is_alike]
        if any(self._owners.get(mark, asked) != asked for mark in marks):
            return False
        self._owners.update(dict.fromkeys(marks, asked))
        return True
