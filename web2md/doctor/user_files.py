"""The user's folder: the secret, the settings, the pause switch and the history."""

from __future__ import annotations

import os
from collections.abc import Iterator

from ..errors import BridgeError
from ..home import home_dir
from ..pause import refuse_if_paused
from ..relay.endpoints import Endpoint
from ..relay.handshake import read_secret
from ..settings import load_settings, settings_path
from .finding import Finding, failure, failure_from, ok, warning
from .subject import Subject


def check_home(subject: Subject) -> Iterator[Finding]:
    home = home_dir()
    if subject.home.resolve() != home.resolve():
        yield failure(
            f"this copy is installed in {subject.home}, but is looking in {home}",
            f"Set WEB2MD_HOME to {subject.home}.",
        )
    elif home.exists() and not os.access(home, os.R_OK | os.W_OK | os.X_OK):
        yield failure(f"you cannot write to {home}", "Make yourself its owner, with full access.")
    elif (home / "secret").exists():
        try:
            read_secret()
        except BridgeError as error:
            yield failure_from(error)


def check_settings(answering: list[Endpoint]) -> Iterator[Finding]:
    path = settings_path()
    try:
        settings = load_settings()
    except BridgeError as error:
        yield failure_from(error)
    else:
        yield ok(f"{path} is valid" if path.exists() else "the defaults")
        wanted, profiles = settings.profile.strip().lower(), [endpoint.profile for endpoint in answering]
        if wanted and profiles and wanted not in profiles:
            fix = f'Open it, or set "profile" in {path} to one of: {", ".join(profiles)}.'
            yield failure(f"the chosen profile, {wanted[:40]!r}, is not connected", fix)
        elif len(profiles) > 1:
            yield ok(f'pages are read as profile {wanted or profiles[0]}; "profile" chooses another')
    try:
        refuse_if_paused()
    except BridgeError:
        yield warning("paused, so no page is read", "Resume in the extension's popup.")


def check_history() -> Iterator[Finding]:
    path = home_dir() / "history.db"
    if not path.exists():
        yield ok("no pages yet")
        return
    try:
        from ..history.database import transaction

        with transaction(path, writes=False) as database:
            (count,) = database.execute("SELECT count(*) FROM pages JOIN texts USING (number)").fetchone()
    except ImportError:
        return  # the check of Python says so
    except BridgeError as error:
        yield failure_from(error)
        return
    if os.access(path, os.W_OK):
        yield ok(f"{count:,} page{'s' * (count != 1)} in {path}")
    else:
        yield failure(f"{path} is read-only", "Give yourself write access to it.")
