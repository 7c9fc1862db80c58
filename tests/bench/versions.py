"""Upgrading 10,000 pages from format 1, a page with 2,000 versions, and a page of 20 MB.

Run with `python -m tests.bench.versions`. It takes about two minutes, and 500 MB of disk.
"""

import json
import os
import random
import re
import sqlite3
import statistics
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from tests.bench.history import PAGES, page
from tests.support.mcp_client import McpClient
from tests.support.shared import ROOT
from tests.support.site import Site
from web2md.core.document import Document
from web2md.history import History
from web2md.replies.changes import changes_reply
from web2md.service.changes import page_changes
from web2md.service.keeping import keep


def timed(name, work, times=1):
    wall, cpu = time.perf_counter(), time.process_time()
    for _ in range(times):
        result = work()
    wall, cpu = (time.perf_counter() - wall) * 1000 / times, (time.process_time() - cpu) * 1000 / times
    print(f"{name:<52}{wall:>10,.1f} ms{cpu:>10,.1f} ms of CPU", flush=True)
    return result


def write_format_1(path):
    """Its terms are noise of their real size: an upgrade only removes them."""
    generator = random.Random(1)
    with closing(sqlite3.connect(path)) as stored, stored:
        stored.executescript((ROOT / "tests/history/format-1.sql").read_text("utf-8"))
        stored.execute("PRAGMA user_version = 1")
        for n in range(2, PAGES + 1):
            old = page(n)
            row = (n, f"id{n}", n, old.url, old.title, old.markdown[:300])
            stored.execute(
                "INSERT INTO pages VALUES (?, ?, ?, ?, ?, 1200, ?, 'extracted', '[]', 'extracted')", row
            )
            stored.execute("INSERT INTO texts VALUES (?, '{}', ?)", (n, old.markdown))
            terms = [(bucket, n, generator.randbytes(270)) for bucket in range(16)]
            stored.executemany("INSERT INTO terms VALUES (?, ?, ?)", terms)


def time_parts(markdown):
    """Through MCP. The stored page is read by a server that did not convert it."""

    starts = [markdown.index("| Row", near) for near in (1, 10**7, len(markdown) - 9000)]

    def server():
        return closing(McpClient([sys.executable, str(ROOT / "web2md_bridge.py")]).initialize())

    def measure(client, kind):
        client.call("search_history")  # a server's first call loads its modules
        for name, values in (("part", (1, count // 2, count)), ("start", starts)):
            for value in values:
                times = []
                for _ in range(15):
                    began = time.perf_counter()
                    reply = client.call("read_page", id=page_id, **{name: value})
                    times.append((time.perf_counter() - began) * 1000)
                    assert "| --- |" in reply.text, reply.text[:300]
                label = f"20 MB, {kind}: read_page({name}={value:,})"
                print(f"{label:<52}{statistics.median(times):>10,.1f} ms{times[0]:>10,.1f} ms at first")

    with closing(Site()) as site:
        url = site.page(site.local("/long.md"), markdown, type="text/markdown")
        for kind in ("stored", "held"):
            with tempfile.TemporaryDirectory() as home:
                os.environ["WEB2MD_HOME"] = home
                Path(home, "config.json").write_text(json.dumps({"history": kind == "stored"}))
                with server() as client, server() as other:
                    text = client.call("convert_url", url=url).text
                    page_id, count = re.search(r"Id: (\w+) · Part 1 of (\d+)", text).groups()
                    count = int(count)
                    measure(other if kind == "stored" else client, kind)


def main():
    with tempfile.TemporaryDirectory() as home:
        os.environ["WEB2MD_HOME"] = home
        write_format_1(Path(home, "history.db"))
        history = History()

        def read(markdown, name):
            kept = keep(Document(markdown, name, f"https://a.test/{name}"), True)
            assert kept.is_stored
            return kept.document.id

        views = iter(range(10_000))
        timed(f"The first save, which upgrades {PAGES:,} pages", lambda: read("Views: none", "counter"))
        assert timed("The first search, which indexes them", lambda: history.search("berries", limit=10))
        for count in (20, 1980):
            timed(f"A new version, {count:,} times", lambda: read(f"Views: {next(views)}", "counter"), count)
            timed("  then a search", lambda: history.search("views", limit=10), 20)
            timed("  then the newest 40", lambda: history.search(limit=40), 20)

        rows = [f"| Row {n} | {'cell ' * 17}|" for n in range(200_000)]
        read("\n".join(rows), "long")
        rows[::2000] = ["| Changed | row |"] * 100
        long = read("\n".join(rows), "long")
        timed(
            "20 MB: 30,000 characters from the middle", lambda: history.read(long, 10**7, 10**7 + 30_000), 20
        )
        reply = timed(
            "20 MB: 100 changed rows", lambda: changes_reply(page_changes(history, long), 30_000, 1)
        )
        assert reply.count("+ | Changed") == 100
    time_parts("\n".join(["| Row | Cells |", "| --- | --- |", *rows]))


if __name__ == "__main__":
    main()
