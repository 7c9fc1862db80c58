"""The popup's pause switch. It is a file, so that it also binds tools that use no browser."""

from __future__ import annotations

from .errors import BridgeError
from .home import home_dir


def is_paused() -> bool:
    return (home_dir() / "paused").exists()


def set_paused(paused: bool) -> None:
    marker = home_dir() / "paused"
    if paused:
        marker.touch(0o600)
    else:
        marker.unlink(missing_ok=True)


def refuse_if_paused() -> None:
    if is_paused():
        raise BridgeError("paused", "the user has paused Web2MD Bridge")
