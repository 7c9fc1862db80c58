"""A user's whole journey on Windows Python under Wine, with Linux Chromium starting the .bat launcher."""

import json
import os
import re
import shlex
import shutil
import subprocess
from contextlib import ExitStack, closing
from pathlib import Path, PureWindowsPath

import pytest

from tests.support.chain import Browser, free_port, wait_until
from tests.support.devtools import Console, extension_origin
from tests.support.mcp_client import McpClient
from tests.support.shared import ROOT
from tests.support.site import Site, article
from web2md import HOST_NAME, SERVER_NAME, VERSION

pytestmark = pytest.mark.wine

USER = "山田 太郎"
PROFILE = PureWindowsPath("C:/users", USER)
HOME = PROFILE / ".web2md"
PYTHON = PROFILE / "AppData/Local/Programs/Python/python.exe"  # as python.org's installer has it
DOWNLOAD = PROFILE / "ダウンロード (1)"
CHROME_KEY = rf"Software\Google\Chrome\NativeMessagingHosts\{HOST_NAME}"
READ_KEY = (
    "import json, sys, winreg; print(json.dumps(winreg.QueryValue(winreg.HKEY_CURRENT_USER, sys.argv[1])))"
)


class Windows:
    """A new Windows, with a drive and a registry of its own."""

    def __init__(self, folder):
        self.folder = folder
        self.env = {**os.environ, "WINEPREFIX": str(folder / "wine"), "USER": USER, "HOME": str(folder)}
        self.env["WEB2MD_PORT"] = str(free_port())
        del self.env["WEB2MD_HOME"]

    def start(self):
        (self.folder / "wine").mkdir()
        # Wine's services start now and stay, or they would hold the pipes of whichever command began them.
        for command in ("wineserver --persistent", "wine wineboot", "wine winecfg -v win10"):
            subprocess.run(command.split(), env=self.env, check=True, timeout=600)
        self.path(PYTHON).parents[1].mkdir(parents=True)
        self.path(PYTHON).parent.symlink_to(Path(os.environ["WINDOWS_PYTHON"]).parent)
        for part in ("web2md", "extension"):
            shutil.copytree(ROOT / part, self.path(DOWNLOAD / part))
        for script in ROOT.glob("*.py"):
            shutil.copy(script, self.path(DOWNLOAD))

    def stop(self):
        subprocess.run(["wineserver", "--kill"], env=self.env, check=False)

    def path(self, windows_path):
        return self.folder.joinpath("wine/drive_c", *PureWindowsPath(windows_path).parts[1:])

    def python(self, *arguments, status=0):
        command = ["wine", PYTHON, *arguments]
        done = subprocess.run(
            command, env=self.env, input="", capture_output=True, encoding="utf-8", timeout=300
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout + done.stderr

    def start_browser(self, site):
        """It follows the registry to the launcher and gives that to cmd, as Chrome on Windows does."""
        manifest = json.loads(self.path(json.loads(self.python("-c", READ_KEY, CHROME_KEY))).read_bytes())
        variables = [f"{name}={self.env[name]}" for name in ("WINEPREFIX", "USER")]
        command = shlex.join(
            ["env", "-u", "WEB2MD_HOME", *variables, "wine", "cmd", "/d", "/c", "call", manifest["path"]]
        )
        script = self.folder / "launch"
        script.write_text(f'#!/bin/bash\nexec {command} "$@" --parent-window=0 2> >(cat >&2)\n', "utf-8")
        script.chmod(0o755)
        hosts = self.folder / "profile/NativeMessagingHosts"
        hosts.mkdir(parents=True, exist_ok=True)
        (hosts / f"{HOST_NAME}.json").write_text(json.dumps({**manifest, "path": str(script)}))
        return Browser(hosts.parent, self.path(HOME / "extension"), site)

    def start_client(self):
        """The server, started as the installer told the client to."""
        entry = json.loads(self.path(PROFILE / ".cursor/mcp.json").read_bytes())["mcpServers"][SERVER_NAME]
        return McpClient(["wine", entry["command"], *entry["args"]], self.env, stderr=subprocess.PIPE)

    def release(self, version):
        for name in ("web2md/__init__.py", "extension/manifest.json", "extension/worker/host.js"):
            path = self.path(DOWNLOAD / name)
            path.write_bytes(path.read_bytes().replace(f'"{VERSION}"'.encode(), f'"{version}"'.encode()))


@pytest.fixture
def windows(tmp_path):
    if "WINDOWS_PYTHON" not in os.environ:
        pytest.fail("run this through tests/run-windows")
    computer = Windows(tmp_path)
    try:
        computer.start()
        yield computer
    finally:
        computer.stop()


def connect(windows, site, running):
    browser = windows.start_browser(site)
    running.callback(browser.stop)
    wait_until(lambda: re.search("TCP relay ready|Native host has exited", browser.console()), 120)
    assert "TCP relay ready" in browser.console()
    return browser, running.enter_context(closing(windows.start_client())).initialize()


def reload_extension(browser):
    """As the upgrade steps say. A restart would keep the stored worker."""
    extension = extension_origin(browser).rpartition("/")[2]
    with Console(browser, browser.open_tab("chrome://extensions")) as page:
        page.wait("Boolean(chrome.developerPrivate)")
        page.js("chrome.developerPrivate.updateProfileConfiguration({ inDeveloperMode: true })")
        page.js(f"chrome.developerPrivate.reload('{extension}')")
    wait_until(lambda: browser.console().count("TCP relay ready") > 1, 120, "a new host")


def test_install_read_upgrade_and_uninstall(chromium, windows, tmp_path):
    bridge, text = HOME / "web2md_bridge.py", "果樹園の木は、冬の終わりに枝を切りそろえる。🍎"
    with closing(Site(tmp_path)) as site:
        page = site.page("https://orchard.test/", article("果樹園", text))
        batch = [site.page(f"https://batch{n % 4}.test/{n}", article(f"Page {n}")) for n in range(12)]

        assert str(HOME / "extension") in windows.python(DOWNLOAD / "install.py", "--client", "cursor")
        assert "no browser is connected" in windows.python(bridge, "doctor", status=1)
        with ExitStack() as running:
            browser, mcp = connect(windows, site, running)
            assert "round trip to the extension" in windows.python(bridge, "doctor")
            reply = mcp.call("agent_convert", url=page).text
            assert text in reply and "Via: tab" in reply
            reply = mcp.call("agent_batch_convert", urls=batch).text
            assert re.findall(r"^# Page (\d+)$", reply, re.MULTILINE) == [str(n) for n in range(12)]

            windows.release("99.0.0")
            windows.python(DOWNLOAD / "install.py")  # while the old host and server run
            assert "Reload the extension" in windows.python(bridge, "doctor", status=1)
            reload_extension(browser)
        with ExitStack() as running:
            connect(windows, site, running)
            assert "version 99.0.0" in windows.python(bridge, "doctor")
            assert "果樹園" in windows.python(bridge, "history")
            assert text in windows.python(bridge, "convert", "--browser", page)

            windows.python(HOME / "install.py", "--uninstall")  # likewise
            assert "FileNotFoundError" in windows.python("-c", READ_KEY, CHROME_KEY, status=1)
            assert not windows.path(PROFILE / ".cursor").exists()
            assert windows.path(HOME / "history.db").exists()
            windows.python(DOWNLOAD / "install.py", "--uninstall", "--purge")

    def left():
        return {Path(name).suffix for _, _, names in os.walk(windows.path(HOME)) for name in names}

    # The launcher goes when cmd lets go of it. The lock was in use, and the host logs its own end.
    wait_until(lambda: left() <= {".lock", ".log"}, 60, "the removal of every other file")
