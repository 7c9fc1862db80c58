"""Our tabs carry nothing over, draw no attention and are cleaned up; the user's tabs are left alone."""

import contextlib
import json
import time
from concurrent.futures import ThreadPoolExecutor

from tests.support.chain import Chain, wait_until
from tests.support.rendering import INTRO, LATE, NEVER, SHOW, render, serve
from tests.support.site import Reply


def tab_at(chain, url):
    return next((tab for tab in chain.tabs() if tab["url"] == url), None)


def wait_out_closings(chain):
    """A tab that comes to the front just after another has closed is taken for the browser's choice."""
    wait_until(lambda: len(chain.tabs()) == 1)
    time.sleep(0.5)


@contextlib.contextmanager
def reading_in_progress(chain, name):
    """Yields the tab of a page that is still being waited for, and its future outcome."""
    pages = {"/": "<p>Loading…</p><script>fetch('/a')</script>", "/a": Reply(delay=NEVER)}
    url = serve(chain, name, pages)
    with ThreadPoolExecutor() as pool:
        outcome = pool.submit(render, chain, url)
        wait_until(lambda: chain.site.seen(url + "a"))
        yield tab_at(chain, url), outcome


def test_a_reused_tab_carries_nothing_over(chain):
    source = "show(`[${location.hash} ${sessionStorage.n} ${document.referrer}]`); sessionStorage.n = 1;"
    source += "onpagehide = () => sessionStorage.n = 2"
    url = serve(chain, "reused", f"{INTRO}{SHOW}<script>{source}</script>")
    wait_until(lambda: len(chain.tabs()) == 1)
    assert "[ undefined ]" in render(chain, url).text
    first = tab_at(chain, url)
    assert "[ undefined ]" in render(chain, url + "?again").text
    assert tab_at(chain, url + "?again")["id"] == first["id"]
    assert "[#part undefined ]" in render(chain, url + "?again#part").text
    assert render(chain, "https://gone.invalid/").error.startswith("network_error")
    back = serve(chain, "goes back", f"<p>{LATE}</p><script>history.back()</script>")
    assert render(chain, back).text.strip() == LATE
    wait_until(lambda: len(chain.tabs()) == 1, what="closing of idle tabs")


def test_a_tab_that_the_user_closes(chain):
    with reading_in_progress(chain, "closed by user") as (tab, outcome):
        chain.browser.close_tab(tab)
        assert outcome.result().error.startswith("tab_closed")


def test_an_idle_tab_that_the_user_activates_is_theirs(chain):
    url = serve(chain, "adopted", INTRO)
    wait_out_closings(chain)
    render(chain, url)
    tab = tab_at(chain, url)
    chain.browser.devtools(f"activate/{tab['id']}")
    time.sleep(0.5)
    assert "orchard" in render(chain, serve(chain, "after adoption", INTRO)).text
    wait_until(lambda: not tab_at(chain, "https://after-adoption.test/"))
    assert tab_at(chain, url)["id"] == tab["id"]
    chain.browser.close_tab(tab)


def test_a_tab_shown_only_because_its_neighbour_closed_is_still_ours(chain):
    wait_until(lambda: len(chain.tabs()) == 1)
    theirs = chain.browser.open_tab(serve(chain, "neighbour", INTRO))
    render(chain, serve(chain, "next in line", INTRO))
    chain.browser.close_tab(theirs)
    wait_until(lambda: len(chain.tabs()) == 1, what="closing of our tab")


def test_closing_a_tab_beside_one_that_is_being_read_shows_the_users_own(chain):
    probe = (
        "<script>(document.onvisibilitychange = () => document.title = document.visibilityState)()</script>"
    )
    wait_until(lambda: len(chain.tabs()) == 1)
    url = serve(chain, "seen before", probe)
    earlier = chain.browser.open_tab(url)
    wait_until(lambda: (tab_at(chain, url) or {}).get("title") == "visible")
    last = chain.browser.open_tab(serve(chain, "seen last", INTRO))
    wait_until(lambda: tab_at(chain, url)["title"] == "hidden")
    with reading_in_progress(chain, "stays behind") as (ours, outcome):
        chain.browser.close_tab(last)
        wait_until(lambda: tab_at(chain, url)["title"] == "visible", 5, "the return to the user's tab")
        assert not outcome.done()
        chain.browser.close_tab(ours)
    chain.browser.close_tab(earlier)


def test_a_page_that_arrives_while_the_user_watches_is_waited_for(chain):
    page = f"{INTRO}{SHOW}<script>setTimeout(show, 1500)</script>"
    url = serve(chain, "watched", Reply(page, delay=2))
    wait_out_closings(chain)
    (first,) = chain.tabs()
    with ThreadPoolExecutor() as pool:
        outcome = pool.submit(render, chain, url)
        wait_until(lambda: chain.site.seen(url))
        (ours,) = [tab for tab in chain.tabs() if tab["id"] != first["id"]]
        chain.browser.devtools(f"activate/{ours['id']}")
    chain.browser.close_tab(ours)
    assert LATE in outcome.result().text


