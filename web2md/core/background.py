"""Blocking work beside the event loop, in threads that never delay the process's exit."""

from __future__ import annotations

import asyncio
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import BinaryIO, TypeVar

T = TypeVar("T")


async def in_thread(work: Callable[[], T]) -> T:
    """Like asyncio.to_thread, whose workers are waited for at exit however stuck they are."""
    outcome: Future[T] = Future()

    def run() -> None:
        if outcome.set_running_or_notify_cancel():
            try:
                outcome.set_result(work())
            except Exception as error:
                outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return await asyncio.wrap_future(outcome)


async def pump(read: Callable[[], T | None], handle: Callable[[T], None]) -> None:
    """Hand each item to the loop until `read` gives None. Windows cannot watch stdin any other way."""
    loop = asyncio.get_running_loop()
    backlog = threading.Semaphore(8)

    def deliver(item: T) -> None:
        backlog.release()
        handle(item)

    def run() -> None:
        while (item := read()) is not None:
            backlog.acquire()
            loop.call_soon_threadsafe(deliver, item)

    await in_thread(run)


def claim_standard_streams() -> tuple[BinaryIO, BinaryIO]:
    """Binary stdin and stdout for a protocol. From here on, a stray print goes to stderr."""
    stdout, sys.stdout = sys.stdout.buffer, sys.stderr
    # A file object of our own: at exit the interpreter locks sys.stdin, which a blocked read holds.
    return open(0, "rb", closefd=False), stdout
