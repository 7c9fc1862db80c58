"""Input far past each stated limit is refused by a process that has little memory and CPU time."""

import gzip
import itertools
import socket
import subprocess
import sys

import pytest

from tests.support.fake_browser import FakeBrowser
from tests.support.shared import ROOT
from tests.support.site import Reply
from web2md.core.limits import MIB

resource = pytest.importorskip("resource")
pytestmark = pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux's prlimit")

MEMORY, FLOOD_MIB, CPU_SECONDS = 300 * MIB, 400, 10


def cap(process):
    resource.prlimit(process.pid, resource.RLIMIT_DATA, (MEMORY, MEMORY))
    resource.prlimit(process.pid, resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))


def test_a_line(mcp):
    cap(mcp.process)
    mcp.process.stdin.writelines(itertools.repeat(b"x" * MIB, FLOOD_MIB))
    mcp.send(b"")
    assert "over 4 MiB" in mcp.take(lambda message: True)["error"]["message"]
    assert mcp.request("ping")["result"] == {}


def test_a_url(mcp):
    cap(mcp.process)
    text = mcp.call("convert_url", url="https://a.test/" + "x" * 3 * MIB).text
    assert text.startswith("Invalid URL: it is longer than")


def test_a_frame():
    with FakeBrowser() as browser, socket.create_connection(("127.0.0.1", browser.port), 10) as link:
        cap(browser.process)
        with pytest.raises(ConnectionError):
            link.sendall((FLOOD_MIB * MIB).to_bytes(4, "little"))
            for _ in range(FLOOD_MIB):
                link.sendall(bytes(MIB))
        assert browser.process.poll() is None


@pytest.mark.parametrize("encoding", ["identity", "gzip"])
def test_a_page(mcp, site, encoding):
    cap(mcp.process)
    chunk = gzip.compress(b"x" * MIB) if encoding == "gzip" else b"x" * MIB
    flood = Reply(itertools.repeat(chunk, FLOOD_MIB), headers={"Content-Encoding": encoding})
    assert mcp.call("convert_url", url=site.page(site.local("/"), flood)).text.startswith("Too large")


def test_a_file(tmp_path):
    with (tmp_path / "huge.html").open("wb") as file:
        file.truncate(FLOOD_MIB * MIB)
    command = [sys.executable, ROOT / "web2md_bridge.py", "convert", file.name]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        cap(process)
        assert process.stderr.read().startswith("Too large")