def test_the_users_tabs_are_untouched_while_we_work(chain):
    probe = """<script>name = 'web2md'; const events = [];
    document.onvisibilitychange = () => events.push(document.visibilityState);
    setInterval(() => fetch('/report', { method: 'POST', body: JSON.stringify({
      events, globals: Object.keys(window).filter(key => /web2md/i.test(key)),
      native: String(setTimeout).includes('setTimeout'), width: document.images[0].naturalWidth,
    }) }), 100)</script><img src=/a.svg>"""
    picture = Reply("<svg xmlns='http://www.w3.org/2000/svg' width='7' height='7'/>", type="image/svg+xml")
    url = serve(chain, "users own", {"/": probe, "/a.svg": picture, "/report": ""})
    with reading_in_progress(chain, "meanwhile") as (ours, _):
        theirs = chain.browser.open_tab(url)
        wait_until(lambda: chain.site.seen(url + "report"))
        render(chain, serve(chain, "focus grabber", f"{INTRO}<script>focus(); alert(1)</script>"))
        count = len(chain.site.seen(url + "report"))
        wait_until(lambda: len(chain.site.seen(url + "report")) > count + 2)
        chain.browser.close_tab(ours)
    report = json.loads(chain.site.seen(url + "report")[-1].body)
    chain.browser.close_tab(theirs)
    assert report == {"events": [], "globals": [], "native": True, "width": 7}


def test_no_popup_opens_even_where_popups_are_allowed(chromium, tmp_path):
    source = "open('/popup'); link.click(); inner.click(); form.submit(); form.requestSubmit();"
    source += "setTimeout(show, 500)"
    page = (
        f"{INTRO}{SHOW}<a id=link href=/popup target=_blank><b id=inner></b></a>"
        "<form id=form action=/popup target=elsewhere></form>"
    )
    with Chain(tmp_path, ["--disable-popup-blocking"]) as chain:
        url = serve(chain, "popups", f"{page}<script>{source}</script>")
        assert LATE in render(chain, url).text
        assert not chain.site.seen(url + "popup")


def test_leftovers_are_closed_when_the_worker_restarts(own_chain):
    chain = own_chain
    theirs = chain.browser.open_tab(serve(chain, "kept open", INTRO))
    with reading_in_progress(chain, "left over") as (tab, outcome):
        (worker,) = [
            each for each in chain.browser.devtools("list") if each["url"].endswith("worker/main.js")
        ]
        chain.browser.close_tab(worker)
        assert outcome.result().error.startswith("agent_connection")
    # Any navigation wakes the worker; the alarm would too, within half a minute.
    chain.browser.open_tab(serve(chain, "wakes the worker", INTRO))
    wait_until(lambda: not tab_at(chain, tab["url"]), 45, "closing of the leftover tab")
    assert theirs["id"] in [each["id"] for each in chain.tabs()]
    wait_until(lambda: chain.browser.console().count("TCP relay ready") == 2)
    assert "orchard" in render(chain, theirs["url"]).text


def test_leftovers_are_closed_when_the_extension_is_reloaded(own_chain):
    chain = own_chain
    # Outside developer mode, the browser turns an unpacked extension off as it reloads.
    chain.browser.stop()
    path = chain.browser.profile / "Default" / "Preferences"
    preferences = json.loads(path.read_text())
    preferences.setdefault("extensions", {})["ui"] = {"developer_mode": True}
    path.write_text(json.dumps(preferences))
    chain.browser = chain.start_browser()
    # The page that reloads it steps aside first, or its closing would bring our tab to the front.
    installed = chain.home / "extension"
    (installed / "reload.html").write_text("<script src=reload.js></script>")
    (installed / "reload.js").write_text(
        "chrome.tabs.create({ url: 'about:blank' }, () => chrome.runtime.reload())"
    )

    theirs = chain.browser.open_tab(serve(chain, "kept open", INTRO))
    with reading_in_progress(chain, "left over") as (tab, outcome):
        urls = [each["url"] for each in chain.browser.devtools("list")]
        (worker,) = [url for url in urls if url.endswith("worker/main.js")]
        chain.browser.open_tab(worker.replace("worker/main.js", "reload.html"))
        assert outcome.result().error.startswith("agent_connection")
    wait_until(lambda: not tab_at(chain, tab["url"]), what="closing of the leftover tab")
    assert theirs["id"] in [each["id"] for each in chain.tabs()]
    wait_until(lambda: not chain.convert(theirs["url"]).is_error, 10, "a working call")


def test_a_page_is_read_with_no_window_open(own_chain):
    chain = own_chain
    for tab in chain.tabs():
        chain.browser.close_tab(tab)
    wait_until(lambda: not chain.tabs())
    url = serve(chain, "no window", f"{SHOW}<script>requestAnimationFrame(() => show())</script>")
    for _ in range(2):
        assert LATE in render(chain, url).text
        wait_until(lambda: not chain.tabs(), what="closing of our window")
