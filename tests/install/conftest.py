import os
import sys
from unittest import mock

import pytest

from tests.support.computer import Computer, environment_of
from web2md.install import runtime
from web2md.install.machine import Machine


@pytest.fixture
def computer(tmp_path, monkeypatch, capsys):
    fake = Computer(tmp_path, capsys)
    monkeypatch.setattr(Machine, "current", lambda: Machine(fake.system, fake.user, os.environ, fake.root))
    monkeypatch.setattr(runtime, "source_folder", lambda: fake.source)
    monkeypatch.setattr(sys, "stdin", None)
    monkeypatch.setitem(sys.modules, "winreg", fake.registry)
    with mock.patch.dict(os.environ, environment_of(fake.user), clear=True):
        yield fake
