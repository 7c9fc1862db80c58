"""One file for each browser profile, saying where its host listens."""

from __future__ import annotations

import contextlib
import json
import sys
import time
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import BinaryIO

from ..config.home import home_dir, write_atomically


@dataclass(frozen=True)
class Endpoint:
    profile: str
    port: int  # 0 once the host has ended in good order
    first_seen: float


def _folder() -> Path:
    return home_dir() / "endpoints"


def known_endpoints() -> list[Endpoint]:
    """Every profile that has ever connected, oldest first. A port may be stale."""
    found = []
    for path in _folder().glob("*.json"):
        try:
            stored = json.loads(path.read_bytes())
            found.append(Endpoint(path.stem, int(stored["port"]) & 0xFFFF, float(stored["first_seen"])))
        except (OSError, ValueError, KeyError, TypeError):
            continue
    return sorted(found, key=lambda endpoint: (endpoint.first_seen, endpoint.profile))


def publish(profile: str, port: int) -> None:
    earlier = find_endpoint(profile)
    endpoint = Endpoint(profile, port, earlier.first_seen if earlier else time.time())
    _folder().mkdir(exist_ok=True)
    write_atomically(_folder() / f"{profile}.json", json.dumps(asdict(endpoint)).encode())
    (_folder() / f"{profile}.gone").unlink(missing_ok=True)


def withdraw(profile: str, port: int) -> None:
    """Mark the profile as closed, unless a newer host has already taken its place."""
    current = find_endpoint(profile)
    if current and current.port == port:
        publish(profile, 0)


def mark_running(profile: str, port: int) -> BinaryIO:
    """A locked file, for the host to keep open. However the host ends, the system lifts the lock."""
    _folder().mkdir(exist_ok=True)
    for earlier in _folder().glob(f"{profile}.*.lock"):
        with contextlib.suppress(OSError):
            earlier.unlink()
    path = _lock_path(profile, port)
    file = path.open("ab")
    try:
        _lock(file, is_host=True)
    except OSError:  # a file system with no locks, where an unlocked file would say that the host has ended
        file.close()
        path.unlink()
    return file


def is_running(endpoint: Endpoint) -> bool | None:
    """By the host's lock; None if it has none. Dialling would not tell a slow host from a dead one."""
    with contextlib.suppress(OSError), _lock_path(endpoint.profile, endpoint.port).open("rb") as file:
        try:
            _lock(file, is_host=False)
        except (BlockingIOError, PermissionError):
            return True
        return False
    return None


def _lock_path(profile: str, port: int) -> Path:
    return _folder() / f"{profile}.{port}.lock"


def _lock(file: BinaryIO, *, is_host: bool) -> None:
    """Until the file is closed. A host waits for a client's brief lock to end; a client never waits."""
    if sys.platform == "win32":
        import msvcrt

        msvcrt.locking(file.fileno(), msvcrt.LK_LOCK if is_host else msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX if is_host else fcntl.LOCK_SH | fcntl.LOCK_NB)


def give_up(profile: str) -> None:
    """Spare later calls the wait for a host that is not coming back."""
    with contextlib.suppress(OSError):
        (_folder() / f"{profile}.gone").touch(0o600)


def is_given_up(profile: str) -> bool:
    return (_folder() / f"{profile}.gone").exists()


def find_endpoint(profile: str) -> Endpoint | None:
    return next((endpoint for endpoint in known_endpoints() if endpoint.profile == profile), None)
