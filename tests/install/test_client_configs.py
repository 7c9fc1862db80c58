import io
import json
import os
import random
import sys

import pytest

from tests.support.shared import has_mode
from web2md.install import json_config, toml_config
from web2md.install.clients import CLIENTS

ENTRY = {"command": "C:\\Py 3\\python.exe", "args": ['/山田 "x"/s.py'], "env": {"WEB2MD_PORT": "4567"}}
OTHER = '{\n  "mcpServers": {\n    "other": {"command": "a // b", "args": [",]"]}\n  },\n  "n": 1.50\n}\n'
COMMENTED = """// Mine
{
\t"servers": { /* none { yet */
\t\t"other": {"url": "https://example.com/"}, // keep me
\t},
\t"inputs": [],
}
"""
TOML = """# Mine
model = "x"  # inline
notes = '''
[mcp_servers.web2md-agent]
'''
when = 1979-05-27 07:32:00Z

[mcp_servers.other]
args = [
  "a", # ]
  ["b"],
]

[[hooks]]
on = { a.b = -1.5e3, "c d" = true }

[projects.'C:\\x']
trust_level = "trusted\\u00e9"
"""
OLD_TOML_ENTRIES = [
    '[mcp_servers."web2md-agent"]\ncommand = "old"\nargs = [\n"o",\n]\ntimeout = 9\n'
    '[mcp_servers.web2md-agent.env]\nKEEP = "1"\nWEB2MD_HOME = "/old"',
    "[mcp_servers.web2md-agent]\ncommand = 'old'\ntimeout = 9\nenv = { KEEP = '1', WEB2MD_HOME = '/old' }\n",
    "[mcp_servers]\nweb2md-agent = { command = 'old', timeout = 9, env = { KEEP = '1' } }\n",
    "mcp_servers.web2md-agent.command = 'old'\nmcp_servers.web2md-agent.timeout = 9\n"
    "mcp_servers.web2md-agent.env.KEEP = '1'\n[after]\nx = 1\n",
]
FILES = {"cursor": ".cursor/mcp.json", "vscode": ".config/Code/User/mcp.json", "codex": ".codex/config.toml"}
FILES["claude-code"] = ".claude.json"


def is_subsequence(old, new):
    remaining = iter(new)
    return all(character in remaining for character in old)


@pytest.mark.parametrize(
    ("system", "name", "path"),
    [
        *(("linux", name, path) for name, path in FILES.items()),
        ("linux", "gemini", ".gemini/settings.json"),
        ("macos", "claude-desktop", "Library/Application Support/Claude/claude_desktop_config.json"),
        ("windows", "claude-desktop", "AppData/Roaming/Claude/claude_desktop_config.json"),
        ("windows", "vscode", "AppData/Roaming/Code/User/mcp.json"),
    ],
)
def test_each_client_gets_its_own_file_and_key(computer, system, name, path):
    computer.system = system
    computer.run("--client", name)
    document = (toml_config.load if name == "codex" else json.loads)(
        (computer.user / path).read_text("utf-8")
    )
    key = {"codex": "mcp_servers", "vscode": "servers"}.get(name, "mcpServers")
    assert document[key]["web2md-agent"]["args"] == [str(computer.home / "web2md_bridge.py")]


def test_moved_and_packaged_configs_are_found(computer):
    computer.system = "windows"
    package = computer.user / "AppData/Local/Packages/Claude_pzs8sxrjxfjjc"
    package.mkdir(parents=True)
    os.environ.update(CODEX_HOME=str(computer.user / "a"), CLAUDE_CONFIG_DIR=str(computer.user / "b"))
    computer.run("--client", "claude-desktop", "--client", "codex", "--client", "claude-code")
    assert (package / "LocalCache/Roaming/Claude/claude_desktop_config.json").exists()
    assert (computer.user / "a/config.toml").exists() and (computer.user / "b/.claude.json").exists()


