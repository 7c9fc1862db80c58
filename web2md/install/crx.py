"""Packing the extension with a browser, and reading the signed package that results."""

from __future__ import annotations

import os
import shutil
import subprocess
import zipfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from ..config.home import scratch_folder
from .browsers import BROWSERS
from .machine import Machine
from .runtime import Files

# A CRX3 header is a protocol buffer, whose field 10000 wraps the 16 bytes of the id.
_ID_FIELD = b"\x82\xf1\x04\x12\x0a\x10"
_HEX_TO_ID = str.maketrans("0123456789abcdef", "abcdefghijklmnop")
_WINDOWS_PROGRAMS = ("Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe")


def id_if_it_holds(package: Path, files: Files) -> str | None:
    """The id that the package's signing key gives it; None unless it holds exactly these files."""
    try:
        data = package.read_bytes()
        with zipfile.ZipFile(package) as archive:
            packed = {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}
    except (FileNotFoundError, zipfile.BadZipFile):
        return None
    header = data[12 : 12 + int.from_bytes(data[8:12], "little")]
    _, found, rest = header.rpartition(_ID_FIELD)
    return rest[:16].hex().translate(_HEX_TO_ID) if found and packed == files else None


def find_packer(machine: Machine) -> str | None:
    """Any Chromium browser can pack."""
    if machine.system == "windows":
        variables = ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")
        folders = [machine.environ[name] for name in variables if name in machine.environ]
        names = [str(Path(folder, program)) for program in _WINDOWS_PROGRAMS for folder in folders]
    elif machine.system == "macos":
        apps = [machine.root / "Applications" / browser.macos_app for browser in BROWSERS]
        names = [str(app / "Contents/MacOS" / app.stem) for app in apps]
    else:
        names = [command for browser in BROWSERS for command in browser.linux_commands]
    search_path = machine.environ.get("PATH", "")
    return next(filter(None, (shutil.which(name, path=search_path) for name in names)), None)


def packing_command(browser: str, extension: Path, key: Path | None) -> list[str]:
    """It writes EXTENSION.crx and, given no key, makes one: EXTENSION.pem."""
    command = [browser, f"--pack-extension={extension}", *([f"--pack-extension-key={key}"] if key else [])]
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    return [*command, "--no-sandbox"] if is_root else command  # else it refuses to start; it opens no page


def pack(command: Sequence[str]) -> None:
    """Browsers' exit codes differ, so the caller judges by the package."""
    # With a profile of its own, the command is not handed to a browser that is already open.
    with suppress(OSError, subprocess.TimeoutExpired), scratch_folder() as profile:
        subprocess.run(
            [*command, f"--user-data-dir={profile}", "--no-message-box"],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            timeout=60,
            check=False,
        )
