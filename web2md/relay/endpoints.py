"""One file for each browser profile, saying where its host listens."""

from __future__ import annotations

import contextlib
import json
import time
from dataclasses import asdict, dataclass
from pathlib import Path

from ..home import home_dir, write_atomically


@dataclass(frozen=True)
class Endpoint:
    profile: str
    port: int  # 0 once the host has ended in good order
    first_seen: float


def _folder() -> Path:
    return home_dir() / "endpoints"


def known_endpoints() -> list[Endpoint]:
    """Every profile that has ever connected, oldest first. A port may be stale: only a handshake tells."""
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
    _folder().mkdir(mode=0o700, exist_ok=True)
    write_atomically(_folder() / f"{profile}.json", json.dumps(asdict(endpoint)).encode())
    (_folder() / f"{profile}.gone").unlink(missing_ok=True)


def withdraw(profile: str, port: int) -> None:
    """Mark the profile as closed, unless a newer host has already taken its place."""
    current = find_endpoint(profile)
    if current and current.port == port:
        publish(profile, 0)


def give_up(profile: str) -> None:
    """Spare later calls the wait for a host that is not coming back. Its port is still tried."""
    with contextlib.suppress(OSError):
        (_folder() / f"{profile}.gone").touch(0o600)


def is_given_up(profile: str) -> bool:
    return (_folder() / f"{profile}.gone").exists()


def find_endpoint(profile: str) -> Endpoint | None:
    return next((endpoint for endpoint in known_endpoints() if endpoint.profile == profile), None)
