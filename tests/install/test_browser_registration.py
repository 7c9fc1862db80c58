import json
import os
import subprocess
import sys
import venv
from pathlib import Path

import pytest

from tests.support.shared import ROOT
from web2md.install import install_plan, installer
from web2md.install.installation import Installation
from web2md.install.interpreter import without_patch_version
from web2md.install.machine import Machine

NAME = "com.web2md.bridge"
STORE = "PythonSoftwareFoundation.Python.3.12"


def registered(folder):
    return sorted(path.parent.relative_to(folder).as_posix() for path in folder.rglob(f"{NAME}.json"))


@pytest.fixture
def public_python(monkeypatch):
    monkeypatch.setattr(install_plan, "_anyone_can_run", lambda *_: True)


@pytest.mark.parametrize(
    ("system", "base", "folders"),
    [
        ("linux", ".config", "BraveSoftware/Brave-Browser,chromium,google-chrome,microsoft-edge,vivaldi"),
        (
            "macos",
            "Library/Application Support",
            "Arc/User Data,BraveSoftware/Brave-Browser,Chromium,Google/Chrome,Microsoft Edge,Vivaldi",
        ),
    ],
)
def test_every_browser_in_use_is_registered(computer, system, base, folders):
    computer.system = system
    for folder in folders.split(","):
        (computer.user / base / folder).mkdir(parents=True)
    computer.run()
    assert registered(computer.user / base) == [f"{name}/NativeMessagingHosts" for name in folders.split(",")]


@pytest.mark.posix("XDG folders")
def test_browser_that_has_never_run_is_registered_under_xdg_config_home(computer):
    computer.put(computer.root / "bin/vivaldi", "").chmod(0o755)
    os.environ.update(PATH=str(computer.root / "bin"), XDG_CONFIG_HOME=str(computer.user / "xdg"))
    computer.run()
    assert registered(computer.user) == [
        f"xdg/{name}/NativeMessagingHosts" for name in ("google-chrome", "vivaldi")
    ]


def test_one_unwritable_browser_costs_no_other(computer):
    computer.put(computer.user / ".config/google-chrome/NativeMessagingHosts", "a file in the way")
    (computer.user / ".config/vivaldi").mkdir()
    assert "Could not write the host manifest for Chrome" in computer.run(status=1)
    assert registered(computer.user) == [".config/vivaldi/NativeMessagingHosts"]


def test_sandboxed_browsers_and_wsl_are_explained(computer):
    (computer.user / "snap/chromium").mkdir(parents=True)
    os.environ["WSL_DISTRO_NAME"] = "Ubuntu"
    output = computer.run()
    assert "Chromium (Snap) cannot start the host" in output
    assert "run the installer on Windows" in output


@pytest.mark.parametrize(
    ("arguments", "hive", "folder"),
    [([], "HKCU", None), (["--system"], "HKLM", "Program Files/Web2MD Bridge")],
)
def test_windows_registry_names_the_manifest(computer, public_python, arguments, hive, folder):
    computer.system = "windows"
    computer.run(*arguments)
    installed = computer.root / folder if folder else computer.home
    assert computer.registry.values == {
        rf"{hive}\Software\{vendor}\NativeMessagingHosts\{NAME}": str(installed / f"{NAME}.json")
        for vendor in (r"Google\Chrome", "Chromium", r"Microsoft\Edge")
    }
    assert json.loads((installed / f"{NAME}.json").read_bytes())["path"] == str(installed / "nm_host.bat")
    computer.run(*arguments, "--uninstall")
    assert computer.registry.values == {}
    assert not installed.exists()


def test_batch_launcher_survives_percent_signs_and_japanese():
    machine = Machine("windows", Path("C:/Users/山田"), {})
    install = Installation(machine, Path("C:/Users/山田/.web2md"), Path("C:/山田 100%/python.exe"), 4567)
    assert install.launcher_bytes().decode().split("\r\n") == [
        "@echo off",
        "setlocal DisableDelayedExpansion",
        r'"%SystemRoot%\System32\chcp.com" 65001 <nul >nul',
        'set "WEB2MD_HOME=%~dp0"',
        'set "WEB2MD_PORT=4567"',
        f'"{Path("C:/山田 100%%/python.exe")}" -Es "%~dp0nm_host.py" %*',
        "",
    ]


def test_batch_launcher_needs_no_code_page_for_a_python_in_the_profile():
    user = Path("C:/Users/山田")
    launcher = Installation(
        Machine("windows", user, {}), user / ".web2md", user / "100%.exe"
    ).launcher_bytes()
    assert launcher.isascii() and b"chcp" not in launcher
    assert rb'"%USERPROFILE%\100%%.exe" -Es' in launcher


