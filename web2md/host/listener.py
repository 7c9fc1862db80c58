"""The host's listening socket."""

from __future__ import annotations

import asyncio
import socket
import sys
from collections.abc import Awaitable, Callable

Serve = Callable[[asyncio.StreamReader, asyncio.StreamWriter], Awaitable[None]]

_RETRY_SECONDS = 0.05


def listen(port: int) -> socket.socket:
    """On this port of the loopback address or, if it is taken, on any."""
    listener = socket.socket()
    if sys.platform == "win32":
        # Without this, another program could bind the same port and take our connections.
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_EXCLUSIVEADDRUSE, 1)
    else:
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind(("127.0.0.1", port))
        listener.listen()
    except OSError:
        listener.close()
        if port == 0:
            raise
        return listen(0)
    listener.setblocking(False)
    return listener


async def accept_forever(listener: socket.socket, serve: Serve) -> None:
    """On Windows, asyncio's own server closes the socket when one accept fails (cpython#93821).

    A client that hangs up at the wrong moment is enough for that.
    """
    serving: set[asyncio.Task[None]] = set()
    while True:
        try:
            link, _ = await asyncio.get_running_loop().sock_accept(listener)
        except OSError:
            await asyncio.sleep(_RETRY_SECONDS)
            continue
        task = asyncio.create_task(_serve_link(link, serve))
        serving.add(task)
        task.add_done_callback(serving.discard)
        await asyncio.sleep(0)  # a run of waiting connections must not hold up those being served


async def _serve_link(link: socket.socket, serve: Serve) -> None:
    try:
        link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        streams = await asyncio.open_connection(sock=link)
    except OSError:
        link.close()
    else:
        await serve(*streams)
