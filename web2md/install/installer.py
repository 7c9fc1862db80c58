"""The installer's command line."""

from __future__ import annotations

import argparse
import io
import os
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from .. import SERVER_NAME, VERSION
from ..config.home import home_dir, preferred_port
from ..core.errors import BridgeError
from . import admin_kit, install_plan, next_steps, runtime, uninstall_plan
from .clients import CLIENTS, Client
from .config_file import ConfigFile
from .installation import Installation
from .interpreter import lasting_interpreter
from .locks import only_installer
from .machine import Machine
from .plan import Plan
from .receipt import RECEIPT_NAME, Receipt


@dataclass(frozen=True)
class _Target:
    """The install that a run is about, and the parts of it that are this run's to change."""

    install: Installation
    receipt: Receipt
    receipt_file: Path
    owns_program: bool  # false for one user of an install for all users
    owns_user_files: bool  # false for the administrator of such an install


def main(argv: Sequence[str], command: str | None = None) -> int:
    options = _parse(argv, command)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a Windows pipe could not carry every path
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    umask = os.umask(0o022)  # an administrator's stricter one would hide shared code from its users
    try:
        machine = Machine.current()
        if options.admin_kit:
            admin_kit.write(machine, options.admin_kit, options.kit_url, options.dry_run)
            return 0
        with only_installer(machine.root if options.system else machine.user_home):
            target = _find_target(machine, options.system)
            if options.system and not options.dry_run:
                _check_administrator(target.install)
            plan = _uninstall(target, options) if options.uninstall else _install(target, options)
    except BridgeError as error:
        return _fail([str(error)])
    except OSError as error:
        return _fail([str(BridgeError("file_error", str(error)))])
    except KeyboardInterrupt:
        _fail(["Interrupted. Run the same command again to finish."])
        return 130
    finally:
        os.umask(umask)
    return _fail(plan.problems) if plan.problems else 0


