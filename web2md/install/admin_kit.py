"""What an administrator needs to force-install the extension, where policy forbids unpacked ones."""

from __future__ import annotations

import json
import re
from functools import partial
from pathlib import Path
from urllib.parse import quote

from .. import HOST_NAME
from ..core.errors import BridgeError
from ..core.jsonbytes import dump_indented
from . import crx, kit_files, runtime
from .machine import Machine
from .plan import Plan

_RECORD = "kit.json"
_UNKNOWN_ID = "ID_NOT_KNOWN_UNTIL_PACKED"


def base_url(text: str) -> str:
    """The folder's URL, ending in a slash, from it or from the URL of the update XML in it."""
    url = text.strip().removesuffix(f"/{kit_files.UPDATE_NAME}")
    if not re.fullmatch(r"(?i:https?://[^/@?#\s]+|file://[^/@?#\s]*)(/[^?#]*)?", url):
        cause = "--kit-url must be a folder's http, https or file URL, with no password or query"
        raise BridgeError("invalid_argument", cause, "Give one such as https://intranet.example/web2md/.")
    return quote(url, safe="%/:@[]&=+,").rstrip("/") + "/"


def write(machine: Machine, folder: Path, url: str | None, dry_run: bool) -> None:
    """Write or refresh the kit. The signing key in it, and so the id, is kept."""
    earlier = _read_record(folder)
    url = base_url(url or earlier.get("url") or folder.as_uri())
    extension, key, package = folder / "extension", folder / "extension.pem", folder / kit_files.CRX_NAME
    files = _files_to_pack(url)
    packer = crx.find_packer(machine)

    def packing_command() -> list[str]:
        return crx.packing_command(packer or "chrome", extension, key if key.exists() else None)

    plan = Plan()
    plan.write("the kit's settings", folder / _RECORD, dump_indented({"host": HOST_NAME, "url": url}), 0o644)
    if not crx.id_if_it_holds(package, files):
        if package.exists() and not key.exists():
            cause = f"the signing key {key} is missing, and a new one would change the extension's id"
            raise BridgeError("file_error", cause, f"Put it back, or delete {package.name} to start anew.")
        plan.delete(extension)
        plan.add(f"copy the extension to {extension}", partial(runtime.write_files, extension, files))
        if packer:
            plan.add(f"pack it with {packer}", partial(crx.pack, packing_command()))
    _run(plan, dry_run)

    extension_id = crx.id_if_it_holds(package, files)
    packing = machine.command_line(*packing_command())
    readme = kit_files.instructions(extension_id or _UNKNOWN_ID, url, packing, runtime.install_command())
    texts = {**kit_files.deployment_files(extension_id or _UNKNOWN_ID, url), "README.txt": readme.encode()}
    plan = Plan()
    if extension_id or not package.exists():  # an earlier kit stays usable until the new one is packed
        for name, data in texts.items():
            plan.write("the kit's file", folder / name, data, 0o644)
    if key.exists():
        plan.write("the signing key, for you alone to read", key, key.read_bytes(), 0o600)
    _run(plan, dry_run)
    if dry_run:
        return
    if extension_id:
        print(f"\nThe kit is ready, for extension id {extension_id} at {url}")
        print(f"Keep {key} private, and follow {folder / 'README.txt'}.")
    elif packer:
        step = f"Run this to see why, or with another browser, and then --admin-kit again:\n   {packing}"
        raise BridgeError("file_error", f"{packer} did not pack the extension", step)
    else:
        print(f"\nThe kit is not finished, as no browser was found to pack it. Run:\n   {packing}")
        print("Then run --admin-kit again, which fills in the id.")


def _read_record(folder: Path) -> dict[str, str]:
    """The settings of an earlier kit. Any other folder's files are not ours to replace."""
    try:
        record = dict(json.loads((folder / _RECORD).read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        record = {}
    if record.get("host") == HOST_NAME:
        return record
    if any(path.name != "extension.pem" and path.name[0] != "." for path in folder.glob("*")):
        raise BridgeError("file_error", f"{folder} holds other files", "Give --admin-kit a new folder.")
    return {}


def _files_to_pack(url: str) -> runtime.Files:
    part = runtime.source_part(runtime.source_folder(), "extension")
    files = {name.removeprefix("extension/"): data for name, data in part.items()}
    manifest = json.loads(files["manifest.json"])
    manifest.pop("key", None)  # the package is signed with the administrator's key, not this one
    manifest["update_url"] = url + kit_files.UPDATE_NAME  # the policy's URL serves the first install only
    return {**files, "manifest.json": dump_indented(manifest)}


def _run(plan: Plan, dry_run: bool) -> None:
    if dry_run:
        plan.show()
    else:
        plan.carry_out()
