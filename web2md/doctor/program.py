"""Python, the installed files, and a trial start of the host."""

from __future__ import annotations

import io
import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from .. import EXTENSION_ID, VERSION, hostlog, limits
from ..relay import frames
from ..setup.installation import Installation
from ..setup.runtime import PARTS
from .finding import Finding, failure, ok, warning
from .subject import Subject

TRIAL_SECONDS = 8.0
_FRESH_INSTALLER = "install.py from a fresh copy of the newest version or, after pip, `web2md-bridge install`"
_FRESH_COPY = f"Run {_FRESH_INSTALLER}. Then reload the extension."
_OPTIONAL_MODULES = {"sqlite3": "the history", "ssl": "https without the browser"}
# What every process has, whoever started it.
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
        # A trial would write a new one.
        yield failure(f"{subject.home / 'secret'} is missing", subject.reinstall())
    elif trouble := _trial(subject, launcher):
        fix = f"{subject.reinstall()} If that is not enough, run {_FRESH_INSTALLER}."
        yield failure(f"Native host has exited: {trouble}", fix)
    else:
        yield ok(f"{launcher} starts the host in a bare environment")


def _trial(subject: Subject, launcher: Path) -> str:
    """Start the host as a browser would, and say what went wrong. With no `hello`, it publishes nothing."""
    given = subject.machine.environ
    environment = {name: given[name] for name in _BARE_VARIABLES if name in given}
    # A launcher for all users names no home, and would otherwise create the user's.
    with tempfile.TemporaryDirectory() as scratch:
        environment.update({"PATH": os.defpath, "WEB2MD_HOME": scratch, hostlog.TRIAL_VARIABLE: "1"})
        try:
            done = subprocess.run(
                [str(launcher), f"chrome-extension://{EXTENSION_ID}/"],
                input=frames.encode({"op": "call", "call": 1, "name": "status"}),
                capture_output=True,
                cwd=launcher.parent,
                env=environment,
                timeout=TRIAL_SECONDS,
                check=False,
            )
        except OSError as error:
            return f"{launcher} cannot be run ({error.strerror})"
        except subprocess.TimeoutExpired:
            return f"{launcher} did not answer within {TRIAL_SECONDS:g} s"
    if done.returncode:
        return f"{launcher.name} ended with status {done.returncode}{_quote(done.stderr.splitlines()[-1:])}"
    try:
        answer = frames.read(io.BytesIO(done.stdout), limits.MAX_FRAME_TO_BROWSER)
    except frames.FrameError:
        stray = _quote(done.stdout.splitlines()[:1])
        return f"{launcher.name} prints text where the browser expects a message{stray}"
    return "" if answer and answer.get("call") == 1 else f"{launcher.name} ended without answering"


def _quote(lines: list[bytes]) -> str:
    text = "".join(filter(str.isprintable, b"".join(lines).decode(errors="replace")))
    return f" ({text[:200]})" if text else ""
