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

FORMAT = 1
BUSY_SECONDS = 3.0
_WIPE_TURN_SECONDS = 1.0
_SQLITE_BUSY = 5

# The text has a table to itself, so that listing and ranking never read past it.
_SCHEMA = (
    """CREATE TABLE pages (
        number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, saved_at REAL NOT NULL,
        url TEXT NOT NULL, title TEXT NOT NULL, words INTEGER NOT NULL,
        summary TEXT NOT NULL, summary_by TEXT NOT NULL, tags TEXT NOT NULL, tags_by TEXT NOT NULL)""",
    "CREATE INDEX pages_by_time ON pages (saved_at)",
    "CREATE TABLE texts (number INTEGER PRIMARY KEY, details TEXT NOT NULL, markdown TEXT NOT NULL)",
    """CREATE TABLE terms (bucket INTEGER, number INTEGER, hashes BLOB NOT NULL, PRIMARY KEY (bucket, number))
        WITHOUT ROWID""",
    f"PRAGMA user_version = {FORMAT}",
)

# SQLite makes a waiting writer sleep and retry; this process's own writers can simply queue.
_WRITER = threading.Lock()


@contextlib.contextmanager
def transaction(path: Path, *, writes: bool) -> Iterator[sqlite3.Connection]:
    """One connection for one transaction. With no file yet, a reader sees an empty history.

    The rollback journal is used, not a write-ahead log: it works on network homes, and keeps no deleted text.
    """
    try:
        with contextlib.ExitStack() as stack:
            if writes:
                if not _WRITER.acquire(timeout=BUSY_SECONDS):
                    raise sqlite3.OperationalError("database is locked")
                stack.callback(_WRITER.release)
                _create_owner_only(path)
            is_stored = writes or (path.exists() and path.stat().st_size > 0)
            database = stack.enter_context(_connect(path if is_stored else ":memory:"))
            database.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
            _require_format(database, path)
            yield database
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


def _require_format(database: sqlite3.Connection, path: Path) -> None:
    (found,) = database.execute("PRAGMA user_version").fetchone()
    if found > FORMAT:
        raise BridgeError(
            "history_error",
            f"{path} has format {found}, and this version reads format {FORMAT}",
            "Upgrade Web2MD Bridge; the file was left as it is.",
        )
    for statement in _SCHEMA if found == 0 else ():
        database.execute(statement)


def _failure(path: Path, error: Exception) -> BridgeError:
    cause, step = str(error), None
    if "locked" in cause:
        step = "Another program holds it: close that, or try again."
    elif "malformed" in cause or "not a database" in cause:
        step = "It is damaged, and was left as it is. Move it away to start a new history."
    return BridgeError("history_error", f"{path}: {cause}", step)
