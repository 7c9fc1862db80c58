"""Tells each open browser's popup of a direct read, or of a crawl. The address is never written to disk."""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import Callable, Coroutine, Iterable, Iterator

from ..core.clock import within
from ..core.errors import BridgeError, redact
from .client import dial
from .endpoints import Endpoint, known_endpoints

_COUNT_SECONDS = 0.5


def shown_in_popups(url: str) -> contextlib.AbstractContextManager[None]:
    """The read never waits for this, and needs no browser to be open."""
    return _meanwhile(_show(endpoint, url) for endpoint in known_endpoints() if endpoint.port)


def crawl_shown_in_popups(state: Callable[[], tuple[str, int]]) -> contextlib.AbstractContextManager[None]:
    """`state` gives the crawl's root, and how many pages it has read."""
    return _meanwhile(_show_crawl(endpoint, state) for endpoint in known_endpoints() if endpoint.port)


@contextlib.contextmanager
def _meanwhile(works: Iterable[Coroutine[None, None, None]]) -> Iterator[None]:
    tasks = [asyncio.create_task(work) for work in works]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()


async def _show(endpoint: Endpoint, url: str) -> None:
    with contextlib.suppress(BridgeError):
        if connection := await dial(endpoint):
            with contextlib.closing(connection):
                await connection.request({"op": "show", "url": redact(url)})


async def _show_crawl(endpoint: Endpoint, state: Callable[[], tuple[str, int]]) -> None:
    with contextlib.suppress(BridgeError):
        if connection := await dial(endpoint):
            with contextlib.closing(connection):
                while True:
                    url, pages = state()
                    with contextlib.suppress(asyncio.TimeoutError):
                        await within(
                            _COUNT_SECONDS, connection.request({"op": "show", "url": url, "pages": pages})
                        )
