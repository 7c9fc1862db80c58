"""The real chain: an install in a temporary home, Chromium with the extension, and an MCP client."""

import contextlib
import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

from tests.support.mcp_client import McpClient
from tests.support.shared import ROOT
from tests.support.site import Site

_LOOPBACK = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def find_chromium():
    names = (os.environ.get("CHROMIUM"), "chromium", "chromium-browser", "chrome-for-testing")
    mac = "/Applications/Chromium.app/Contents/MacOS/Chromium"
    return next(filter(None, (shutil.which(name) for name in (*names, mac) if name)), None)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until(condition, seconds=20, what="the condition"):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"{what} did not hold within {seconds} s"
        time.sleep(0.05)
    return value


class Browser:
    """Headless Chromium in which every host name leads to the site. Nothing attaches to its tabs.

    A URL with one of `ports` leads to that port on loopback instead, where another server may listen.
    """

    def __init__(self, profile, extension, site, flags=(), ports=()):
        self.profile, self.debug_port = profile, free_port()
        self.log = profile.with_suffix(".log")
        rules = "".join(f"MAP *:{port} 127.0.0.1:{port}, " for port in ports)
        rules += f"MAP *.invalid ~NOTFOUND, MAP *:443 127.0.0.1:{site.tls_port}, MAP * 127.0.0.1:{site.port}"
        command = [
            find_chromium(),
            *["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"],
            *["--disable-background-networking", "--disable-component-update", "--no-proxy-server"],
            *["--ignore-certificate-errors", "--enable-logging=stderr", f"--host-resolver-rules={rules}"],
            f"--user-data-dir={profile}",
            f"--remote-debugging-port={self.debug_port}",
            *([f"--load-extension={extension}"] if extension else []),
            *(["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []),
            *flags,
            "about:blank",
        ]
        with self.log.open("wb") as log:
            env = {**os.environ, "HOME": str(profile.parent)}  # where a stray download would show
            self.process = subprocess.Popen(command, stdout=log, stderr=log, env=env, start_new_session=True)

    def devtools(self, path, method="GET"):
        request = urllib.request.Request(f"http://127.0.0.1:{self.debug_port}/json/{path}", method=method)
        with _LOOPBACK.open(request, timeout=10) as reply:
            text = reply.read().decode()
        return json.loads(text) if text.startswith(("[", "{")) else text

    def tabs(self):
        """Every open tab (`id`, `url`, `title`), the first about:blank included."""
        return [target for target in self.devtools("list") if target["type"] == "page"]

    def open_tab(self, url):
        """Open a tab as the user would."""
        return self.devtools(f"new?{url}", "PUT")

    def close_tab(self, tab):
        self.devtools(f"close/{tab['id']}")

    def console(self):
        return self.log.read_text(errors="replace")

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        with contextlib.suppress(subprocess.TimeoutExpired):
            self.process.wait(10)
        with contextlib.suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()


class Chain:
    def __init__(self, folder, flags=(), ports=()):
        self.folder, self.flags, self.ports = Path(folder), flags, ports
        self.home, self.port = self.folder / "home", free_port()
        self.env = {**os.environ, "WEB2MD_HOME": str(self.home), "WEB2MD_PORT": str(self.port)}
        self.env["HOME"] = str(self.folder)
        self.command = [sys.executable, str(self.home / "web2md_bridge.py")]
        self.site = Site(self.folder)
        self._cleanup = contextlib.ExitStack()
        self._cleanup.callback(self.site.close)

    def __enter__(self):
        try:
            self.browser = self.start_browser()
            self.mcp = self.new_client()
        except BaseException:
            self._cleanup.close()
            raise
        return self

    def __exit__(self, *error):
        self._cleanup.close()

    def start_browser(self, name="profile"):
        profile = self.folder / name
        if not profile.exists():
            install = [sys.executable, ROOT / "install.py", "--user-data-dir", profile]
            subprocess.run(
                install, env=self.env, check=True, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL
            )
        browser = Browser(profile, self.home / "extension", self.site, self.flags, self.ports)
        self._cleanup.callback(browser.stop)
        wait_until(lambda: "TCP relay ready" in browser.console(), 60, f"a connection (see {browser.log})")
        return browser

    def new_client(self):
        client = McpClient(self.command, self.env)
        self._cleanup.callback(client.close)
        return client.initialize()

    def convert(self, url, **arguments):
        """`agent_convert` through MCP: a Result with `text` and `is_error`."""
        return self.mcp.call("agent_convert", url=url, **arguments)

    def cli(self, *arguments):
        return subprocess.run(
            [*self.command, *arguments], env=self.env, capture_output=True, encoding="utf-8"
        )

    def read(self, *urls):
        """Whole pages, read at once through the command line: the `--json` record of each."""
        return [
            json.loads(line)
            for line in self.cli("convert", "--browser", "--json", *urls).stdout.split("\n")[:-1]
        ]

    def tabs(self):
        return self.browser.tabs()

    def read_counting_tabs(self, url):
        """A page's `--json` record, and the number of pages that were loaded in a tab for it."""
        before = len(self.site.requests)
        (record,) = self.read(url)
        loads = [
            seen for seen in self.site.requests[before:] if seen.headers.get("sec-fetch-dest") == "document"
        ]
        return record, len(loads)

    def host_pid(self):
        """The native host that this chain's browser started."""
        listing = subprocess.check_output(["ps", "-eww", "-o", "pid=,args="], text=True)
        return next(
            int(line.split()[0]) for line in listing.splitlines() if f"{self.home}/nm_host.py" in line
        )

    @contextlib.contextmanager
    def settings(self, **values):
        path = self.home / "config.json"
        path.write_text(json.dumps(values))
        try:
            yield
        finally:
            path.unlink()
