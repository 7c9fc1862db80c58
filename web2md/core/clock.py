"""Time limits that count only the time in which the work could go on.

A plain timer runs on while the machine sleeps, and on waking throws away work that needed a moment more.
These are counted in short ticks, and a tick that comes very late counts for little.
"""

from __future__ import annotations

import asyncio
import time
from collections.abc import Awaitable
from typing import TypeVar

from .deadline import countdown

T = TypeVar("T")

_TICK_SECONDS = 0.25
_LONGEST_TICK_SECONDS = 1.0


class Allowance:
    """Seconds that pieces of work share. They run down while any piece is under way, and not queued."""

    def __init__(self, seconds: float) -> None:
        self.left = seconds
        self._under_way = 0
        self._counted_to = time.monotonic()

    async def spend(self, work: Awaitable[T], *, may_overrun: bool = False) -> T:
        """The work's result. If the seconds run out first, it is cancelled: asyncio.TimeoutError."""
        task = asyncio.ensure_future(work)
        self._count(+1)
        try:
            while not task.done():
                if self.left <= 0 and not may_overrun:
                    raise asyncio.TimeoutError
                is_near_the_end = self._under_way > 0 and 0 < self.left < _TICK_SECONDS
                await asyncio.wait([task], timeout=self.left if is_near_the_end else _TICK_SECONDS)
                self._count()
            return task.result()
        finally:
            self._count(-1)
            abandon(task)

    def set_queued(self, is_queued: bool) -> None:
        """One piece of the work has begun, or ended, a wait for its turn."""
        self._count(-1 if is_queued else +1)

    def _count(self, change: int = 0) -> None:
        now = time.monotonic()
        if self._under_way > 0:
            self.left -= min(now - self._counted_to, _LONGEST_TICK_SECONDS)
        self._counted_to = now
        self._under_way += change


async def within(seconds: float, work: Awaitable[T]) -> T:
    """Like asyncio.wait_for, but the machine's sleep does not count."""
    allowance, outer = Allowance(seconds), countdown.get()
    token = countdown.set(lambda: min(allowance.left, outer()))
    try:
        return await allowance.spend(work)
    finally:
        countdown.reset(token)


def abandon(task: asyncio.Future[T]) -> None:
    """Cancel a task whose outcome no one will ask for, and keep asyncio from printing that outcome."""
    task.cancel()
    task.add_done_callback(lambda ended: ended.cancelled() or ended.exception())
