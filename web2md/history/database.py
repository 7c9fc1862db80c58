"""Opening the history's file safely: its format, its permissions, and its failures in plain words."""

from __future__ import annotations

import contextlib
import json
import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from pathlib import Path

from ..config.home import make_private_folder
from ..core.errors import BridgeError
from . import scraps
from .schema import FORMAT, PAGES_AND_VERSIONS, TEXTS_AND_TERMS
from .upgrade import upgrade

BUSY_SECONDS = 3.0
_UPGRADE_SECONDS = 30.0
_WIPE_TURN_SECONDS = 1.0
_SQLITE_BUSY = 5

# SQLite makes a waiting writer sleep and retry; this process's own writers can simply queue.
_WRITER = threading.Lock()


@contextlib.contextmanager
def transaction(path: Path, *, writes: bool) -> Iterator[sqlite3.Connection]:
    """One connection for one transaction. With no file yet, a reader sees an empty history.

    The rollback journal is used, not a write-ahead log: it works on network homes, and keeps no deleted text.
    """
    try:
        with contextlib.ExitStack() as stack:
            is_stored = path.exists() and path.stat().st_size > 0
            if writes:
                _create_owner_only(path)
            database = stack.enter_context(_connect(path if is_stored or writes else ":memory:"))
            _upgrade_if_old(database, path)
            if writes:
                if not _WRITER.acquire(timeout=BUSY_SECONDS):
                    raise sqlite3.OperationalError("database is locked")
                stack.callback(_WRITER.release)
                stack.callback(
                    database.close
                )  # which ends a failed transaction before the next writer starts
            database.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
            _require_format(database, path)
            changes = database.total_changes
            yield database
            if database.total_changes > changes:
                database.execute("UPDATE stamp SET value = random()")
            database.execute("COMMIT")
    except (sqlite3.Error, OSError) as error:
        raise _failure(path, error) from None
    except (UnicodeDecodeError, json.JSONDecodeError):
        raise _failure(path, sqlite3.DatabaseError("its content is malformed")) from None


def wipe_scraps(path: Path, only_number: int | None) -> None:
    """After a deletion, remove the stray copies of the deleted rows.

    The search for them locks the file. On a slow disk it stops to let saves through, then starts again,
    faster now that the system has cached what it read.
    """
    seconds = _WIPE_TURN_SECONDS
    try:
        while True:
            with _connect(path) as database:
                if scraps.wipe(database, path, only_number, seconds):
                    return
            time.sleep(0.25)  # a waiting writer tries again every 0.1 s
            seconds *= 1.1
    except (sqlite3.Error, OSError) as error:
        raise BridgeError(
            "history_error",
            f"the entries are deleted, but scraps of them may remain in {path}: {error}",
            "Clearing the history removes them.",
        ) from None


def empty(path: Path) -> None:
    """Copy a new history over the file, in one transaction. Deleting every row would lock saves out."""

    def give_up_if_locked(status: int, remaining: int, total: int) -> None:
        if status == _SQLITE_BUSY:  # or the copy would wait for ever
            raise sqlite3.OperationalError("database is locked")

    try:
        with _connect(":memory:") as new, _connect(path) as database:
            _require_format(new, path)
            new.backup(database, progress=give_up_if_locked)
    except sqlite3.Error as error:
        raise _failure(path, error) from None


@contextlib.contextmanager
def _connect(path: Path | str) -> Iterator[sqlite3.Connection]:
    with contextlib.closing(sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None)) as database:
        database.execute("PRAGMA secure_delete = ON")
        yield database


def _create_owner_only(path: Path) -> None:
    # Never open a file that exists: closing it would drop the locks that this process holds on it.
    make_private_folder(path.parent)
    with contextlib.suppress(FileExistsError):
        os.close(os.open(path, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))


def _upgrade_if_old(database: sqlite3.Connection, path: Path) -> None:
    """An upgrade may lock the file for longer than a save does, so a sign beside it tells others to wait."""
    sign = path.with_name(f"{path.name}-upgrading")
    deadline = time.monotonic() + _UPGRADE_SECONDS
    while True:
        try:
            if _format_of(database) == 1:
                sign.touch(0o600)
                database.execute("BEGIN IMMEDIATE")
                if _format_of(database) == 1:
                    upgrade(database)
                database.execute("COMMIT")
            with contextlib.suppress(OSError):
                sign.unlink()
            return
        except sqlite3.OperationalError as error:
            if "locked" not in str(error) or not sign.exists() or time.monotonic() > deadline:
                raise
            database.rollback()


def _format_of(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def _require_format(database: sqlite3.Connection, path: Path) -> None:
    found = _format_of(database)
    if found > FORMAT:
        raise BridgeError(
            "history_error",
            f"{path} has format {found}, and this version reads format {FORMAT}",
            "Upgrade Web2MD Bridge; the file was left as it is.",
        )
    for statement in TEXTS_AND_TERMS + PAGES_AND_VERSIONS if found == 0 else ():
        database.execute(statement)


def _failure(path: Path, error: Exception) -> BridgeError:
    cause, step = str(error), None
    if "locked" in cause:
        step = "Another program holds it: close that, or try again."
    elif "malformed" in cause or "not a database" in cause:
        step = "It is damaged, and was left as it is. Move it away to start a new history."
    return BridgeError("history_error", f"{path}: {cause}", step)
