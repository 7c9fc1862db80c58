"""A pretend computer with the real program on it. Its policies and registry are the test's own."""

import asyncio
import os
import sys
from contextlib import nullcontext
from unittest import mock

import pytest

from tests.support.chain import free_port
from tests.support.computer import RUNNABLE_SYSTEM, Computer, FakeWinreg, environment_of
from web2md.cli import commands
from web2md.core import limits
from web2md.core.errors import BridgeError
from web2md.doctor import connection, diagnosed, program
from web2md.install import installer
from web2md.install.machine import Machine
from web2md.relay.client import connect


class PolicyWinreg(FakeWinreg):
    """Adds keys that can be listed: a dict in `trees` is a key, and anything else a value."""

    def __init__(self):
        super().__init__()
        self.trees = {}

    def OpenKey(self, hive, path, reserved, access):
        for top, tree in self.trees.items():
            if f"{hive}\\{path}".startswith(top):
                for name in f"{hive}\\{path}"[len(top) :].split("\\")[1:]:
                    tree = tree[name]
                keys = [name for name, value in tree.items() if isinstance(value, dict)]
                return nullcontext((keys, [item for item in tree.items() if item[0] not in keys]))
        return super().OpenKey(hive, path, reserved, access)

    def QueryInfoKey(self, key):
        return len(key[0]), len(key[1]), 0

    def EnumKey(self, key, index):
        return key[0][index]

    def EnumValue(self, key, index):
        return (*key[1][index], 0)


class Patient:
    def __init__(self, folder, capsys):
        self.system, self.root, self.port = RUNNABLE_SYSTEM, folder / "root", free_port()
        self.user = self.root / "home" / "山田 O'Neil"
        self.user.mkdir(parents=True)
        self.home = self.user / ".web2md"
        self.registry = PolicyWinreg()
        self._capsys = capsys

    def install(self, *arguments):
        assert installer.main([str(argument) for argument in arguments]) == 0
        self._capsys.readouterr()

    def doctor(self, status=1):
        actual = commands.run(["doctor"])
        output = self._capsys.readouterr().out
        assert actual == status, output
        lines = output.splitlines()
        for line, following in zip(lines, lines[1:]):
            assert line.startswith(("FAIL", "warn")) == following.lstrip().startswith("Fix: "), output
        return output

    def line(self, link, status=1):
        """All that `doctor` says of one link, fixes included."""
        entries = self.doctor(status).replace("\n" + " " * 18, " ").splitlines()
        return "\n".join(" ".join(entry.split()) for entry in entries if entry.split()[1:2] == [link])

    def tool_error(self):
        with pytest.raises(BridgeError) as caught:
            asyncio.run(diagnosed(connect()))
        message = str(caught.value)
        assert message.startswith("Agent connection error: ") and "doctor`" in message
        return message

    def files(self):
        paths = (path for path in self.root.rglob("*") if "__pycache__" not in path.parts)
        return {path: (path.stat().st_mode, path.is_file() and path.read_bytes()) for path in paths}

    chrome_manifest = Computer.chrome_manifest
    put = staticmethod(Computer.put)


@pytest.fixture
def patient(tmp_path, monkeypatch, capsys):
    fake = Patient(tmp_path, capsys)
    monkeypatch.setattr(Machine, "current", lambda: Machine(fake.system, fake.user, os.environ, fake.root))
    monkeypatch.setattr(sys, "stdin", None)
    monkeypatch.setitem(sys.modules, "winreg", fake.registry)
    monkeypatch.setattr(program, "TRIAL_SECONDS", 120)  # so that a slow machine is not taken for a fault
    monkeypatch.setattr(connection, "PING_SECONDS", 60)
    monkeypatch.setattr(limits, "HANDSHAKE_SECONDS", 60)
    monkeypatch.chdir(tmp_path)
    variables = {**environment_of(fake.user), "WEB2MD_PORT": str(fake.port)}
    variables["LC_ALL"] = "C.UTF-8"  # Chromium needs it to open the home, whose name is not ASCII
    variables.update({name: os.environ[name] for name in ("PATH", "CHROMIUM") if name in os.environ})
    with mock.patch.dict(os.environ, variables, clear=True):
        yield fake


@pytest.fixture
def installed(patient):
    patient.install()
    return patient
