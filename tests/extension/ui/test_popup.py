"""The real popup, over real tabs."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.chain import wait_until
from tests.support.devtools import Page
from tests.support.site import Reply, article
from web2md import VERSION


@pytest.fixture
def dashboard(chain):
    with Page.dashboard(chain.browser) as page:
        yield page


def wait_for_badge(popup, text):
    wait_until(lambda: popup.js("chrome.action.getBadgeText({})") == text, what=f"the badge {text!r}")


def visit(chain, dashboard, url, title):
    chain.browser.open_tab(url)
    active = "chrome.tabs.query({active: true, status: 'complete'})"
    return dashboard.wait(f"{active}.then(tabs => tabs.find(tab => tab.title == '{title}')?.id)")


def test_it_shows_the_port_and_the_profile(chain, dashboard):
    profile = dashboard.js("chrome.storage.local.get('profile')")["profile"][:8]
    with dashboard.open_popup() as popup:
        popup.wait_for_text("#state", "Connected")
        assert popup.texts("#facts") == [f"Port {chain.port} · Profile {profile}"]
        wait_for_badge(popup, "")


def test_it_converts_the_active_tab_and_leaves_it_unchanged(chain, dashboard, tmp_path):
    script = """<p hidden>Unseen</p><script>document.querySelector("main p").append(" Typed since.");
        onload = () => new MutationObserver(() => (document.title = "Changed"))
            .observe(document.body, {subtree: true, childList: true, attributes: true})</script>"""
    url = chain.site.page("https://mine.test/", article("Orchard") + script)
    tab = visit(chain, dashboard, url, "Orchard")
    with dashboard.open_popup() as popup:
        for _ in range(2):  # the second time, the scripts are already in the tab
            popup.click("#convert")
            popup.wait_for_text("#result", "Saved to history as")
        page_id = popup.texts("#result-facts")[0].split()[-1]
        popup.click("#copy")
        text = wait_until(popup.clipboard)
        file = popup.download(tmp_path)
    assert "Typed since." in text and "Unseen" not in text
    assert file.name == f"orchard-{page_id}.md" and file.read_text().startswith('---\ntitle: "Orchard"\n')
    assert "Typed since." in chain.mcp.call("read_page", id=page_id).text
    assert dashboard.js(f"chrome.tabs.get({tab})")["title"] == "Orchard"


@pytest.mark.parametrize("url", ["chrome://version", "view-source:https://source.test/"])
def test_a_page_of_the_browser_gets_a_plain_message(chain, dashboard, url):
    own = dashboard.js("chrome.tabs.getCurrent()")["id"]
    chain.site.page("https://source.test/", article("Source"))
    chain.browser.open_tab(url)
    active = "chrome.tabs.query({active: true, status: 'complete'})"
    dashboard.wait(f"{active}.then(tabs => tabs.some(tab => tab.id != {own}))")
    with dashboard.open_popup() as popup:
        popup.click("#convert")
        popup.wait_for_text("#problem", "This page cannot be converted")
        assert popup.js("document.activeElement.id") == "convert"


def test_a_page_that_hangs_is_given_up(chain, dashboard):
    never = chain.site.page("https://stuck.test/never", "", delay=600)
    hang = "const request = new XMLHttpRequest(); request.open('GET', '/never', false); request.send()"
    html = f"{article('Stuck')}<script>onload = () => setTimeout(() => {{ {hang} }})</script>"
    tab = chain.browser.open_tab(chain.site.page("https://stuck.test/", html))
    wait_until(lambda: chain.site.seen(never))
    with dashboard.open_popup() as popup:
        popup.click("#convert")
        wait_until(lambda: "does not respond" in "".join(popup.texts("#problem")), 90)
    chain.browser.close_tab(tab)


def test_a_sign_in_page_is_explained_in_the_popups_own_words(chain, dashboard):
    form = "<title>Sign in</title><form><input name=user><input type=password></form>"
    visit(chain, dashboard, chain.site.page("https://wall.test/login", form), "Sign in")
    with dashboard.open_popup() as popup:
        popup.click("#convert")
        popup.wait_for_text("#problem", "This is a sign-in page")


def test_an_error_status_is_not_saved_as_content(chain, dashboard):
    visit(chain, dashboard, chain.site.page("https://down.test/", Reply(article("Down"), 500)), "Down")
    with dashboard.open_popup() as popup:
        popup.click("#convert")
        popup.wait_for_text("#problem", "This is an error page")


def test_a_denied_page_is_converted_for_the_user_alone(chain, dashboard):
    visit(chain, dashboard, chain.site.page("https://private.test/", article("Private")), "Private")
    with chain.settings(deny=["private.test"]), dashboard.open_popup() as popup:
        popup.click("#convert")
        popup.wait_for_text("#result-denied", "Agents cannot read this page")
        assert chain.mcp.call("read_page", id=popup.texts("#result-facts")[0].split()[-1]).is_error


def test_a_sites_route_reads_the_open_tab(chain, dashboard):
    html = '<title>Quince</title><div id="mw-content-text"><p class="mw-parser-output">Hard.</p></div>'
    url = chain.site.page("https://en.wikipedia.org/wiki/Quince", html)
    visit(chain, dashboard, url, "Quince")
    with dashboard.open_popup() as popup:
        popup.click("#convert")
        popup.wait_for_text("#result", "Saved to history as")
        page_id = popup.texts("#result-facts")[0].split()[-1]
    assert "Wikipedia page" in chain.mcp.call("read_page", id=page_id).text
    assert len(chain.site.seen(url)) == 1


def test_settings_that_fail_every_call_are_shown(chain, dashboard):
    with chain.settings(denny=[]), dashboard.open_popup() as popup:
        popup.wait_for_text("#files", "unknown setting 'denny'")


def test_pause_stops_what_is_being_read_until_it_is_switched_off(chain, dashboard):
    chain.site.page("https://slow.test/report", article("Slow"), delay=600)
    quick = chain.site.page("https://quick.test/", article("Quick"))
    with ThreadPoolExecutor() as pool, dashboard.open_popup() as popup:
        reading = pool.submit(chain.convert, "https://ann:hunter2@slow.test/report?token=t")
        popup.wait_for_text("#reading", "slow.test/report")
        assert "hunter2" not in popup.js("document.body.outerHTML")
        popup.click("#pause")
        assert reading.result(60).text.startswith("Paused")
        popup.wait_for_text("#state", "Paused")
        assert chain.convert(quick).text.startswith("Paused")
        wait_for_badge(popup, "II")
        popup.click("#pause")
        popup.wait_for_text("#state", "Connected")
        assert not chain.convert(quick).is_error
        wait_for_badge(popup, "")


def test_a_host_of_another_version_is_shown_as_a_fault(own_chain):
    own_chain.browser.stop()
    package = own_chain.home / "web2md" / "__init__.py"
    package.write_text(package.read_text().replace(VERSION, "99.0"))
    own_chain.browser = own_chain.start_browser()
    with Page.dashboard(own_chain.browser) as dashboard:
        wait_for_badge(dashboard, "!")


def test_an_upgrade_that_waits_for_a_reload_is_shown_as_a_fault(own_chain):
    manifest = own_chain.home / "extension" / "manifest.json"
    manifest.write_text(manifest.read_text().replace(VERSION, "99.0"))
    with Page.dashboard(own_chain.browser) as dashboard, dashboard.open_popup() as popup:
        popup.wait_for_text("#broken", "Reload the extension")


def test_a_content_script_gets_no_answer(chain, dashboard):
    tab = visit(chain, dashboard, chain.site.page("https://other.test/", article("Other")), "Other")
    ask = "() => chrome.runtime.sendMessage({name: 'status', args: {}}).then(answer => answer ?? 'nothing')"
    assert dashboard.js(f"({ask})()")["result"]["port"] == chain.port
    injected = dashboard.js(f"chrome.scripting.executeScript({{target: {{tabId: {tab}}}, func: {ask}}})")
    assert injected[0]["result"] == "nothing"


@pytest.mark.parametrize(
    ("file", "phrase", "fix"),
    [
        ("profile/NativeMessagingHosts/com.web2md.bridge.json", "Native host not installed", "install.py"),
        ("home/nm_host.py", "Native host has exited", "doctor"),
    ],
)
def test_a_broken_link_shows_its_fix_and_then_its_recovery(chain, dashboard, file, phrase, fix):
    path = chain.folder / file
    with dashboard.open_popup() as popup:
        popup.wait_for_text("#state", "Connected")
        host, away = chain.host_pid(), path.rename(chain.folder / "away")
        os.kill(host, signal.SIGTERM)
        try:
            popup.wait_for_text("#broken", phrase)
            assert fix in popup.texts("#broken code")[0]
            wait_for_badge(popup, "!")
        finally:
            away.rename(path)
        popup.wait_for_text("#state", "Connected")
        wait_for_badge(popup, "")
