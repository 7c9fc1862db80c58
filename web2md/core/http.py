"""A request and its response, whichever source carries them."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from .pictures import Picture


class RequestGuard(Protocol):
    """Judges each place that a request leads to, and raises BridgeError for one that is refused."""

    asked: str  # the URL that the reading began with

    def check_url(self, url: str) -> None: ...

    def check_addresses(self, host: str, addresses: list[str]) -> None: ...


class Fence(NamedTuple):
    """Where a crawl's page may redirect to."""

    within: str  # what the address must start with
    never: tuple[str, ...]  # patterns, in any case, that it must not hold

    def admits(self, url: str) -> bool:
        return url.startswith(self.within) and not any(
            re.search(each, url, re.IGNORECASE) for each in self.never
        )


@dataclass(frozen=True)
class Request:
    url: str
    method: str = "GET"
    headers: dict[str, str] = field(default_factory=dict)
    body: str | None = None
    cookies: bool = True
    render: bool = False  # load it in a tab, where there is a browser
    wait_for: str | None = None  # a CSS selector that the rendered page must match
    expand: bool = False  # in the tab, open what loads only on a click
    pictures: bool = False  # also bring what the page draws, or the image that it is, scaled
    links: bool = False  # from the tab, also bring the links that are hidden
    # These three are added on the way out; sites' routes leave them alone.
    fence: Fence | None = None
    guard: RequestGuard | None = None
    # Gets True if the request has to wait for its turn, and False when that wait ends.
    on_queued: Callable[[bool], None] | None = field(default=None, compare=False)


class Redirect(NamedTuple):
    """A page that only sends its reader on."""

    target: str  # may be relative


@dataclass
class Response:
    url: str  # after redirects, and without credentials
    status: int
    headers: dict[str, str]  # names in lower case
    body: bytes = b""
    captured: str | None = None  # a tab's HTML, in place of a body
    notes: list[str] = field(default_factory=list)
    is_from_browser: bool = False
    pictures: list[Picture] = field(default_factory=list)

    @property
    def content_type(self) -> str:
        return self.headers.get("content-type", "")

    @property
    def size(self) -> int:
        return len(self.captured or self.body)

    @property
    def via(self) -> str:
        """How it came, as a page's header names that."""
        return "tab" if self.captured is not None else "fetch" if self.is_from_browser else "direct"
