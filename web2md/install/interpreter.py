"""Choosing a path to Python that will still work after a venv is deleted or Python is patched."""

from __future__ import annotations

import re
import subprocess
import sys
from pathlib import Path

from .machine import Machine

_HOMEBREW_CELLAR = re.compile(r"/Cellar/(python[^/]*)/[^/]+/")
_STORE_PACKAGE = re.compile(r"WindowsApps[\\/](PythonSoftwareFoundation\.Python\.[\d.]+)_(?:[^\\/]*_)?(\w+)")


def lasting_interpreter(machine: Machine) -> Path:
    """The running Python, by its most durable path that really starts."""
    running = Path(sys.executable)
    for candidate in _outside_venv(machine) if sys.prefix != sys.base_prefix else [running]:
        lasting = without_patch_version(candidate, machine)
        if lasting == running or _runs_this_python(lasting):
            return lasting
    return running


def without_patch_version(interpreter: Path, machine: Machine) -> Path:
    """Homebrew and the Microsoft Store move Python at each update, but keep one path that follows it."""
    if package := _STORE_PACKAGE.search(str(interpreter)):
        return machine.local_app_data / "Microsoft/WindowsApps" / f"{package[1]}_{package[2]}" / "python.exe"
    return Path(_HOMEBREW_CELLAR.sub(r"/opt/\1/", interpreter.as_posix()))


def is_from_store(interpreter: Path) -> bool:
    return _STORE_PACKAGE.search(str(interpreter)) is not None


def _outside_venv(machine: Machine) -> list[Path]:
    base = Path(sys.base_prefix)
    if machine.system == "windows":
        return [base / "python.exe"]
    return [base / "bin/python3", base / f"bin/python3.{sys.version_info.minor}"]


def _runs_this_python(candidate: Path) -> bool:
    probe = [str(candidate), "-I", "-S", "-c", "import sys; print(sys.hexversion)"]
    try:
        reply = subprocess.run(probe, stdin=subprocess.DEVNULL, capture_output=True, timeout=20, check=False)
    except (OSError, subprocess.TimeoutExpired):
        return False
    return reply.stdout.strip() == str(sys.hexversion).encode()
