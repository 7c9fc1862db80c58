"""Copying the program into its folder, so that a failure or Ctrl+C leaves the old copy or the new."""

from __future__ import annotations

import compileall
import os
import shutil
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..errors import BridgeError

PARTS = ("web2md", "extension", "web2md_bridge.py", "nm_host.py", "install.py")
STAGING = ".staging"

Files = dict[str, bytes]  # by path, relative to the program's folder


def source_folder() -> Path:
    """The folder that holds `PARTS` for the running copy."""
    return Path(__file__).absolute().parents[2]


def read_part(folder: Path, part: str) -> Files:
    """A part's files, less caches and what file managers and browsers leave behind."""
    top = folder / part
    files = {}
    for path in sorted(top.rglob("*")) if top.is_dir() else [top]:
        relative = path.relative_to(folder)
        litter = any(name.startswith(".") or name in ("__pycache__", "_metadata") for name in relative.parts)
        if path.is_file() and not litter:
            files[relative.as_posix()] = path.read_bytes()
    return files


def outdated_parts(source: Path, folder: Path) -> dict[str, Files]:
    """The new files of each part that is missing from the folder, or differs there."""
    parts = {part: read_part(source, part) for part in PARTS}
    for part, files in parts.items():
        if not files:
            raise BridgeError("file_error", f"{source / part} is missing", "Copy the whole folder again.")
    return {part: files for part, files in parts.items() if files != read_part(folder, part)}


def replace_parts(folder: Path, parts: dict[str, Files]) -> None:
    """Do all the slow work beside the installed copy, then swap by renaming."""
    staging = folder / STAGING
    shutil.rmtree(staging, ignore_errors=True)
    try:
        for files in parts.values():
            for name, data in files.items():
                _write_durably(staging / "new" / name, data)
        if not compileall.compile_dir(staging / "new/web2md", ddir=str(folder / "web2md"), quiet=1):
            raise BridgeError("file_error", "the program is damaged", "Copy the whole folder again.")
        (staging / "old").mkdir()
        moves = []
        for part in parts:
            if os.path.lexists(folder / part):
                moves.append((folder / part, staging / "old" / part))
            moves.append((staging / "new" / part, folder / part))
        with _interruptions_held():
            _rename_all_or_none(moves)
    finally:
        shutil.rmtree(staging, ignore_errors=True)


def _write_durably(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def _rename_all_or_none(moves: list[tuple[Path, Path]]) -> None:
    for done, (origin, destination) in enumerate(moves):
        try:
            os.rename(origin, destination)
        except OSError:
            for earlier_origin, earlier_destination in reversed(moves[:done]):
                os.rename(earlier_destination, earlier_origin)
            raise


@contextmanager
def _interruptions_held() -> Iterator[None]:
    held: list[int] = []
    numbers = [
        number for number in signal.Signals if number.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
    ]
    handlers = {number: signal.signal(number, lambda caught, _: held.append(caught)) for number in numbers}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        for caught in held:
            signal.raise_signal(caught)
