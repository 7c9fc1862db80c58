"""The popup's pause switch. It is a file, so that it also binds tools that use no browser."""

from __future__ import annotations

import asyncio
import contextlib
import os
import time
from collections.abc import Awaitable
from typing import TypeVar

from ..core.clock import abandon
from ..core.errors import BridgeError
from .home import home_dir

T = TypeVar("T")

_CHECK_SECONDS = 0.2


def is_paused() -> bool:
    return (home_dir() / "paused").exists()


def set_paused(paused: bool, at: float | None = None) -> None:
    """`at` is when the user chose. A choice that arrives late does not lift a pause made since."""
    marker = home_dir() / "paused"
    if paused:
        marker.touch(0o600)
        os.utime(marker, (at, at) if at else None)
    else:
        with contextlib.suppress(FileNotFoundError):
            # A date in the future comes from a clock that was wrong, and must not trap the user.
            if not (at and at < marker.stat().st_mtime <= time.time()):
                marker.unlink()


def refuse_if_paused() -> None:
    if is_paused():
        raise BridgeError("paused", "the user has paused Web2MD Bridge")


def interruption() -> BridgeError:
    return BridgeError("paused", "the user paused Web2MD Bridge while it was reading")


async def unless_paused(work: Awaitable[T]) -> T:
    """The work's result. A pause cancels the work, and withholds whatever it had read."""
    task = asyncio.ensure_future(work)
    try:
        while not task.done():
            await asyncio.wait([task], timeout=_CHECK_SECONDS)
            if is_paused():
                raise interruption()
        return task.result()
    finally:
        abandon(task)
