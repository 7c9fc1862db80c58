"""Routes for known sites: one module a site, each with a `SITE`. See docs/sites.md."""

from __future__ import annotations

import functools
import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .kit.site import Site

_REGISTRY = (
    "api_explorer",
    "arxiv",
    "confluence",
    "discourse",
    "gitea",
    "github",
    "github.files",
    "gitlab",
    "gitlab.files",
    "googledocs",
    "hackernews",
    "jira",
    "jupyter",
    "medium",
    "notion",
    "reddit",
    "stackexchange",
    "substack",
    "wikipedia",
    "x",
    "youtube",
)


@functools.cache
def all_sites() -> tuple[Site, ...]:
    return tuple(importlib.import_module(f".{name}", __name__).SITE for name in _REGISTRY)
