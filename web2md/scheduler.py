"""Decides whose request runs next: a bounded pool, shared fairly, and polite to each host."""

from __future__ import annotations

import asyncio
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from .errors import BridgeError
from .settings import Settings
from .urls import host_of

T = TypeVar("T")

MAX_RETRIES = 2
MAX_WAIT_SECONDS = 20.0
# Kept for clients with nothing running, so that another's slow batch does not hold them up.
SPARE_SLOTS = 2


def retry_delay(status: int, headers: Mapping[str, str]) -> float | None:
    """The seconds that a site asks us to wait, or None if it does not ask."""
    stated = headers.get("retry-after", "").strip()
    if status != 429 and not (status == 503 and stated):
        return None
    if stated.isascii() and stated.isdigit():
        return float(stated[:9])
    from email.utils import parsedate_to_datetime  # slow to import, and rarely needed

    try:
        return max(0.0, parsedate_to_datetime(stated).timestamp() - time.time())
    except (TypeError, ValueError):
        return 1.0


@dataclass(eq=False)
class Client:
    """One caller's share of the pool."""

    running: int = 0
    last_turn: int = 0
    refused_until: dict[str, float] = field(default_factory=dict)


@dataclass(eq=False)
class _Ticket:
    client: Client
    host: str
    admitted: asyncio.Event = field(default_factory=asyncio.Event)


class Scheduler:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._waiting: list[_Ticket] = []
        self._running: Counter[str] = Counter()
        self._pauses: Counter[str] = Counter()
        self._refused_until: dict[str, float] = {}
        self._turn = 0

    async def run(
        self,
        client: Client,
        url: str,
        attempt: Callable[[], Awaitable[T]],
        delay_of: Callable[[T], float | None],
    ) -> T:
        """Make the attempt in its turn, and again after the wait that its result asks for."""
        host, retries = host_of(url), 0
        while True:
            ticket = _Ticket(client, host)
            self._waiting.append(ticket)
            try:
                self._admit()
                await ticket.admitted.wait()
                until = max(client.refused_until.get(host, 0.0), self._refused_until.get(url, 0.0))
                if (left := until - time.monotonic()) > 0:
                    raise BridgeError("rate_limited", f"{host} asked for no requests for {left:.0f} s")
                result = await attempt()
                delay = delay_of(result)
                if delay is None:
                    return result
                if delay > MAX_WAIT_SECONDS or retries == MAX_RETRIES:
                    self._refuse(client, url, delay)
                    return result
                retries += 1
                self._pause(host, delay)
            finally:
                self._release(ticket)

    def _refuse(self, client: Client, url: str, seconds: float) -> None:
        """The rest of this call spares the host. Later calls spare the URL: a limit may cover no more."""
        now = time.monotonic()
        self._refused_until = {each: until for each, until in self._refused_until.items() if until > now}
        self._refused_until[url] = client.refused_until[host_of(url)] = now + seconds

    def _pause(self, host: str, seconds: float) -> None:
        def resume() -> None:
            self._pauses -= Counter([host])
            self._admit()

        self._pauses[host] += 1
        asyncio.get_running_loop().call_later(seconds, resume)

    def _release(self, ticket: _Ticket) -> None:
        if ticket.admitted.is_set():
            ticket.client.running -= 1
            self._running -= Counter([ticket.host])
            self._admit()
        else:
            self._waiting.remove(ticket)

    def _admit(self) -> None:
        while True:
            busy = sum(self._running.values())
            ready = [ticket for ticket in self._waiting if self._has_room(ticket, busy)]
            if not ready:
                return
            ticket = min(ready, key=lambda ticket: (ticket.client.running, ticket.client.last_turn))
            self._waiting.remove(ticket)
            self._turn += 1
            ticket.client.last_turn = self._turn
            ticket.client.running += 1
            self._running[ticket.host] += 1
            ticket.admitted.set()

    def _has_room(self, ticket: _Ticket, busy: int) -> bool:
        spare = SPARE_SLOTS if self.settings.parallel > 1 and not ticket.client.running else 0
        return (
            busy < self.settings.parallel + spare
            and self._running[ticket.host] < self.settings.parallel_per_host
            and not self._pauses[ticket.host]
        )
