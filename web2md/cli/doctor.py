"""`doctor`: every link of the chain in order, each failure with its fix."""

from __future__ import annotations

import argparse
import asyncio
import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

from .. import VERSION
from ..config.home import home_dir
from ..core.errors import BridgeError
from ..doctor import client_configs, connection, policies, program, registration, user_files
from ..doctor.finding import Finding, failure, failure_from, warning
from ..doctor.subject import Subject
from ..install.machine import Machine
from ..install.receipt import Receipt

# With a browser answering, a fault here concerns some other browser or profile.
_FOR_EACH_BROWSER = ("Browser", "Policy", "Connection")


def run(arguments: argparse.Namespace) -> int:
    files: Iterable[Finding]
    try:
        subject = Subject.find(Machine.current())
        files = program.check_files(subject)
    except BridgeError as error:  # the install's receipt cannot be read, but the rest can still be checked
        subject, files = Subject(Machine.current(), Receipt()), [failure_from(error)]
    own_home = _adopt_home(subject)
    trips = asyncio.run(connection.round_trips())
    answering = any(trip.worked for trip in trips)
    links: list[tuple[str, Iterable[Finding]]] = [
        ("Python", program.check_python(subject)),
        ("Files", files),
        ("Home", chain(own_home, user_files.check_home(subject))),
        ("Browser", registration.check_manifests(subject)),
        ("Browser", registration.check_isolation(subject)),
        ("Launcher", program.check_launcher(subject)),
        ("Policy", policies.check_policies(subject)),
        ("Port", connection.check_port(subject, trips)),
        ("Connection", [trip.finding for trip in trips] or [connection.no_browser(subject)]),
        ("Settings", user_files.check_settings(trips)),
        ("History", user_files.check_history()),
        ("Client", client_configs.check_clients(subject)),
    ]
    print(f"Web2MD Bridge {VERSION}\n")
    failures = 0
    for link, findings in links:
        for finding in _despite_errors(findings):
            if answering and link in _FOR_EACH_BROWSER and finding.level == "FAIL":
                finding = replace(finding, level="warn")
            failures += finding.level == "FAIL"
            print(f"{finding.level:<5} {link:<11} {finding.text}", flush=True)
            if finding.fix:
                print(f"{'':<17} Fix: {finding.fix}")
    if not answering:
        print("\nNo round trip to the extension worked. Fix the first failure that concerns your browser.")
        return 1
    print(f"\nThe extension answers{', but what failed above needs fixing' if failures else ''}.")
    return 0


def _adopt_home(subject: Subject) -> list[Finding]:
    """A copy installed in an unusual folder examines itself, as its installer repairs itself."""
    if os.environ.get("WEB2MD_HOME") or subject.home.resolve() == home_dir().resolve():
        return []
    os.environ["WEB2MD_HOME"] = str(subject.home)
    fix = f"For `convert` and `history`, set it to {subject.home}."
    return [warning("WEB2MD_HOME is not set, and this copy is not in the usual folder", fix)]


def _despite_errors(findings: Iterable[Finding]) -> Iterator[Finding]:
    """A file that cannot be read, or holds what no check expects, ends its own check and no other."""
    try:
        yield from findings
    except OSError as error:
        yield failure(f"could not be checked: {error}", "Check the path and its permissions.")
    except (ValueError, TypeError) as error:
        yield failure(f"could not be checked: {error}", "If you edited one of its files, undo that.")
