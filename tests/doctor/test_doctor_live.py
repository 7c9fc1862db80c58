"""`doctor` against running hosts: first with the test playing Chrome, then in real Chromium."""

import contextlib
import socket
import threading

import pytest

from tests.support.chain import Browser, wait_until
from tests.support.fake_browser import FakeBrowser
from web2md import VERSION
from web2md.config import log as hostlog
from web2md.doctor import connection
from web2md.relay import endpoints


@contextlib.contextmanager
def answering(**options):
    with FakeBrowser(**options) as browser:

        def answer():
            while request := browser.inbox.get():
                if request["op"] in ("focus", "ping"):
                    browser.send({"id": request["id"], "result": {"version": VERSION}})

        threading.Thread(target=answer, daemon=True).start()
        yield browser
        browser.inbox.put(None)


def test_each_profile_is_listed_and_running_hosts_are_undisturbed(installed):
    with answering(port=installed.port), answering(profile="bbbb2222") as second:
        endpoints.publish("dead0000", installed.port)
        installed.put(installed.home / "paused", "")
        before = installed.files()
        for _ in range(2):
            output = installed.doctor(status=0)
            assert f"profile aaaa1111 on port {installed.port}: round trip" in output
            assert f"profile bbbb2222 on port {second.port}: round trip" in output
            assert "Native host has exited: profile dead0000" in output and "FAIL" not in output
            assert "pages are read as profile aaaa1111" in output
        assert installed.files() == before
        installed.put(installed.home / "config.json", '{"profile": "cccc3333"}')
        assert "'cccc3333', is not connected" in installed.line("Settings", status=0)


def test_a_host_whose_extension_is_silent_is_no_round_trip(patient, monkeypatch):
    monkeypatch.setattr(connection, "PING_SECONDS", 0.2)
    with FakeBrowser():
        assert "the host answers, but the extension does not" in patient.line("Connection")


def test_an_extension_of_another_version_fails(patient):
    with answering(version="0.0.1"):
        assert "the extension 0.0.1" in patient.line("Connection")


def test_a_working_profile_does_not_hide_that_calls_go_to_a_broken_one(installed):
    with answering(version="0.0.1"), answering(profile="bbbb2222"):
        line = installed.line("Settings", status=0)
        assert "FAIL Settings pages are read as profile aaaa1111, which does not work" in line
        installed.put(installed.home / "config.json", '{"profile": "bbbb2222"}')
        assert "FAIL" not in installed.doctor(status=0)


def test_a_taken_port_is_no_fault_and_gets_no_connection(patient):
    with socket.create_server(("127.0.0.1", patient.port)) as other:
        assert patient.line("Port").startswith(f"ok Port {patient.port} is taken")
        other.setblocking(False)
        with pytest.raises(BlockingIOError):
            other.accept()


def test_the_hosts_last_fatal_line_is_quoted(installed):
    hostlog.log("fatal: No space left on device")
    for message in (installed.line("Connection"), installed.tool_error()):
        assert "Native host has exited" in message and "No space left on device" in message


def test_in_chromium_each_fault_is_named_and_its_fix_works(chromium, patient, site):
    profile = patient.root / "profile"
    patient.install("--user-data-dir", profile)
    manifest = profile / "NativeMessagingHosts/com.web2md.bridge.json"
    saved = manifest.read_bytes()
    manifest.unlink()
    browser = Browser(profile, patient.home / "extension", site)
    try:
        wait_until(lambda: "Native host not installed" in browser.console(), 60)
        assert "Native host not installed" in patient.line("Browser")
        assert "Native host not installed" in patient.tool_error()

        (patient.home / "nm_host.sh").write_text("#!/bin/sh\nexec /moved/python3\n")
        manifest.write_bytes(saved)
        wait_until(lambda: "Native host has exited" in browser.console())
        for message in (patient.line("Launcher"), patient.tool_error()):
            assert "Native host has exited" in message and "/moved/python3" in message

        patient.install("--user-data-dir", profile, "--client", "cursor")
        wait_until(lambda: "TCP relay ready" in browser.console())
        connected = endpoints.known_endpoints()
        output = patient.doctor(status=0)
        assert {line.split()[0] for line in output.splitlines()[2:-2]} == {"ok"}, output
        assert f"profile {connected[0].profile} on port {connected[0].port}: round trip" in output
        assert endpoints.known_endpoints() == connected
        assert browser.console().count("TCP relay ready") == 1
    finally:
        browser.stop()
    assert patient.line("Connection").startswith("FAIL")
