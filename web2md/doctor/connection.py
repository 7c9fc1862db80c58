"""The port, and a live round trip to the extension of each profile."""

from __future__ import annotations

import asyncio
import socket
import sys
import time
from collections.abc import Iterator
from typing import NamedTuple

from ..config import log
from ..config.home import preferred_port
from ..core.errors import BridgeError
from ..relay.client import dial, of_this_version
from ..relay.endpoints import Endpoint, known_endpoints
from .finding import Finding, failure, failure_from, ok, warning
from .subject import Subject

PING_SECONDS = 3.0
RELOAD = "Open the browser, or reload the extension at chrome://extensions."


class RoundTrip(NamedTuple):
    endpoint: Endpoint
    finding: Finding  # only an answer from the extension is `ok`
    has_host: bool = True  # a tool call skips a profile only when it has no host

    @property
    def worked(self) -> bool:
        return self.finding.level == "ok"


async def round_trips() -> list[RoundTrip]:
    """One for each profile that claims to be open, in the order in which a call tries them."""
    return await asyncio.gather(*(_round_trip(endpoint) for endpoint in known_endpoints() if endpoint.port))


async def _round_trip(endpoint: Endpoint) -> RoundTrip:
    name = f"profile {endpoint.profile} on port {endpoint.port}"
    try:
        connection = await dial(endpoint)
        if connection is None:
            cause = f"Native host has exited: {name} does not answer{last_fatal_note()}"
            return RoundTrip(endpoint, failure(cause, RELOAD), has_host=False)
        of_this_version(connection)
        started = time.perf_counter()
        try:
            await asyncio.wait_for(connection.request({"op": "ping"}), PING_SECONDS)
        finally:
            connection.close()
    except BridgeError as error:
        return RoundTrip(endpoint, failure(f"{name}: {error.cause}", error.next_step))
    except asyncio.TimeoutError:
        return RoundTrip(endpoint, failure(f"{name}: the host answers, but the extension does not", RELOAD))
    milliseconds = (time.perf_counter() - started) * 1000
    return RoundTrip(endpoint, ok(f"{name}: round trip to the extension in {milliseconds:.1f} ms"))


def last_fatal_note() -> str:
    """The fatal error that ended the last host, if any, to append to a finding."""
    line = log.last_fatal()
    return f" ({log.log_path().name}: {line})" if line else ""


def no_browser(subject: Subject) -> Finding:
    """Why nothing is connected, when no other link is broken."""
    if fatal := last_fatal_note():
        return failure(f"Native host has exited{fatal}", RELOAD)
    if known_endpoints() or not subject.is_installed:
        fix = "Open the browser, and check at chrome://extensions that Web2MD Bridge is on."
        return failure("no browser is connected", fix)
    extension = subject.folder / "extension"
    return failure(
        "no browser is connected, and none has been yet",
        f'At chrome://extensions, turn on "Developer mode" and "Load unpacked" from {extension}.',
    )


def check_port(subject: Subject, trips: list[RoundTrip]) -> Iterator[Finding]:
    try:
        port = (
            subject.receipt.port if subject.is_installed and not subject.receipt.shared else preferred_port()
        )
    except BridgeError as error:
        yield failure_from(error)
        return
    if any(trip.has_host and trip.endpoint.port == port for trip in trips):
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
    """Test by binding, so that nothing is sent to whatever holds the port."""
    try:
        with socket.socket() as trial:
            trial.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, sys.platform != "win32")
            trial.bind(("127.0.0.1", port))
    except OSError:
        return False
    return True
