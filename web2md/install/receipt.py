"""What the installer has done so far, so that an upgrade can repeat it and a removal undo it."""

from __future__ import annotations

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from .. import EXTENSION_ID
from ..config.home import DEFAULT_PORT
from ..core.errors import BridgeError
from ..core.jsonbytes import dump_indented
from .machine import may_exist

RECEIPT_NAME = "install.json"


@dataclass
class Receipt:
    folder: str = ""  # as the user named it, which may be through a link
    extension_id: str = EXTENSION_ID
    port: int = DEFAULT_PORT
    shared: bool = False
    copied: bool = False  # false when the user unpacked the program here, so that it is theirs to delete
    manifests: list[str] = field(default_factory=list)
    configs: dict[str, str] = field(default_factory=dict)  # client names, by path
    created: list[str] = field(default_factory=list)  # folders and configs that were not there before

    @classmethod
    def read(cls, path: Path) -> Receipt:
        defaults = asdict(cls())
        try:
            saved = {**defaults, **json.loads(path.read_bytes())}
            if any(type(saved[name]) is not type(value) for name, value in defaults.items()):
                raise TypeError
        except FileNotFoundError:
            return cls()
        except (ValueError, TypeError):
            raise BridgeError("file_error", f"{path} is damaged", "Delete it, and install again.") from None
        return cls(**{name: saved[name] for name in defaults})

    def describes(self, folder: Path) -> bool:
        """False for a receipt that was copied elsewhere along with the program."""
        return bool(self.folder) and Path(self.folder).resolve() == folder.resolve()

    def to_bytes(self) -> bytes:
        return dump_indented(asdict(self))

    def note_missing(self, path: Path) -> None:
        """Remember which of a path and its ancestors are about to be created."""
        missing = {str(each) for each in (path, *path.parents) if not may_exist(each)}
        self.created = sorted({*self.created, *missing})
