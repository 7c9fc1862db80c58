"""Whatever breaks, calls in flight end soon, no tab is left, and the next call works unaided."""

import json
import os
import re
import signal
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.chain import Chain, wait_until
from tests.support.site import Reply, article
from web2md.relay import endpoints

SOON = 10  # seconds


def start_half_finished_batch(chain, client):
    quick = chain.site.page("https://quick.test/", article("Finished"))
    stuck = chain.site.page("https://stuck.test/", article("Never"), delay=60)
    call = client.start_call("agent_batch_convert", urls=[quick, stuck])
    client.take(lambda message: "Finished" in str(message.get("params")))
    wait_until(lambda: chain.site.seen(stuck))
    return call


def assert_batch_kept_what_finished(chain, call):
    text = chain.mcp.reply(call, SOON)["result"]["content"][0]["text"]
    assert text.startswith("# Finished")
    assert "Agent connection error" in text


def assert_next_call_works(chain):
    url = chain.site.page("https://next.test/", article("Next"))
    wait_until(lambda: chain.convert(url).text.startswith("# Next"), SOON, "a working call")


def assert_only_the_users_tabs_remain(chain, theirs):
    wait_until(lambda: {tab["id"] for tab in chain.tabs()} == theirs, SOON, "closing of our tabs alone")


def users_tabs(chain):
    """One of them shows a page that we read too."""
    chain.browser.open_tab(chain.site.page("https://quick.test/", article("Finished")))
    return {tab["id"] for tab in chain.tabs()}


def test_the_host_is_killed(own_chain):
    theirs = users_tabs(own_chain)
    call = start_half_finished_batch(own_chain, own_chain.mcp)
    os.kill(own_chain.host_pid(), signal.SIGKILL)
    assert_batch_kept_what_finished(own_chain, call)
    assert_next_call_works(own_chain)
    assert_only_the_users_tabs_remain(own_chain, theirs)


@pytest.mark.parametrize("how", ["SIGKILL", "SIGTERM"], ids=["killed", "quit"])
def test_the_browser_goes_and_is_started_again(own_chain, how):
    call = start_half_finished_batch(own_chain, own_chain.mcp)
    own_chain.browser.stop(signal.Signals[how])
    assert_batch_kept_what_finished(own_chain, call)
    own_chain.browser = own_chain.start_browser()
    assert_next_call_works(own_chain)
    wait_until(lambda: len(own_chain.tabs()) == 1, SOON)


def test_a_client_vanishes(own_chain):
    theirs, client = users_tabs(own_chain), own_chain.new_client()
    start_half_finished_batch(own_chain, client)
    client.process.kill()
    assert_only_the_users_tabs_remain(own_chain, theirs)
    assert_next_call_works(own_chain)


def test_another_program_holds_the_port_and_a_stale_file_names_it(chromium, tmp_path):
    chain = Chain(tmp_path)
    with socket.create_server(("127.0.0.1", chain.port)) as stranger, chain:
        assert f"ready on port {chain.port}" not in chain.browser.console()
        assert_next_call_works(chain)

        stale = {"port": chain.port, "first_seen": 0}
        (chain.home / "endpoints" / "stale000.json").write_text(json.dumps(stale))
        assert_next_call_works(chain)
        link, _ = stranger.accept()
        with link, link.makefile("rb") as heard:
            assert list(json.loads(heard.read()[4:])) == ["nonce"]


def test_two_profiles_read_as_themselves(own_chain, monkeypatch):
    chain = own_chain
    second_browser = chain.start_browser("second")
    monkeypatch.setenv("WEB2MD_HOME", str(chain.home))
    first, second = endpoints.known_endpoints()
    assert first.port == chain.port != second.port
    for browser, name in ((chain.browser, "work"), (second_browser, "home")):
        cookie = {"Set-Cookie": f"user={name}"}
        browser.open_tab(chain.site.page(f"https://who.test/{name}", article(name), headers=cookie))
        wait_until(lambda browser=browser, name=name: name in [tab["title"] for tab in browser.tabs()])
    url = chain.site.route("https://who.test/", lambda seen: Reply(article(seen.headers["cookie"])))

    def identity(**arguments):
        return re.search(
            r"user=(\w+).*\nProfile: (\w+)", chain.convert(url, **arguments).text, re.DOTALL
        ).groups()

    assert identity() == ("work", first.profile)
    assert identity(profile=second.profile) == ("home", second.profile)
    chain.browser.stop()
    assert identity() == ("home", second.profile)
    assert "is not connected" in chain.convert(url, profile=first.profile).text


def test_a_stalled_client_and_a_slow_batch_hold_up_no_other(own_chain):
    chain = own_chain
    stalled, slow = chain.new_client(), chain.new_client()
    large = chain.site.page("https://large.test/", article("Large", times=60_000), delay=1)
    stalled.start_call("agent_convert", url=large)
    wait_until(lambda: chain.site.seen(large))
    stalled.process.send_signal(signal.SIGSTOP)
    try:
        stuck = [chain.site.page(f"https://stuck{n}.test/", "", delay=60) for n in range(50)]
        slow.start_call("agent_batch_convert", urls=stuck)
        wait_until(lambda: chain.site.seen(stuck[6]))
        assert_next_call_works(chain)
        assert slow.progress() == []
    finally:
        stalled.process.send_signal(signal.SIGCONT)


def resident_megabytes(pid):
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)])) / 1024


def test_ten_clients_read_a_thousand_pages(own_chain):
    chain = own_chain
    clients = [chain.new_client() for _ in range(10)]

    def read_batch(client, numbers):
        urls = [chain.site.page(f"https://load{n % 5}.test/{n}", article(f"Page {n}")) for n in numbers]
        text = client.call("agent_batch_convert", urls=urls).text
        assert re.findall(r"^# Page (\d+)\n\nSource: (\S+)", text, re.MULTILINE) == list(
            zip(map(str, numbers), urls)
        )

    sizes = []
    with ThreadPoolExecutor(10) as pool:
        for start in range(0, 1000, 100):
            list(
                pool.map(
                    read_batch, clients, (range(first, first + 10) for first in range(start, start + 100, 10))
                )
            )
            sizes.append([resident_megabytes(pid) for pid in (chain.host_pid(), clients[0].process.pid)])
    assert all(late < min(early + 8, 60) for early, late in zip(sizes[1], sizes[-1])), sizes
    assert chain.cli("history", "--json", "--limit", "0").stdout.count("\n") == 1000
    wait_until(lambda: len(chain.tabs()) == 1)
