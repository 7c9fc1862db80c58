import os
import subprocess
import sys

import pytest

from tests.support.chain import Chain, find_chromium
from tests.support.mcp_client import McpClient
from tests.support.shared import ROOT
from tests.support.site import Site


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the user's own folder."""
    monkeypatch.setenv("WEB2MD_HOME", str(tmp_path / "web2md-home"))
    return tmp_path / "web2md-home"


@pytest.fixture
def site():
    server = Site()
    yield server
    server.close()


@pytest.fixture(scope="session")
def chromium():
    if not find_chromium():
        problem = "Chromium was not found: install it, or name its program in $CHROMIUM"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(problem)


@pytest.fixture(scope="session")
def chain(chromium, tmp_path_factory):
    """One running chain for all tests that leave it as they found it."""
    with Chain(tmp_path_factory.mktemp("chain")) as running:
        yield running


@pytest.fixture
def own_chain(chromium, tmp_path):
    """A chain that the test may break."""
    with Chain(tmp_path) as running:
        yield running


@pytest.fixture
def mcp(home):
    """The MCP server, with no browser."""
    client = McpClient([sys.executable, ROOT / "web2md_bridge.py"])
    yield client
    client.close()


@pytest.fixture
def cli(home, tmp_path):
    def run(*arguments, stdin=b""):
        command = [sys.executable, ROOT / "web2md_bridge.py", *arguments]
        done = subprocess.run(command, input=stdin, capture_output=True, cwd=tmp_path, timeout=60)
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        return done

    return run
