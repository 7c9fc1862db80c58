"""Time and memory against page size, and time on pages that are built to be awkward.

python -m tests.bench.scaling [--full] [--resident]

--resident measures the largest process of a real command instead, on 39 MB of prose and of one table.
"""

import os
import subprocess
import sys
import tempfile
import time
import tracemalloc
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from tests.support.mcp_client import McpClient
from tests.support.shared import ROOT
from tests.support.site import Site
from web2md.convert.html import convert_html

SECTION = (
    '<section><h2 id="s{0}">Row {0}</h2><p>Tree {0} is pruned in <em>late winter</em>, and '
    'the <a href="/notes/{0}">notes</a> say that each branch is then easy to see from the ground.</p>'
    "<ul><li>Saw {0}<li>Ladder<ul><li>Tall</ul></ul><pre><code>prune({0})\n</code></pre>"
    "<table><tr><th>Crop<th>Tons<tr><td>Apples<td>{0}</table></section>\n"
)
LARGE_PAGES = {
    "prose": (
        "<title>Orchard</title><main>",
        "<p>Tree {0} is pruned in <em>late winter</em>, while it is dormant. The "
        '<a href="/notes/{0}">notes</a> say that each branch is then easy to see from the ground, that the '
        "cuts heal before the spring, and that a tree which is pruned too hard answers with a thicket of "
        "upright shoots. Take out what is dead first, then what crosses, and shape the rest.</p>",
    ),
    "table": (
        "<title>Harvest</title><table><tr><th>Tree<th>Crop<th>Tons<th>Note",
        "<tr><td>{0}</td><td>Apples of row {0}</td><td>{0}.5</td><td>Picked by hand in autumn</td></tr>",
    ),
}
LARGE_BYTES = 39_000_000
BRIDGE = [sys.executable, ROOT / "web2md_bridge.py"]
REPEATS = 100_000
# Each is repeated, and never closed.
AWKWARD = [
    *(
        "<div>",
        "<span>a",
        "<b>a ",
        "<p><b><i>a",
        "<ul><li>a",
        "<blockquote>a",
        "<table><tr><td>a",
        "<h2><span>a",
    ),
    *(
        "<a href=/x>a",
        "<b><div>a</b>",
        "<div>a</span>",
        "<dl><dt>a<dd>b",
        "<code>a",
        "<pre>a",
        "<sup>a",
        "<svg>",
    ),
    *("<math><mrow>", "<div hidden>a", "<noscript>a", "<title>a", "<div role=tablist>a", "<div role=grid>a"),
    *(
        "<template shadowrootmode=open>a",
        "<details><summary>a",
        "<div class=gutter>1",
        "<a ",
        "<!--",
        "<",
        "&#9",
    ),
]


def page_of(megabytes):
    count = megabytes * 1_000_000 // len(SECTION)
    return "<title>Orchard</title><main>" + "".join(SECTION.format(number) for number in range(count))


def cpu_seconds(html, full):
    start = time.process_time()
    convert_html(html, "https://example.com/", full=full)
    return time.process_time() - start


def peak_megabytes(html, full):
    tracemalloc.start()
    convert_html(html, "https://example.com/", full=full)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def peak_resident(work):
    """The peak in MB of the largest process below this one. Linux only; /proc is read five times a second."""
    peak = 0
    with ThreadPoolExecutor() as pool:
        running = pool.submit(work)
        while not wait([running], 0.2).done:
            for process in processes_below(os.getpid()):
                with suppress(OSError, IndexError):
                    status = Path(f"/proc/{process}/status").read_text()
                    peak = max(peak, int(status.split("VmHWM:")[1].split()[0]))
        running.result()
    return peak // 1024


def processes_below(process):
    with suppress(OSError):
        for listing in Path(f"/proc/{process}/task").glob("*/children"):
            for child in listing.read_text().split():
                yield child
                yield from processes_below(child)


def convert(*arguments):
    subprocess.run([*BRIDGE, "convert", *arguments], stdout=subprocess.DEVNULL, check=True)


def convert_by_mcp(url):
    with closing(McpClient(BRIDGE)) as client:
        client.initialize()
        result = client.call("convert_url", url=url)
    if result.is_error:
        print(f"The next line is of a call that failed: {result.text}")


def report_resident():
    with tempfile.TemporaryDirectory() as folder, closing(Site()) as site:
        for name, (start, piece) in LARGE_PAGES.items():
            count = LARGE_BYTES // len(piece.format(100_000))
            html = start + "".join(map(piece.format, range(count)))
            file, url = Path(folder, f"{name}.html"), site.page(site.local(f"/{name}"), html)
            file.write_text(html, encoding="utf-8")
            ways = {
                "FILE": partial(convert, file),
                "--direct": partial(convert, "--direct", url),
                "MCP": partial(convert_by_mcp, url),
            }
            for way, work in ways.items():
                os.environ["WEB2MD_HOME"] = str(Path(folder, name + way))
                began, peak = time.perf_counter(), peak_resident(work)
                print(f"{name:6}{way:9}{peak:5} MB {time.perf_counter() - began:5.1f} s", flush=True)


def main():
    if "--resident" in sys.argv:
        report_resident()
        return
    full = "--full" in sys.argv
    pages = [page_of(2), page_of(20)]
    for name, measure in (("CPU seconds", cpu_seconds), ("Peak MB", peak_megabytes)):
        small, large = (measure(page, full) for page in pages)
        print(f"{name:12} 2 MB: {small:.2f}  20 MB: {large:.2f}  ratio {large / small:.1f}", flush=True)
    for piece in AWKWARD:
        print(f"{REPEATS:,} x {piece:34} {cpu_seconds(piece * REPEATS, full):.2f} s", flush=True)


if __name__ == "__main__":
    main()
