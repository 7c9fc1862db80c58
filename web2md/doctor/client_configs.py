"""Whether each MCP client starts a server that can find this host."""

from __future__ import annotations

import json
import os
import re
import shutil
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from .. import SERVER_NAME
from ..install.clients import CLIENTS, Entry
from ..install.config_file import ConfigFile
from .finding import Finding, failure, ok, warning
from .program import server_trouble
from .subject import Subject

_CLAUDE_CODE = CLIENTS["claude-code"]
_SERVER = re.compile(r"web2md[_-]bridge")
_PYTHON = re.compile(r"py|(?:python|pypy)[\d.]*w?", re.IGNORECASE)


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
        data = config.read()
        text = data.decode("utf-8-sig")
        entry = client.entry_in(text)
    except UnicodeDecodeError:
        yield warning(f"{where} is not saved as UTF-8", f"Save it as UTF-8, then run {add}.")
        return
    except (OSError, ValueError) as error:
        yield warning(f"{where} cannot be read: {error}", f"Correct the file, then run {add}.")
        return
    if entry is None:
        if client is _CLAUDE_CODE and (projects := _projects_with_entry(text)):
            yield warning(f"{where} has {SERVER_NAME} only in {', '.join(projects)}", f"For all, run {add}.")
    elif client.rejects_bom and data.startswith(BOM_UTF8):
        fix = f'Save it as "UTF-8", not "UTF-8 with BOM", then restart {client.title}.'
        yield failure(f"{where} begins with a byte order mark, so {client.title} rejects it", fix)
    elif fault := _fault_of(subject, entry):
        yield failure(f"{where} {fault}", f"Run {add}, then restart {client.title}.")
    elif entry.get("disabled") is True or entry.get("enabled") is False:
        yield warning(f"{where} has {SERVER_NAME} switched off", f"Switch it on in {client.title}.")
    elif _is_indirect(entry):
        text = f"{where} starts the server through a variable or another program, which was not tried"
        yield warning(text, f"If {client.title} lacks the tools, run {add}.")
    else:
        yield ok(where)


def _is_indirect(entry: Entry) -> bool:
    """Some clients fill in ${NAME}, and a shell or a package runner can do anything."""
    name = Path(entry["command"]).stem
    ours = [entry["command"], entry.get("args"), (entry.get("env") or {}).get("WEB2MD_HOME")]
    return "${" in str(ours) or not (_PYTHON.fullmatch(name) or _SERVER.fullmatch(name))


def _fault_of(subject: Subject, entry: Entry) -> str:
    """Never quotes other arguments or variables, which can hold keys."""
    command, arguments, variables = entry.get("command"), entry.get("args", []), entry.get("env") or {}
    if not (isinstance(command, str) and isinstance(arguments, list) and isinstance(variables, dict)):
        return f"has no usable command for {SERVER_NAME}"
    words = [str(word) for word in (command, *arguments)]
    places = [index for index, word in enumerate(words) if _SERVER.search(Path(word).name)]
    if not places:
        return f"starts another program as {SERVER_NAME}"
    program = shutil.which(command, path=subject.machine.environ.get("PATH"))
    if not program and "${" not in command:
        return f"runs {command}, which cannot be found or run"
    if not program or _is_indirect(entry):
        return ""
    server = Path(words[places[0]])
    if server.suffix == ".py" and not (server.is_absolute() and server.is_file()):
        return f"runs {server}, which is not the full path of a file"
    if words[places[0] + 1 :]:
        return f"gives {server.name} arguments, and it serves MCP only with none"
    home = os.path.expanduser(str(variables.get("WEB2MD_HOME") or subject.machine.user_home / ".web2md"))
    if os.path.realpath(home) != os.path.realpath(subject.home):
        return f"looks for the host in {home}, not in {subject.home}"
    return server_trouble(subject, [program, *words[1:]], variables)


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
