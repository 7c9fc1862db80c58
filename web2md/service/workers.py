"""Worker processes, for work that must be stoppable and bounded in time and memory. A thread is neither."""

from __future__ import annotations

import asyncio
import atexit
import contextlib
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from ..core.background import in_thread
from ..core.clock import Allowance, abandon
from ..core.deadline import seconds_left
from ..core.errors import BridgeError
from . import bounds

_MOST_WORKERS = 4
_IDLE_SECONDS = 30.0
_START = f"import sys; sys.path.append(sys.argv[1]); from {__package__}.worker_main import serve; serve()"

_places: WeakKeyDictionary[asyncio.AbstractEventLoop, asyncio.Semaphore] = WeakKeyDictionary()
_idle: dict[_Worker, threading.Timer] = {}


class Remote:
    """An object in a worker process, made on the first call. Closing it stops whatever it is doing."""

    def __init__(self, make: Callable[..., object], *arguments: object) -> None:
        self._making = (make, arguments)
        self._places = _places.setdefault(asyncio.get_running_loop(), asyncio.Semaphore(_MOST_WORKERS))
        self._time = Allowance(bounds.WORK_SECONDS)
        self._turn = asyncio.Lock()
        self._calls: set[asyncio.Task[Any]] = set()
        self._worker: _Worker | None = None

    async def call(self, method: str, *arguments: object) -> Any:
        """A cancelled call runs on until `close`, so that other callers still find the object."""
        task = asyncio.create_task(self._call(method, arguments))
        self._calls.add(task)
        task.add_done_callback(self._calls.discard)
        return await asyncio.shield(task)

    def close(self) -> None:
        for task in self._calls:
            abandon(task)
        if worker := self._worker:
            self._worker = None
            self._places.release()
            if worker.is_ready:
                _keep_idle(worker)
            else:
                worker.stop()

    async def _call(self, method: str, arguments: tuple[object, ...]) -> Any:
        async with self._turn:
            if not self._worker:
                await self._places.acquire()
                try:
                    self._worker = _take_idle() or _Worker()
                except OSError as error:
                    self._places.release()
                    raise BridgeError("internal_error", f"a worker process did not start: {error}") from None
                await self._ask(self._worker, self._making)
            return await self._ask(self._worker, (method, arguments))

    async def _ask(self, worker: _Worker, order: tuple[object, ...]) -> Any:
        worker.is_ready = False
        message = (*order, min(self._time.left, seconds_left()))
        try:
            result, error = await self._time.spend(in_thread(lambda: worker.exchange(message)))
        except asyncio.TimeoutError:
            raise bounds.too_slow() from None
        worker.is_ready = True
        if error:
            raise error
        return result


class _Worker:
    def __init__(self) -> None:
        self.is_ready = True
        # -I -S: nothing is imported from the working folder or the environment.
        flags = ["-I", "-S", *["-B"] * sys.dont_write_bytecode]
        limits = [str(bounds.WORK_BYTES), str(bounds.WORK_SECONDS)]
        # Pipes of its own: this process's standard streams carry MCP or native messaging.
        self.process = subprocess.Popen(
            [sys.executable, *flags, "-c", _START, str(Path(__file__).parents[2]), *limits],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )

    def exchange(self, message: object) -> Any:
        assert self.process.stdin and self.process.stdout
        try:
            pickle.dump(message, self.process.stdin)
            self.process.stdin.flush()
            return pickle.load(self.process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            if (status := self.process.wait()) == bounds.OUT_OF_MEMORY:
                raise bounds.too_large() from None
            raise BridgeError("internal_error", f"a worker process ended with status {status}") from None

    def stop(self) -> None:
        self.process.kill()
        threading.Thread(target=self._clean_up, daemon=True).start()

    def _clean_up(self) -> None:
        with contextlib.suppress(OSError), self.process:  # closes its pipes, and waits for its end
            pass


def _keep_idle(worker: _Worker) -> None:
    """Keep it for a while, since a batch or an agent often has another large page."""

    def retire() -> None:
        if _idle.pop(worker, None):
            worker.stop()

    timer = _idle[worker] = threading.Timer(_IDLE_SECONDS, retire)
    timer.daemon = True
    timer.start()


def _take_idle() -> _Worker | None:
    with contextlib.suppress(KeyError):
        while True:
            worker, timer = _idle.popitem()
            timer.cancel()
            if worker.process.poll() is None:
                return worker
    return None


@atexit.register
def stop_idle_workers() -> None:
    while worker := _take_idle():
        with contextlib.suppress(OSError), worker.process:
            worker.process.kill()
