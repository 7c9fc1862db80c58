"""How long the present work has left. It is apart from clock.py, so that converters need no asyncio."""

from __future__ import annotations

import math
import time
from collections.abc import Callable
from contextvars import ContextVar

countdown: ContextVar[Callable[[], float]] = ContextVar("countdown", default=lambda: math.inf)


def seconds_left() -> float:
    """Until whoever waits for the present work gives up. Work that can stop early asks, to return a part."""
    return countdown.get()()


def set_seconds_left(seconds: float) -> None:
    """For work that runs outside an event loop, as in a worker process."""
    end = time.monotonic() + seconds
    countdown.set(lambda: end - time.monotonic())
