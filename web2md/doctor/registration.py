"""Whether each browser can find the host, and whether it could start it from where it runs."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterator
from pathlib import Path

from .. import HOST_NAME
from ..install import browsers
from .finding import Finding, failure, ok, warning
from .program import launcher_of
from .subject import Subject

# One origin of any other form, and the browser rejects the whole manifest.
_ORIGIN = re.compile(r"chrome-extension://[^*/]+/.*")


def check_manifests(subject: Subject) -> Iterator[Finding]:
    if subject.is_installed:
        yield from _registry(subject) if subject.machine.system == "windows" else _folders(subject)


def _folders(subject: Subject) -> Iterator[Finding]:
    machine, receipt = subject.machine, subject.receipt
    usual = browsers.manifest_files(machine, receipt.shared)
    written = [Path(path) for path in receipt.manifests]
    # After --user-data-dir alone, the usual folders are empty on purpose.
    if not written or any(path in usual for path in written):
        for path, names in usual.items():
            yield _judge(subject, path, ", ".join(names), subject.reinstall())
    for path in written:
        if path not in usual:
            folder = path.parents[1]
            yield _judge(
                subject, path, f"the browser in {folder}", subject.reinstall("--user-data-dir", folder)
            )
    if receipt.shared:  # a user's own manifest is read first
        for path, names in browsers.manifest_files(machine, shared=False).items():
            if os.path.exists(path):
                yield _judge(
                    subject, path, ", ".join(names), "Delete that file: it hides the one for all users."
                )


def _registry(subject: Subject) -> Iterator[Finding]:
    shared = subject.receipt.shared
    for (own, names), everyones in zip(browsers.registry_keys(False).items(), browsers.registry_keys(True)):
        readers = ", ".join(names)
        # The user's key is read first, and wins even if it is stale.
        if manifest := own.read():
            fix = f"Delete {own.name}: it hides the key for all users." if shared else subject.reinstall()
            yield _judge(subject, Path(manifest), readers, fix)
        elif manifest := everyones.read():
            yield _judge(subject, Path(manifest), readers, subject.reinstall())
        else:
            key = everyones if shared else own
            yield failure(
                f"Native host not installed for {readers}: {key.name} is missing", subject.reinstall()
            )


def _judge(subject: Subject, manifest: Path, readers: str, fix: str) -> Finding:
    if fault := _fault_of(subject, manifest):
        return failure(f"Native host not installed for {readers}: {manifest} {fault}", fix)
    return ok(f"{readers}: {manifest}")


def _fault_of(subject: Subject, path: Path) -> str:
    try:
        manifest = json.loads(path.read_text("utf-8-sig"))
        named, origins = Path(manifest["path"]), manifest["allowed_origins"]
        is_valid = (
            (manifest["name"], manifest["type"]) == (HOST_NAME, "stdio")
            and manifest["description"]
            and all(map(_ORIGIN.fullmatch, origins))
            and (named.is_absolute() or subject.machine.system == "windows")
        )
    except FileNotFoundError:
        return "is missing"
    except OSError as error:
        return f"cannot be read ({error.strerror})"
    except (ValueError, KeyError, TypeError):
        is_valid = False
    if not is_valid:
        return "is not a valid manifest"
    named = path.parent / named
    if os.path.realpath(named) != os.path.realpath(launcher_of(subject)):
        return f"starts {named}, which {'is another copy' if os.path.exists(named) else 'does not exist'}"
    if not any(
        origin.startswith(f"chrome-extension://{subject.receipt.extension_id}/") for origin in origins
    ):
        return f"does not allow the extension {subject.receipt.extension_id}"
    return ""


def check_isolation(subject: Subject) -> Iterator[Finding]:
    for name in browsers.sandboxed_browsers(subject.machine):
        yield warning(
            f"{name} cannot start the host from its sandbox", "Use a browser from a deb or rpm package."
        )
    if subject.machine.is_wsl:
        yield warning(
            "this is WSL, and a browser on Windows cannot reach an install made here",
            "Run `py install.py` on Windows, and give the client in WSL the config printed there, "
            "with only `command` changed to its /mnt/c/... form.",
        )
