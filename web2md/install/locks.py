"""Taking turns: with another installer, and with a client that rewrites its own config."""

from __future__ import annotations

import os
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

_POLL_SECONDS = 0.05
_ABANDONED_SECONDS = 10  # Claude Code's rule; a live holder keeps touching its lock


@contextmanager
def only_installer(folder: Path) -> Iterator[None]:
    """Wait for any other installer that works under the folder. The lock ends with its process."""
    with ExitStack() as held:
        if not _take(folder, held):
            print("Waiting for another run of the installer to finish...", file=sys.stderr)
            while not _take(folder, held):
                time.sleep(_POLL_SECONDS)
        yield


def _take(folder: Path, held: ExitStack) -> bool:
    """False only if the lock is someone else's: a file system that has no locks must not stop an install."""
    try:
        if sys.platform == "win32":
            path = Path(tempfile.gettempdir(), "web2md-install.lock")
            held.callback(os.close, os.open(path, os.O_CREAT | os.O_EXCL | os.O_TEMPORARY))
        else:
            import fcntl

            with ExitStack() as attempt:
                descriptor = os.open(folder, os.O_RDONLY)  # the folder itself, so no file is left behind
                attempt.callback(os.close, descriptor)
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
                held.push(attempt.pop_all())
    except OSError as error:
        return not isinstance(error, (BlockingIOError, FileExistsError))
    return True


@contextmanager
def lock_folder_beside(config: Path) -> Iterator[None]:
    """Lock a config as Claude Code does, by making the folder FILE.lock."""
    lock = config.with_name(f"{config.name}.lock")
    deadline = time.monotonic() + _ABANDONED_SECONDS + 1
    with ExitStack() as held:
        while True:
            with suppress(FileExistsError):
                lock.mkdir(parents=True)
                held.callback(lock.rmdir)
                break
            with suppress(FileNotFoundError):
                if time.time() - lock.stat().st_mtime > _ABANDONED_SECONDS:
                    break
            if time.monotonic() > deadline:
                raise ValueError(f"another program holds {lock}")
            time.sleep(_POLL_SECONDS)
        yield
