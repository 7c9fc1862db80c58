import json
import os
import subprocess
import sys
import threading
import time

from tests.support.computer import environment_of
from tests.support.shared import ROOT
from web2md.install import config_file, runtime
from web2md.install.locks import only_installer

# The lock is the real one, but on Windows the registry is left alone.
INSTALLER = """
import os, pathlib, sys
from web2md.install.installer import Machine, main
Machine.current = lambda: Machine("linux", pathlib.Path.home(), os.environ)
sys.exit(main(sys.argv[1:]))
"""


def test_installers_started_together_wait_and_all_succeed(tmp_path):
    clients = ["cursor", "gemini", "codex"]
    options = {"env": environment_of(tmp_path), "stdin": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    with only_installer(tmp_path):
        command = [sys.executable, "-c", INSTALLER, "--client"]
        runs = [subprocess.Popen([*command, client], cwd=ROOT, **options) for client in clients]
        assert all(b"Waiting for another" in run.stderr.readline() for run in runs)
        assert not os.listdir(tmp_path)
    assert [(run.communicate()[1], run.returncode) for run in runs] == [(b"", 0)] * 3
    receipt = json.loads((tmp_path / ".web2md/install.json").read_bytes())
    assert sorted(receipt["configs"].values()) == sorted(clients)
    assert not (tmp_path / ".web2md" / runtime.STAGING).exists()


def test_a_save_by_a_running_claude_code_is_waited_for_and_kept(computer):
    computer.run()
    config, lock = computer.put(computer.user / ".claude.json", "{}"), computer.user / ".claude.json.lock"
    lock.mkdir()

    def finish_saving():
        config.write_text('{"numStartups": 2}')
        lock.rmdir()

    saving = threading.Timer(0.5, finish_saving)
    saving.start()
    computer.run("--client", "claude-code")
    saving.join()
    assert list(json.loads(config.read_bytes())) == ["numStartups", "mcpServers"]
    assert not lock.exists()


def test_an_abandoned_lock_does_not_stop_the_install(computer):
    lock = computer.user / ".claude.json.lock"
    lock.mkdir()
    os.utime(lock, (time.time() - 60,) * 2)
    computer.run("--client", "claude-code")
    assert b"web2md-agent" in (computer.user / ".claude.json").read_bytes()


def test_a_config_that_changes_under_us_is_left_alone(computer, monkeypatch):
    config = computer.put(computer.user / ".cursor/mcp.json", "{}")
    monkeypatch.setattr(config_file, "write_atomically", lambda *_: config.write_text('{"theirs": 1}'))
    assert "changed it just now" in computer.run("--client", "cursor", status=1)
    assert config.read_text() == '{"theirs": 1}'
