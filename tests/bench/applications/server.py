"""Installs an application, runs it on loopback, and talks to it as its user."""

import contextlib
import getpass
import http.cookiejar
import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import urllib.parse
import urllib.request
from dataclasses import dataclass, field
from pathlib import Path

from tests.support.chain import free_port, wait_until
from tests.support.site import Reply

INSTALLED = Path(os.environ.get("WEB2MD_APPLICATIONS") or Path(tempfile.gettempdir()) / "web2md-applications")
PASSWORD = "orchard-Pears-41"


@dataclass
class View:
    """A page of an application. The rest is as in libraries/case.py."""

    name: str
    path: str
    expect: list
    reject: list = field(default_factory=list)
    options: list = field(default_factory=list)


def python_with(*packages):
    path = INSTALLED / "py/bin/python"
    if not path.parent.exists():
        # Root's own Python may lie where the user `nobody`, who runs the servers, cannot reach it.
        base = shutil.which("python3", path=os.defpath) if os.geteuid() == 0 else sys.executable
        subprocess.run([base, "-m", "venv", INSTALLED / "py"], check=True)
    subprocess.run([path, "-m", "pip", "install", "--quiet", *packages], check=True)
    return path


def from_conda_forge(program, package):
    path = INSTALLED / program / "bin" / program
    if not path.exists():
        command = ["micromamba", "create", "--yes", "--prefix", INSTALLED / program]
        subprocess.run([*command, "--channel", "conda-forge", package], check=True)
    return path


class Server(contextlib.ExitStack):
    def __init__(self, name, folder):
        super().__init__()
        self.folder, self.port = Path(folder), free_port()
        self.origin = f"http://{name}.test:{self.port}"  # as the test browser reaches it
        self.user = "nobody" if os.geteuid() == 0 else getpass.getuser()  # servers refuse to run as root
        shutil.chown(folder, self.user)
        self.env = {
            "PATH": os.environ["PATH"],
            "HOME": str(folder),
            "USER": self.user,
            "DO_NOT_TRACK": "true",
        }
        self._setting = {"cwd": folder, "env": self.env, "user": self.user}
        self.cookies = http.cookiejar.CookieJar()
        self._opener = urllib.request.build_opener(
            urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor(self.cookies)
        )

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")
        shutil.chown(path, self.user)

    def call(self, *command):
        done = subprocess.run(command, **self._setting, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr

    def start(self, *command):
        log = self.folder / "server.log"
        with log.open("wb") as out:
            process = subprocess.Popen(
                command, **self._setting, stdout=out, stderr=out, start_new_session=True
            )
        self.callback(process.wait)
        self.callback(os.killpg, process.pid, signal.SIGKILL)

        def listens():
            assert process.poll() is None, log.read_text()
            with socket.socket() as probe:
                return probe.connect_ex(("127.0.0.1", self.port)) == 0

        wait_until(listens, 240, "a listening server")

    def send(self, path, data=None, method=None, **headers):
        """The reply's text. `data` is sent as JSON, unless it is bytes."""
        if data is not None and not isinstance(data, bytes):
            data, headers["Content-Type"] = json.dumps(data).encode(), "application/json"
        request = urllib.request.Request(f"http://127.0.0.1:{self.port}{path}", data, headers, method=method)
        with self._opener.open(request, timeout=120) as reply:
            return reply.read().decode()

    def submit(self, path, **fields):
        """Fill in the form at this path, with the token that guards it."""
        tokens = re.findall(r'name="(_csrf|_xsrf|csrfmiddlewaretoken)" value="([^"]+)"', self.send(path))
        return self.send(path, urllib.parse.urlencode({**dict(tokens), **fields}).encode())


def sign_in(chain, server):
    """Hand the server's session to the browser. Cookies ignore the port, so the test site can set them."""
    for cookie in server.cookies:
        url = f"{server.origin.rpartition(':')[0]}/{cookie.name}"
        value = f"{cookie.name}={cookie.value}; Path={cookie.path}; HttpOnly; SameSite=Lax; Max-Age=3600"
        chain.site.page(url, Reply("<p>The cookie is set.", headers={"Set-Cookie": value}))
        chain.read(url)
