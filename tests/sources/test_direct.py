"""Reads with no browser: the pause switch, the popup's list, shared limits, and advice that works."""

import asyncio
import socket
import sys
import threading
import time

import pytest

from tests.support.fake_browser import FakeBrowser
from tests.support.site import Reply, Site, article
from web2md.config.home import ensure_home
from web2md.config.host_lists import Guard
from web2md.config.pause import set_paused
from web2md.config.settings import Settings
from web2md.core.errors import BridgeError
from web2md.core.http import Request
from web2md.sources import direct


def send(url):
    settings = Settings()
    return asyncio.run(direct.DirectSource(settings).send(Request(url, guard=Guard(settings.policy, url))))


def test_a_pause_ends_a_running_read_and_hangs_up(mcp):
    ensure_home()
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(20)
        call = mcp.start_call("convert_url", url=f"http://127.0.0.1:{server.getsockname()[1]}/")
        with server.accept()[0] as link, link.makefile("rb") as heard:
            link.settimeout(10)
            while heard.readline().strip():
                pass
            set_paused(True)
            assert mcp.result(call).text.startswith("Paused")
            assert heard.read() == b""


def test_the_popup_lists_a_direct_read_while_it_runs(mcp, site):
    def wait_for_list(browser, wanted):
        for _ in range(200):
            browser.send({"op": "call", "id": 1, "name": "status"})
            if (listed := browser.receive()["result"]["reading"]) == wanted:
                break
            time.sleep(0.05)
        assert listed == wanted

    release = threading.Event()
    url = site.route(site.local("/slow"), lambda seen: release.wait(20) and Reply(article("Slow")))
    with FakeBrowser() as first, FakeBrowser(profile="bbbb2222") as second:
        call = mcp.start_call("convert_url", url=url.replace("//", "//ann:hunter2@") + "?token=t")
        wait_for_list(first, [url])
        wait_for_list(second, [url])
        release.set()
        assert mcp.result(call).text.startswith("# Slow")
        wait_for_list(first, [])


def test_calls_share_the_limit_on_one_host(mcp, site, home):
    ensure_home()
    (home / "config.json").write_text('{"parallel_per_host": 2}')
    running, counts = [], []

    def slowly(seen):
        running.append(seen)
        counts.append(len(running))
        time.sleep(0.3)
        running.pop()
        return Reply(article("Page"))

    url = site.route(site.local("/page"), slowly)
    calls = [mcp.start_call("convert_url", url=f"{url}?n={number}") for number in range(6)]
    assert all(mcp.result(call).text.startswith("# Page") for call in calls)
    assert max(counts) <= 2


def test_a_page_that_comes_just_after_the_machine_wakes_is_kept(site, monkeypatch):
    def after_a_sleep(seen):
        awake = time.monotonic
        monkeypatch.setattr(time, "monotonic", lambda: awake() + 600)
        return Reply("Late", delay=0.5)

    assert send(site.route(site.local("/"), after_a_sleep)).body == b"Late"


def test_a_name_that_only_a_proxy_script_could_reach_points_to_the_browser(monkeypatch):
    def unknown(*arguments, **options):
        raise socket.gaierror(-2, "Name or service not known")

    monkeypatch.setattr(socket, "getaddrinfo", unknown)
    monkeypatch.setenv("no_proxy", "*")
    with pytest.raises(BridgeError, match=r"^Network error.*\(PAC\).*agent_convert"):
        send("https://outside.test/")


def test_a_firewall_that_drops_the_connection_is_told_from_a_slow_site(site, monkeypatch):
    def dropped(*arguments):
        time.sleep(3)
        raise TimeoutError

    monkeypatch.setattr(direct, "PAGE_SECONDS", 1)
    url = site.page(site.local("/"), "Late", delay=20)
    with pytest.raises(BridgeError, match=r"^Timed out.*was reached, but is slow"):
        send(url)
    monkeypatch.setattr(socket, "create_connection", dropped)
    with pytest.raises(BridgeError, match=r"^Timed out.*\(PAC\).*agent_convert"):
        send(url)


@pytest.mark.skipif(sys.platform == "win32", reason="it makes its certificate with openssl")
def test_an_unknown_root_certificate_points_to_the_browser(tmp_path):
    site = Site(tmp_path)
    try:
        with pytest.raises(BridgeError, match=r"^Certificate error.*company's root.*agent_convert"):
            send(f"https://127.0.0.1:{site.tls_port}/")
    finally:
        site.close()
