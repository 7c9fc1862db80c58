"""What `doctor` and a tool's error say of the files, the manifests and the launcher."""

import json
import os
import shutil
import subprocess
import sys
import time

import pytest

from tests.support.shared import ON_WINDOWS, ROOT
from web2md import EXTENSION_ID
from web2md.doctor import program, subject
from web2md.install import install_plan

MANIFEST = "NativeMessagingHosts/com.web2md.bridge.json"


def test_with_nothing_installed_it_says_how_to_install_and_creates_nothing(patient):
    before = patient.files()
    assert patient.line("Files").startswith("FAIL Files Native host not installed")
    assert str(ROOT / "install.py") in patient.tool_error()
    assert patient.files() == before


def test_with_nothing_installed_a_failed_connection_loads_none_of_the_checks(patient):
    script = """
import asyncio, pathlib, sys
from web2md.doctor import diagnosed
from web2md.relay.client import connect
from web2md.install.machine import Machine
Machine.current = lambda: Machine("linux", pathlib.Path.home(), {}, pathlib.Path.home())
try:
    asyncio.run(diagnosed(connect()))
except Exception as error:
    print(error, *sys.modules)
"""
    words = subprocess.check_output([sys.executable, "-Xutf8", "-c", script], cwd=ROOT).decode()
    assert "nothing is installed" in words
    assert "web2md.doctor.program" not in words and "web2md.install.clients" not in words


def test_a_sound_install_lacks_only_the_browser_and_is_left_as_it_was(installed):
    before = installed.files()
    output = installed.doctor()
    assert output.count("FAIL") == 1 and "starts the host in a bare environment" in output
    assert f'"Load unpacked" from {installed.home / "extension"}' in installed.tool_error()
    assert installed.files() == before


@pytest.mark.posix("manifests in browser folders")
def test_after_user_data_dir_only_that_folder_is_expected(patient):
    patient.install("--user-data-dir", patient.root / "data")
    assert "not installed" not in patient.doctor()
    (patient.root / "data" / MANIFEST).unlink()
    for message in (patient.line("Browser"), patient.tool_error()):
        assert "Native host not installed" in message and "--user-data-dir" in message


@pytest.mark.posix("manifests in browser folders")
def test_a_browser_added_after_the_install_is_noticed(installed):
    (installed.user / ".config/vivaldi-snapshot").mkdir()
    assert "Native host not installed for Vivaldi" in installed.line("Browser")


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"name": "other"}, "is not a valid manifest"),
        ({"path": None}, "is not a valid manifest"),
        ({"path": "/nowhere/nm_host.sh"}, "which does not exist"),
        ({"path": sys.executable}, "which is another copy"),
        pytest.param(
            {"path": "nm_host.sh"},
            "is not a valid manifest",
            marks=pytest.mark.posix("rule against a relative path"),
        ),
        (
            {"allowed_origins": [f"chrome-extension://{EXTENSION_ID}/", "chrome-extension://*/"]},
            "not a valid",
        ),
        ({"allowed_origins": [f"chrome-extension://{EXTENSION_ID}/", "chrome-extension://a"]}, "not a valid"),
        ({"allowed_origins": []}, "does not allow the extension"),
    ],
)
def test_a_wrong_manifest_is_named(installed, change, expected):
    path = installed.chrome_manifest()
    path.write_text(json.dumps({**json.loads(path.read_bytes()), **change}))
    assert expected in installed.line("Browser")


@pytest.mark.parametrize(("encoding", "is_valid"), [("utf-8-sig", True), ("utf-16", False)])
def test_a_manifest_is_decoded_as_the_browser_does(installed, encoding, is_valid):
    path = installed.chrome_manifest()
    path.write_bytes(path.read_text().encode(encoding))
    assert ("FAIL" not in installed.line("Browser")) == is_valid


def test_a_host_that_cannot_publish_its_port_is_not_blamed_on_the_extension(installed):
    (installed.home / "endpoints").write_text("")
    for message in (installed.line("Home"), installed.tool_error()):
        assert f"you cannot write to {installed.home / 'endpoints'}" in message


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("exec ", "exec /moved/python3 ", "status 127"),
        ("exec ", "echo Welcome; exec ", "prints text where the browser expects a message"),
        ("exec ", "exit 0; ", "ended without answering"),
        ("exec ", 'test -n "$ONLY_IN_THE_SHELL" && exec ', "status 1"),
        ("#!/bin/sh", "#!/nowhere/sh", "cannot be run"),
    ],
)
@pytest.mark.posix("shell scripts")
def test_a_broken_launcher_is_explained(installed, old, new, expected):
    os.environ["ONLY_IN_THE_SHELL"] = "1"
    launcher = installed.home / "nm_host.sh"
    launcher.write_bytes(launcher.read_bytes().replace(old.encode(), new.encode()))
    for message in (installed.line("Launcher"), installed.tool_error()):
        assert "Native host has exited" in message and expected in message and "install.py" in message


