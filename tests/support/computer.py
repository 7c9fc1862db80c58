"""A pretend computer in a temporary folder, on which the installer runs in this process."""

import shutil
from contextlib import nullcontext
from pathlib import Path

from tests.support.shared import BARE_ENVIRONMENT, ON_WINDOWS, ROOT
from web2md.install import installer

RUNNABLE_SYSTEM = "windows" if ON_WINDOWS else "linux"  # one whose launcher can really start here
HOST_THAT_REPORTS = """
import json, os, sys
from web2md import VERSION
home = os.environ.get("WEB2MD_HOME")
print(json.dumps([VERSION, home and os.path.normpath(home), os.environ.get("WEB2MD_PORT"), *sys.argv[1:]]))
"""


def environment_of(user):
    return {**BARE_ENVIRONMENT, "HOME": str(user), "USERPROFILE": str(user)}


class FakeWinreg:
    HKEY_CURRENT_USER, HKEY_LOCAL_MACHINE = "HKCU", "HKLM"
    KEY_READ, KEY_WRITE, KEY_WOW64_32KEY, REG_SZ = 0x20019, 0x20006, 0x200, 1

    def __init__(self):
        self.values = {}

    def CreateKeyEx(self, hive, path, reserved, access):
        assert access & self.KEY_WOW64_32KEY
        return nullcontext(f"{hive}\\{path}")

    def OpenKey(self, hive, path, reserved, access):
        if f"{hive}\\{path}" not in self.values:
            raise FileNotFoundError
        return self.CreateKeyEx(hive, path, reserved, access)

    def QueryValueEx(self, key, name):
        return self.values[key], self.REG_SZ

    def SetValueEx(self, key, name, reserved, kind, value):
        assert (name, kind) == ("", self.REG_SZ)
        self.values[key] = value

    def DeleteKeyEx(self, hive, path, access):
        del self.values[f"{hive}\\{path}"]


class Computer:
    def __init__(self, folder, capsys):
        self.system = "linux"
        self.root = folder / "root"
        self.user = self.root / "home" / "山田 O'Neil $x"
        self.user.mkdir(parents=True)
        self.home = self.user / ".web2md"
        self.registry = FakeWinreg()
        self.source = folder / "download"
        self._capsys = capsys
        self.put(self.source / "extension/manifest.json", "{}")
        for name in ("web2md_bridge.py", "nm_host.py"):
            self.put(self.source / name, HOST_THAT_REPORTS)
        shutil.copy(ROOT / "install.py", self.source)
        self.release("1")

    def release(self, version):
        self.put(self.source / "web2md/__init__.py", f"VERSION = {version!r}\n")
        self.put(self.source / "extension/worker.js", f"// {version}")

    def run(self, *arguments, status=0):
        actual = installer.main([str(argument) for argument in arguments])
        output = "".join(self._capsys.readouterr())
        assert actual == status, output
        return output

    def chrome_manifest(self):
        if self.system == "windows":
            return Path(
                self.registry.values[r"HKCU\Software\Google\Chrome\NativeMessagingHosts\com.web2md.bridge"]
            )
        return self.user / ".config/google-chrome/NativeMessagingHosts/com.web2md.bridge.json"

    def files(self):
        """Everything on the computer, with its mode and content."""
        return {
            str(path.relative_to(self.root)): (path.stat().st_mode, path.is_file() and path.read_bytes())
            for path in self.root.rglob("*")
        }

    @staticmethod
    def put(path, content):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path
