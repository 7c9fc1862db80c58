"""Many targets at once."""

from __future__ import annotations

import asyncio
import math
from collections.abc import Awaitable, Callable, Sequence
from typing import TypeVar

from ..core.clock import within
from ..core.errors import BridgeError

T = TypeVar("T")
R = TypeVar("R")


async def read_all(
    targets: Sequence[T],
    read: Callable[[T], Awaitable[R]],
    on_finished: Callable[[int, R | BridgeError], None],
    seconds: float = math.inf,
    at_once: int = 64,
) -> None:
    """Read every target, reporting each by its index as it ends. What misses the deadline is cancelled."""
    remaining = iter(enumerate(targets))

    async def work() -> None:
        for index, target in remaining:
            outcome: R | BridgeError
            try:
                outcome = await read(target)
            except BridgeError as error:
                outcome = error
            except Exception as error:  # one page's fault must not cost the other results
                outcome = BridgeError("internal_error", repr(error)[:200])
            on_finished(index, outcome)

    workers = [asyncio.create_task(work()) for _ in targets[:at_once]]
    try:
        finished, _ = await within(seconds, asyncio.wait(workers, return_when=asyncio.FIRST_EXCEPTION))
        for worker in finished:
            worker.result()
    except asyncio.TimeoutError:
        pass
    finally:
        # Queued requests first, or cancelling a running one would start them.
        for worker in reversed(workers):
            worker.cancel()
