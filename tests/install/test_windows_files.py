"""What Windows does to files and Wine does not: an administrator's permissions, and antivirus."""

import os
import re
import shutil
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.support.shared import ROOT
from web2md.config import home
from web2md.install import runtime, swap


def windows_error(number):
    error = PermissionError(13, "In use")
    error.winerror = number
    return error


def busy_at_first(real, number):
    """Refuses each change twice."""
    tries = []

    def change(*paths, **options):
        tries.append(paths)
        if tries.count(paths) <= 2 and not options:
            raise windows_error(number)
        real(*paths, **options)

    return change


@pytest.mark.parametrize("number", [5, 32])
def test_install_upgrade_and_removal_outwait_antivirus(computer, monkeypatch, number):
    computer.system = "windows"
    pristine = computer.files()
    monkeypatch.setattr(swap, "_exchange_atomically", lambda *_: False)
    for module, name in ((os, "rename"), (os, "replace"), (shutil, "rmtree")):
        monkeypatch.setattr(module, name, busy_at_first(getattr(module, name), number))
    computer.run()
    computer.release("2")
    computer.run()
    assert runtime.outdated_parts(computer.source, computer.home) == {}
    computer.run("--uninstall")
    assert computer.files() == pristine


@pytest.mark.parametrize(("number", "seconds"), [(32, 0.2), (2, 600)], ids=["stays busy", "another error"])
def test_a_lasting_failure_is_raised_and_leaves_the_old_file(tmp_path, monkeypatch, number, seconds):
    def refuse(*paths):
        raise windows_error(number)

    path = tmp_path / "file"
    path.write_bytes(b"old")
    monkeypatch.setattr(home, "BUSY_SECONDS", seconds)
    monkeypatch.setattr(os, "replace", refuse)
    with pytest.raises(PermissionError):
        home.write_atomically(path, b"new")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"old"]


@pytest.mark.parametrize(("platform", "mode"), [("win32", 0o777), ("linux", 0o700)])
def test_private_folders_inherit_their_permissions_only_on_windows(monkeypatch, platform, mode):
    real, modes = Path.mkdir, []

    def mkdir(path, mode, **options):
        modes.append(mode)
        real(path, mode, **options)

    monkeypatch.setattr(home, "sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr(Path, "mkdir", mkdir)
    home.ensure_home()
    with home.scratch_folder() as scratch:
        (scratch / "file").touch()
    assert modes == [mode, mode]
    assert not scratch.exists()


def test_no_other_module_makes_a_private_folder_or_renames_in_its_own_way():
    own_way = re.compile(r"(mkdir|makedirs)\(.*0o700|mkdtemp|TemporaryDirectory|os\.replace\(|\.rename\(")
    sources = (ROOT / "web2md").rglob("*.py")
    assert [path for path in sources if own_way.search(path.read_text("utf-8"))] == [Path(home.__file__)]


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows refuses to replace an open file")
def test_a_file_is_replaced_once_its_reader_closes_it(tmp_path, monkeypatch):
    path = tmp_path / "file"
    path.write_bytes(b"old")
    with path.open("rb") as reader:
        monkeypatch.setattr(home.time, "sleep", lambda _: reader.close())
        home.write_atomically(path, b"new")
        assert reader.closed
    assert path.read_bytes() == b"new"
