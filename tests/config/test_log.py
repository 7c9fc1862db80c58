"""The host's log: private, small, and never a cause of failure."""

import os
import re
import subprocess
import sys
from unittest import mock

from tests.support.shared import ROOT, has_mode
from web2md.config import log as hostlog


def test_an_event_is_one_short_line_with_no_url_or_secret(home):
    home.mkdir()
    hostlog.log(f"fatal: 100% of https://me:pw@a.test/private?x=1\nand {'ab12' * 16} \udcff {'x' * 9000}")
    (line,) = (home / "host.log").read_text("utf-8").splitlines()
    assert "fatal: 100% of [removed] and [removed]" in line and len(line) < 400


def test_two_hosts_at_once_keep_it_small_whole_and_private(home):
    home.mkdir()
    script = "from web2md.config.log import log\nfor n in range(600): log(f'error {n} ' + 'x' * 200)"
    hosts = [subprocess.Popen([sys.executable, "-c", script], cwd=ROOT, stderr=subprocess.PIPE) for _ in "ab"]
    assert [(host.communicate()[1], host.returncode) for host in hosts] == [(b"", 0)] * 2
    # When both rotate at the same instant, the older file is lost.
    assert {path.name for path in home.iterdir()} - {"host.log.1"} == {"host.log"}
    for path in home.iterdir():
        assert has_mode(path, 0o600) and path.stat().st_size < hostlog.MAX_BYTES * 1.5
        if os.name == "posix":  # Windows appends in two steps, so lines of the same instant can overlap
            lines = path.read_text().splitlines()
            assert all(re.fullmatch(r".{19} \[\d+\] error \d+ x{200}", line) for line in lines)


def test_a_log_that_cannot_be_renamed_just_now_loses_no_line(home):
    home.mkdir()
    (home / "host.log").write_text("old\n" * hostlog.MAX_BYTES)
    with mock.patch.object(os, "rename", side_effect=PermissionError):
        hostlog.log("fatal: disk full")
    assert hostlog.last_fatal().endswith("disk full")
    hostlog.log("stop")
    assert (home / "host.log").stat().st_size < 100


def test_a_log_that_cannot_be_written_is_silent(home, capsys):
    hostlog.log("start, with no folder")
    (home / "host.log").mkdir(parents=True)
    hostlog.log("fatal, with a folder in the way")
    assert hostlog.last_fatal() == "" and capsys.readouterr() == ("", "")


def test_a_fatal_error_is_forgotten_once_a_host_starts(home):
    home.mkdir()
    hostlog.log("fatal: disk full")
    hostlog.log("stop")
    assert hostlog.last_fatal().endswith("] fatal: disk full")
    hostlog.log("start on port 1")
    assert hostlog.last_fatal() == ""


def test_a_trial_start_is_not_recorded(home, monkeypatch):
    home.mkdir()
    monkeypatch.setenv(hostlog.TRIAL_VARIABLE, "1")
    hostlog.log("start on port 1")
    assert not list(home.iterdir())
