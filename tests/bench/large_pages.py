"""Large pages in a tab: the CPU time of layout and capture, and the wall time of the whole chain.

Run `python -m tests.bench.large_pages [--times N] [--against COMMIT] [CASE ...]`.
`--times` repeats each page's body. With a commit, its capture is timed too, and must give the same HTML.
The manuals need Debian's python3.11-doc.
"""

import argparse
import re
import tempfile
import time
from pathlib import Path

from tests.support.capture_worlds import capture_scripts, evaluate, open_worlds
from tests.support.chain import Chain
from tests.support.devtools import Page
from web2md.core.document import NOT_READ

_MANUAL = Path("/usr/share/doc/python3.11/html")
_STYLE = (
    "<style>tr:nth-child(odd) { background: #eee } .n { text-align: right } a:hover { color: red }</style>"
)
_UNDO_LAYOUT = "document.body.style.display = 'none'; document.body.offsetHeight"
_LAYOUT = "document.body.style.display = ''; document.body.offsetHeight"
_CAPTURE = "void (globalThis.html = new Capture().page())"
_ROWS = {
    "table": ("<table>{}</table>", 20_000, "<tr>" + "<td>row {n} of the stock</td>" * 5 + "</tr>\n"),
    "rich-table": (
        _STYLE + "<table>{}</table>",
        15_000,
        '<tr class="row" id="r{n}"><td class="name"><a href="/item/{n}">Item {n}</a></td>'
        '<td class="n">{n}</td><td><span class="tag">in stock</span></td>'
        '<td class="note" data-n="{n}">Sent from depot {n}</td></tr>\n',
    ),
    "list": ("<ul>{}</ul>", 40_000, '<li><a href="/entry/{n}">Entry {n}</a>, with a few words on it</li>\n'),
    "pre": ("<pre>{}</pre>", 50_000, "{n} INFO the request was answered &amp; logged, with no error\n"),
}
_MANUALS = {"contents": "contents.html", "genindex": "genindex-all.html", "stdtypes": "library/stdtypes.html"}


def _with_styles(path):
    def sheet(file):
        return re.sub(
            r'@import url\("(.+?)"\);', lambda m: sheet(file.parent / m[1]), file.read_text("utf-8")
        )

    html = re.sub(r"<script.*?</script>", "", path.read_text("utf-8"), flags=re.DOTALL)
    link = r'<link rel="stylesheet"[^>]*href="([^"?]+)[^>]*>'
    return re.sub(link, lambda match: f"<style>{sheet(path.parent / match[1])}</style>", html)


def build(case, times):
    if case in _ROWS:
        frame, count, row = _ROWS[case]
        rows = "".join(row.format(n=n) for n in range(int(count * times)))
        return f"<!doctype html><title>Stock</title><h1>Stock</h1>{frame.replace('{}', rows)}"
    head, start, body = _with_styles(_MANUAL / _MANUALS[case]).partition("<body>")
    return head + start + body * int(times)


def _cpu_seconds(page, world, source):
    def spent():
        metrics = page.send("Performance.getMetrics")["metrics"]
        return next(each["value"] for each in metrics if each["name"] == "ThreadTime")

    start = spent()
    evaluate(page, world, source)
    return spent() - start


def time_capture(chain, url, versions):
    with Page.dashboard(chain.browser) as page:
        worlds = open_worlds(page, url, versions)
        page.send("Performance.enable")
        evaluate(page, worlds[0], "document.body.offsetHeight")
        times = [_cpu_seconds(page, world, _CAPTURE) for world in worlds]
        assert len({evaluate(page, world, "html") for world in worlds}) == 1, f"{url} is captured differently"
        layout = _cpu_seconds(page, worlds[0], f"{_UNDO_LAYOUT}; {_LAYOUT}")
    return f"layout {layout:.2f} s, capture " + ", now ".join(f"{each:.2f} s" for each in times)


def time_reading(chain, url):
    start = time.monotonic()
    (record,) = chain.read(url)
    lacks = [note for note in record.get("notes", ()) if note.startswith(NOT_READ)]
    outcome = f"{len(record['markdown']):,} characters" if "markdown" in record else record["error"]
    return f"end to end {time.monotonic() - start:.1f} s, {outcome} {' '.join(lacks)}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", default=[*_ROWS, *(_MANUALS if _MANUAL.exists() else ())])
    parser.add_argument("--times", type=float, default=1)
    parser.add_argument("--against", metavar="COMMIT")
    parser.add_argument("--only", choices=["capture", "reading"])
    arguments = parser.parse_args()
    versions = [*map(capture_scripts, [arguments.against, None] if arguments.against else [None])]
    with tempfile.TemporaryDirectory() as folder, Chain(folder) as chain:
        for case in arguments.cases:
            html = build(case, arguments.times)
            url = chain.site.page(f"https://{case}.test/", html)
            figures = [] if arguments.only == "reading" else [time_capture(chain, url, versions)]
            figures += [] if arguments.only == "capture" else [time_reading(chain, url)]
            print(f"{case:10} {len(html) / 1e6:4.1f} MB: {'; '.join(figures)}", flush=True)


if __name__ == "__main__":
    main()
