"""Back-pressure: what the host has for one client, and whether that client is keeping up."""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import Callable

from ..core.limits import MIB
from ..relay import frames
from ..relay.frames import Message

MAX_UNREAD_BYTES = 8 * MIB


class Outbox:
    """Sending never waits, so a slow client holds no place in the pool. Give it no new work while full."""

    def __init__(self, writer: asyncio.StreamWriter, on_room: Callable[[], None]) -> None:
        self._writer = writer
        self._on_room = on_room
        self._draining: asyncio.Task[None] | None = None
        writer.transport.set_write_buffer_limits(MAX_UNREAD_BYTES)

    def has_room(self) -> bool:
        return self._draining is None

    def send(self, message: Message) -> None:
        if self._writer.is_closing():
            return
        self._writer.write(frames.encode(message))
        if self.has_room() and self._writer.transport.get_write_buffer_size() > MAX_UNREAD_BYTES:
            self._draining = asyncio.create_task(self._drain())

    async def _drain(self) -> None:
        with contextlib.suppress(OSError):  # the client has gone, and its work is being cancelled
            await self._writer.drain()
            self._draining = None
            self._on_room()
