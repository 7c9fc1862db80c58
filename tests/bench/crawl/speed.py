"""Python's library reference, read by a crawl and by Crawl4AI. Each starts cold, but for one page.

Crawl4AI gets its fastest way with a browser: the list of URLs, so that it has no links to find, eight at
once, and no pause after a page loads. Our time includes finding the pages, and saving and indexing them.
"""

import contextlib
import tempfile
import time
from pathlib import Path

from tests.bench.crawl.coverage import stored_pages
from tests.bench.crawl.peer import Crawl4AI
from tests.support.chain import Chain
from tests.support.real_sites.crawling import crawl_to_the_end
from tests.support.real_sites.debian import python_library
from tests.support.site import Site, article

_WARM_UP = "http://warm.test/"


def _time_ours(manual, count, delay):
    with tempfile.TemporaryDirectory() as folder, Chain(folder) as chain:
        manual.serve(chain.site, delay)
        chain.convert(chain.site.page(_WARM_UP, article("Warm")))
        started = time.perf_counter()
        crawl_to_the_end(chain, manual.root, max_pages=count)
        seconds = time.perf_counter() - started
        return seconds, [page["url"] for page in stored_pages(chain) if page["url"] in manual.pages]


def _time_peer(manual, urls, delay):
    with tempfile.TemporaryDirectory() as folder, contextlib.closing(Site(Path(folder))) as site:
        manual.serve(site, delay)
        with Crawl4AI(folder, site, delay_before_return_html=0) as peer:
            peer.read([site.page(_WARM_UP, article("Warm"))])
            started = time.perf_counter()
            texts = peer.read(urls)
            return time.perf_counter() - started, sum(map(bool, texts))


def measure(count, delay):
    manual = python_library()
    ours, urls = _time_ours(manual, count or 2000, delay)
    print(f"Web2MD Bridge, crawling from the index {len(urls):5} pages {ours:6.1f} s", flush=True)
    theirs, read = _time_peer(manual, urls if count else list(manual.pages), delay)
    print(f"Crawl4AI, given the list of URLs       {read:5} pages {theirs:6.1f} s")
    print(f"{theirs / ours:.1f}x as fast")