def _parse(argv: Sequence[str], command: str | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog=command,
        description="Install, upgrade or remove Web2MD Bridge. It needs no network.",
        epilog="WEB2MD_HOME (default ~/.web2md) and WEB2MD_PORT (default 12315) set the folder and port.",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("extension_id", nargs="?", type=_extension_id, metavar="EXTENSION_ID", help="a further id to allow")
    add(
        "--client",
        action="append",
        default=[],
        type=str.lower,
        choices=list(CLIENTS),
        metavar="NAME",
        help=f"add {SERVER_NAME} to this client's config; may be repeated: {', '.join(CLIENTS)}",
    )
    add("--user-data-dir", type=_folder, metavar="DIR", help="register only in this browser data folder")
    add("--system", action="store_true", help="install for all users; needs an administrator")
    add("--dry-run", action="store_true", help="list the changes and make none")
    add("--uninstall", action="store_true", help="undo the install, keeping history, settings and exports")
    add("--purge", action="store_true", help="with --uninstall: delete those too")
    add("--admin-kit", type=_folder, metavar="DIR", help="only write what is needed to deploy by policy")
    add("--kit-url", metavar="URL", help="with --admin-kit: the folder from which browsers will fetch it")
    options = parser.parse_args(argv)
    if options.kit_url and not options.admin_kit:
        parser.error("--kit-url goes with --admin-kit")
    if options.admin_kit and any(
        (options.extension_id, options.client, options.user_data_dir, options.system, options.uninstall)
    ):
        parser.error("--admin-kit installs nothing, so it takes only --kit-url and --dry-run")
    if options.purge and not options.uninstall:
        parser.error("--purge goes with --uninstall")
    if options.system and (options.client or options.user_data_dir or options.purge):
        parser.error("--system touches no user's files, so it takes no --client, --user-data-dir or --purge")
    return options


def _extension_id(text: str) -> str:
    match = re.fullmatch(r"(?:id:\s*|chrome-extension://)?([a-p]{32})/?", text.strip().lower())
    if not match:
        raise argparse.ArgumentTypeError(
            f"{text!r} is not 32 letters from a to p, as chrome://extensions shows"
        )
    return match[1]


def _folder(text: str) -> Path:
    if not text.strip():
        raise argparse.ArgumentTypeError("the path is empty")
    return Path(text).expanduser().absolute()


def _find_target(machine: Machine, system: bool) -> _Target:
    source = runtime.source_folder()
    running = Receipt.read(source / RECEIPT_NAME)
    runs_installed_copy = running.describes(source)
    uses_shared_copy = runs_installed_copy and running.shared and not system
    if system:
        folder = machine.shared_folder
    elif uses_shared_copy:
        folder = Path(running.folder)
    else:
        if runs_installed_copy and not os.environ.get("WEB2MD_HOME"):
            os.environ["WEB2MD_HOME"] = running.folder  # an installed copy updates its own folder
        folder = home_dir()
    receipt_file = home_dir() / f"shared-{RECEIPT_NAME}" if uses_shared_copy else folder / RECEIPT_NAME
    receipt = Receipt.read(receipt_file)
    receipt.folder, receipt.shared = str(folder), system
    shared = system or uses_shared_copy
    if not shared and os.environ.get("WEB2MD_PORT"):
        receipt.port = preferred_port()
    install = Installation(machine, folder, lasting_interpreter(machine), receipt.port, shared)
    return _Target(install, receipt, receipt_file, not uses_shared_copy, not system)


def _check_administrator(install: Installation) -> None:
    nearest = next(path for path in (install.folder, *install.folder.parents) if path.exists())
    probe = nearest / f".web2md-{os.getpid()}"  # os.access ignores Windows permissions
    try:
        probe.mkdir()
    except PermissionError:
        step = "Run it with sudo, or on Windows from a terminal opened as administrator."
        raise BridgeError("file_error", f"--system must write to {nearest}", step) from None
    probe.rmdir()


def _install(target: _Target, options: argparse.Namespace) -> Plan:
    install, receipt = target.install, target.receipt
    upgraded = install.launcher.exists() and target.owns_program
    plan = Plan()
    if target.owns_program:
        receipt.extension_id = options.extension_id or receipt.extension_id
        install_plan.plan_program(plan, install, receipt, runtime.source_folder())
        install_plan.plan_registration(plan, install, receipt, options.user_data_dir)
    elif options.extension_id or options.user_data_dir:
        cause = "this copy is installed for all users, and only an administrator registers it"
        raise BridgeError("invalid_argument", cause, "Use --system, or give only --client.")
    clients = [CLIENTS[name] for name in options.client]
    if target.owns_user_files and not clients and not options.dry_run and sys.stdin and sys.stdin.isatty():
        clients = _offer_clients(install)
    configs = install_plan.configs_to_write(install, receipt, clients)
    install_plan.plan_clients(plan, install, receipt, configs)
    plan.changes[:0] = install_plan.plan_preparation(receipt, target.receipt_file).changes
    if _run(plan, f"Installing Web2MD Bridge {VERSION}", "Already up to date.", options.dry_run):
        configured = [config.client for config in configs if _is_configured(config, install)]
        print(f"\n{next_steps.after_install(install, configured, upgraded, receipt.extension_id)}")
    return plan


def _uninstall(target: _Target, options: argparse.Namespace) -> Plan:
    install, receipt, folder = target.install, target.receipt, target.receipt_file.parent
    plan = Plan()
    if target.owns_user_files:
        uninstall_plan.plan_clients(plan, install, receipt)
    if target.owns_program:
        uninstall_plan.plan_registration(plan, install, receipt, options.user_data_dir)
        uninstall_plan.plan_program(plan, install, receipt)
    if target.owns_user_files and (options.purge or (target.owns_program and target.receipt_file.exists())):
        uninstall_plan.plan_home(plan, folder, options.purge)
    uninstall_plan.plan_tidying(plan, receipt, target.receipt_file)
    if _run(plan, "Removing Web2MD Bridge", f"Nothing is installed in {folder}.", options.dry_run):
        if plan.changes:
            print("\nNow remove the extension at chrome://extensions.")
        if target.owns_user_files and uninstall_plan.has_user_data(folder):
            print(f"Your history, settings and exports stay in {folder}; --uninstall --purge deletes them.")
    return plan


def _run(plan: Plan, heading: str, when_empty: str, dry_run: bool) -> bool:
    """Carry out the plan, or only show it. Returns whether it was carried out."""
    if not plan.changes:
        print(when_empty)
    elif dry_run:
        plan.show()
    else:
        print(heading)
        plan.carry_out()
    return not dry_run


def _offer_clients(install: Installation) -> list[Client]:
    chosen = []
    with suppress(EOFError):
        for client in CLIENTS.values():
            configs = [ConfigFile(client, path) for path in client.config_files(install.machine)]
            if client.is_present(install.machine) and not all(
                _is_configured(each, install) for each in configs
            ):
                answer = input(f"Add {SERVER_NAME} to {client.title}? [Y/n] ")
                if answer.strip().lower() in ("", "y", "yes"):
                    chosen.append(client)
    return chosen


def _is_configured(config: ConfigFile, install: Installation) -> bool:
    try:
        return config.runs(install.server)
    except (OSError, ValueError):
        return False


def _fail(messages: Sequence[str]) -> int:
    sys.stdout.flush()
    print("", *messages, sep="\n", file=sys.stderr)
    return 1
