"""Where each Chromium browser looks for a native host's manifest."""

from __future__ import annotations

import json
import shutil
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from .. import HOST_NAME
from ..core.jsonbytes import dump_indented
from .machine import Machine, RegistryKey, may_exist

MANIFEST_NAME = f"{HOST_NAME}.json"


@dataclass(frozen=True)
class Browser:
    """Data folders are relative to `Machine.app_data`: the stable channel's first, then the others'."""

    name: str
    linux_folders: tuple[str, ...]
    macos_folders: tuple[str, ...]
    linux_commands: tuple[str, ...]
    macos_app: str
    # Browsers without places of their own read Chrome's.
    registry_vendor: str = r"Google\Chrome"
    linux_system_folder: str = "etc/opt/chrome/native-messaging-hosts"
    macos_system_folder: str = "Library/Google/Chrome/NativeMessagingHosts"


CHROME = Browser(
    "Chrome",
    ("google-chrome", "google-chrome-beta", "google-chrome-unstable", "google-chrome-canary"),
    ("Google/Chrome", "Google/Chrome Beta", "Google/Chrome Dev", "Google/Chrome Canary"),
    ("google-chrome", "google-chrome-stable"),
    "Google Chrome.app",
)
BROWSERS = (
    CHROME,
    Browser(
        "Chromium",
        ("chromium",),
        ("Chromium",),
        ("chromium", "chromium-browser"),
        "Chromium.app",
        "Chromium",
        "etc/chromium/native-messaging-hosts",
        "Library/Application Support/Chromium/NativeMessagingHosts",
    ),
    Browser(
        "Edge",
        ("microsoft-edge", "microsoft-edge-beta", "microsoft-edge-dev"),
        ("Microsoft Edge", "Microsoft Edge Beta", "Microsoft Edge Dev", "Microsoft Edge Canary"),
        ("microsoft-edge", "microsoft-edge-stable"),
        "Microsoft Edge.app",
        r"Microsoft\Edge",
        "etc/opt/edge/native-messaging-hosts",
        "Library/Microsoft/Edge/NativeMessagingHosts",
    ),
    Browser(
        "Brave",
        tuple(f"BraveSoftware/Brave-Browser{channel}" for channel in ("", "-Beta", "-Nightly")),
        ("BraveSoftware/Brave-Browser",),
        ("brave-browser", "brave"),
        "Brave Browser.app",
    ),
    Browser("Vivaldi", ("vivaldi", "vivaldi-snapshot"), ("Vivaldi",), ("vivaldi",), "Vivaldi.app"),
    Browser("Arc", (), ("Arc/User Data",), (), "Arc.app"),
)

# Their sandbox hides the system's Python from the host. Paths are relative to the user's home.
_SANDBOXED = {
    "Chromium (Snap)": "snap/chromium",
    "Brave (Snap)": "snap/brave",
    "Vivaldi (Snap)": "snap/vivaldi",
    "Chrome (Flatpak)": ".var/app/com.google.Chrome",
    "Chromium (Flatpak)": ".var/app/org.chromium.Chromium",
    "Edge (Flatpak)": ".var/app/com.microsoft.Edge",
    "Brave (Flatpak)": ".var/app/com.brave.Browser",
    "Vivaldi (Flatpak)": ".var/app/com.vivaldi.Vivaldi",
}


def manifest_files(machine: Machine, shared: bool) -> dict[Path, list[str]]:
    """On macOS and Linux: each manifest to write, with the browsers that read it."""
    files: dict[Path, list[str]] = {}
    for browser in BROWSERS:
        for folder in _system_folders(machine, browser) if shared else _user_folders(machine, browser):
            files.setdefault(folder / MANIFEST_NAME, []).append(browser.name)
    return files


def registry_keys(shared: bool) -> dict[RegistryKey, list[str]]:
    """On Windows: each key that must name the manifest, with the browsers that read it."""
    hive = "HKEY_LOCAL_MACHINE" if shared else "HKEY_CURRENT_USER"
    keys: dict[RegistryKey, list[str]] = {}
    for browser in BROWSERS:
        key = RegistryKey(rf"{hive}\Software\{browser.registry_vendor}\NativeMessagingHosts\{HOST_NAME}")
        keys.setdefault(key, []).append(browser.name)
    return keys


def manifest_in(user_data_dir: Path) -> Path:
    return user_data_dir / "NativeMessagingHosts" / MANIFEST_NAME


def sandboxed_browsers(machine: Machine) -> list[str]:
    return [name for name, folder in _SANDBOXED.items() if may_exist(machine.user_home / folder)]


def manifest_bytes(launcher: Path, extension_ids: Iterable[str]) -> bytes:
    manifest = {
        "name": HOST_NAME,
        "description": "Web2MD Bridge native host",
        "path": str(launcher),
        "type": "stdio",
        "allowed_origins": [f"chrome-extension://{id_}/" for id_ in dict.fromkeys(extension_ids)],
    }
    return dump_indented(manifest)


def launcher_named_by(manifest: Path) -> Path | None:
    """The program that a manifest starts; None if the file cannot be read or is no manifest."""
    try:
        return Path(json.loads(manifest.read_bytes())["path"])
    except (OSError, ValueError, KeyError, TypeError):
        return None


def _system_folders(machine: Machine, browser: Browser) -> list[Path]:
    if machine.system == "macos":
        return [machine.root / browser.macos_system_folder]
    return [machine.root / browser.linux_system_folder] if browser.linux_folders else []


def _user_folders(machine: Machine, browser: Browser) -> list[Path]:
    if machine.system == "macos":
        names = browser.macos_folders
        homes = (machine.root, machine.user_home)
        installed = any(may_exist(home / "Applications" / browser.macos_app) for home in homes)
    else:
        names = browser.linux_folders
        search_path = machine.environ.get("PATH", "")
        installed = any(shutil.which(command, path=search_path) for command in browser.linux_commands)
    # A browser that has never run has no folder yet. Chrome's is always written, as others read it too.
    expected = names[:1] if installed or browser is CHROME else ()
    return [
        manifest_in(machine.app_data / name).parent
        for name in names
        if name in expected or may_exist(machine.app_data / name)
    ]
