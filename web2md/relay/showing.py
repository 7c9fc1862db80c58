"""Tells each open browser's popup of a direct read. The address is never written to disk."""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import Iterator

from ..core.errors import BridgeError, redact
from .client import dial
from .endpoints import Endpoint, known_endpoints


@contextlib.contextmanager
def shown_in_popups(url: str) -> Iterator[None]:
    """The read never waits for this, and needs no browser to be open."""
    tasks = [asyncio.create_task(_show(endpoint, url)) for endpoint in known_endpoints() if endpoint.port]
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
