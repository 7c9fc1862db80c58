"""Peak memory during a short and a long crawl of a generated site. Linux only."""

import contextlib
import random
import re
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

from tests.bench.crawl.coverage import stored_pages
from tests.support.chain import Chain
from tests.support.real_sites.crawling import crawl_to_the_end

ROOT = "http://large.test/docs/0"
_PAGES = 2000


def _add_pages(site):
    """Each has about 6,000 characters, and links to ten pages below it and to thirty at random."""
    generator = random.Random(0)
    words = ["".join(generator.choices("aeioubdklmnprst", k=generator.randint(2, 9))) for _ in range(20000)]
    for number in range(_PAGES):
        targets = [*range(number * 10 + 1, number * 10 + 11), *generator.sample(range(_PAGES), 30)]
        menu = "".join(f'<li><a href="{each}">Page {each}</a>' for each in targets if each < _PAGES)
        text = "".join(f"<p>{' '.join(generator.choices(words, k=60))}.</p>" for _ in range(15))
        html = (
            f"<title>Page {number}</title><nav><ul>{menu}</ul></nav><main><h1>Page {number}</h1>{text}</main>"
        )
        site.page(f"http://large.test/docs/{number}", f"<!doctype html>{html}")


def _megabytes(pid, without=None):
    """Of a process and its descendants, with shared memory counted once (PSS)."""
    with contextlib.suppress(OSError, TypeError):  # it ended meanwhile
        process = Path(f"/proc/{pid}")
        own = int(re.search(r"Pss:\s*(\d+)", (process / "smaps_rollup").read_text())[1]) / 1024
        children = [
            int(each) for file in process.glob("task/*/children") for each in file.read_text().split()
        ]
        return own + sum(_megabytes(child, without) for child in children if child != without)
    return 0


def _measure(count):
    with tempfile.TemporaryDirectory() as folder, Chain(folder) as chain, ThreadPoolExecutor() as pool:
        _add_pages(chain.site)
        host, samples, started = chain.host_pid(), [], time.monotonic()
        crawl = pool.submit(crawl_to_the_end, chain, ROOT, max_pages=count)
        while not samples or wait([crawl], 0.5).not_done:
            server, browser = chain.mcp.process.pid, chain.browser.process.pid
            samples.append((_megabytes(server), _megabytes(host), _megabytes(browser, without=host)))
        crawl.result()
        seconds = time.monotonic() - started
        row = (len(stored_pages(chain)), *map(max, zip(*samples)), seconds)
        print("".join(f"{number:12.0f}" for number in row), flush=True)


def measure(counts):
    print("Peak MB, each process with its children")
    print("".join(f"{column:>12}" for column in ("pages", "MCP server", "host", "Chromium", "seconds")))
    for count in counts:
        _measure(count)
