"""The port, and a live round trip to the extension of each profile."""

from __future__ import annotations

import asyncio
import socket
import sys
import time
from collections.abc import Iterator

from .. import hostlog
from ..errors import BridgeError
from ..home import preferred_port
from ..relay.client import dial, of_this_version
from ..relay.endpoints import Endpoint, known_endpoints
from .finding import Finding, failure, failure_from, ok, warning
from .subject import Subject

PING_SECONDS = 3.0
RELOAD = "Open the browser, or reload the extension at chrome://extensions."


async def round_trips() -> dict[Endpoint, Finding]:
    """A finding for each profile that claims to be open. Only an answer from the extension is `ok`."""
    endpoints = [endpoint for endpoint in known_endpoints() if endpoint.port]
    return dict(zip(endpoints, await asyncio.gather(*map(_round_trip, endpoints))))


async def _round_trip(endpoint: Endpoint) -> Finding:
    name = f"profile {endpoint.profile} on port {endpoint.port}"
    try:
        connection = await dial(endpoint)
        if connection is None:
            return failure(f"Native host has exited: {name} does not answer{last_words()}", RELOAD)
        of_this_version(connection)
        started = time.perf_counter()
        try:
            await asyncio.wait_for(connection.request({"op": "ping"}), PING_SECONDS)
        finally:
            connection.close()
    except BridgeError as error:
        return failure(f"{name}: {error.cause}", error.next_step)
    except asyncio.TimeoutError:
        return failure(f"{name}: the host answers, but the extension does not", RELOAD)
    return ok(f"{name}: round trip to the extension in {(time.perf_counter() - started) * 1000:.1f} ms")


def last_words() -> str:
    line = hostlog.last_fatal()
    return f" ({hostlog.log_path().name}: {line})" if line else ""


def no_browser(subject: Subject) -> Finding:
    """Why nothing is connected, when no other link is broken."""
    if fatal := last_words():
        return failure(f"Native host has exited{fatal}", RELOAD)
    if known_endpoints() or not subject.is_installed:
        fix = "Open the browser, and check at chrome://extensions that Web2MD Bridge is on."
        return failure("no browser is connected", fix)
    extension = subject.folder / "extension"
    return failure(
        "no browser is connected, and none has been yet",
        f'At chrome://extensions, turn on "Developer mode" and "Load unpacked" from {extension}.',
    )


def check_port(subject: Subject, answering: list[Endpoint]) -> Iterator[Finding]:
    try:
        port = (
            subject.receipt.port if subject.is_installed and not subject.receipt.shared else preferred_port()
        )
    except BridgeError as error:
        yield failure_from(error)
        return
    if any(endpoint.port == port for endpoint in answering):
        yield ok(f"the host listens on {port}")
    elif _can_bind(port):
        yield ok(f"{port} is free")
    elif _can_bind(0):
        yield ok(
            f"{port} is taken; if by another program, the host uses another port, which clients find unaided"
        )
    else:
        yield warning("no port can be opened on 127.0.0.1", "Let Python listen on the loopback address.")


def _can_bind(port: int) -> bool:
    """Binding tells without sending anything to whatever holds the port."""
    try:
        with socket.socket() as trial:
            trial.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, sys.platform != "win32")
            trial.bind(("127.0.0.1", port))
    except OSError:
        return False
    return True
