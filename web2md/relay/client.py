"""The client's end of the relay: finds a host, checks it, and carries requests."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable

from .. import VERSION
from ..core import limits
from ..core.clock import within
from ..core.errors import BridgeError, NotConnected
from . import frames, handshake
from .channel import WAIT_FOR_IT, Channel
from .endpoints import Endpoint, find_endpoint, give_up, is_given_up, is_running, known_endpoints
from .frames import FrameError, Message

# How long the extension may take to replace a host that died.
RESTART_SECONDS = 2.0
# How long a host that is known to be running may take to answer.
SLOW_HOST_SECONDS = 15.0


class Connection:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, about: Message) -> None:
        self.about = about
        self._writer = writer
        self._channel = Channel(lambda message: writer.write(frames.encode(message)))
        self._listening = asyncio.create_task(self._listen(reader))

    async def request(self, message: Message, on_queued: Callable[[bool], None] | None = None) -> Message:
        return await self._channel.request(message, on_queued)

    def close(self) -> None:
        """The host cancels whatever a closed connection still had open."""
        self._channel.fail(BridgeError("agent_connection", "the connection to the browser was closed"))
        self._listening.cancel()
        self._writer.close()

    async def _listen(self, reader: asyncio.StreamReader) -> None:
        try:
            while (reply := await frames.receive(reader, limits.MAX_FRAME_FROM_BROWSER)) is not None:
                self._channel.settle(reply)
            cause = "the browser or the native host stopped in mid-call"
        except FrameError as error:
            cause = str(error)
        step = "Ask again with the browser open. If the link is still down, that reply gives the fix."
        self._channel.fail(BridgeError("agent_connection", cause, step))


async def connect(profile: str = "") -> Connection:
    """Connect to the profile named, and no other. With none named, to the oldest one that is open."""
    wanted = profile.strip().lower()
    for endpoint in known_endpoints():
        if wanted in ("", endpoint.profile) and (connection := await _reach(endpoint)):
            return of_this_version(connection)
    if wanted and (
        others := [each.profile for each in known_endpoints() if each.port and each.profile != wanted]
    ):
        raise BridgeError(
            "agent_connection",
            f"browser profile {wanted[:40]!r} is not connected",
            f"Open it, or choose one of: {', '.join(others)}. The extension's popup shows each profile's id.",
        )
    raise NotConnected


def describe_profile(profile: str) -> str:
    """How a reply names the profile that read the page; not at all, if there has only ever been one."""
    others = [endpoint for endpoint in known_endpoints() if endpoint.profile != profile]
    also_open = ", ".join(endpoint.profile for endpoint in others if endpoint.port)
    return f"{profile} (also open: {also_open})" if also_open else profile if others else ""


async def _reach(endpoint: Endpoint) -> Connection | None:
    """A host that died is given time to be replaced, once, before another profile may stand in."""
    deadline = time.monotonic() + (0 if is_given_up(endpoint.profile) else RESTART_SECONDS)
    while endpoint.port:
        if connection := await dial(endpoint):
            return connection
        if time.monotonic() >= deadline:
            give_up(endpoint.profile)
            break
        await asyncio.sleep(0.1)
        endpoint = find_endpoint(endpoint.profile) or endpoint
    return None


async def dial(endpoint: Endpoint) -> Connection | None:
    """One attempt. None unless that profile's host answers, and proves the secret.

    A host that runs but is silent is an error, so that no other profile stands in for it.
    """
    if is_running(endpoint) is False:
        return None
    secret = handshake.read_secret()
    try:
        reader, writer = await asyncio.open_connection("127.0.0.1", endpoint.port, limit=limits.MIB)
    except OSError:
        return None
    about: Message = {}
    seconds = SLOW_HOST_SECONDS if is_running(endpoint) else limits.HANDSHAKE_SECONDS
    try:
        about = await within(seconds, handshake.join(reader, writer, endpoint.port, secret))
    except asyncio.TimeoutError:
        if is_running(endpoint):
            cause = f"the native host is running, but did not answer within {seconds:.0f} s"
            raise BridgeError("agent_connection", cause, WAIT_FOR_IT) from None
    except (FrameError, OSError):
        pass
    finally:
        # A stale file can name a port that another profile's host has since taken.
        is_ours = about.get("profile") == endpoint.profile
        if not is_ours:
            writer.close()
    return Connection(reader, writer, about) if is_ours else None


def of_this_version(connection: Connection) -> Connection:
    host, extension = connection.about.get("version"), connection.about.get("extension")
    if host == extension == VERSION:
        return connection
    connection.close()
    raise BridgeError(
        "version_mismatch", f"this program is {VERSION}, the native host {host} and the extension {extension}"
    )
