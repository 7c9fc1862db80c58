import hashlib
import json
import os
import plistlib
import shlex
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from tests.support.chain import Browser, find_chromium, free_port, wait_until
from tests.support.shared import ROOT
from tests.support.site import Site, article
from web2md import EXTENSION_ID, HOST_NAME, VERSION


def deployed(kit):
    """The id and the two URLs, once it is clear that all the kit's files agree on them."""
    policy = json.loads((kit / "policy.json").read_bytes())
    assert plistlib.loads((kit / "policy.plist").read_bytes()) == policy
    assert policy["NativeMessagingAllowlist"] == [HOST_NAME]
    (entry,) = policy["ExtensionInstallForcelist"]
    registry = (kit / "policy.reg").read_bytes().decode("utf-16")
    assert f'Google\\Chrome\\ExtensionInstallForcelist]\r\n"12315"="{entry}"\r\n' in registry
    extension_id, update_url = entry.split(";")
    (app,) = ElementTree.parse(kit / "update.xml").getroot()
    assert (app.get("appid"), app[0].get("version")) == (extension_id, VERSION)
    assert json.loads((kit / "extension/manifest.json").read_bytes())["update_url"] == update_url
    assert f"--system {extension_id}" in (kit / "README.txt").read_text("utf-8")
    return extension_id, update_url, app[0].get("codebase")


def make_kit(kit, *arguments, path=None, status=0):
    """`path` is where the installer may look for a browser."""
    browsers = kit.with_name("browsers")
    if not browsers.exists():
        browsers.mkdir()
        (browsers / "google-chrome").write_text(f'#!/bin/sh\nexec {shlex.quote(find_chromium())} "$@"\n')
        (browsers / "google-chrome").chmod(0o755)
    search_path = f"{browsers}{os.pathsep}{os.environ['PATH']}" if path is None else path
    command = [sys.executable, ROOT / "install.py", "--admin-kit", kit, *arguments]
    environment = {"PATH": search_path, "HOME": str(browsers)}
    done = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")
    assert done.returncode == status, done.stderr
    return done.stdout + done.stderr


def id_of_key(key):
    public = subprocess.check_output(["openssl", "pkey", "-in", key, "-pubout", "-outform", "DER"])
    return "".join(chr(ord("a") + int(digit, 16)) for digit in hashlib.sha256(public).hexdigest()[:32])


@pytest.mark.parametrize(
    "url",
    ["https://a.test/社内 x&y", " https://a.test/社内%20x&y/ ", "https://a.test/社内 x&y/update.xml"],
)
def test_the_url_is_encoded_and_remembered(computer, url):
    kit, base = computer.user / "kit", "https://a.test/%E7%A4%BE%E5%86%85%20x&y/"
    assert "--pack-extension=" in computer.run("--admin-kit", kit, "--kit-url", url)
    computer.run("--admin-kit", kit)
    assert deployed(kit)[1:] == (f"{base}update.xml", f"{base}extension.crx")
    assert os.listdir(computer.user) == ["kit"]


@pytest.mark.parametrize("url", ["a.test/x", "ftp://a.test/", "https://me:pw@a.test/", "https://a.test/?x"])
def test_an_unusable_url_is_refused(computer, url):
    assert "--kit-url must be" in computer.run("--admin-kit", computer.user, "--kit-url", url, status=1)
    assert not os.listdir(computer.user)


def test_a_dry_run_or_a_folder_of_other_files_changes_nothing(computer):
    computer.put(computer.user / "extension/mine.txt", "mine")
    before = computer.files()
    assert "holds other files" in computer.run("--admin-kit", computer.user, status=1)
    assert "policy.reg" in computer.run("--admin-kit", computer.user / "kit", "--dry-run")
    assert computer.files() == before


@pytest.mark.posix("shell scripts")
def test_a_browser_that_fails_to_pack_is_an_error(computer):
    os.environ["PATH"] = str(script(computer.root / "chromium", "exit 1").parent)
    assert "did not pack the extension" in computer.run("--admin-kit", computer.user / "kit", status=1)


