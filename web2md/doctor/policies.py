"""The browser policies that can block the extension or the host. Those from the cloud cannot be seen."""

from __future__ import annotations

import json
import plistlib
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from typing import Any, NamedTuple
from xml.parsers.expat import ExpatError

from .. import HOST_NAME
from ..install import json_config
from ..install.machine import Machine
from .finding import Finding, failure, ok, warning
from .subject import Subject

Policies = dict[str, Any]


class _Places(NamedTuple):
    linux_folder: str
    macos_domain: str
    registry_vendor: str


_PLACES = {
    "Chrome": _Places("etc/opt/chrome", "com.google.Chrome", r"Google\Chrome"),
    "Chromium": _Places("etc/chromium", "org.chromium.Chromium", "Chromium"),
    "Edge": _Places("etc/opt/edge", "com.microsoft.Edge", r"Microsoft\Edge"),
    "Brave": _Places("etc/brave", "com.brave.Browser", r"BraveSoftware\Brave"),
}


def check_policies(subject: Subject) -> Iterator[Finding]:
    findings = [
        Finding(finding.level, f"{browser}'s policy {finding.text}", finding.fix)
        for browser, places in _PLACES.items()
        for finding in _obstacles(subject, _read(subject.machine, places))
    ]
    yield from findings or [
        ok("none on this machine blocks it; chrome://policy also shows those from the cloud")
    ]


def _obstacles(subject: Subject, policies: Policies) -> Iterator[Finding]:
    ids = subject.extension_ids
    if policies.get("NativeMessagingUserLevelHosts") == 0 and not subject.receipt.shared:
        yield failure(
            "NativeMessagingUserLevelHosts forbids a user's own native hosts",
            f"Ask an administrator to run `{subject.installer('--system')}`.",
        )
    is_blocked = {"*", HOST_NAME} & _listed(policies, "NativeMessagingBlocklist")
    if is_blocked and HOST_NAME not in _listed(policies, "NativeMessagingAllowlist"):
        yield failure(
            "NativeMessagingBlocklist blocks the native host",
            f"Ask an administrator to add {HOST_NAME} to NativeMessagingAllowlist.",
        )
    # An entry for our id replaces the lists of the one for every extension.
    general, own = _extension_settings(policies, {"*"}), _extension_settings(policies, ids)
    settings = (general or {}) if own is None else own
    if ban := _ban_on_unpacked(policies, general or {}, own or {}, ids):
        yield failure(
            f"{ban} forbids loading the extension unpacked",
            f"Run `{subject.installer('--admin-kit', 'DIR')}`, and give that folder to an administrator.",
        )
    exempt = f"Ask an administrator to exempt {subject.receipt.extension_id} in ExtensionSettings."
    blocked = _listed(settings, "blocked_permissions") - _listed(settings, "allowed_permissions")
    if needed := sorted(blocked & _permissions(subject)):
        yield failure(f"ExtensionSettings denies the extension {', '.join(needed)}", exempt)
    if hosts := sorted(_listed(settings, "runtime_blocked_hosts")):
        yield warning(f"ExtensionSettings keeps the extension from reading {', '.join(hosts[:5])}", exempt)


def _permissions(subject: Subject) -> set[str]:
    with suppress(OSError, ValueError, KeyError, TypeError):  # `check_files` reports these
        return set(json.loads((subject.folder / "extension/manifest.json").read_bytes())["permissions"])
    return {"nativeMessaging"}


def _ban_on_unpacked(policies: Policies, general: Policies, own: Policies, ids: set[str]) -> str:
    """The policy that forbids it, unless the administrator installs the extension anyway."""
    mode = own.get("installation_mode")
    forced = {entry.partition(";")[0] for entry in _listed(policies, "ExtensionInstallForcelist")}
    if ids & forced or mode in ("force_installed", "normal_installed"):
        return ""
    if {"*", *ids} & _listed(policies, "ExtensionInstallBlocklist"):
        return "ExtensionInstallBlocklist"
    # With every extension blocked, the allow list admits an id only if it is packed.
    if any(each in ("blocked", "removed") for each in (mode, general.get("installation_mode"))):
        return "ExtensionSettings"
    if "ExtensionDeveloperModeSettings" in policies:
        return "ExtensionDeveloperModeSettings" if policies["ExtensionDeveloperModeSettings"] == 1 else ""
    return "DeveloperToolsAvailability" if policies.get("DeveloperToolsAvailability") == 2 else ""


def _extension_settings(policies: Policies, ids: set[str]) -> Policies | None:
    """The entry of ExtensionSettings that names one of these ids."""
    scopes = policies.get("ExtensionSettings", {})
    with suppress(ValueError, TypeError, AttributeError):
        scopes = json.loads(scopes) if isinstance(scopes, str) else scopes  # the registry holds JSON text
        for scope, entry in scopes.items():
            if ids & set(map(str.strip, scope.split(","))):
                return dict(entry)
    return None


def _listed(policies: Policies, name: str) -> set[str]:
    value = policies.get(name)
    items = list(value.values()) if isinstance(value, dict) else value  # the registry numbers a list's items
    return set(map(str, items)) if isinstance(items, list) else set()


def _read(machine: Machine, places: _Places) -> Policies:
    """Later sources win. One that cannot be read is passed over, as the browser does."""
    policies: Policies = {}
    if machine.system == "windows":
        for hive in ("HKEY_CURRENT_USER", "HKEY_LOCAL_MACHINE"):
            with suppress(OSError):
                policies.update(_registry_tree(hive, rf"Software\Policies\{places.registry_vendor}"))
    elif machine.system == "macos":
        managed = machine.root / "Library/Managed Preferences"
        for folder in (managed, managed / machine.environ.get("USER", machine.user_home.name)):
            with suppress(OSError, ValueError, TypeError, ExpatError):
                policies.update(plistlib.loads((folder / f"{places.macos_domain}.plist").read_bytes()))
    else:
        with suppress(OSError):
            for path in sorted((machine.root / places.linux_folder / "policies/managed").iterdir()):
                with suppress(OSError, ValueError, TypeError):
                    policies.update(json_config.load(path.read_text("utf-8-sig")))
    return policies


def _registry_tree(hive: str, path: str) -> Policies:
    winreg = import_module("winreg")  # only Windows has it
    with winreg.OpenKey(getattr(winreg, hive), path, 0, winreg.KEY_READ) as key:
        key_count, value_count, _ = winreg.QueryInfoKey(key)
        tree = dict(winreg.EnumValue(key, index)[:2] for index in range(value_count))
        children = [winreg.EnumKey(key, index) for index in range(key_count)]
    return {**tree, **{child: _registry_tree(hive, rf"{path}\{child}") for child in children}}
