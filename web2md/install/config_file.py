"""Rewriting a client's config on disk: backed up, atomic, and undone as exactly as it can be."""

from __future__ import annotations

import os
import stat
from codecs import BOM_UTF8
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from ..config.home import write_atomically
from .clients import OUR_VARIABLES, Client, Entry
from .locks import lock_folder_beside


@dataclass(frozen=True)
class ConfigFile:
    """A method that raises ValueError or OSError has left the config as it was."""

    client: Client
    path: Path

    def runs(self, server: Path) -> bool:
        return self.client.runs(_decode(self.read()), server)

    def read(self) -> bytes:
        try:
            return self.path.read_bytes()
        except FileNotFoundError:
            return b""

    def needs(self, entry: Entry) -> bool:
        """Whether `add` has work to do; raises if it could not do it."""
        old = self.read()
        if self._with_entry(old, entry) == old:
            return False
        self._mode_to_keep()
        return True

    def add(self, entry: Entry) -> None:
        with self._locked():
            self._add(entry)

    def remove(self, server: Path, created_by_us: bool) -> None:
        """Restore the backup if nobody else has changed the file; otherwise remove only our entry."""
        with self._locked():
            if self.runs(server):
                self._remove(server, created_by_us)

    def _locked(self) -> AbstractContextManager[None]:
        return lock_folder_beside(self.path) if self.client.locks_config else nullcontext()

    def _add(self, entry: Entry) -> None:
        old = self.read()
        new = self._with_entry(old, entry)
        backups = self._backups()
        if self.path.exists() and old not in backups.values():
            names = (self.path.with_name(f"{self.path.name}.web2md-{number}.bak") for number in count(1))
            write_atomically(next(name for name in names if name not in backups), old)
        self._write(new, replacing=old)

    def _remove(self, server: Path, created_by_us: bool) -> None:
        current = self.read()
        backups = self._backups()
        originals = [*backups.values(), *([b""] if created_by_us else [])]
        original = next((data for data in originals if self._became(data, current, server)), None)
        if original == b"" and created_by_us:
            self.path.resolve().unlink()
        elif original is not None:
            self._write(original, replacing=current)
        else:
            self._write(_encode(self.client.without_entry(_decode(current)), like=current), replacing=current)
        for backup, data in backups.items():
            if data == original or not self._holds_another_entry(data, server):
                backup.unlink()

    def _became(self, original: bytes, current: bytes, server: Path) -> bool:
        """Whether adding our entry to the original, and nothing else, gives the current bytes."""
        found = self.client.entry_in(_decode(current)) or {}
        entry = {"command": found.get("command", ""), "args": found["args"]}
        if ours := {name: found["env"][name] for name in OUR_VARIABLES if name in (found.get("env") or {})}:
            entry["env"] = ours
        try:
            return (
                not self.client.runs(_decode(original), server)
                and self._with_entry(original, entry) == current
            )
        except ValueError:
            return False

    def _holds_another_entry(self, data: bytes, server: Path) -> bool:
        try:
            text = _decode(data)
            return self.client.entry_in(text) is not None and not self.client.runs(text, server)
        except ValueError:
            return True

    def _with_entry(self, data: bytes, entry: Entry) -> bytes:
        text = self.client.with_entry(_decode(data), entry)
        if (self.client.entry_in(text) or {}).get("args") != entry["args"]:
            raise ValueError("the entry did not read back as written")
        return _encode(text, like=b"" if self.client.rejects_bom else data)

    def _backups(self) -> dict[Path, bytes]:
        return {path: path.read_bytes() for path in self.path.parent.glob(f"{self.path.name}.web2md-*.bak")}

    def _write(self, data: bytes, replacing: bytes) -> None:
        if self.read() != replacing:
            raise ValueError("another program changed it just now")
        target = self.path.resolve()  # a link into a dotfiles folder stays a link
        target.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(target, data, self._mode_to_keep())

    def _mode_to_keep(self) -> int:
        try:
            status = self.path.stat()
        except FileNotFoundError:
            return 0o600
        if not status.st_mode & stat.S_IWUSR:
            raise ValueError("it is read-only")
        if hasattr(os, "geteuid") and status.st_uid != os.geteuid():
            raise ValueError("it belongs to another user")
        if status.st_nlink > 1:
            raise ValueError("it has hard links, which replacing it would break")
        return stat.S_IMODE(status.st_mode)


def _decode(data: bytes) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise ValueError("it is not saved as UTF-8") from None


def _encode(text: str, like: bytes) -> bytes:
    return text.encode("utf-8-sig" if like.startswith(BOM_UTF8) else "utf-8")
