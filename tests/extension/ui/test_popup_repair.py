"""The popup when something is wrong, and in Japanese."""

import contextlib
import os
import shutil
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.extension.ui.test_popup import visit, wait_for_badge
from tests.support.chain import Browser, Chain, wait_until
from tests.support.devtools import Page
from tests.support.shared import ROOT
from tests.support.site import article

pytestmark = pytest.mark.posix("signals")
MANIFEST = "profile/NativeMessagingHosts/com.web2md.bridge.json"


@contextlib.contextmanager
def popup_of(browser):
    with Page.dashboard(browser) as dashboard, dashboard.open_popup() as popup:
        yield popup


def read_directly(chain):
    return chain.mcp.call("convert_url", url=f"http://127.0.0.1:{chain.site.port}/").text


def lose_the_host(chain, popup):
    (chain.folder / MANIFEST).unlink()
    os.kill(chain.host_pid(), signal.SIGTERM)
    popup.wait_for_text("#broken", "Native host not installed")


def run_the_command_shown(chain, popup):
    """In a fresh terminal: another folder, and none of the install's variables."""
    env = {name: value for name, value in chain.env.items() if not name.startswith("WEB2MD_")}
    (command,) = popup.texts("#broken code")
    subprocess.run(command, shell=True, env=env, cwd="/", check=True, stdin=subprocess.DEVNULL)


def test_the_command_shown_mends_the_link_and_the_switch_moved_meanwhile_then_holds(own_chain):
    chain = own_chain
    with popup_of(chain.browser) as popup:
        popup.wait_for_text("#state", "Connected")
        lose_the_host(chain, popup)
        popup.click("#pause")
        popup.wait_for_text("#pause-owed", "Direct reads")
        run_the_command_shown(chain, popup)
        popup.wait_for_text("#state", "Paused")
        assert read_directly(chain).startswith("Paused")
        popup.wait("!document.getElementById('pause-owed').textContent")

        lose_the_host(chain, popup)
        assert popup.js("document.getElementById('pause').checked")
        popup.click("#pause")
        popup.wait_for_text("#pause-owed", "resume")
        run_the_command_shown(chain, popup)
        popup.wait_for_text("#state", "Connected")
        assert not (chain.home / "paused").exists()


def test_someone_who_never_installed_is_told_of_no_folder(own_chain, tmp_path):
    own_chain.browser.stop()
    extension = shutil.copytree(ROOT / "extension", tmp_path / "download")
    browser = Browser(tmp_path / "fresh", extension, own_chain.site)
    try:
        wait_until(lambda: "Native host not installed" in browser.console(), 60)
        with popup_of(browser) as popup:
            popup.wait_for_text("#broken", "the folder that holds its install.py")
            assert popup.texts("#broken code") == ["python3 install.py"]
            assert ".web2md" not in popup.texts("#broken")[0] + browser.console().replace("com.web2md", "")
    finally:
        browser.stop()


def test_a_hung_host_is_not_connected_and_pause_still_binds_direct_reads(own_chain):
    chain, host = own_chain, own_chain.host_pid()
    with Page.dashboard(chain.browser) as dashboard:
        os.kill(host, signal.SIGSTOP)
        try:
            wait_for_badge(dashboard, "!")
            assert "Not connected" in dashboard.js("chrome.action.getTitle({})")
            with dashboard.open_popup() as popup:
                popup.wait_for_text("#broken", "does not answer")
                popup.click("#pause")
                wait_until((chain.home / "paused").exists)
                assert read_directly(chain).startswith("Paused")
                popup.click("#pause")
                wait_until(lambda: not (chain.home / "paused").exists())
        finally:
            os.kill(host, signal.SIGCONT)
        wait_for_badge(dashboard, "")


def test_a_host_that_was_only_busy_drops_no_work(own_chain):
    chain, host = own_chain, own_chain.host_pid()
    slow = chain.site.page("https://slow.test/", article("Slow"), delay=2)
    with Page.dashboard(chain.browser) as dashboard, ThreadPoolExecutor() as pool:
        visit(chain, dashboard, chain.site.page("https://mine.test/", article("Mine")), "Mine")
        with dashboard.open_popup() as popup:
            popup.wait_for_text("#state", "Connected")
            reading = pool.submit(chain.convert, slow)
            wait_until(lambda: chain.site.seen(slow))
            os.kill(host, signal.SIGSTOP)
            try:
                popup.click("#convert")
                popup.wait_for_text("#broken", "does not answer")
            finally:
                os.kill(host, signal.SIGCONT)
            popup.wait_for_text("#result-title", "Mine")
            wait_until(lambda: not popup.texts(".problem"))
        assert reading.result().text.startswith("# Slow")


def test_a_fault_in_the_settings_goes_once_it_is_fixed_and_one_word_is_singular(own_chain):
    chain = own_chain
    with Page.dashboard(chain.browser) as dashboard:
        visit(chain, dashboard, chain.site.page("https://one.test/", "<title>One</title><p>Hello"), "One")
        with dashboard.open_popup() as popup:
            with chain.settings(denny=[]):
                popup.click("#convert")
                popup.wait_for_text("#files", "unknown setting")
            wait_until(lambda: not popup.texts(".problem"))
            popup.click("#convert")
            popup.wait_for_text("#result-facts", "1 word ·")


def test_in_japanese_notes_faults_and_addresses_are_japanese(chromium, tmp_path, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "ja")
    with Chain(tmp_path, flags=["--lang=ja"]) as chain, Page.dashboard(chain.browser) as dashboard:
        html = (
            article("Chart") + '<main><canvas width=600 height=300 aria-label="Sales chart"></canvas></main>'
        )
        visit(chain, dashboard, chain.site.page("https://chart.test/", html), "Chart")
        folder = "https://xn--wgv71a119e.test/" + "%E8%B3%87%E6%96%99" * 30
        urls = [chain.site.page(f"{folder}/{n}", article("Slow"), delay=600) for n in (1, 2)]
        with ThreadPoolExecutor() as pool, dashboard.open_popup() as popup:
            popup.click("#convert")
            popup.wait_for_text("#result-warnings", "未取得: グラフ、図、地図の内容。ページを開いて")
            chain.mcp.call("agent_current_tab")
            popup.wait_for_text("#reading", "chart.test/ 開いているタブ")
            for url in urls:
                pool.submit(chain.new_client().call, "agent_convert", url=url)
            try:
                for end in ("資料/1", "資料/2"):
                    popup.wait_for_text("#reading li", end)
                assert popup.texts("#reading li")[1].startswith("日本語.test/…")
            finally:
                popup.click("#pause")
            with chain.settings(parallel=0):
                popup.wait_for_text("#files", "parallel に指定できるのは、1 から 32 までの整数です。")
