"""Time and memory against page size, and time on pages that are built to be awkward.

python -m tests.bench.scaling [--full]
"""

import sys
import time
import tracemalloc

from web2md.convert.html import convert_html

SECTION = (
    '<section><h2 id="s{0}">Row {0}</h2><p>Tree {0} is pruned in <em>late winter</em>, and '
    'the <a href="/notes/{0}">notes</a> say that each branch is then easy to see from the ground.</p>'
    "<ul><li>Saw {0}<li>Ladder<ul><li>Tall</ul></ul><pre><code>prune({0})\n</code></pre>"
    "<table><tr><th>Crop<th>Tons<tr><td>Apples<td>{0}</table></section>\n"
)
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


def main():
    full = "--full" in sys.argv
    pages = [page_of(2), page_of(20)]
    for name, measure in (("CPU seconds", cpu_seconds), ("Peak MB", peak_megabytes)):
        small, large = (measure(page, full) for page in pages)
        print(f"{name:12} 2 MB: {small:.2f}  20 MB: {large:.2f}  ratio {large / small:.1f}", flush=True)
    for piece in AWKWARD:
        print(f"{REPEATS:,} x {piece:34} {cpu_seconds(piece * REPEATS, full):.2f} s", flush=True)


if __name__ == "__main__":
    main()
