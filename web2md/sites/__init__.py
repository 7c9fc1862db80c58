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
    "viewers",
    "wikipedia",
    "x",
    "youtube",
    "embedded_pdf",  # last, since it may recognise a page of any site
)


@functools.cache
def all_sites() -> tuple[Site, ...]:
    return tuple(importlib.import_module(f".{name}", __name__).SITE for name in _REGISTRY)
