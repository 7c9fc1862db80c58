"""Which install is being examined, and the commands that repair it. Every failed connection loads this."""

from __future__ import annotations

import sys
from dataclasses import dataclass
from pathlib import Path

from .. import EXTENSION_ID
from ..config.home import home_dir
from ..core.errors import BridgeError
from ..install.machine import Machine
from ..install.receipt import RECEIPT_NAME, Receipt

RUNNING_FOLDER = Path(__file__).absolute().parents[2]


@dataclass(frozen=True)
class Subject:
    machine: Machine
    receipt: Receipt

    @classmethod
    def find(cls, machine: Machine) -> Subject:
        """The install that serves this home or, if there is none, one with an empty receipt."""
        running = _receipt_in(RUNNING_FOLDER)
        if running and running.shared:
            return cls(machine, running)
        found = _receipt_in(home_dir()) or running or _receipt_in(machine.shared_folder)
        return cls(machine, found or Receipt())

    @property
    def is_installed(self) -> bool:
        return bool(self.receipt.folder)

    @property
    def folder(self) -> Path:
        """Where the program is."""
        return Path(self.receipt.folder) if self.is_installed else RUNNING_FOLDER

    @property
    def home(self) -> Path:
        """Where the host keeps its secret and its endpoints."""
        return self.folder if self.is_installed and not self.receipt.shared else home_dir()

    @property
    def extension_ids(self) -> set[str]:
        return {EXTENSION_ID, self.receipt.extension_id}

    def installer(self, *options: str | Path) -> str:
        return self._command("install.py", ("install",), options)

    def reinstall(self, *options: str | Path) -> str:
        """The step that writes the launcher and the manifests again."""
        if self.receipt.shared:
            return f"As an administrator, run `{self.installer('--system')}`."
        return f"Run `{self.installer(*options)}`."

    @property
    def doctor(self) -> str:
        return self._command("web2md_bridge.py", (), ("doctor",))

    def _command(self, script: str, subcommand: tuple[str, ...], options: tuple[str | Path, ...]) -> str:
        for path in (self.folder / script, RUNNING_FOLDER / script):
            if path.is_file():
                return self.machine.command_line(sys.executable, path, *options)
        return self.machine.command_line("web2md-bridge", *subcommand, *options)  # a pip install


def _receipt_in(folder: Path) -> Receipt | None:
    try:
        receipt = Receipt.read(folder / RECEIPT_NAME)
    except OSError as error:
        raise BridgeError("file_error", str(error)) from None
    return receipt if receipt.describes(folder) else None
