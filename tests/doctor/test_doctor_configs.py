"""What `doctor` says of policies, client configs and the user's own files."""

import json
import plistlib
import shutil
import sys

import pytest

from web2md import EXTENSION_ID, HOST_NAME, VERSION
from web2md.core.document import Document
from web2md.history import History

FORCED = {"ExtensionInstallForcelist": [f"{EXTENSION_ID};https://it.test/update.xml"]}
RESTRICTED = {"blocked_permissions": ["nativeMessaging"], "runtime_blocked_hosts": ["*://hr.test"]}
BLOCKED, ALLOWED = {"installation_mode": "blocked"}, {"installation_mode": "allowed"}


def config(patient, **change):
    entry = {"command": sys.executable, "args": [str(patient.home / "web2md_bridge.py")], **change}
    return json.dumps({"mcpServers": {"web2md-agent": entry}})


def line_for(patient, **change):
    patient.put(patient.user / ".cursor/mcp.json", config(patient, **change))
    return patient.line("Client")


@pytest.mark.parametrize(
    ("policies", "expected"),
    [
        ({"NativeMessagingUserLevelHosts": False}, "--system"),
        ({"NativeMessagingUserLevelHosts": True}, None),
        ({"NativeMessagingBlocklist": ["*"]}, "NativeMessagingAllowlist"),
        ({"NativeMessagingBlocklist": ["*"], "NativeMessagingAllowlist": [HOST_NAME]}, None),
        ({"ExtensionInstallBlocklist": ["*"], "ExtensionInstallAllowlist": [EXTENSION_ID]}, "--admin-kit"),
        ({"ExtensionInstallBlocklist": ["*"], **FORCED}, None),
        ({"DeveloperToolsAvailability": 2}, "--admin-kit"),
        ({"DeveloperToolsAvailability": 2, "ExtensionDeveloperModeSettings": 0}, None),
        ({"ExtensionDeveloperModeSettings": 1}, "--admin-kit"),
        ({"ExtensionSettings": {"*": {"installation_mode": "blocked"}}}, "--admin-kit"),
        ({"ExtensionSettings": {"*": {"blocked_permissions": ["nativeMessaging"]}}}, "nativeMessaging"),
        ({"ExtensionSettings": {"*": {"runtime_blocked_hosts": ["*://hr.test"]}}}, "*://hr.test"),
        (
            {"ExtensionSettings": {"*": {"blocked_permissions": ["usb", "webRequest"]}}},
            "extension webRequest",
        ),
        ({"ExtensionSettings": {"*": {"blocked_permissions": ["usb"]}}}, None),
        ({"ExtensionSettings": {"*": BLOCKED, EXTENSION_ID: ALLOWED}}, "--admin-kit"),
        ({"ExtensionSettings": {"*": RESTRICTED, EXTENSION_ID: ALLOWED}}, None),
        ({"ExtensionSettings": {f"{'a' * 32}, {EXTENSION_ID}": BLOCKED}}, "--admin-kit"),
        ({"ExtensionSettings": 7, "NativeMessagingBlocklist": "*"}, None),
        ([1], None),
    ],
)
def test_linux_policies(patient, policies, expected):
    patient.system = "linux"
    patient.put(patient.root / "etc/opt/edge/policies/managed/a.json", "{broken")
    patient.put(patient.root / "etc/opt/edge/policies/managed/b.json", json.dumps(policies))
    line = patient.line("Policy")
    assert (expected in line and "Edge's policy" in line) if expected else line.startswith("ok")


@pytest.mark.posix("shell scripts, and a Mac's launcher is one")
def test_macos_policies_reach_a_tools_error(patient):
    patient.system = "macos"
    patient.install()
    managed = patient.root / "Library/Managed Preferences"
    patient.put(managed / "com.google.Chrome.plist", "<?xml broken")
    policies = plistlib.dumps({"NativeMessagingUserLevelHosts": False}, fmt=plistlib.FMT_BINARY)
    patient.put(managed / patient.user.name / "com.google.Chrome.plist", policies)
    assert "Chrome's policy NativeMessagingUserLevelHosts" in patient.tool_error()


def test_windows_policies_of_the_machine_beat_the_users(patient):
    patient.system = "windows"
    patient.registry.trees = {
        r"HKCU\Software\Policies\Google\Chrome": {
            "NativeMessagingUserLevelHosts": 0,
            "NativeMessagingBlocklist": {"1": "*"},
        },
        r"HKLM\Software\Policies\Google\Chrome": {
            "NativeMessagingUserLevelHosts": 1,
            "ExtensionSettings": '{"*": {"installation_mode": "blocked"}}',
        },
    }
    lines = patient.line("Policy")
    assert "NativeMessagingBlocklist" in lines and "ExtensionSettings forbids" in lines
    assert "UserLevelHosts" not in lines


