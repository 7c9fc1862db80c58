"""Copying the program into its folder, so that a failure or Ctrl+C leaves the old copy or the new."""

from __future__ import annotations

import compileall
import os
import shutil
from importlib.util import cache_from_source
from pathlib import Path

from ..core.errors import BridgeError
from .swap import swap_all_or_none

PARTS = ("web2md", "extension", "web2md_bridge.py", "nm_host.py", "install.py")
STAGING = ".staging"
BUNDLE = "web2md/_bundle"  # where a wheel keeps the parts that otherwise sit beside the package

Files = dict[str, bytes]  # by path, relative to the program's folder


def source_folder() -> Path:
    """The folder that holds the running copy's package."""
    return Path(__file__).absolute().parents[2]


def is_packaged() -> bool:
    """Whether pip installed the running copy, whose user has `web2md-bridge` and no `install.py`."""
    return (source_folder() / BUNDLE).is_dir()


def install_command() -> str:
    """The running copy's installer, as typed on any computer that has the same copy."""
    return "web2md-bridge install" if is_packaged() else "python3 install.py"


def source_part(source: Path, part: str) -> Files:
    """A part's files, from a plain folder or from what pip installed."""
    is_bundled = part != "web2md" and (source / BUNDLE).is_dir()
    files = read_part(source / BUNDLE if is_bundled else source, part)
    if not files:
        raise BridgeError("file_error", f"{source / part} is missing", _repair_step())
    return {name: data for name, data in files.items() if not name.startswith(f"{BUNDLE}/")}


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
    parts = {part: source_part(source, part) for part in PARTS}
    return {part: files for part, files in parts.items() if files != read_part(folder, part)}


def is_compiled(folder: Path) -> bool:
    """Whether this version of Python has compiled the installed package."""
    return all(os.path.exists(cache_from_source(str(path))) for path in (folder / "web2md").rglob("*.py"))


def replace_parts(folder: Path, parts: dict[str, Files]) -> None:
    """Do all the slow work beside the installed copy, then swap."""
    staging = folder / STAGING
    staging.mkdir()
    try:
        for files in parts.values():
            write_files(staging, files)
        new, installed = str(staging / "web2md"), str(folder / "web2md")
        if "web2md" in parts and not compileall.compile_dir(new, ddir=installed, quiet=1):
            raise BridgeError("file_error", "the program is damaged", _repair_step())
        swap_all_or_none([(staging / part, folder / part) for part in parts])
    finally:
        shutil.rmtree(staging, ignore_errors=True)


def write_files(folder: Path, files: Files) -> None:
    for name, data in files.items():
        _write_durably(folder / name, data)


def _repair_step() -> str:
    return "Install the package again with pip." if is_packaged() else "Copy the whole folder again."


def _write_durably(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