def test_a_byte_order_mark_is_dropped_where_the_client_rejects_it(computer):
    path = computer.user / ".config/Claude/claude_desktop_config.json"
    config = computer.put(path, b'\xef\xbb\xbf{"a": 1}')
    before = computer.files()
    computer.run("--client", "claude-desktop")
    assert config.read_bytes().startswith(b'{"a": 1')
    computer.run("--uninstall")
    assert computer.files() == before


@pytest.mark.parametrize("saved_as", ["plain", "bom and crlf"])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        *(("cursor", text) for text in (OTHER, "", " \n", "{}", '{"a":1}', "// only a comment")),
        ("vscode", COMMENTED),
        *(("codex", text) for text in (TOML, "", "a = 1", 'mcp_servers = { x = { command = "y" } }\n')),
    ],
)
def test_everything_else_is_kept_and_uninstall_restores_the_file(computer, name, text, saved_as):
    original = (text if saved_as == "plain" else "\ufeff" + text.replace("\n", "\r\n")).encode()
    config = computer.put(computer.user / FILES[name], original)
    config.chmod(0o640)
    before = computer.files()
    computer.run("--client", name)
    written = config.read_bytes()
    assert CLIENTS[name].runs(written.decode("utf-8-sig"), computer.home / "web2md_bridge.py")
    assert is_subsequence(original.strip(), written)
    assert b"\r\n" not in original or written.count(b"\n") == written.count(b"\r\n")
    assert has_mode(config, 0o640)
    [backup] = config.parent.glob("*.bak")
    assert backup.read_bytes() == original and has_mode(backup, 0o600)
    computer.run("--uninstall")
    assert computer.files() == before


@pytest.mark.parametrize(("name", "text"), [("cursor", OTHER), ("codex", TOML)])
def test_uninstall_keeps_later_edits(computer, name, text):
    config = computer.put(computer.user / FILES[name], text)
    computer.run("--client", name)
    config.write_bytes(config.read_bytes().replace(b"other", b"renamed"))
    computer.run("--uninstall")
    assert config.read_text("utf-8") == text.replace("other", "renamed")
    assert os.listdir(config.parent) == [config.name]


def test_existing_entry_keeps_the_users_fields_and_comes_back(computer):
    old = {"command": "python3", "timeout": 9, "env": {"WEB2MD_API_KEY": "k", "WEB2MD_PORT": "1"}}
    original = json.dumps({"mcpServers": {"web2md-agent": old}})
    config = computer.put(computer.user / FILES["cursor"], original)
    computer.run("--client", "cursor")
    entry = json.loads(config.read_bytes())["mcpServers"]["web2md-agent"]
    assert (entry["timeout"], entry["env"]) == (9, {"WEB2MD_API_KEY": "k"}) and os.path.isabs(
        entry["command"]
    )
    computer.run("--uninstall")
    assert config.read_text("utf-8") == original


def test_upgrade_carries_a_new_port_to_clients_set_up_earlier(computer):
    computer.run("--client", "cursor", "--client", "codex")
    computer.put(computer.user / FILES["codex"], "# The user took it out\n")
    os.environ["WEB2MD_PORT"] = "4567"
    computer.run()
    assert '"WEB2MD_PORT": "4567"' in (computer.user / FILES["cursor"]).read_text("utf-8")
    assert (computer.user / FILES["codex"]).read_text("utf-8") == "# The user took it out\n"


@pytest.mark.posix("symbolic links for ordinary users")
def test_symlinked_config_stays_a_link(computer):
    real = computer.put(computer.user / "dotfiles/claude.json", OTHER)
    link = computer.user / FILES["claude-code"]
    link.symlink_to(real)
    computer.run("--client", "claude-code")
    assert link.is_symlink() and "web2md-agent" in real.read_text("utf-8")
    assert os.listdir(real.parent) == [real.name]