@pytest.mark.parametrize(
    ("system", "code", "folders"),
    [
        (
            "linux",
            "opt/web2md-bridge",
            [f"etc/{name}/native-messaging-hosts" for name in ("chromium", "opt/chrome", "opt/edge")],
        ),
        (
            "macos",
            "Library/Application Support/Web2MD Bridge",
            [
                f"Library/{name}/NativeMessagingHosts"
                for name in ("Application Support/Chromium", "Google/Chrome", "Microsoft/Edge")
            ],
        ),
    ],
)
@pytest.mark.posix("file modes")
def test_system_install_is_readable_by_all_and_binds_no_home(computer, public_python, system, code, folders):
    computer.system = system
    pristine = computer.files()
    umask = os.umask(0o077)
    try:
        computer.run("--system")
    finally:
        os.umask(umask)
    assert registered(computer.root) == folders
    assert {mode & 0o777 for name, (mode, _) in computer.files().items() if name not in pristine} == {
        0o644,
        0o755,
    }
    assert not os.listdir(computer.user) and not list(computer.root.rglob("secret"))
    assert json.loads(subprocess.check_output([computer.root / code / "nm_host.sh"], env={})) == [
        "1",
        None,
        None,
    ]
    computer.run("--system", "--uninstall")
    assert computer.files() == pristine


def test_user_of_a_system_install_changes_only_their_own_files(computer, public_python):
    computer.run("--system")
    before = computer.files()
    computer.source = computer.root / "opt/web2md-bridge"
    computer.run("--client", "cursor")
    entry = json.loads((computer.user / ".cursor/mcp.json").read_bytes())["mcpServers"]["web2md-agent"]
    assert entry["args"] == [str(computer.source / "web2md_bridge.py")] and "env" not in entry
    assert registered(computer.user) == [] and not (computer.home / "web2md").exists()
    computer.run("--uninstall", "--purge")
    assert computer.files() == before


def test_system_install_refuses_a_private_python(computer, monkeypatch):
    python = computer.put(computer.user / "private/python3", "")
    python.chmod(0o755)
    python.parent.chmod(0o700)
    monkeypatch.setattr(installer, "lasting_interpreter", lambda _: python)
    assert "a Python that every user can run" in computer.run("--system", status=1)
    assert os.listdir(computer.root) == ["home"]


def test_system_install_without_rights_says_to_use_sudo(computer, monkeypatch):
    def refuse(*_):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(Path, "mkdir", refuse)
    assert "sudo" in computer.run("--system", status=1)


@pytest.mark.parametrize(
    ("running", "lasting"),
    [
        (
            "/opt/homebrew/Cellar/python@3.12/3.12.4_1/bin/python3",
            "/opt/homebrew/opt/python@3.12/bin/python3",
        ),
        ("/usr/bin/python3", "/usr/bin/python3"),
        (
            rf"C:\Program Files\WindowsApps\{STORE}_3.12.2800.0_x64__qbz5n2kfra8p0\python3.12.exe",
            f"/u/AppData/Local/Microsoft/WindowsApps/{STORE}_qbz5n2kfra8p0/python.exe",
        ),
        (f"/u/AppData/Local/Microsoft/WindowsApps/{STORE}_qbz5n2kfra8p0/python.exe",) * 2,
    ],
)
def test_interpreter_path_follows_updates(running, lasting):
    found = without_patch_version(Path(running), Machine("windows", Path("/u"), {}))
    assert found.absolute() == Path(lasting).absolute()


def test_store_python_is_not_trusted_with_app_data(computer, monkeypatch):
    computer.system = "windows"
    monkeypatch.setattr(
        installer, "lasting_interpreter", lambda _: Path(f"/WindowsApps/{STORE}_x/python.exe")
    )
    assert "Microsoft Store" in computer.run("--client", "vscode", status=1)
    assert not (computer.user / "AppData").exists()
    assert bool(computer.registry.values) == (sys.version_info >= (3, 11))


@pytest.mark.posix("shell scripts")
def test_launcher_does_not_depend_on_the_venv_that_installed_it(tmp_path):
    venv.create(tmp_path / "venv", symlinks=True)
    command = [tmp_path / "venv/bin/python", ROOT / "install.py"]
    output = subprocess.check_output(command, env={"HOME": str(tmp_path)}, stdin=subprocess.DEVNULL)
    assert bytes(tmp_path / "venv") not in output + (tmp_path / ".web2md/nm_host.sh").read_bytes()


@pytest.mark.skipif(sys.platform != "win32", reason="Windows lays a venv out in its own way")
def test_a_windows_venv_leads_to_the_python_that_made_it(tmp_path):
    venv.create(tmp_path / "venv")
    script = "from web2md.install.interpreter import *; print(lasting_interpreter(Machine.current()))"
    found = subprocess.check_output([tmp_path / "venv/Scripts/python.exe", "-c", script], cwd=ROOT, text=True)
    assert Path(found.strip()) == Path(sys.base_prefix, "python.exe")
