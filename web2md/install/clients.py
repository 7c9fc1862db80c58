"""The MCP clients: where each keeps its servers, and how ours is entered there."""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from .. import SERVER_NAME
from . import json_config, toml_config
from .machine import Machine, may_exist

Entry = dict[str, Any]  # command, args and perhaps env
OUR_VARIABLES = ("WEB2MD_HOME", "WEB2MD_PORT")


class Syntax(Protocol):
    def load(self, text: str) -> Any: ...
    def put(self, text: str, path: Sequence[str], value: Any) -> str: ...
    def drop(self, text: str, path: Sequence[str]) -> str: ...


@dataclass(frozen=True)
class Client:
    """The methods that take a config's text raise ValueError if it cannot be understood."""

    name: str
    title: str
    config_files: Callable[[Machine], list[Path]]
    servers_key: str = "mcpServers"
    syntax: Syntax = json_config
    strict_json: bool = False  # the client itself rejects comments
    rejects_bom: bool = False
    locks_config: bool = False  # the client rewrites the file as it runs, under a lock

    def is_present(self, machine: Machine) -> bool:
        """Whether its config, or a folder of its own for one, exists."""
        return any(
            may_exist(path if path.parent == machine.user_home else path.parent)
            for path in self.config_files(machine)
        )

    def entry_in(self, text: str) -> Entry | None:
        entry = self._servers(text).get(SERVER_NAME)
        return entry if isinstance(entry, dict) else None

    def runs(self, text: str, server: Path) -> bool:
        """Whether the config's entry starts this copy of the server."""
        arguments = (self.entry_in(text) or {}).get("args")
        return isinstance(arguments, list) and str(server) in arguments

    def with_entry(self, text: str, entry: Entry) -> str:
        """Add the entry or update it, keeping the user's own fields, such as a timeout."""
        path = (self.servers_key, SERVER_NAME)
        old = self.entry_in(text)
        if old is not None and old.keys().isdisjoint(("url", "httpUrl")):
            return self._updated(text, old, entry)
        if old is not None:  # a remote server, none of whose fields apply
            text = self.syntax.drop(text, path)
        if self.syntax.load(text).get(self.servers_key) is None:
            return self.syntax.put(text, path[:1], {SERVER_NAME: entry})
        return self.syntax.put(text, path, entry)

    def without_entry(self, text: str) -> str:
        while SERVER_NAME in self._servers(text):  # JSON lets a name repeat
            text = self.syntax.drop(text, (self.servers_key, SERVER_NAME))
        return text

    def _updated(self, text: str, old: Entry, entry: Entry) -> str:
        path = (self.servers_key, SERVER_NAME)
        merge_environment = isinstance(old.get("env"), dict)
        for field, value in entry.items():
            if old.get(field) != value and not (field == "env" and merge_environment):
                text = self.syntax.put(text, (*path, field), value)
        for variable in OUR_VARIABLES if merge_environment else ():
            value = entry.get("env", {}).get(variable)
            if value is None and variable in old["env"]:
                text = self.syntax.drop(text, (*path, "env", variable))
            elif value != old["env"].get(variable):
                text = self.syntax.put(text, (*path, "env", variable), value)
        return text

    def _servers(self, text: str) -> dict[str, Any]:
        document = json.loads(text) if self.strict_json and text.strip() else self.syntax.load(text)
        if not isinstance(document, dict):
            raise ValueError("it does not hold a JSON object")
        servers = document.get(self.servers_key)
        if servers is not None and not isinstance(servers, dict):
            raise ValueError(f"{self.servers_key} does not hold servers by name")
        return servers or {}


def _claude_desktop_files(machine: Machine) -> list[Path]:
    folders = [machine.app_data / "Claude"]
    if machine.system == "windows":
        # The MSIX build reads a private copy, though its "Edit Config" may open the usual file.
        packages = sorted((machine.local_app_data / "Packages").glob("Claude_*"))
        folders += [package / "LocalCache/Roaming/Claude" for package in packages]
    return [folder / "claude_desktop_config.json" for folder in folders]


CLIENTS = {
    client.name: client
    for client in (
        Client(
            "claude-code",
            "Claude Code",
            lambda machine: [machine.folder("CLAUDE_CONFIG_DIR", machine.user_home) / ".claude.json"],
            strict_json=True,
            locks_config=True,
        ),
        Client("claude-desktop", "Claude Desktop", _claude_desktop_files, strict_json=True, rejects_bom=True),
        Client("cursor", "Cursor", lambda machine: [machine.user_home / ".cursor/mcp.json"]),
        Client("vscode", "VS Code", lambda machine: [machine.app_data / "Code/User/mcp.json"], "servers"),
        Client(
            "codex",
            "Codex",
            lambda machine: [machine.folder("CODEX_HOME", machine.user_home / ".codex") / "config.toml"],
            "mcp_servers",
            toml_config,
        ),
        Client("gemini", "Gemini CLI", lambda machine: [machine.user_home / ".gemini/settings.json"]),
    )
}
