"""Whether each MCP client starts a server that can find this host."""

from __future__ import annotations

import json
import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from .. import SERVER_NAME
from ..setup.clients import CLIENTS, Entry
from ..setup.config_file import ConfigFile
from .finding import Finding, failure, ok, warning
from .subject import Subject

_CLAUDE_CODE = CLIENTS["claude-code"]


def check_clients(subject: Subject) -> Iterator[Finding]:
    machine = subject.machine
    configs = [
        ConfigFile(client, path) for client in CLIENTS.values() for path in client.config_files(machine)
    ]
    configs += [
        ConfigFile(CLIENTS[name], Path(path))
        for path, name in subject.receipt.configs.items()
        if name in CLIENTS
    ]
    findings = [finding for config in dict.fromkeys(configs) for finding in _check(subject, config)]
    findings += _misplaced_in_claude_code(subject)
    fix = f"Run `{subject.installer('--client', 'NAME')}`, where NAME is one of {', '.join(CLIENTS)}."
    yield from findings or [warning(f"no MCP client that this program knows has {SERVER_NAME}", fix)]


def _check(subject: Subject, config: ConfigFile) -> Iterator[Finding]:
    client = config.client
    where = f"{client.title} ({config.path})"
    add = f"`{subject.installer('--client', client.name)}`"
    try:
        text = config.read().decode("utf-8-sig")
        entry = client.entry_in(text)
    except (OSError, ValueError) as error:
        yield warning(f"{where} cannot be read: {error}", f"Correct the file, then run {add}.")
        return
    if entry is None:
        if client is _CLAUDE_CODE and (projects := _projects_with_entry(text)):
            yield warning(f"{where} has {SERVER_NAME} only in {', '.join(projects)}", f"For all, run {add}.")
    elif fault := _fault_of(subject, entry):
        yield failure(f"{where} {fault}", f"Run {add}, then restart {client.title}.")
    elif entry.get("disabled") is True or entry.get("enabled") is False:
        yield warning(f"{where} has {SERVER_NAME} switched off", f"Switch it on in {client.title}.")
    else:
        yield ok(where)


def _fault_of(subject: Subject, entry: Entry) -> str:
    """Never quotes other arguments or variables, which can hold keys."""
    command, arguments, variables = entry.get("command"), entry.get("args", []), entry.get("env") or {}
    if not (isinstance(command, str) and isinstance(arguments, list) and isinstance(variables, dict)):
        return f"has no usable command for {SERVER_NAME}"
    words = [Path(str(word)) for word in (command, *arguments)]
    server = next((word for word in words if word.stem in ("web2md_bridge", "web2md-bridge")), None)
    if server is None:
        return f"starts another program as {SERVER_NAME}"
    if not shutil.which(command, path=subject.machine.environ.get("PATH")):
        return f"runs {command}, which cannot be found or run"
    if server.suffix == ".py" and not (server.is_absolute() and server.is_file()):
        return f"runs {server}, which is not the full path of a file"
    home = Path(str(variables.get("WEB2MD_HOME") or subject.machine.user_home / ".web2md")).expanduser()
    if home.resolve() != subject.home.resolve():
        return f"looks for the host in {home}, not in {subject.home}"
    return ""


def _projects_with_entry(text: str) -> list[str]:
    """`claude mcp add` enters a server for one project, unless told otherwise."""
    with suppress(ValueError, KeyError, TypeError, AttributeError):
        projects = json.loads(text)["projects"]
        return [name for name, project in projects.items() if SERVER_NAME in project.get("mcpServers", {})]
    return []


def _misplaced_in_claude_code(subject: Subject) -> Iterator[Finding]:
    machine = subject.machine
    folders = (machine.folder("CLAUDE_CONFIG_DIR", machine.user_home / ".claude"), Path(".claude").absolute())
    fix = f"Remove it there, and run `{subject.installer('--client', _CLAUDE_CODE.name)}`."
    for folder in dict.fromkeys(folders):
        for path in (folder / "settings.json", folder / "settings.local.json"):
            with suppress(OSError, ValueError):
                if _CLAUDE_CODE.entry_in(path.read_text("utf-8-sig")) is not None:
                    yield warning(f"{SERVER_NAME} is in {path}, where Claude Code ignores it", fix)