@pytest.mark.parametrize(
    ("name", "content", "mode", "cause"),
    [
        ("cursor", '{"mcpServers": {', 0o644, "line 1"),
        ("cursor", "{,}", 0o644, "Expecting"),
        ("cursor", "[]", 0o644, "JSON object"),
        ("cursor", '{"mcpServers": []}', 0o644, "servers by name"),
        ("cursor", "{}".encode("utf-16"), 0o644, "UTF-8"),
        ("cursor", "{}", 0o444, "read-only"),
        ("claude-code", "{} // no comments here", 0o644, "line 1"),
        ("codex", 'a = 1\nb = "C:\\Users"\n', 0o644, "line 2"),
    ],
)
def test_unsafe_file_is_left_alone_with_lines_to_paste(computer, name, content, mode, cause):
    config = computer.put(computer.user / FILES[name], content)
    config.chmod(mode)
    original = config.read_bytes()
    problem = computer.run("--client", name, "--client", "gemini", status=1).split("Could not")[1]
    assert cause in problem
    assert CLIENTS[name].runs(problem.split("\n\n", 1)[1], computer.home / "web2md_bridge.py")
    assert config.read_bytes() == original and not list(config.parent.glob("*.bak"))
    assert (computer.user / ".gemini/settings.json").exists()


@pytest.mark.parametrize(("terminal", "expected"), [(True, [".cursor/mcp.json"]), (False, [])])
def test_clients_found_are_offered_only_in_a_terminal(computer, monkeypatch, terminal, expected):
    for folder in (".cursor", ".codex", ".gemini"):
        (computer.user / folder).mkdir()
    answers = io.StringIO("\nn\n")
    answers.isatty = lambda: terminal
    monkeypatch.setattr(sys, "stdin", answers)
    assert ("Claude" in computer.run(), answers.tell() > 0) == (False, terminal)
    candidates = (".cursor/mcp.json", ".codex/config.toml", ".gemini/settings.json")
    assert [name for name in candidates if (computer.user / name).exists()] == expected


@pytest.mark.parametrize("text", OLD_TOML_ENTRIES)
def test_every_spelling_of_a_toml_entry_is_updated_and_removed(text):
    tomllib = pytest.importorskip("tomllib")
    updated = CLIENTS["codex"].with_entry(text, ENTRY)
    entry = {**ENTRY, "timeout": 9, "env": {"KEEP": "1", "WEB2MD_PORT": "4567"}}
    assert tomllib.loads(updated) == {**tomllib.loads(text), "mcp_servers": {"web2md-agent": entry}}
    assert not tomllib.loads(CLIENTS["codex"].without_entry(updated)).get("mcp_servers")


@pytest.mark.parametrize("seed", range(5))
def test_json_edits_agree_with_edits_of_the_value(seed):
    generator = random.Random(seed)
    values = ["//", "/*", ",}", '\\"', "é", None, [], {}, {"a": [1, {}]}]

    def gap():
        return generator.choice(["", " ", "\n", "\r\n\t", ' /* ,"} */ ', " // c,\n"])

    for _ in range(100):
        expected = {
            name: generator.choice(values) for name in generator.sample("abcd", generator.randrange(4))
        }
        members = [
            f'{gap()}"{name}"{gap()}:{gap()}{json.dumps(value)}{gap()}' for name, value in expected.items()
        ]
        trailing = generator.choice(["", ","]) if members else ""
        text = f"{gap()}{{{','.join(members)}{trailing}{gap()}}}{gap()}"
        for name in generator.choices("abcd", k=4):
            if name in expected and generator.random() < 0.6:
                del expected[name]
                text = json_config.drop(text, [name])
            else:
                expected[name] = generator.choice(values)
                text = json_config.put(text, [name], expected[name])
            assert json_config.load(text) == expected


@pytest.mark.parametrize("name", ["cursor", "codex"])
@pytest.mark.parametrize(
    ("old", "kept"), [({"url": "https://example.com/", "type": "http"}, {}), ({"cwd": "/x"}, {"cwd": "/x"})]
)
def test_remote_entry_is_replaced_and_a_partial_one_completed(name, old, kept):
    client = CLIENTS[name]
    assert client.entry_in(client.with_entry(client.with_entry("", old), ENTRY)) == {**kept, **ENTRY}
