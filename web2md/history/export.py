"""Keeps a folder at one current file a page. Only a file that an export wrote, unedited, is ever replaced."""

from __future__ import annotations

import itertools
import os
import re
import unicodedata
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from ..config.home import make_private_folder, retry_while_busy
from ..core.errors import BridgeError
from .export_files import exported_file, is_current, is_intact, is_intact_without_checksum, summarized_file
from .lineage import Lineage
from .page_files import create_file, name_of_page, numbered, page_file_name
from .store import History
from .versions import Version

_DRAFT = re.compile(r"\.web2md-[0-9a-f]{16}\.draft")


@dataclass
class Exported:
    count: int = 0  # the pages that now have a current file
    written: int = 0
    left: list[str] = field(default_factory=list)  # files with a page's name that may hold the user's work


def export(history: History, folder: Path, query: str = "", tag: str = "") -> Exported:
    """A page that is deleted meanwhile is left out."""
    pages = history.lineages()
    if query or tag:
        matches = {(hit.id, hit.url) for hit in history.search(query, tag)}
        pages = [page for page in pages if (page.entry.id, page.entry.url) in matches]
    try:
        make_private_folder(folder)
        target = _Folder(folder, history)
        for page in pages:
            try:
                target.update(page)
            except BridgeError as error:
                if error.code != "unknown_page":
                    raise
    except OSError as error:
        raise BridgeError("file_error", f"cannot write to {folder}: {error.strerror}") from None
    return target.outcome


def file_of(history: History, page_id: str) -> tuple[str, str]:
    """The name and text that an export would write. Another version than the page's own has its own name."""
    document = history.read(page_id)[1]
    for page in history.lineages(page_id):
        if page.shown.id == document.id:
            return page.file_name, exported_file(page.entry, history.read_version(page.shown)).decode()
    return page_file_name(document), summarized_file(document)


class _Folder:
    def __init__(self, path: Path, history: History) -> None:
        self._path, self._history, self.outcome = path, history, Exported()
        self._names: dict[str, list[str]] = defaultdict(list)  # by the id that they end with
        for name in sorted(os.listdir(path)):
            if _DRAFT.fullmatch(name):  # of an export that was killed
                with suppress(OSError):
                    (path / name).unlink()
            self._names[_ending(name)].append(name)

    def update(self, page: Lineage) -> None:
        """The new file is whole before an old one goes, so a kill at any point loses nothing."""
        own, others = self._files_of(page)
        taken = set(map(_folded, others))
        for number in itertools.count(1):
            name = numbered(page.file_name, number)
            path, old = own.pop(_composed(name), (self._path / name, b""))
            if old or _folded(name) not in taken:
                break
        if not old and os.path.lexists(path):  # made since the folder was listed, perhaps by another export
            self._names[_ending(name)].append(name)
            self.update(page)
            return
        if not (is_intact(old) and is_current(old, page.entry)):
            self._write(path, exported_file(page.entry, self._history.read_version(page.shown)))
            self.outcome.written += 1
        for path, _ in own.values():
            with suppress(FileNotFoundError):
                retry_while_busy(os.unlink, path)
        self.outcome.count += 1
        self.outcome.left += others

    def _files_of(self, page: Lineage) -> tuple[dict[str, tuple[Path, bytes]], list[str]]:
        """The page's unedited exports by name, and the other files that have one of its names."""
        bases: dict[str, Version | None] = {page.file_name: None}
        for version in page.versions:
            if "unrecorded" in version.view:  # releases before 0.2.0 wrote a file for each version
                bases[name_of_page(version.title, version.url, version.id)] = version
        own, others = {}, []
        for base, early in bases.items():
            for name in self._names.get(_ending(base), []):
                digits = name.rpartition("-")[0].rpartition("-")[2]
                spellings = [base, numbered(base, int(digits) if digits.isdecimal() else 1)]
                if _folded(name) not in map(_folded, spellings):
                    continue
                path = self._path / name
                data = _bytes_of(path) if _composed(name) in map(_composed, spellings) else b""
                if is_intact(data) or self._is_early_export(data, page, early):
                    own[_composed(name)] = path, data
                elif os.path.lexists(path):
                    others.append(name)
        return own, others

    def _is_early_export(self, data: bytes, page: Lineage, version: Version | None) -> bool:
        return bool(
            version and is_intact_without_checksum(data, page.entry, self._history.read_version(version))
        )

    def _write(self, path: Path, data: bytes) -> None:
        """No reader sees half a file. There is no fsync: it would make a large export take minutes."""
        for is_last_try in (False, True):
            draft = self._path / f".web2md-{os.urandom(8).hex()}.draft"
            create_file(draft, data)
            try:
                retry_while_busy(os.replace, draft, path)
                break
            except FileNotFoundError:  # another export began, and took the draft for a killed one's
                if is_last_try:
                    raise


def _bytes_of(path: Path) -> bytes:
    """Empty for a link, a folder, or a file that cannot be read: no export wrote those."""
    try:
        return path.read_bytes() if path.is_file() and not path.is_symlink() else b""
    except OSError:
        return b""


def _ending(name: str) -> str:
    return name.rpartition("-")[2].lower()


def _composed(name: str) -> str:
    """Some file systems list a name with its accents apart."""
    return unicodedata.normalize("NFC", name)


def _folded(name: str) -> str:
    """Names that differ only in case are one file on Windows and macOS."""
    return _composed(name).casefold()
