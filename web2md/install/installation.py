"""One installed copy: its files, its launcher and the command that MCP clients run."""

from __future__ import annotations

import os
import shlex
from dataclasses import dataclass
from pathlib import Path

from ..config.home import DEFAULT_PORT
from ..core.jsonbytes import dump_indented
from .browsers import MANIFEST_NAME
from .clients import Entry
from .machine import Machine


@dataclass(frozen=True)
class Installation:
    machine: Machine
    folder: Path
    interpreter: Path
    port: int = DEFAULT_PORT
    shared: bool = False  # code for all users, each of whom has a home of their own

    @property
    def launcher(self) -> Path:
        return self.folder / ("nm_host.bat" if self.machine.system == "windows" else "nm_host.sh")

    @property
    def server(self) -> Path:
        return self.folder / "web2md_bridge.py"

    @property
    def windows_manifest(self) -> Path:
        """The file that the registry points to."""
        return self.folder / MANIFEST_NAME

    @property
    def commands_file(self) -> Path:
        """For the popup, which cannot know where it is installed. Its dot keeps it out of every copy."""
        return self.folder / "extension" / ".commands.json"

    def commands_bytes(self) -> bytes:
        """The doctor gets any Python, since a host that exits has often lost the one it was given."""
        is_windows, line = self.machine.system == "windows", self.machine.command_line
        install = line(self.interpreter, self.folder / "install.py")
        if self.shared:
            install = f"{'' if is_windows else 'sudo '}{install} --system"
        doctor = line("py" if is_windows else "python3", self.server, "doctor")
        return dump_indented({"install": install, "doctor": doctor})

    @property
    def client_entry(self) -> Entry:
        """How a client starts the server, with whatever the server needs to find the host."""
        environment = {}
        if not self.shared and self.folder != self.machine.user_home / ".web2md":
            environment["WEB2MD_HOME"] = str(self.folder)
        if self.port != DEFAULT_PORT:
            environment["WEB2MD_PORT"] = str(self.port)
        entry: Entry = {"command": str(self.interpreter), "args": [str(self.server)]}
        return {**entry, "env": environment} if environment else entry

    def launcher_bytes(self) -> bytes:
        """A script that needs nothing from the browser's environment; -Es ignores its Python settings."""
        return self._batch_file() if self.machine.system == "windows" else self._shell_script()

    def _shell_script(self) -> bytes:
        lines = ["#!/bin/sh"]
        if not self.shared:
            lines.append(f"export WEB2MD_HOME={shlex.quote(str(self.folder))}")
            lines.append(f"export WEB2MD_PORT={self.port}")
        command = shlex.join([str(self.interpreter), "-Es", str(self.folder / "nm_host.py")])
        return os.fsencode("\n".join([*lines, f'exec {command} "$@"', ""]))

    def _batch_file(self) -> bytes:
        interpreter = str(self.interpreter).replace("%", "%%")
        if self.machine.user_home in self.interpreter.parents:
            # cmd could garble a non-ASCII user name in this file, but not in a variable.
            inside = self.interpreter.relative_to(self.machine.user_home)
            interpreter = "%USERPROFILE%\\" + str(inside).replace("%", "%%")
        lines = ["@echo off", "setlocal DisableDelayedExpansion"]
        if not interpreter.isascii():
            # cmd reads each line in the current code page. chcp must not touch the browser's pipes.
            lines.append(r'"%SystemRoot%\System32\chcp.com" 65001 <nul >nul')
        if not self.shared:
            lines += ['set "WEB2MD_HOME=%~dp0"', f'set "WEB2MD_PORT={self.port}"']
        return "\r\n".join([*lines, f'"{interpreter}" -Es "%~dp0nm_host.py" %*', ""]).encode()