def test_the_id_follows_the_signing_key_and_survives_repacking(chromium, tmp_path):
    kit = tmp_path / "配布 kit"
    make_kit(kit)
    extension_id = id_of_key(kit / "extension.pem")
    assert deployed(kit)[:2] == (extension_id, f"{kit.as_uri()}/update.xml")
    make_kit(kit, "--kit-url", "https://a.test/")
    assert deployed(kit)[:2] == (extension_id, "https://a.test/update.xml")
    assert (kit / "extension.pem").stat().st_mode & 0o077 == 0
    (kit / "extension.pem").unlink()
    assert "signing key" in make_kit(kit, "--kit-url", "https://b.test/", status=1)
    assert deployed(kit)[:2] == (extension_id, "https://a.test/update.xml")


def test_packing_by_hand_needs_no_editing(chromium, tmp_path):
    kit = tmp_path / "kit"
    printed = next(line for line in make_kit(kit, path="").splitlines() if "--pack-extension" in line)
    command = [find_chromium(), *shlex.split(printed)[1:], f"--user-data-dir={tmp_path / 'profile'}"]
    subprocess.run(command, capture_output=True, timeout=60, check=True)
    assert "The kit is ready" in make_kit(kit, path="")
    assert deployed(kit)[0] == id_of_key(kit / "extension.pem")


def private_system(folder):
    """A script that runs a command with its own /etc/chromium, /etc/opt and /opt, unseen by any other."""
    mounts = ""
    for target in ("/etc/chromium", "/etc/opt", "/opt"):
        stand_in = folder / target[1:]
        stand_in.mkdir(parents=True)
        mounts += f"mount --bind {shlex.quote(str(stand_in))} {target} && "
    inner = shlex.quote(mounts + 'exec "$@"')
    return script(folder / "enter", f'exec unshare --map-root-user --mount sh -c {inner} sh "$@"')


def script(path, text):
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)
    return path


@pytest.mark.policy
@pytest.mark.parametrize("published", ["file", "https"])
def test_a_locked_down_chromium_force_installs_the_kit_and_reads_a_page(
    chromium, published, tmp_path, monkeypatch, request
):
    site, kit, system = Site(tmp_path), tmp_path / "配布 kit", tmp_path / "system"
    request.addfinalizer(site.close)
    make_kit(kit, *(["--kit-url", "https://intranet.test/web2md"] if published == "https" else []))
    extension_id, update_url, package_url = deployed(kit)
    assert extension_id != EXTENSION_ID
    if published == "https":
        site.page(update_url, (kit / "update.xml").read_bytes(), type="text/xml")
        site.page(package_url, (kit / "extension.crx").read_bytes(), type="application/octet-stream")

    enter = private_system(system)
    request.addfinalizer(lambda: shutil.rmtree(system))
    policies = system / "etc/chromium/policies/managed"
    policies.mkdir(parents=True)
    shutil.copy(kit / "policy.json", policies / "web2md-bridge.json")
    lockdown = {
        "ExtensionInstallBlocklist": ["*"],
        "NativeMessagingBlocklist": ["*"],
        "NativeMessagingUserLevelHosts": False,
    }
    (policies / "lockdown.json").write_text(json.dumps(lockdown))
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("WEB2MD_PORT", str(free_port()))
    python = [enter, "/usr/bin/python3"]  # one that every user can run
    install = [*python, ROOT / "install.py", "--system", extension_id]
    subprocess.run(install, stdin=subprocess.DEVNULL, check=True)

    # The updater is background networking. Every host name still leads to the site.
    keep_updater = 'for a; do shift; [ "$a" = --disable-background-networking ] || set -- "$@" "$a"; done'
    start = shlex.join([str(enter), find_chromium(), "--no-sandbox"])
    monkeypatch.setenv("CHROMIUM", str(script(system / "browser", f'{keep_updater}\nexec {start} "$@"')))
    browser = Browser(tmp_path / "profile", None, site)
    request.addfinalizer(browser.stop)
    wait_until(lambda: "TCP relay ready" in browser.console(), 60, f"a connection (see {browser.log})")
    assert f"chrome-extension://{extension_id}/" in browser.console()

    url = site.page("https://orchard.test/pruning", article("Pruning"))
    convert = [*python, "/opt/web2md-bridge/web2md_bridge.py", "convert", "--browser", "--json", url]
    record = json.loads(subprocess.check_output(convert))
    assert record["via"] == "tab" and "The orchard is pruned" in record["markdown"]
    assert not os.path.exists("/etc/chromium/policies/managed/web2md-bridge.json")
