"""Speed through MCP on the timing model, from a cold start, beside three peers; then memory after 500 pages.

Run `python -m tests.bench.browser [--peers NAME...]`. Needs npm and pip for the peers, and Linux.
"""

import argparse
import os
import re
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from tests.bench.crawl.peer import Crawl4AI
from tests.bench.timing_model import add_pages, last_words
from tests.support.chain import Browser, Chain, wait_until
from tests.support.mcp_client import McpClient

PEER_FOLDER = Path(tempfile.gettempdir()) / "web2md-bench-peers"
PEER_PACKAGES = ["@playwright/mcp@0.0.88", "chrome-devtools-mcp@1.17.0"]
MCP_PEERS = {
    "@playwright/mcp": ("playwright-mcp --cdp-endpoint", "browser_navigate", "browser_snapshot"),
    "chrome-devtools-mcp": (
        "chrome-devtools-mcp --no-usage-statistics --no-performance-crux --no-page-id-routing --browserUrl",
        "navigate_page",
        "take_snapshot",
    ),
}
PEERS = ["crawl4ai", *MCP_PEERS]
WARM_UP, SINGLES, BATCH = 0, range(1, 21), range(21, 71)


def timed(work):
    started = time.perf_counter()
    result = work()
    return time.perf_counter() - started, result


def measure(name, urls, read_one, read_many):
    """Times after one page of warm-up. `read_many` returns a getter of its pages."""
    read_one(urls[WARM_UP])
    singles = [timed(lambda number=number: read_one(urls[number])) for number in SINGLES]
    batch_seconds, texts = timed(lambda: read_many([urls[number] for number in BATCH]))
    texts = [text for _, text in singles] + texts()
    complete = sum(last_words(number) in text for number, text in zip([*SINGLES, *BATCH], texts))
    one = statistics.mean(seconds for seconds, _ in singles)
    size = statistics.mean(len(text) for _, text in singles)
    print(
        f"{name:20} one page {one * 1000:5.0f} ms   50 pages {batch_seconds:5.1f} s   "
        f"{size:6,.0f} characters a page   complete {complete}/{len(texts)}"
    )
    return one, batch_seconds


def measure_ours(chain, urls):
    def read_many(batch):
        reply = chain.mcp.call("agent_batch_convert", urls=batch).text
        # The reply shares one budget, so the whole pages are checked afterwards, from storage.
        return lambda: [chain.mcp.call("read_page", id=each).text for each in re.findall(r"Id: (\w+)", reply)]

    return measure("Web2MD Bridge", urls, lambda url: chain.convert(url).text, read_many)


def measure_crawl4ai(chain, urls):
    with Crawl4AI(chain.folder, chain.site) as peer:

        def read_many(batch):
            texts = peer.read(batch)
            return lambda: texts

        return measure("Crawl4AI", urls, lambda url: peer.read([url])[0], read_many)


def measure_peer(name, chain, urls):
    if name not in MCP_PEERS:
        return measure_crawl4ai(chain, urls)
    subprocess.run(["npm", "install", "--silent", "--prefix", PEER_FOLDER, *PEER_PACKAGES], check=True)
    command, navigate, snapshot = MCP_PEERS[name]
    browser = Browser(chain.folder / f"peer-{navigate}", None, chain.site)
    wait_until(lambda: "DevTools listening" in browser.console())
    program, *flags = command.split()
    client = McpClient(
        [PEER_FOLDER / "node_modules" / ".bin" / program, *flags, f"http://127.0.0.1:{browser.debug_port}"],
        {**chain.env, "CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS": "1"},
    ).initialize()

    def read_one(url):
        client.call(navigate, url=url)
        return client.call(snapshot).text

    def read_many(batch):
        texts = [read_one(url) for url in batch]  # a peer drives one tab, a page at a time
        return lambda: texts

    try:
        return measure(name, urls, read_one, read_many)
    finally:
        client.close()
        browser.stop()


def peak_megabytes(pid):
    return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024


def measure_memory(chain, urls):
    for _ in range(10):
        assert "50 of 50" in chain.mcp.call("agent_batch_convert", urls=urls[:50]).text
    time.sleep(5.5)
    print(
        f"After 500 more pages: host {peak_megabytes(chain.host_pid()):.0f} MB, "
        f"MCP server {peak_megabytes(chain.mcp.process.pid):.0f} MB at their peaks; "
        f"{len(chain.tabs()) - 1} tabs left"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peers", nargs="*", choices=PEERS, default=PEERS, help="all unless given")
    parser.add_argument("--no-memory", action="store_true", help="leave out the 500 pages")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Chain(folder) as chain:
        os.chdir(folder)  # a peer writes its snapshots to the current folder
        urls = add_pages(chain.site, range(BATCH.stop))
        ours = measure_ours(chain, urls)
        peers = [measure_peer(name, chain, urls) for name in arguments.peers]
        if not arguments.no_memory:
            measure_memory(chain, urls)
    if peers:
        one, batch = (min(peer[index] for peer in peers) / ours[index] for index in (0, 1))
        print(f"Against the fastest peer: one page {one:.1f}x, 50 pages {batch:.1f}x")


if __name__ == "__main__":
    main()
