import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.computer import RUNNABLE_SYSTEM, environment_of
from tests.support.shared import BARE_ENVIRONMENT, ROOT, has_mode
from web2md import EXTENSION_ID
from web2md.install import runtime, swap


def start_host(manifest):
    """What the stand-in host reports when started as a browser would, with no environment."""
    launcher = json.loads(manifest.read_bytes())["path"]
    return json.loads(
        subprocess.check_output([launcher, "chrome-extension://x/"], env=BARE_ENVIRONMENT, cwd="/")
    )


def test_launcher_binds_home_and_port_and_outlives_the_source(computer):
    computer.system = RUNNABLE_SYSTEM
    home = computer.user / "別の home"
    os.environ.update(WEB2MD_HOME=str(home), WEB2MD_PORT="4567")
    output = computer.run()
    shutil.rmtree(computer.source)
    assert list(home.glob("web2md/__pycache__/__init__.*.pyc"))
    assert start_host(computer.chrome_manifest()) == ["1", str(home), "4567", "chrome-extension://x/"]
    assert has_mode(home, 0o700)
    entry = json.loads(output[output.index("{") :])["mcpServers"]["web2md-agent"]
    assert entry["args"] == [str(home / "web2md_bridge.py")]
    assert entry["env"] == {"WEB2MD_HOME": str(home), "WEB2MD_PORT": "4567"}


def test_default_config_has_no_environment(computer):
    assert '"env"' not in computer.run()


@pytest.mark.posix("manifests in browser folders")
def test_user_data_dir_is_the_only_browser_folder_touched(computer):
    computer.run("--user-data-dir", computer.user / "profile")
    assert sorted(path.name for path in computer.user.iterdir()) == [".web2md", "profile"]
    assert start_host(computer.user / "profile/NativeMessagingHosts/com.web2md.bridge.json")[0] == "1"


def test_second_run_changes_nothing(computer):
    computer.run("--client", "codex", "--client", "cursor")
    before = computer.files()
    assert "Already up to date" in computer.run("--client", "codex", "--client", "cursor")
    assert computer.files() == before


def test_upgrade_keeps_data_port_and_id_and_drops_stale_code(computer):
    computer.system = RUNNABLE_SYSTEM
    stale = computer.put(computer.source / "web2md/stale.py", "")
    os.environ["WEB2MD_PORT"] = "4567"
    computer.run(f" chrome-extension://{'A' * 32}/ ")
    kept = dict.fromkeys(("config.json", "history.db", "history.db-wal", "exports/a.md", "paused"), b"mine")
    for name, data in kept.items():
        computer.put(computer.home / name, data)
    kept["secret"] = (computer.home / "secret").read_bytes()

    del os.environ["WEB2MD_PORT"]
    stale.unlink()
    computer.release("2")
    computer.put(computer.source / "web2md/data/model.bin", b"\0\1")
    computer.put(computer.source / "web2md/._resource_fork.py", b"\0")
    computer.run()
    manifest = computer.chrome_manifest()
    assert start_host(manifest)[:3] == ["2", str(computer.home), "4567"]
    origins = json.loads(manifest.read_bytes())["allowed_origins"]
    assert origins == [f"chrome-extension://{EXTENSION_ID}/", f"chrome-extension://{'a' * 32}/"]
    assert {name: (computer.home / name).read_bytes() for name in kept} == kept
    assert list(runtime.read_part(computer.home, "web2md")) == ["web2md/__init__.py", "web2md/data/model.bin"]


@pytest.mark.parametrize("failing_rename", range(4))
def test_failed_swap_without_atomic_exchange_is_rolled_back(computer, monkeypatch, failing_rename):
    computer.run()
    before = computer.files()
    computer.release("2")
    real_rename, calls = os.rename, iter(range(99))

    def rename(origin, destination):
        if next(calls) == failing_rename:
            raise PermissionError(13, "In use")
        real_rename(origin, destination)

    monkeypatch.setattr(swap, "_exchange_atomically", lambda *_: False)
    monkeypatch.setattr(os, "rename", rename)
    assert "In use" in computer.run(status=1)
    assert computer.files() == before


def test_ctrl_c_during_the_swap_waits_for_its_end(computer, monkeypatch):
    computer.run()
    computer.release("2")
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    monkeypatch.setattr(swap, "_exchange_atomically", lambda *_: signal.raise_signal(signal.SIGINT))
    assert "Interrupted" in computer.run(status=130)
    signal.signal(signal.SIGINT, previous)
    assert runtime.outdated_parts(computer.source, computer.home) == {}


@pytest.mark.posix("atomic exchange of folders")
def test_kill_at_any_file_operation_leaves_a_working_install(computer):
    computer.run()
    if not swap._exchange_atomically(
        computer.put(computer.root / "a", ""), computer.put(computer.root / "b", "")
    ):
        pytest.skip("this file system cannot exchange two paths")
    for moment in range(1, 500):
        computer.release(str(moment + 1))
        if (child := os.fork()) == 0:
            upgrade_and_die(computer, moment)
        finished = os.waitpid(child, 0)[1] == 0
        assert start_host(computer.chrome_manifest())[0] in (str(moment), str(moment + 1))
        assert (computer.home / "extension/manifest.json").exists()
        computer.run()
        assert not (computer.home / runtime.STAGING).exists()
        if finished:
            break
    assert finished and moment > 5


def upgrade_and_die(computer, moment):
    countdown = iter(range(moment - 1, -1, -1))

    def watch(event, _):
        if event in ("os.rename", "os.mkdir", "os.remove", "ctypes.dlsym") and next(countdown) == 0:
            os._exit(9)

    try:
        sys.addaudithook(watch)
        computer.run()
        os._exit(0)
    finally:
        os._exit(1)


