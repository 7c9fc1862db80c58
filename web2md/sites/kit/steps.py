"""How a route asks for things without doing I/O: it yields them, and service/driver.py answers.

Given the same answers, steps must ask the same things: that is how they are moved to a worker process.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass
from typing import Any, TypeVar, Union

from ...convert.formats import text_of_body
from ...convert.html import Element, base_url, parse
from ...core.document import NOT_READ, Document
from ...core.errors import BridgeError
from ...core.http import Redirect, Request, Response

T = TypeVar("T")


@dataclass(frozen=True)
class Together:
    branches: list[Steps[Any]]


@dataclass(frozen=True)
class Pause:
    seconds: float


@dataclass(frozen=True)
class InMainProcess:
    """A call that reads the clock, or what is remembered between pages. Steps may do neither themselves."""

    function: Callable[..., object]
    arguments: tuple[object, ...] = ()


@dataclass(frozen=True)
class EnsureTime:
    """Leaves the requests that follow at least this long."""

    seconds: float


@dataclass(frozen=True)
class HeavyWork:
    """What follows must run in a worker process, however little has been downloaded."""


Step = Union[Request, Together, Pause, InMainProcess, EnsureTime, HeavyWork]
Steps = Generator[Step, Any, T]


class RouteFailed(Exception):
    """This route cannot give the page. The text is a short clause, shown in the header."""


class BadStatus(RouteFailed):
    def __init__(self, response: Response) -> None:
        super().__init__(f"HTTP {response.status}")
        self.response = response


@dataclass(frozen=True)
class Incomplete:
    """Another way of reading may give more. If none does, `document` is used, with its own notes."""

    lack: str  # a short clause, shown in the header
    document: Document


# What a route returns. None: the page is of a kind that the site's routes are not for.
Found = Union[Document, Incomplete, None]
# A route may also hand over to another URL, such as that of the file which the page only shows.
FoundOrMoved = Union[Found, Redirect]


# Sites change, so a reply of an unexpected shape is an ordinary failure: routes just index into it.
FAILURES = (
    RouteFailed,
    BridgeError,
    LookupError,
    TypeError,
    ValueError,
    AttributeError,
    ArithmeticError,
    RecursionError,
)


def ends_reading(failure: Exception) -> bool:
    """Whether every other route would fail in the same way, as the fault is not the site's."""
    codes = ("agent_connection", "version_mismatch", "paused")
    return isinstance(failure, BridgeError) and failure.code in codes


def reason(failure: Exception) -> str:
    """One of FAILURES as a clause for a note. One that may be a fault in the route is logged too."""
    if isinstance(failure, BridgeError):
        return failure.cause
    if isinstance(failure, RouteFailed):
        return str(failure)
    from ...config.log import log_fault  # slow to import, and rarely needed

    log_fault("a site's route failed", failure)
    return "the reply had an unexpected shape"


@dataclass
class Page:
    response: Response
    root: Element

    @property
    def notes(self) -> list[str]:
        """What the tab left unread. A document made from this page must pass them on."""
        return list(self.response.notes)

    @property
    def base(self) -> str:
        """What the page's links are relative to."""
        return base_url(self.root, self.response.url)


def send(request: Request) -> Steps[Response]:
    """A successful response; any other status raises BadStatus."""
    response: Response = yield request
    if not 200 <= response.status < 300:
        raise BadStatus(response)
    return response


def json_of(response: Response) -> Any:
    try:
        return json.loads(response.body)
    except ValueError:
        is_page = response.body.lstrip().startswith(b"<")
        raise RouteFailed(
            "a web page came in place of data" if is_page else "the reply was not JSON"
        ) from None


def json_request(url: str, *, post: object = None, cookies: bool = True, **headers: str) -> Request:
    """A GET, or a POST of `post`. Only for requests that change nothing on the site."""
    headers = {"Accept": "application/json", **headers}
    if post is None:
        return Request(url, headers=headers, cookies=cookies)
    return Request(url, "POST", {"Content-Type": "application/json", **headers}, json.dumps(post), cookies)


def get_json(url: str, *, post: object = None, cookies: bool = True, **headers: str) -> Steps[Any]:
    return json_of((yield from send(json_request(url, post=post, cookies=cookies, **headers))))


def get_page(url: str, *, cookies: bool = True) -> Steps[Page]:
    """The HTML as the server sends it, with no tab."""
    response = yield from send(Request(url, headers={"Accept": "text/html,*/*;q=0.8"}, cookies=cookies))
    return Page(response, parse(text_of_body(response)))


def together(branches: Iterable[Steps[Any]]) -> Steps[list[Any]]:
    """Run the branches at once, for their results in order. If one fails, the rest stop and it raises."""
    results: list[Any] = yield Together(list(branches))
    return results


def optional(steps: Steps[T], what: str, notes: list[str]) -> Steps[T | None]:
    """A follow-up whose failure costs only itself: None, and a note that `what` could not be read."""
    try:
        return (yield from steps)
    except FAILURES as failure:
        note = f"{NOT_READ}{what[:1].lower()}{what[1:]} ({reason(failure)})."
        if note not in notes:
            notes.append(note)
        return None


def pause(seconds: float) -> Steps[None]:
    """Wait as a reply's body asked. (429 and Retry-After are honoured before a route sees them.)"""
    yield Pause(seconds)
