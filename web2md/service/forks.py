"""Shares many small jobs among the cores, on Linux. A fork, unlike a worker, has nothing to import."""

from __future__ import annotations

import gc
import os
import pickle
import signal
import sys
from collections.abc import Callable, Generator, Sequence
from contextlib import ExitStack, suppress
from typing import BinaryIO, TypeVar

assert sys.platform == "linux"

T = TypeVar("T")
R = TypeVar("R")

_MOST_PROCESSES = 8
_LEAST_SHARE = 8  # jobs that repay a fork


def map_in_forks(work: Callable[[T], R], items: Sequence[T]) -> Generator[R, None, None]:
    """The results in order. This process takes a share, and whatever a fork fails to deliver."""
    count = max(1, min(len(os.sched_getaffinity(0)), _MOST_PROCESSES, len(items) // _LEAST_SHARE))
    pipes: dict[int, BinaryIO] = {}
    with ExitStack() as cleanup:
        for index, item in enumerate(items):
            try:
                result = pickle.load(pipes[index % count])
            except (KeyError, EOFError, pickle.UnpicklingError):
                result = work(item)
            yield result
            if not index:  # the first job has loaded what the others need
                with suppress(OSError):
                    for share in range(1, count):
                        pipes[share] = _fork(work, items[share::count], cleanup)


def _fork(work: Callable[[T], R], items: Sequence[T], cleanup: ExitStack) -> BinaryIO:
    gc.freeze()  # a collection in the fork would make it copy every object
    reading, writing = os.pipe()
    with open(writing, "wb") as results:
        if not (child := os.fork()):
            try:
                os.close(reading)  # so that a write fails once the parent is gone
                for item in items:
                    pickle.dump(work(item), results)
                    results.flush()
            finally:
                os._exit(0)
    cleanup.callback(os.waitpid, child, 0)
    cleanup.callback(os.kill, child, signal.SIGKILL)
    return cleanup.enter_context(open(reading, "rb"))
