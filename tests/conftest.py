import os
import subprocess
import sys

import pytest

from tests.support.chain import Chain, find_chromium
from tests.support.mcp_client import McpClient
from tests.support.shared import ON_WINDOWS, ROOT
from tests.support.site import Site


def pytest_addoption(parser):
    parser.addoption("--without-browser", action="store_true", help="leave out the tests that need Chromium")


def pytest_collection_modifyitems(config, items):
    if config.getoption("--without-browser"):
        config.hook.pytest_deselected(items=[item for item in items if "chromium" in item.fixturenames])
        items[:] = [item for item in items if "chromium" not in item.fixturenames]


def pytest_runtest_setup(item):
    for mark in item.iter_markers("posix") if ON_WINDOWS else ():
        pytest.skip(f"Windows has no {mark.args[0]}")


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
