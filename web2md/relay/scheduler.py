"""Decides whose request runs next: a bounded pool, shared fairly, and polite to each host."""

from __future__ import annotations

import asyncio
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from ..config.settings import Settings
from ..core.errors import BridgeError
from ..core.retry_after import retry_delay
from ..core.urls import host_of

T = TypeVar("T")

MAX_RETRIES = 2
MAX_WAIT_SECONDS = 20.0
# The wait after a 429 that has no Retry-After header.
DEFAULT_WAIT_SECONDS = 1.0
# Extra slots for clients with nothing running, so that another client's slow batch does not hold them up.
SPARE_SLOTS = 2


@dataclass(eq=False)
class Client:
    """One caller's share of the pool."""

    can_take_more: Callable[[], bool] = lambda: True  # call `Scheduler.admit` when this turns true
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
        status_of: Callable[[T], tuple[int, Mapping[str, str]]],
        on_queued: Callable[[bool], None] | None = None,
    ) -> T:
        """Make the attempt in its turn, and again after the wait that its status and headers ask for.

        If the first attempt has to wait for its turn, `on_queued` gets True, and then False.
        """
        host, retries = host_of(url), 0
        while True:
            ticket = _Ticket(client, host)
            self._waiting.append(ticket)
            try:
                await self._wait_for_turn(ticket, None if retries else on_queued)
                until = max(client.refused_until.get(host, 0.0), self._refused_until.get(url, 0.0))
                if (left := until - time.monotonic()) > 0:
                    raise BridgeError("rate_limited", f"{host} asked for no requests for {left:.0f} s")
                result = await attempt()
                status, headers = status_of(result)
                stated = retry_delay(status, headers)
                if stated is None and status != 429:
                    return result
                delay = DEFAULT_WAIT_SECONDS if stated is None else stated
                if delay > MAX_WAIT_SECONDS or retries == MAX_RETRIES:
                    # A 429 with no Retry-After often concerns one endpoint, so other URLs still go.
                    if stated:
                        self._refuse(client, url, stated)
                    return result
                retries += 1
                self._pause(host, delay)
            finally:
                self._release(ticket)

    async def _wait_for_turn(self, ticket: _Ticket, on_queued: Callable[[bool], None] | None) -> None:
        self.admit()
        if on_queued and not ticket.admitted.is_set():
            on_queued(True)
            try:
                await ticket.admitted.wait()
            finally:
                on_queued(False)
        await ticket.admitted.wait()

    def _refuse(self, client: Client, url: str, seconds: float) -> None:
        """Refuse the whole host for this client, and only this URL for others: the limit may be per URL."""
        now = time.monotonic()
        self._refused_until = {each: until for each, until in self._refused_until.items() if until > now}
        self._refused_until[url] = client.refused_until[host_of(url)] = now + seconds

    def _pause(self, host: str, seconds: float) -> None:
        def resume() -> None:
            self._pauses -= Counter([host])
            self.admit()

        self._pauses[host] += 1
        asyncio.get_running_loop().call_later(seconds, resume)

    def _release(self, ticket: _Ticket) -> None:
        if ticket.admitted.is_set():
            ticket.client.running -= 1
            self._running -= Counter([ticket.host])
            # After this result is sent, since it may fill its client's outbox.
            asyncio.get_running_loop().call_soon(self.admit, ticket.host)
        else:
            self._waiting.remove(ticket)

    def admit(self, freed_host: str = "") -> None:
        """Start whatever there is room for.

        Among one client's requests, the next for the host that has just finished goes first: a tab that stays
        on its site keeps its process, which halves the cost of a page. Then comes the least busy host.
        """
        while True:
            busy = sum(self._running.values())
            ready = [ticket for ticket in self._waiting if self._has_room(ticket, busy)]
            if not ready:
                return
            first = min(ready, key=lambda ticket: (ticket.client.running, ticket.client.last_turn))
            theirs = (ticket for ticket in ready if ticket.client is first.client)
            ticket = min(theirs, key=lambda ticket: (ticket.host != freed_host, self._running[ticket.host]))
            if ticket.host == freed_host:
                freed_host = ""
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
            and ticket.client.can_take_more()
        )
