"""The user's folder: where the secret, the settings and the endpoints live, and how files are made there."""

from __future__ import annotations

import os
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from ..core.errors import BridgeError

DEFAULT_PORT = 12315
BUSY_SECONDS = 5.0
_BUSY_ERRORS = (5, 32, 145)  # Windows: access denied, sharing violation, folder not yet empty


def home_dir() -> Path:
    return Path(os.environ.get("WEB2MD_HOME") or "~/.web2md").expanduser().absolute()


def preferred_port() -> int:
    text = os.environ.get("WEB2MD_PORT", "").strip() or str(DEFAULT_PORT)
    if not (text.isdecimal() and len(text) <= 5 and int(text) <= 65535):
        raise BridgeError("invalid_settings", f"WEB2MD_PORT is {text!r}", "Set it to a port number.")
    return int(text)


def ensure_home() -> Path:
    """Create the owner-only folder and its secret, where they are missing."""
    home = home_dir()
    make_private_folder(home)
    home.chmod(0o700)
    try:
        descriptor = os.open(home / "secret", os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
    except FileExistsError:
        return home
    with open(descriptor, "w", encoding="ascii") as file:
        file.write(os.urandom(32).hex())
    return home


def write_atomically(path: Path, data: bytes, mode: int = 0o600) -> None:
    """Replace a file so that a reader sees the old bytes or the new, never a part."""
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with open(descriptor, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        os.chmod(draft, mode)
        retry_while_busy(os.replace, draft, path)
    except BaseException:
        retry_while_busy(os.unlink, draft)
        raise


def make_private_folder(path: Path) -> None:
    """On Windows it takes its parent's permissions, which in the user's profile are private.

    There, mode 0o700 admits the owner alone, and whatever an administrator's terminal makes
    is owned by the administrators' group: the user would be locked out (cpython#157876).
    """
    path.mkdir(mode=0o777 if sys.platform == "win32" else 0o700, parents=True, exist_ok=True)


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """In place of `tempfile`'s folders, whose mode is always 0o700."""
    path = Path(tempfile.gettempdir(), f"web2md-{os.urandom(12).hex()}")
    make_private_folder(path)
    try:
        yield path
    finally:
        shutil.rmtree(path, ignore_errors=True)


def retry_while_busy(change: Callable[..., object], *paths: str | Path) -> None:
    """Windows will not rename or delete what is open, and antivirus opens each new file for a moment."""
    deadline = time.monotonic() + BUSY_SECONDS
    while True:
        try:
            change(*paths)
            return
        except OSError as error:
            if getattr(error, "winerror", None) not in _BUSY_ERRORS or time.monotonic() > deadline:
                raise
        time.sleep(0.05)
