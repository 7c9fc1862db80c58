"""Requests matched to their replies by id. The client and the host each hold one such channel."""

from __future__ import annotations

import asyncio
import itertools
from collections.abc import Callable

from ..core.errors import CODES, BridgeError
from .frames import Message

# The next step when the peer is there, but silent.
WAIT_FOR_IT = (
    "The machine may be busy: ask again in a moment. "
    "If this lasts, reload the extension at chrome://extensions."
)


class Channel:
    def __init__(self, send: Callable[[Message], None]) -> None:
        self._send = send
        self._ids = itertools.count(1)
        self._pending: dict[int, asyncio.Future[Message]] = {}
        self._on_queued: dict[int, Callable[[bool], None]] = {}
        self._queued: set[int] = set()
        self._broken: BridgeError | None = None

    async def request(self, message: Message, on_queued: Callable[[bool], None] | None = None) -> Message:
        """The peer's result. Cancelling this call cancels the peer's work."""
        if self._broken:
            raise self._broken
        request_id = next(self._ids)
        reply: asyncio.Future[Message] = asyncio.get_running_loop().create_future()
        self._pending[request_id] = reply
        if on_queued:
            self._on_queued[request_id] = on_queued
        try:
            self._send({**message, "id": request_id})
            return await reply
        except asyncio.CancelledError:
            if not self._broken:
                self._send({"op": "cancel", "id": request_id})
            raise
        finally:
            self._set_queued(request_id, False)
            self._on_queued.pop(request_id, None)
            del self._pending[request_id]

    def settle(self, message: Message) -> None:
        reply = self._pending.get(message.get("id", 0))
        if reply is None or reply.done():
            return
        if "queued" in message:
            self._set_queued(message["id"], bool(message["queued"]))
        elif error := message.get("error"):
            code = error.get("code") if error.get("code") in CODES else "internal_error"
            cause = str(error.get("cause", "no cause was given"))
            reply.set_exception(BridgeError(code, cause, error.get("step")))
        else:
            reply.set_result(message.get("result") or {})

    def _set_queued(self, request_id: int, is_queued: bool) -> None:
        if request_id in self._on_queued and is_queued != (request_id in self._queued):
            self._queued ^= {request_id}
            self._on_queued[request_id](is_queued)

    def fail(self, error: BridgeError) -> None:
        self._broken = error
        for reply in self._pending.values():
            if not reply.done():
                reply.set_exception(error)
