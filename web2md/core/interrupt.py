"""Stops a computation that runs too long, and keeps the process and what it has done so far."""

from __future__ import annotations

import ctypes
import threading
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")


class _TimeUp(BaseException):
    """Not an Exception, which the work might catch."""


def run_for(seconds: float, work: Callable[[], T]) -> T | None:
    """The work's result, or None if it was stopped. A timer signal would be simpler, but Windows has none."""
    thread, is_settled = ctypes.c_ulong(threading.get_ident()), threading.Lock()

    def stop() -> None:
        if is_settled.acquire(blocking=False):
            ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(_TimeUp))

    timer = threading.Timer(min(seconds, threading.TIMEOUT_MAX / 2), stop)
    timer.daemon = True
    try:
        try:
            timer.start()
            return work()
        finally:
            if is_settled.acquire(blocking=False):
                timer.cancel()
            else:
                timer.join()  # an exception that is on its way must arrive here, and no later
    except _TimeUp:
        return None
