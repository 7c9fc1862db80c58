"""What ordinary articles and manuals pay for the reading of applications: `Not read:` lines, and time.

Run `python -m tests.bench.ordinary [--pages N] [--skip N] [--against COMMIT]`.
The corpus holds only each page's HTML, so its scripts, styles and frames are missing.
With a commit, it times the capture in place of counting lines.
"""

import argparse
import random
import re
import sys
import tempfile
from collections import Counter
from statistics import median

from tests.bench.corpus import load
from tests.support.capture_worlds import capture_scripts, evaluate, open_worlds
from tests.support.chain import Chain
from tests.support.devtools import Page
from web2md.core.document import NOT_READ

_MOST_NOTED = 0.1
_BATCH = 15
_MISSING_PARTS = (f"{NOT_READ}a frame.", f"{NOT_READ}whatever was still to come.")
_TIMED = "{ const start = performance.now(); new Capture().page(); performance.now() - start }"


def serve(chain, count, skip=0):
    """Each on a host of its own, which no site's reader claims."""
    pages = [page for page in load("pages") + load("articles") if page.type in ("article", "documentation")]
    skipped = random.Random(0).sample(range(len(pages)), skip)
    pages = [page for at, page in enumerate(pages) if at not in skipped]
    return [
        chain.site.page(f"https://{page.corpus}-{page.id[:20]}.test/".lower(), page.html)
        for page in random.Random(0).sample(pages, count)
    ]


def count_lines(chain, urls):
    kinds, totals = Counter(), Counter()
    for start in range(0, len(urls), _BATCH):
        batch = urls[start : start + _BATCH]
        for url, record in zip(batch, chain.read(*batch)):
            lines = [note for note in record.get("notes", ()) if note.startswith(NOT_READ)]
            own = [line for line in lines if not line.startswith(_MISSING_PARTS)]
            totals.update(read="markdown" in record, noted=bool(own), unloaded=bool(lines) and not own)
            kinds.update({re.sub(r"\d[\d,]*|http\S+|\(.*\)", "…", line) for line in lines})
            for line in own if "markdown" in record else [str(record.get("error"))]:
                print(url, line[:150], flush=True)
        print(
            f"{start + len(batch)} pages, {totals['read']} read: {totals['noted']} with a line,",
            f"and {totals['unloaded']} more only for a frame or for what never loaded",
            flush=True,
        )
    for kind, count in kinds.most_common():
        print(f"{count:4} {kind}")
    return totals["noted"] >= totals["read"] * _MOST_NOTED


def time_captures(chain, urls, commit):
    """The best of several captures by each version in turn, so that other load counts little."""
    versions, times = [capture_scripts(commit), capture_scripts(None)], []
    with Page.dashboard(chain.browser) as page:
        for url in urls:
            worlds = open_worlds(page, url, versions)
            rounds = ([evaluate(page, world, _TIMED) for world in worlds] for _ in range(4))
            times.append([*map(min, zip(*rounds))])
            is_same = len({evaluate(page, world, "new Capture().page()") for world in worlds}) == 1
            print(
                url, "{:.1f} ms, now {:.1f} ms".format(*times[-1]), "" if is_same else "DIFFERS", flush=True
            )
    print("Median: {:.1f} ms, now {:.1f} ms".format(*map(median, zip(*times))))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=150)
    parser.add_argument("--skip", type=int, default=0, help="leave out the sample of this size")
    parser.add_argument("--against", metavar="COMMIT")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Chain(folder) as chain:
        urls = serve(chain, arguments.pages, arguments.skip)
        return (
            time_captures(chain, urls, arguments.against) if arguments.against else count_lines(chain, urls)
        )


if __name__ == "__main__":
    sys.exit(main())
