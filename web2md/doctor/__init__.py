"""Checks of each link from the agent to the browser. They only look, and change nothing."""

from __future__ import annotations

from collections.abc import Awaitable
from typing import TypeVar

from ..core.background import in_thread
from ..core.errors import NotConnected

T = TypeVar("T")


async def diagnosed(work: Awaitable[T]) -> T:
    """The work's result. If it finds no browser, its error gives the likeliest reason and the fix."""
    try:
        return await work
    except NotConnected:
        from .diagnosis import not_connected  # it loads the installer, which a working call never needs

        # In a thread, since it may start the launcher, and that must hold up no other call.
        raise await in_thread(not_connected) from None
