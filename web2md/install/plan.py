"""A list of changes, worked out in full before the first is made, so that it can also just be shown."""

from __future__ import annotations

import os
import shutil
import stat
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from ..config.home import retry_while_busy, write_atomically
from ..core.errors import BridgeError


@dataclass(frozen=True)
class Change:
    description: str
    make: Callable[[], object]
    # If a change with a remedy fails, the others go ahead. A failure without one ends the run.
    remedy: str | None = None


@dataclass
class Plan:
    changes: list[Change] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)

    def add(self, description: str, make: Callable[[], object], remedy: str | None = None) -> None:
        self.changes.append(Change(description, make, remedy))

    def write(self, what: str, path: Path, data: bytes, mode: int, remedy: str | None = None) -> None:
        """Write a file, unless it is already right."""
        with suppress(OSError):
            if path.read_bytes() == data and (os.name == "nt" or stat.S_IMODE(path.stat().st_mode) == mode):
                return

        def make() -> None:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, data, mode)

        self.add(f"write {what}: {path}", make, remedy)

    def delete(self, path: Path) -> None:
        if os.path.lexists(path):
            is_folder = path.is_dir() and not path.is_symlink()
            self.add(
                f"delete {path}", partial(retry_while_busy, shutil.rmtree if is_folder else os.unlink, path)
            )

    def refuse(self, description: str, error: Exception, remedy: str) -> None:
        self.problems.append(f"Could not {description}: {_reason(error)}. {remedy}")

    def show(self) -> None:
        for change in self.changes:
            print(f"Would {change.description}")

    def carry_out(self) -> None:
        for change in self.changes:
            try:
                change.make()
            except (OSError, ValueError) as error:
                if change.remedy is None:
                    cause = f"could not {change.description}: {_reason(error)}"
                    step = "Check permissions and free space, close programs that use it, and try again."
                    raise BridgeError("file_error", cause, step) from error
                self.refuse(change.description, error, change.remedy)
            else:
                print(f"  {change.description}")


def _reason(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)
