"""Python, the installed files, and a trial start of the host."""

from __future__ import annotations

import io
import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from .. import EXTENSION_ID, VERSION
from ..config import log
from ..config.home import scratch_folder
from ..core import limits
from ..install.installation import Installation
from ..install.runtime import PARTS
from ..relay import frames
from .finding import Finding, failure, ok, warning
from .subject import Subject

TRIAL_SECONDS = 8.0
_FRESH_INSTALLER = "install.py from a fresh copy of the newest version or, after pip, `web2md-bridge install`"
_FRESH_COPY = f"Run {_FRESH_INSTALLER}. Then reload the extension."
_OPTIONAL_MODULES = {"sqlite3": "the history", "ssl": "https without the browser"}
# The environment variables that every process has, whoever started it.
_BARE_VARIABLES = ("HOME", "USERPROFILE", "SYSTEMROOT", "COMSPEC")


def launcher_of(subject: Subject) -> Path:
    return Installation(subject.machine, subject.folder, Path(sys.executable)).launcher


def check_python(subject: Subject) -> Iterator[Finding]:
    yield ok(f"{sys.version.split()[0]} at {sys.executable}")
    for module, use in _OPTIONAL_MODULES.items():
        try:
            import_module(module)
        except ImportError:
            fix = "Install a complete Python, and run the installer again with it."
            yield warning(f"this Python has no {module} module, which {use} needs", fix)


def check_files(subject: Subject) -> Iterator[Finding]:
    folder = subject.folder
    if not subject.is_installed:
        yield failure(
            f"Native host not installed: nothing is installed in {subject.home}",
            f"Run `{subject.installer()}`, then load the extension as it says.",
        )
    elif missing := [part for part in PARTS if not (folder / part).exists()]:
        yield failure(f"{folder} has lost {', '.join(missing)}", _FRESH_COPY)
    elif (versions := _versions_in(folder)) != (VERSION, VERSION):
        found = f"the installed one {versions[0]} and its extension {versions[1]}"
        yield failure(f"this program is {VERSION}, {found}", _FRESH_COPY)
    else:
        yield ok(f"version {VERSION} in {folder}{', for all users' if subject.receipt.shared else ''}")


def _versions_in(folder: Path) -> tuple[str, str]:
    program = extension = "unreadable"
    with suppress(OSError, ValueError, IndexError):
        program = re.findall(r'VERSION = "(.+)"', (folder / "web2md/__init__.py").read_text("utf-8"))[0]
    with suppress(OSError, ValueError, KeyError, TypeError):
        extension = json.loads((folder / "extension/manifest.json").read_bytes())["version"]
    return program, extension


def check_launcher(subject: Subject) -> Iterator[Finding]:
    if not subject.is_installed:
        return
    launcher = launcher_of(subject)
    if not launcher.is_file():
        yield failure(f"Native host not installed: {launcher} is missing", subject.reinstall())
    elif not subject.receipt.shared and not (subject.home / "secret").exists():
        # A trial start would write a new secret, and `doctor` changes nothing.
        yield failure(f"{subject.home / 'secret'} is missing", subject.reinstall())
    elif trouble := _launcher_trouble(subject, launcher):
        fix = f"{subject.reinstall()} If that is not enough, run {_FRESH_INSTALLER}."
        yield failure(f"Native host has exited: {trouble}", fix)
    else:
        yield ok(f"{launcher} starts the host in a bare environment")


class _TrialError(Exception):
    """A program failed to start, timed out, or exited with an error."""


def _launcher_trouble(subject: Subject, launcher: Path) -> str:
    """Start the host as a browser would, and say what went wrong. With no `hello`, it publishes nothing."""
    command = [str(launcher), f"chrome-extension://{EXTENSION_ID}/"]
    question = frames.encode({"op": "call", "id": 1, "name": "status"})
    # A launcher for all users names no home, and would otherwise create the user's.
    with scratch_folder() as scratch:
        variables = {"PATH": os.defpath, "WEB2MD_HOME": str(scratch), log.TRIAL_VARIABLE: "1"}
        try:
            output = _trial(subject, command, variables, question)
        except _TrialError as error:
            return str(error)
    try:
        answer = frames.read(io.BytesIO(output), limits.MAX_FRAME_TO_BROWSER)
    except frames.FrameError:
        stray = _quote(output.splitlines()[:1])
        return f"{launcher.name} prints text where the browser expects a message{stray}"
    return "" if answer and "result" in answer else f"{launcher.name} ended without answering"


def server_trouble(subject: Subject, command: list[str], own_variables: Mapping[str, object]) -> str:
    """Start a client's command, whose Python may be too old, or whose copy an upgrade may have missed."""
    variables = {"PATH": subject.machine.environ.get("PATH", os.defpath)}
    variables.update({name: str(value) for name, value in own_variables.items()})
    try:
        output = _trial(subject, [*command, "--version"], variables)
    except _TrialError as error:
        return f"cannot start the server: {error}"
    if output.strip() == f"Web2MD Bridge {VERSION}".encode():
        return ""
    return f"starts a server that is not version {VERSION}{_quote(output.splitlines()[:1])}"


def _trial(subject: Subject, command: list[str], variables: Mapping[str, str], stdin: bytes = b"") -> bytes:
    """What the command prints, in a bare environment."""
    given, program = subject.machine.environ, Path(command[0]).absolute()
    # Not pipes: on Windows the time limit stops only cmd, and reading would wait on the Python that it began.
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        try:
            done = subprocess.run(
                [str(program), *command[1:]],
                input=stdin,
                stdout=output,
                stderr=errors,
                cwd=program.parent,
                env={**{name: given[name] for name in _BARE_VARIABLES if name in given}, **variables},
                timeout=TRIAL_SECONDS,
                check=False,
            )
        except OSError as error:
            raise _TrialError(f"{program} cannot be run ({error.strerror})") from None
        except subprocess.TimeoutExpired:
            raise _TrialError(f"{program} did not answer within {TRIAL_SECONDS:g} s") from None
        output.seek(0)
        errors.seek(0)
        if done.returncode:
            last_line = _quote(errors.read().splitlines()[-1:])
            raise _TrialError(f"{program.name} ended with status {done.returncode}{last_line}")
        return output.read()


def _quote(lines: list[bytes]) -> str:
    text = "".join(filter(str.isprintable, b"".join(lines).decode(errors="replace")))
    return f" ({text[:200]})" if text else ""
