"""Trading installed files and folders for new ones, without a moment in which they are missing."""

from __future__ import annotations

import os
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from ..config.home import retry_while_busy

_AT_FDCWD = -100
_EXCHANGE = 2  # RENAME_EXCHANGE on Linux, RENAME_SWAP on macOS


def swap_all_or_none(pairs: Sequence[tuple[Path, Path]]) -> None:
    """Move each new path to its installed one. What was there ends up in the folder of the new path."""
    with _interruptions_held(), ExitStack() as undo:
        for new, installed in pairs:
            if os.path.lexists(installed) and _exchange_atomically(new, installed):
                undo.callback(_exchange_atomically, new, installed)
                continue
            aside = [(installed, new.with_name(f"{new.name}.old"))] if os.path.lexists(installed) else []
            for origin, destination in [*aside, (new, installed)]:
                retry_while_busy(os.rename, origin, destination)
                undo.callback(retry_while_busy, os.rename, destination, origin)
        undo.pop_all()


def _exchange_atomically(new: Path, installed: Path) -> bool:
    """One system call, so safe even against a kill. Windows and some file systems have none."""
    try:
        from ctypes import CDLL  # some builds of Python lack it

        if sys.platform == "darwin":
            status = CDLL(None).renamex_np(bytes(new), bytes(installed), _EXCHANGE)
        elif sys.platform == "linux":
            status = CDLL(None).renameat2(_AT_FDCWD, bytes(new), _AT_FDCWD, bytes(installed), _EXCHANGE)
        else:
            return False
    except (ImportError, AttributeError):
        return False
    return bool(status == 0)


@contextmanager
def _interruptions_held() -> Iterator[None]:
    held: list[int] = []
    numbers = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")]
    handlers = {number: signal.signal(number, lambda caught, _: held.append(caught)) for number in numbers}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        for caught in held:
            signal.raise_signal(caught)
