"""A picture for a model to look at."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Picture:
    label: str = ""  # the page's words for it
    data: bytes = b""  # empty if it could not be had
    media_type: str = ""
    width: int = 0  # before any scaling
    height: int = 0
    url: str = ""  # empty for one that the page drew