@pytest.mark.skipif(not ON_WINDOWS, reason="needs cmd")
@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (b"python.exe", b"moved.exe", "ended with status"),
        (b"@echo off", b"", "prints text where the browser expects a message"),
    ],
)
def test_a_broken_batch_launcher_is_explained(installed, old, new, expected):
    launcher = installed.home / "nm_host.bat"
    launcher.write_bytes(launcher.read_bytes().replace(old, new))
    assert expected in installed.line("Launcher")


def test_a_launcher_that_hangs_is_given_up(installed, monkeypatch):
    monkeypatch.setattr(program, "TRIAL_SECONDS", 0.2)
    (installed.home / "nm_host.py").write_text("import time; time.sleep(60)")
    started = time.monotonic()
    assert "did not answer within 0.2 s" in installed.line("Launcher")
    assert time.monotonic() - started < 20  # on Windows, Python outlives the cmd that is stopped


def test_lost_and_outdated_files_are_named(installed):
    (installed.home / "web2md/relay/scheduler.py").unlink()
    assert "No module named 'web2md.relay.scheduler'" in installed.line("Launcher")
    (installed.home / "extension/manifest.json").write_text('{"version": "0.0.1"}')
    assert "its extension 0.0.1" in installed.line("Files")
    shutil.rmtree(installed.home / "extension")
    message = installed.tool_error()
    assert "has lost extension" in message and "web2md-bridge install" in message


def test_a_lost_secret_is_reported_and_not_replaced(installed):
    (installed.home / "secret").unlink()
    assert "secret is missing" in installed.doctor()
    assert not (installed.home / "secret").exists()


def test_a_damaged_receipt_is_still_a_connection_error(installed):
    (installed.home / "install.json").write_text("{")
    message = installed.tool_error()
    assert "install.json is damaged" in message and str(ROOT / "web2md_bridge.py") in message


def test_the_other_links_are_checked_despite_a_damaged_receipt(installed):
    path = installed.home / "install.json"
    path.write_text(json.dumps({**json.loads(path.read_bytes()), "port": "80", "manifests": None}))
    output = installed.doctor()
    assert "install.json is damaged" in output and "no pages yet" in output
    path.write_text("{")
    output = installed.doctor()
    assert "install.json is damaged" in output and "no pages yet" in output


def test_a_check_that_meets_an_odd_value_ends_no_other(installed):
    path = installed.home / "install.json"
    path.write_text(json.dumps({**json.loads(path.read_bytes()), "manifests": [80], "configs": {"a": []}}))
    output = installed.doctor()
    assert "could not be checked" in output and "no pages yet" in output


def test_a_copy_in_an_unusual_folder_examines_itself(patient, monkeypatch):
    os.environ["WEB2MD_HOME"] = str(patient.root / "tools")
    patient.install()
    del os.environ["WEB2MD_HOME"]
    monkeypatch.setattr(subject, "RUNNING_FOLDER", patient.root / "tools")
    assert f"Set WEB2MD_HOME to {patient.root / 'tools'}" in patient.tool_error()
    output = patient.doctor()
    assert "WEB2MD_HOME is not set" in output and output.count("FAIL") == 1


@pytest.mark.posix("manifests in browser folders")
def test_an_install_for_all_users_is_found_and_the_home_is_not_created(patient, monkeypatch):
    monkeypatch.setattr(install_plan, "_anyone_can_run", lambda *_: True)
    patient.install("--system")
    before = patient.files()
    output = patient.doctor()
    assert "for all users" in output and output.count("FAIL") == 1
    assert "no browser is connected" in patient.tool_error()
    assert patient.files() == before
    patient.put(patient.user / ".config/google-chrome" / MANIFEST, "{}")
    assert "hides the one for all users" in patient.line("Browser")
    (patient.root / "opt/web2md-bridge/nm_host.sh").unlink()
    assert "--system" in patient.line("Launcher")


@pytest.mark.posix("manifests in browser folders")
def test_macos_manifests_are_checked(patient):
    patient.system = "macos"
    patient.install()
    assert patient.line("Browser").startswith("ok")
    (patient.user / "Library/Application Support/Google/Chrome" / MANIFEST).unlink()
    assert "Native host not installed for Chrome" in patient.line("Browser")


def test_windows_keys_are_checked(patient):
    patient.system = "windows"
    patient.install()
    assert "FAIL" not in patient.line("Browser")
    edge, chromium = (
        rf"HKCU\Software\{vendor}\NativeMessagingHosts\com.web2md.bridge"
        for vendor in (r"Microsoft\Edge", "Chromium")
    )
    del patient.registry.values[edge]
    patient.registry.values[chromium] = str(patient.root / "stale.json")
    lines = patient.line("Browser")
    assert "not installed for Edge: HKEY_CURRENT_USER" in lines and "stale.json is missing" in lines


@pytest.mark.posix("Snap, Flatpak or WSL shell")
def test_snap_flatpak_and_wsl_are_named(installed):
    (installed.user / "snap/chromium").mkdir(parents=True)
    (installed.user / ".var/app/com.google.Chrome").mkdir(parents=True)
    os.environ["WSL_DISTRO_NAME"] = "Ubuntu"
    lines = installed.line("Browser")
    assert "Chromium (Snap)" in lines and "Chrome (Flatpak)" in lines and "this is WSL" in lines
    assert "sandbox" in installed.tool_error()
