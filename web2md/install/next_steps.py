"""What the user still has to do once the installer has finished."""

from __future__ import annotations

from collections.abc import Sequence

from .. import EXTENSION_ID, SERVER_NAME
from .browsers import sandboxed_browsers
from .clients import CLIENTS, Client
from .installation import Installation


def after_install(
    install: Installation, configured: Sequence[Client], upgraded: bool, extension_id: str
) -> str:
    machine = install.machine
    extension = install.folder / "extension"
    if upgraded:
        browser_step = f"Open chrome://extensions and reload Web2MD Bridge, or load it from:\n   {extension}"
    else:
        browser_step = (
            'Open chrome://extensions, turn on "Developer mode", click "Load unpacked" and choose:\n'
            f"   {extension}\n"
            "   Then pin its icon from the toolbar's extensions menu: its popup shows and pauses agents."
        )
    if extension_id != EXTENSION_ID:
        browser_step += f"\n   Skip this where a policy installs the extension, as {extension_id}."
    steps = [browser_step, _client_step(install, configured)]
    heading = "Each user now has two steps left:" if install.shared else "Two steps are left:"
    paragraphs = [heading, *(f"{number}. {step}" for number, step in enumerate(steps, 1))]
    if sandboxed := sandboxed_browsers(machine):
        paragraphs.append(
            f"Note: {', '.join(sandboxed)} cannot start the host from a sandbox. "
            "Use a browser from a deb or rpm package."
        )
    if machine.is_wsl:
        paragraphs.append(
            "Note: this is WSL, and a browser on Windows cannot reach an install made here. For that "
            "browser, run the installer on Windows, and give the client in WSL the config printed there, "
            "with only `command` changed to its /mnt/c/... form."
        )
    if machine.environ.get("SUDO_USER") and not install.shared:
        paragraphs.append("Note: this ran under sudo. To install for yourself, run it without.")
    return "\n\n".join(paragraphs)


def _client_step(install: Installation, configured: Sequence[Client]) -> str:
    # Never indented, so that it pastes cleanly.
    config = CLIENTS["cursor"].with_entry("", install.client_entry).rstrip()
    command = install.machine.command_line(install.interpreter, install.folder / "install.py")
    how = f"{command} --client NAME\n   where NAME is one of {', '.join(CLIENTS)}."
    if configured:
        titles = ", ".join(dict.fromkeys(client.title for client in configured))
        opening = f"Restart {titles}. To add {SERVER_NAME} to another MCP client, run:"
    else:
        opening = f"Add {SERVER_NAME} to your MCP client, then restart the client:"
    return f"{opening}\n   {how}\n   Or paste this into the client's config:\n\n{config}"
