"""A small rotating log of the host's events and of our own faults. It holds no page text, URL or secret."""

from __future__ import annotations

import contextlib
import io
import logging
import os
import re
import traceback
from logging.handlers import RotatingFileHandler
from pathlib import Path

from .home import home_dir

MAX_BYTES = 64 * 1024
MAX_EVENT_CHARS = 300
# Set by `doctor`, whose trial start of the host is not logged.
TRIAL_VARIABLE = "WEB2MD_TRIAL"

_URL_OR_SECRET = re.compile(r"\b[a-z][a-z0-9+.-]*://\S*|[0-9a-f]{32,}", re.IGNORECASE)
_FORMAT = logging.Formatter("%(asctime)s [%(process)d] %(message)s", "%Y-%m-%d %H:%M:%S")


class _PrivateLog(RotatingFileHandler):
    def _open(self) -> io.TextIOWrapper:
        descriptor = os.open(self.baseFilename, os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600)
        return open(descriptor, "a", encoding="utf-8", errors="replace")

    def doRollover(self) -> None:
        """Windows will not rename a file that is open elsewhere. The next line then tries again."""
        with contextlib.suppress(OSError):
            super().doRollover()

    def handleError(self, record: logging.LogRecord) -> None:
        """A log that cannot be written must not disturb the host."""


def log_path() -> Path:
    return home_dir() / "host.log"


def log(event: str) -> None:
    """Add one line. `last_fatal` looks for events that begin with "start" and "fatal"."""
    if os.environ.get(TRIAL_VARIABLE):
        return
    line = _URL_OR_SECRET.sub("[removed]", " ".join(event[:MAX_EVENT_CHARS].split()))
    # Opened for each line, so that a host follows another's rotation, and Windows can rename the file.
    handler = _PrivateLog(log_path(), maxBytes=MAX_BYTES, backupCount=1, delay=True)
    handler.setFormatter(_FORMAT)
    with contextlib.suppress(OSError), contextlib.closing(handler):
        handler.handle(logging.makeLogRecord({"msg": line}))


def log_fault(event: str, error: BaseException) -> None:
    """Log the error's type and traceback, innermost first, but not its message, which may quote a page."""
    calls = [
        f"{'/'.join(Path(frame.f_code.co_filename).parts[-2:])}:{line} {frame.f_code.co_name}"
        for frame, line in traceback.walk_tb(error.__traceback__)
    ]
    log(f"{event}: {type(error).__name__} at {' < '.join(reversed(calls))}")


def last_fatal() -> str:
    """The line on the last fatal error, unless a host has started since."""
    with contextlib.suppress(OSError):
        for line in reversed(log_path().read_text("utf-8", "replace").splitlines()):
            event = line.partition("] ")[2]
            if event.startswith(("start", "fatal")):
                return line if event.startswith("fatal") else ""
    return ""
