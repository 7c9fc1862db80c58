"""One line on a terminal that shows long work is still going."""

from __future__ import annotations

import sys
import threading
import time
from collections.abc import Callable

_QUIET_SECONDS = 0.5


class Progress:
    def __init__(self, describe: Callable[[], str]) -> None:
        self._describe = describe
        self._width = 0
        self._lock = threading.Lock()
        self._stopped = threading.Event()
        if sys.stderr.isatty():
            threading.Thread(target=self._draw, daemon=True).start()

    def print(self, text: str, is_error: bool = False) -> None:
        with self._lock:
            self._erase()
            print(text, file=sys.stderr if is_error else sys.stdout, flush=True)

    def close(self) -> None:
        with self._lock:
            self._stopped.set()
            self._erase()

    def _draw(self) -> None:
        started = time.monotonic()
        while not self._stopped.wait(_QUIET_SECONDS):
            with self._lock:
                if not self._stopped.is_set():
                    line = f"{self._describe()}, {time.monotonic() - started:.0f} s"
                    self._width = len(line)
                    print("\r" + line, end="", file=sys.stderr, flush=True)

    def _erase(self) -> None:
        if self._width:
            print("\r" + " " * self._width + "\r", end="", file=sys.stderr, flush=True)
            self._width = 0
