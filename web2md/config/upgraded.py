"""Notices that another version was installed over the running one."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

from .. import VERSION
from ..core.errors import BridgeError


def refuse_if_upgraded(next_step: str) -> None:
    """Modules load on first use, so a process that outlives an upgrade would run a mix of two versions."""
    with suppress(OSError):
        if f'VERSION = "{VERSION}"'.encode() not in (Path(__file__).parents[1] / "__init__.py").read_bytes():
            cause = f"version {VERSION} is still running, but another has been installed"
            raise BridgeError("version_mismatch", cause, next_step)
