"""The changes that install or upgrade the bridge."""

from __future__ import annotations

import compileall
import os
import stat
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from .. import EXTENSION_ID, SERVER_NAME
from ..config.home import ensure_home, write_atomically
from ..core.errors import BridgeError
from . import browsers, runtime
from .clients import CLIENTS, Client
from .config_file import ConfigFile
from .installation import Installation
from .interpreter import is_from_store
from .plan import Plan
from .receipt import Receipt


def plan_program(plan: Plan, install: Installation, receipt: Receipt, source: Path) -> None:
    """Copy and compile the code, and write the launcher."""
    _check_interpreter(install)
    folder = install.folder
    receipt.note_missing(folder)
    plan.delete(folder / runtime.STAGING)  # what a killed run left
    parts = runtime.outdated_parts(source, folder)
    if parts and not receipt.copied:
        _check_nothing_is_overwritten(folder)
        receipt.copied = True
    if parts:
        plan.add(
            f"copy the program and the extension to {folder}", partial(runtime.replace_parts, folder, parts)
        )
    if "web2md" not in parts and not runtime.is_compiled(folder):
        plan.add(
            "compile the program for this Python", partial(compileall.compile_dir, folder / "web2md", quiet=1)
        )
    plan.write("the launcher", install.launcher, install.launcher_bytes(), 0o755)
    commands = install.commands_file, install.commands_bytes(), 0o644
    if "extension" in parts:  # the file goes with the old folder, however right it is now
        plan.add(f"write the popup's commands: {commands[0]}", partial(write_atomically, *commands))
    else:
        plan.write("the popup's commands", *commands)


def plan_registration(
    plan: Plan, install: Installation, receipt: Receipt, user_data_dir: Path | None
) -> None:
    """Tell browsers where the launcher is, and which extension may start it."""
    manifest = browsers.manifest_bytes(install.launcher, [EXTENSION_ID, receipt.extension_id])
    remedy = "That browser will not find the host until you correct this and install again."
    if install.machine.system == "windows":  # the registry serves every user data folder
        plan.write("the host manifest", install.windows_manifest, manifest, 0o644)
        for key, names in browsers.registry_keys(install.shared).items():
            if key.read() != str(install.windows_manifest):
                write = partial(key.write, str(install.windows_manifest))
                plan.add(f"register the host for {', '.join(names)}: {key.name}", write, remedy)
        return
    if user_data_dir:
        files = {browsers.manifest_in(user_data_dir): ["the given folder"]}
    else:
        files = browsers.manifest_files(install.machine, install.shared)
    for path in map(Path, receipt.manifests):
        if path not in files and path.parents[1].is_dir() and not user_data_dir:
            files[path] = [f"the browser in {path.parents[1]}"]
    for path, names in files.items():
        receipt.note_missing(path.parent)
        plan.write(f"the host manifest for {', '.join(names)}", path, manifest, 0o644, remedy)
    receipt.manifests = sorted({*receipt.manifests, *map(str, files)})


def configs_to_write(install: Installation, receipt: Receipt, clients: Iterable[Client]) -> list[ConfigFile]:
    """Those of the clients asked for, and those set up earlier, which must follow a new Python or port."""
    configs = [
        ConfigFile(client, path) for client in clients for path in client.config_files(install.machine)
    ]
    for path, name in receipt.configs.items():
        with suppress(OSError, ValueError):
            if (earlier := ConfigFile(CLIENTS[name], Path(path))).runs(install.server):
                configs.append(earlier)
    return list(dict.fromkeys(configs))


def plan_clients(plan: Plan, install: Installation, receipt: Receipt, configs: Sequence[ConfigFile]) -> None:
    entry = install.client_entry
    for config in configs:
        description = f"add {SERVER_NAME} to {config.client.title} ({config.path})"
        remedy = f"The file is unchanged. Add this to it yourself:\n\n{config.client.with_entry('', entry)}"
        try:
            if (
                is_from_store(install.interpreter)
                and install.machine.user_home / "AppData" in config.path.parents
            ):
                raise ValueError("other programs cannot see what the Microsoft Store's Python writes there")
            if config.needs(entry):
                receipt.note_missing(config.path.resolve())
                plan.add(description, partial(config.add, entry), remedy)
            receipt.configs[str(config.path)] = config.client.name
        except (OSError, ValueError) as error:
            plan.refuse(description, error, remedy)


def plan_preparation(receipt: Receipt, receipt_file: Path) -> Plan:
    """The first changes. They include the receipt, so that even an interrupted run can be undone."""
    plan = Plan()
    folder = receipt_file.parent
    if not receipt.shared and not _is_private_home(folder):
        plan.add(f"prepare the private folder and its secret: {folder}", ensure_home)
    plan.write("the list of changes", receipt_file, receipt.to_bytes(), 0o644)
    return plan


def _is_private_home(folder: Path) -> bool:
    return (folder / "secret").exists() and (os.name == "nt" or stat.S_IMODE(folder.stat().st_mode) == 0o700)


def _check_nothing_is_overwritten(folder: Path) -> None:
    """An earlier copy of the program may be replaced, but not a checkout or unrelated files."""
    taken = [part for part in runtime.PARTS if os.path.lexists(folder / part)]
    if taken and ("web2md_bridge.py" not in taken or (folder / ".git").exists()):
        cause = f"{folder / taken[0]} is not the installer's to replace"
        raise BridgeError("file_error", cause, "Move it, or set WEB2MD_HOME to a folder of its own.")


def _check_interpreter(install: Installation) -> None:
    python = install.interpreter
    if is_from_store(python) and sys.version_info < (3, 11):
        cause = "browsers cannot see the registry keys that the Microsoft Store's Python 3.9 and 3.10 write"
        raise BridgeError("invalid_argument", cause, "Use Python 3.11 or newer, or one from python.org.")
    if install.shared and not _anyone_can_run(python, install):
        cause = f"--system needs a Python that every user can run, and {python} is private"
        raise BridgeError("invalid_argument", cause, "Run the installer with one installed for all users.")


def _anyone_can_run(program: Path, install: Installation) -> bool:
    if install.machine.system == "windows":
        return install.machine.user_home not in program.parents
    real = program.resolve()
    return all(path.stat().st_mode & stat.S_IXOTH for path in (real, *real.parents, *program.parents))
