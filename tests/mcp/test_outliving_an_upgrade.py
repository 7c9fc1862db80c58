"""A server that is still running when another version is installed over it."""

import contextlib
import os
import shutil
import sys

from tests.support.mcp_client import McpClient
from tests.support.shared import ROOT
from web2md import VERSION


def test_it_asks_for_a_restart_and_loads_none_of_the_new_code(tmp_path):
    package = shutil.copytree(ROOT / "web2md", tmp_path / "web2md")
    command = [sys.executable, str(shutil.copy(ROOT / "web2md_bridge.py", tmp_path))]
    env = {**os.environ, "WEB2MD_HOME": str(tmp_path / "home")}
    with contextlib.closing(McpClient(command, env)) as client:
        client.initialize()
        about = package / "__init__.py"
        about.write_text(about.read_text("utf-8").replace(VERSION, "99.0.0"), "utf-8")
        (package / "mcp" / "tools.py").write_text("raise ImportError('the new code was loaded')")
        result = client.call("search_history")
    assert result.is_error
    assert result.text.endswith("Restart the MCP client. [version_mismatch]")
