"""The computer being set up: its system, its well-known folders and, on Windows, its registry."""

from __future__ import annotations

import os
import shlex
import sys
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Literal

System = Literal["linux", "macos", "windows"]


@dataclass(frozen=True)
class Machine:
    system: System
    user_home: Path
    environ: Mapping[str, str]
    root: Path = Path("/")

    @classmethod
    def current(cls) -> Machine:
        systems: dict[str, System] = {"win32": "windows", "darwin": "macos"}
        return cls(systems.get(sys.platform, "linux"), Path.home(), os.environ)

    def folder(self, variable: str, default: Path) -> Path:
        """The folder that an environment variable names, or else its usual place."""
        return Path(self.environ.get(variable) or default).expanduser().absolute()

    @property
    def app_data(self) -> Path:
        """Where desktop programs keep the user's settings."""
        if self.system == "windows":
            return self.folder("APPDATA", self.user_home / "AppData/Roaming")
        if self.system == "macos":
            return self.user_home / "Library/Application Support"
        return self.folder("XDG_CONFIG_HOME", self.user_home / ".config")

    @property
    def local_app_data(self) -> Path:
        return self.folder("LOCALAPPDATA", self.user_home / "AppData/Local")

    @property
    def shared_folder(self) -> Path:
        """Where an install for all users keeps its code."""
        if self.system == "windows":
            return self.folder("PROGRAMFILES", self.root / "Program Files") / "Web2MD Bridge"
        if self.system == "macos":
            return self.root / "Library/Application Support/Web2MD Bridge"
        return self.root / "opt/web2md-bridge"

    @property
    def is_wsl(self) -> bool:
        return self.system == "linux" and "WSL_DISTRO_NAME" in self.environ

    def command_line(self, *words: str | Path) -> str:
        """A command as the user would type it here."""
        if self.system == "windows":
            return " ".join(f'"{word}"' if set(str(word)) & set(" &()^;,'") else str(word) for word in words)
        return shlex.join(map(str, words))


def may_exist(path: Path) -> bool:
    """Whether a path is there. macOS hides browser folders behind a refusal, which counts as yes."""
    try:
        path.stat()
    except OSError as error:
        return isinstance(error, PermissionError)
    return True


@dataclass(frozen=True)
class RegistryKey:
    """The default value of a Windows key, in the 32-bit view, which browsers try first."""

    name: str  # starts with the hive, such as HKEY_CURRENT_USER

    def read(self) -> str | None:
        winreg, hive, path = self._parts()
        try:
            with winreg.OpenKey(hive, path, 0, winreg.KEY_READ | winreg.KEY_WOW64_32KEY) as key:
                return str(winreg.QueryValueEx(key, "")[0])
        except FileNotFoundError:
            return None

    def write(self, value: str) -> None:
        winreg, hive, path = self._parts()
        with winreg.CreateKeyEx(hive, path, 0, winreg.KEY_WRITE | winreg.KEY_WOW64_32KEY) as key:
            winreg.SetValueEx(key, "", 0, winreg.REG_SZ, value)

    def delete(self) -> None:
        winreg, hive, path = self._parts()
        with suppress(FileNotFoundError):
            winreg.DeleteKeyEx(hive, path, winreg.KEY_WOW64_32KEY)

    def _parts(self) -> tuple[ModuleType, int, str]:
        winreg = import_module("winreg")  # only Windows has it
        hive, _, path = self.name.partition("\\")
        return winreg, getattr(winreg, hive), path
