"""A server or host that is still running when another version is installed over it."""

import contextlib
import shutil
import sys

import pytest

from tests.support.fake_browser import FakeBrowser
from tests.support.mcp_client import McpClient
from tests.support.shared import ROOT
from web2md import VERSION


@pytest.fixture
def installed(tmp_path):
    shutil.copytree(ROOT / "web2md", tmp_path / "web2md")
    for name in ("web2md_bridge.py", "nm_host.py"):
        shutil.copy(ROOT / name, tmp_path)
    return tmp_path


def upgrade(folder):
    about = folder / "web2md/__init__.py"
    about.write_text(about.read_text("utf-8").replace(VERSION, "99.0.0"), "utf-8")
    for name in ("mcp/tools.py", "host/extension_pages.py"):
        (folder / "web2md" / name).write_text("raise ImportError('the new code was loaded')")


def test_a_server_asks_for_a_restart(installed):
    with contextlib.closing(McpClient([sys.executable, installed / "web2md_bridge.py"])) as client:
        client.initialize()
        upgrade(installed)
        result = client.call("search_history")
    assert result.is_error
    assert result.text.endswith("Restart the MCP client. [version_mismatch]")


def test_a_host_asks_for_a_reload(installed):
    with FakeBrowser(folder=installed) as browser:
        upgrade(installed)
        browser.send({"op": "call", "id": 1, "name": "overview", "arguments": {}})
        error = browser.receive()["error"]
    assert error["code"] == "version_mismatch"
    assert "Reload the extension" in error["message"]
