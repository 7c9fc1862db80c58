"""A finished batch does not wait for a stuck page, and a slow page is not lost by that."""

import threading

from tests.support.site import Reply, article


def test_a_batch_returns_without_its_straggler_and_a_second_collects_it(chain):
    released = threading.Event()

    def late(seen):
        released.wait(60)
        return Reply(article("Straggler"))

    slow = chain.site.route("https://straggler.test/", late)
    urls = [chain.site.page(f"https://prompt.test/{n}", article(f"Prompt {n}")) for n in range(2)]
    try:
        first = chain.mcp.call("agent_batch_convert", urls=[*urls, slow]).text
    finally:
        released.set()
    assert "# Prompt 0" in first and "# Prompt 1" in first
    assert first.endswith(f"0 failed. Still reading 1; to collect, repeat this call with only:\n{slow}")

    assert "# Straggler" in chain.mcp.call("agent_batch_convert", urls=[slow]).text
    assert len(chain.site.seen(slow)) == 1
    assert "# Straggler" in chain.mcp.call("agent_batch_convert", urls=[slow]).text
    assert len(chain.site.seen(slow)) == 2


def test_a_batch_waits_while_many_of_its_pages_are_slow(chain):
    urls = [
        chain.site.page(f"https://unhurried.test/{n}", article(f"Page {n}"), delay=delay)
        for n, delay in enumerate([0, 7, 7])
    ]
    assert "3 of 3 converted" in chain.mcp.call("agent_batch_convert", urls=urls).text
