"""The real chain with large pages, and the real popup over a read that uses no browser."""

import os
import signal
import time

from tests.support.chain import wait_until
from tests.support.devtools import Page
from tests.support.site import article


def test_a_batch_of_large_files_outlasts_a_client_that_is_busy(own_chain):
    chain, log = own_chain, "12:00:00 the pump started and ran as it should\n" * 420_000
    logs = [chain.site.page(f"https://logs{n}.test/run.txt", log, type="text/plain") for n in range(10)]
    small = chain.site.page("https://small.test/", article("Small"))
    with chain.settings(history=False, parallel=4):
        call = chain.mcp.start_call("agent_batch_convert", urls=[small, *logs])
        wait_until(lambda: chain.site.seen(logs[0]))
        os.kill(chain.mcp.process.pid, signal.SIGSTOP)
        time.sleep(8)
        started = sum(bool(chain.site.seen(url)) for url in logs)
        os.kill(chain.mcp.process.pid, signal.SIGCONT)
        text = chain.mcp.result(call).text
    assert started < len(logs)
    assert "# Small" in text and "Agent connection error" not in text


def test_the_popup_shows_a_direct_read_and_its_switch_stops_it(own_chain):
    url = own_chain.site.page(own_chain.site.local("/report"), article("Slow"), delay=600)
    with Page.dashboard(own_chain.browser) as dashboard, dashboard.open_popup() as popup:
        call = own_chain.mcp.start_call("convert_url", url=url)
        popup.wait_for_text("#reading", "/report")
        popup.click("#pause")
        assert own_chain.mcp.result(call).text.startswith("Paused")
        popup.wait_for_text("#reading", "Nothing right now")