def test_clients_that_the_installer_set_up_pass(installed):
    assert "no MCP client" in installed.line("Client")
    installed.install("--client", "codex", "--client", "vscode", "--client", "claude-code")
    assert [line.split()[0] for line in installed.line("Client").splitlines()] == ["ok"] * 3


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"command": "/moved/python3"}, "/moved/python3, which cannot be found"),
        ({"args": ["~/.web2md/web2md_bridge.py"]}, "not the full path"),
        ({"command": "npx", "args": ["other", "--key=hunter2"]}, "starts another program"),
        ({"env": {"WEB2MD_HOME": "/elsewhere", "KEY": "hunter2"}}, "looks for the host in /elsewhere"),
        ({"args": "hunter2"}, "no usable command"),
        ({"disabled": True}, "switched off"),
        ({"env": {"WEB2MD_HOME": "~no-such-user/x"}}, "looks for the host in ~no-such-user/x"),
        ({"env": {"WEB2MD_HOME": "a\0b"}}, "FAIL Client"),
    ],
)
def test_a_wrong_client_entry_is_named(installed, change, expected):
    line = line_for(installed, **change)
    assert expected in line and "hunter2" not in line


def test_an_entry_that_would_not_serve_this_version_fails(installed):
    old = shutil.copytree(installed.home, installed.user / "old", ignore=shutil.ignore_patterns("*.pyc"))
    about = old / "web2md/__init__.py"
    about.write_text(about.read_text().replace(VERSION, "0.0.1"))
    assert "(Web2MD Bridge 0.0.1)" in line_for(installed, args=[str(old / "web2md_bridge.py")])
    refusing = installed.put(installed.user / "web2md_bridge.py", "raise SystemExit('needs Python 3.9')")
    assert "needs Python 3.9" in line_for(installed, args=[str(refusing)])
    server = str(installed.home / "web2md_bridge.py")
    line = line_for(installed, args=[server, "--key=hunter2"])
    assert "serves MCP only with none" in line and "hunter2" not in line
    assert line_for(installed, args=["-u", server]).startswith("ok")


@pytest.mark.parametrize(
    "change",
    [
        {"args": ["${userHome}/.web2md/web2md_bridge.py"]},
        {"command": "${env:PYTHON}"},
        {"env": {"WEB2MD_HOME": "${HOME}/.web2md"}},
        pytest.param(
            {"command": "sh", "args": ["-c", "touch ~/ran; python3 ~/.web2md/web2md_bridge.py"]},
            marks=pytest.mark.posix("sh"),
        ),
    ],
)
def test_an_entry_that_only_the_client_can_follow_is_neither_failed_nor_run(installed, change):
    line = line_for(installed, **change)
    assert line.startswith("warn") and "was not tried" in line and not (installed.user / "ran").exists()


@pytest.mark.parametrize(
    ("file", "encoding", "expected"),
    [
        (".config/Claude/claude_desktop_config.json", "utf-8-sig", "byte order mark"),
        (".cursor/mcp.json", "utf-8-sig", "ok Client"),
        (".cursor/mcp.json", "utf-16", "is not saved as UTF-8"),
    ],
)
def test_a_config_as_powershell_saves_it(installed, file, encoding, expected):
    installed.system = "linux"  # whose folders the cases name
    installed.put(installed.user / file, config(installed).encode(encoding))
    assert expected in installed.line("Client")


def test_entries_that_a_client_does_not_read_are_named(patient):
    servers = {"mcpServers": {"web2md-agent": {"command": "python3"}}}
    patient.put(patient.user / ".claude/settings.json", json.dumps(servers))
    patient.put(patient.user / ".claude.json", json.dumps({"projects": {"/src/app": servers}}))
    patient.put(patient.user / ".gemini/settings.json", "{broken")
    lines = patient.line("Client")
    assert "settings.json, where Claude Code ignores it" in lines and "only in /src/app" in lines
    assert "cannot be read" in lines


def test_settings_pause_and_history(patient):
    History().save(Document("Some text.", "Title", "https://a.test/", id="abc123"))
    assert patient.line("History").startswith("ok History 1 page in")
    patient.put(patient.home / "config.json", '{"denny": []}')
    patient.put(patient.home / "paused", "")
    patient.put(patient.home / "history.db", "not a database at all" * 10)
    before = patient.files()
    output = patient.doctor()
    assert "unknown setting 'denny'" in output and "paused" in output and "It is damaged" in output
    assert patient.files() == before