@pytest.mark.parametrize("damage", ["missing part", "truncated file"])
def test_damaged_source_leaves_the_install_alone(computer, damage):
    computer.run()
    before = computer.files()
    if damage == "missing part":
        shutil.rmtree(computer.source / "extension")
    else:
        computer.put(computer.source / "web2md/cut.py", "def cut(")
    assert "Copy the whole folder again" in computer.run(status=1)
    assert computer.files() == before


@pytest.mark.parametrize("text", ["{", "[]", '{"manifests": "/"}', '{"folder": 1}'])
def test_a_damaged_receipt_stops_a_removal(computer, text):
    computer.run()
    computer.put(computer.home / "install.json", text)
    before = computer.files()
    assert "install.json is damaged" in computer.run("--uninstall", status=1)
    assert computer.files() == before


def test_unrelated_files_in_the_home_are_not_replaced(computer):
    computer.put(computer.home / "extension/notes.txt", "mine")
    before = computer.files()
    assert "not the installer's to replace" in computer.run(status=1)
    computer.run("--uninstall")
    assert computer.files() == before


def test_program_unpacked_in_the_home_is_not_deleted(computer):
    os.environ["WEB2MD_HOME"] = str(computer.source)
    computer.run()
    computer.run("--uninstall")
    assert sorted(path.name for path in computer.source.iterdir()) == sorted(runtime.PARTS)


@pytest.mark.parametrize("system", ["linux", "macos", "windows"])
def test_dry_run_lists_exactly_what_a_real_run_does(computer, system):
    computer.system = system
    pristine = computer.files()
    for arguments in (["--client", "vscode", "--client", "claude-code"], ["--uninstall"]):
        before = computer.files(), dict(computer.registry.values)
        listed = [line.removeprefix("Would ") for line in computer.run(*arguments, "--dry-run").splitlines()]
        assert (computer.files(), computer.registry.values) == before
        done = computer.run(*arguments).split("\n\n")[0].splitlines()[1:]
        assert [line.strip() for line in done] == listed != []
    assert (computer.files(), computer.registry.values) == (pristine, {})


def test_uninstall_keeps_history_until_purged(computer):
    computer.run()
    working = ("endpoints/1.json", "host.log", "host.log.1", "paused")
    for name in ("history.db", "config.json", "exports/a.md", "other.txt", *working):
        computer.put(computer.home / name, "x")
    assert "--purge" in computer.run("--uninstall")
    assert sorted(os.listdir(computer.home)) == ["config.json", "exports", "history.db", "other.txt"]
    computer.run("--uninstall", "--purge")
    assert os.listdir(computer.home) == ["other.txt"]


def test_uninstall_spares_what_another_install_took_over(computer):
    computer.system = RUNNABLE_SYSTEM
    computer.run("--client", "cursor")
    os.environ["WEB2MD_HOME"] = str(computer.user / "second")
    computer.run("--client", "cursor")
    del os.environ["WEB2MD_HOME"]
    computer.run("--uninstall")
    assert start_host(computer.chrome_manifest())[1] == str(computer.user / "second")
    assert "second" in (computer.user / ".cursor/mcp.json").read_text("utf-8")


@pytest.mark.parametrize(
    "arguments",
    [["abc"], ["--client", "emacs"], ["--purge"], ["--system", "--client", "codex"], ["--user-data-dir", ""]],
)
def test_bad_arguments_change_nothing(computer, arguments):
    with pytest.raises(SystemExit, match="2"):
        computer.run(*arguments)
    assert not os.listdir(computer.user)


def test_bad_port_is_named(computer):
    os.environ["WEB2MD_PORT"] = "http"
    assert "WEB2MD_PORT is 'http'" in computer.run(status=1)
    assert not os.listdir(computer.user)


@pytest.mark.posix("symbolic links for ordinary users")
def test_real_program_installs_and_removes_itself_through_a_linked_home(tmp_path):
    (tmp_path / "real").mkdir()
    user = tmp_path / "link"
    user.symlink_to(tmp_path / "real")
    home = user / "日本語 home"

    def run(script, *arguments, **variables):
        environment = {"HOME": str(user), "LC_ALL": "C", **variables}
        command = [sys.executable, script, *arguments]
        subprocess.run(command, env=environment, stdin=subprocess.DEVNULL, capture_output=True, check=True)

    run(ROOT / "install.py", WEB2MD_HOME=str(home))
    assert (home / "extension/manifest.json").read_bytes() == (ROOT / "extension/manifest.json").read_bytes()
    run(home / "install.py", "--client", "gemini")
    entry = json.loads((user / ".gemini/settings.json").read_bytes())["mcpServers"]["web2md-agent"]
    assert entry["env"] == {"WEB2MD_HOME": str(home)}
    assert Path(entry["command"]).is_absolute()
    run(home / "install.py", "--uninstall")
    assert not os.listdir(user)


@pytest.mark.parametrize("script", ["install.py", "web2md_bridge.py"])
def test_old_python_gets_a_plain_message(tmp_path, script):
    code = "import runpy, sys; sys.version_info = (3, 6); runpy.run_path(sys.argv[1], run_name='__main__')"
    command = [sys.executable, "-c", code, ROOT / script]
    result = subprocess.run(
        command, env=environment_of(tmp_path), cwd=ROOT, capture_output=True, text=True, check=False
    )
    assert result.returncode == 1
    assert result.stderr.startswith("Web2MD Bridge needs Python 3.9 or newer")
