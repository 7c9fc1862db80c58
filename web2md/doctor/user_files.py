"""The user's folder: the secret, the settings, the pause switch and the history."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from ..config.home import home_dir
from ..config.pause import is_paused
from ..config.settings import load_settings, settings_path
from ..core.errors import BridgeError
from ..relay.handshake import read_secret
from .connection import RoundTrip
from .finding import Finding, failure, failure_from, ok, warning
from .subject import Subject


def check_home(subject: Subject) -> Iterator[Finding]:
    home = home_dir()
    if subject.home.resolve() != home.resolve():
        yield failure(
            f"this copy is installed in {subject.home}, but is looking in {home}",
            f"Set WEB2MD_HOME to {subject.home}.",
        )
    elif closed := next(filter(_is_inaccessible, (home, home / "endpoints")), None):
        yield failure(f"you cannot write to {closed}", "Make it a folder that you own, with full access.")
    elif (home / "secret").exists():
        try:
            read_secret()
        except BridgeError as error:
            yield failure_from(error)


def _is_inaccessible(folder: Path) -> bool:
    """Files can belong to another user after a run with sudo."""
    return os.path.exists(folder) and not (folder.is_dir() and os.access(folder, os.R_OK | os.W_OK | os.X_OK))


def check_settings(trips: list[RoundTrip]) -> Iterator[Finding]:
    path = settings_path()
    try:
        settings = load_settings()
    except BridgeError as error:
        yield failure_from(error)
    else:
        yield ok(f"{path} is valid" if path.exists() else "the defaults")
        yield from _check_choice(settings.profile.strip().lower(), trips)
    if is_paused():
        yield warning("paused, so no page is read", "Resume in the extension's popup.")


def _check_choice(wanted: str, trips: list[RoundTrip]) -> Iterator[Finding]:
    """Check the profile that calls will use: another that works does not help them."""
    working = [trip.endpoint.profile for trip in trips if trip.worked]
    if not working:
        return
    connected = [trip.endpoint.profile for trip in trips if trip.has_host]
    chosen = wanted or connected[0]
    choose = f'set "profile" in {settings_path()} to one of: {", ".join(working)}.'
    if chosen not in connected:
        yield failure(f"the chosen profile, {chosen[:40]!r}, is not connected", f"Open it, or {choose}")
    elif chosen not in working:
        yield failure(
            f"pages are read as profile {chosen}, which does not work", f"Fix it as above, or {choose}"
        )
    elif len(connected) > 1:
        yield ok(f'pages are read as profile {chosen}; "profile" chooses another')


def _format_of(path: Path) -> int:
    """SQLite's `user_version`, from the file's header; 0 if that cannot be read."""
    with suppress(OSError), path.open("rb") as file:
        return int.from_bytes(file.read(64)[60:], "big")
    return 0


def check_history() -> Iterator[Finding]:
    path = home_dir() / "history.db"
    if not path.exists():
        yield ok("no pages yet")
        return
    try:
        from ..history.database import transaction
        from ..history.schema import FORMAT

        if 0 < (found := _format_of(path)) < FORMAT:  # opening it would upgrade it, under a running release
            content = f"format {found}, to be upgraded on first use,"
        else:
            with transaction(path, writes=False) as database:
                tables = "pages JOIN versions ON versions.number = version JOIN texts ON texts.number = text"
                (count,) = database.execute(f"SELECT count(*) FROM {tables}").fetchone()
            content = f"{count:,} page{'s' * (count != 1)}"
    except ImportError:
        return  # `check_python` reports this
    except BridgeError as error:
        yield failure_from(error)
        return
    if os.access(path, os.W_OK):
        yield ok(f"{content} in {path}")
    else:
        yield failure(f"{path} is read-only", "Give yourself write access to it.")
