"""A converted page."""

from __future__ import annotations

from dataclasses import dataclass, field


@dataclass
class Document:
    markdown: str  # the body alone; the header is written from the fields below
    title: str = ""
    url: str = ""
    author: str = ""
    date: str = ""
    site: str = ""
    via: str = ""  # the route that gave the text, such as "tab" or "direct"
    notes: list[str] = field(default_factory=list)  # what was left out or unread, a sentence each
