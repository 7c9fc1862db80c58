"""The one likeliest reason why no browser can be reached, for the error of a tool or a command."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ..config.home import home_dir
from ..core.errors import BridgeError
from ..install.machine import Machine
from ..install.receipt import Receipt
from ..relay.endpoints import known_endpoints
from .finding import Finding, failure
from .subject import Subject


def not_connected() -> BridgeError:
    subject = Subject(Machine.current(), Receipt())  # the running copy, in case no install can be read
    try:
        subject = Subject.find(subject.machine)
        finding = next(_likely_causes(subject))
    except (BridgeError, OSError) as error:
        cause = error.cause if isinstance(error, BridgeError) else str(error)
        return BridgeError("agent_connection", cause, f"Run `{subject.doctor}` for the fix.")
    return BridgeError("agent_connection", finding.text, f"{finding.fix} Full check: `{subject.doctor}`.")


def _likely_causes(subject: Subject) -> Iterator[Finding]:
    """Likeliest first. Only the first is taken, so each check runs, and is loaded, only if it is needed."""
    if not subject.is_installed and not (home_dir() / "secret").exists():
        fix = f"Run `{subject.installer()}`, then load the extension as it says."
        yield failure(f"nothing is installed in {home_dir()}", fix)

    from . import connection, policies, program, registration, user_files

    endpoints = known_endpoints()
    yield from _problems(user_files.check_home(subject))
    if subject.is_installed:
        yield from _problems(program.check_files(subject))
        manifests = list(registration.check_manifests(subject))
        if all(finding.level != "ok" for finding in manifests):
            yield from manifests
        yield from _problems(program.check_launcher(subject))
    if any(endpoint.port for endpoint in endpoints):
        cause = f"Native host has exited, and was not started again{connection.last_fatal_note()}"
        yield failure(cause, connection.RELOAD)
    # These faults may be in a browser that is not in use, so blame them only if none has ever connected.
    if subject.is_installed and not endpoints:
        yield from (finding for finding in policies.check_policies(subject) if finding.level == "FAIL")
        yield from _problems(registration.check_isolation(subject))
        yield from _problems(manifests)
    yield connection.no_browser(subject)


def _problems(findings: Iterable[Finding]) -> Iterator[Finding]:
    return (finding for finding in findings if finding.level != "ok")
