"""The changes that remove the bridge. Whatever now belongs to another install is left alone."""

from __future__ import annotations

import os
import shutil
from contextlib import suppress
from functools import partial
from pathlib import Path

from .. import SERVER_NAME
from . import browsers, runtime
from .clients import CLIENTS
from .config_file import ConfigFile
from .installation import Installation
from .plan import Plan
from .receipt import Receipt

_WORKING_FILES = ("secret", "endpoints", "host.log*", "paused")
_USER_DATA = ("history.db*", "config.json", "exports")


def plan_clients(plan: Plan, install: Installation, receipt: Receipt) -> None:
    """Look in every known config, since the user may have pasted the entry."""
    clients = {path: client for client in CLIENTS.values() for path in client.config_files(install.machine)}
    clients.update({Path(path): CLIENTS[name] for path, name in receipt.configs.items()})
    for path, client in clients.items():
        config = ConfigFile(client, path)
        description = f"remove {SERVER_NAME} from {client.title} ({path})"
        remedy = "The file is unchanged. Remove the entry yourself."
        try:
            if SERVER_NAME.encode() in config.read() and config.runs(install.server):
                created_by_us = str(path.resolve()) in receipt.created
                plan.add(description, partial(config.remove, install.server, created_by_us), remedy)
        except (OSError, ValueError) as error:
            if isinstance(error, ValueError) or str(path) in receipt.configs:
                plan.refuse(description, error, remedy)


def plan_registration(
    plan: Plan, install: Installation, receipt: Receipt, user_data_dir: Path | None
) -> None:
    if install.machine.system == "windows":
        for key in browsers.registry_keys(install.shared):
            if (manifest := key.read()) and Path(manifest) == install.windows_manifest:
                plan.add(f"delete {key.name}", key.delete)
        plan.delete(install.windows_manifest)
        return
    if user_data_dir:
        likely = [browsers.manifest_in(user_data_dir)]
    else:
        likely = list(browsers.manifest_files(install.machine, install.shared))
    for path in sorted({*likely, *map(Path, receipt.manifests)}):
        if browsers.launcher_named_by(path) == install.launcher:
            plan.delete(path)


def plan_program(plan: Plan, install: Installation, receipt: Receipt) -> None:
    plan.delete(install.launcher)
    if receipt.copied:
        for name in (runtime.STAGING, "__pycache__", *runtime.PARTS):
            plan.delete(install.folder / name)
    else:
        plan.delete(install.commands_file)


def plan_home(plan: Plan, home: Path, purge: bool) -> None:
    """Delete only our own files: the folder may hold other things."""
    for pattern in _WORKING_FILES + (_USER_DATA if purge else ()):
        for path in sorted(home.glob(pattern)):
            if pattern == "endpoints" and os.name == "nt" and path.is_dir():
                # Windows will not delete the empty file that a running host holds as its lock.
                remove = partial(shutil.rmtree, path, ignore_errors=True)
                plan.add(f"delete {path}, except the lock of any open browser", remove)
            else:
                plan.delete(path)


def has_user_data(home: Path) -> bool:
    return any(any(home.glob(pattern)) for pattern in _USER_DATA)


def plan_tidying(plan: Plan, receipt: Receipt, receipt_file: Path) -> None:
    """Last of all, so that an interrupted removal can be run again."""
    plan.delete(receipt_file)
    if plan.changes:
        folders = {receipt_file.parent, *map(Path, receipt.created)}
        plan.add("delete the installer's folders that are now empty", partial(_remove_empty, folders))


def _remove_empty(folders: set[Path]) -> None:
    for folder in sorted(folders, reverse=True):
        with suppress(OSError):
            folder.rmdir()
