"""Saving and searching with 10,000 stored pages and a few of 1 MB, and deleting with 50,000.

Run with `python -m tests.bench.history`. It takes some minutes, and 1 GB of disk.
`tests.bench.versions` has the figures for versions and for upgrading.
"""

import itertools
import os
import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

from tests.support.mcp_client import McpClient
from tests.support.shared import ROOT
from web2md.core.document import Document
from web2md.history import History
from web2md.service.keeping import keep

PAGES = 10_000
LARGE_PAGES = 5
PAGES_FOR_DELETING = 50_000
_generator = random.Random(1)
_ENGLISH = ["".join(_generator.choices("etaoinshrdlucm", k=_generator.randint(3, 9))) for _ in range(50_000)]
_JAPANESE = [
    chr(0x4E00 + _generator.randrange(2000)) + chr(0x4E00 + _generator.randrange(2000)) for _ in _ENGLISH
]
_ZIPF = list(itertools.accumulate(1 / rank for rank in range(1, len(_ENGLISH) + 1)))


def page(number):
    """About 1,200 words, with the spread of natural text. Every tenth page is in Japanese."""
    words, space = (_JAPANESE, "の") if number % 10 == 0 else (_ENGLISH, " ")
    paragraphs = (space.join(_generator.choices(words, cum_weights=_ZIPF, k=60)) + "." for _ in range(20))
    return Document(
        "\n\n".join(paragraphs), f"Page {number}", f"https://site{number % 50}.test/{number}", via="tab"
    )


def large_page(number):
    """About 1 MB, with a heading over every 20 paragraphs."""
    sections = (f"## Section {section}\n\n{page(1).markdown}" for section in range(120))
    return Document("\n\n".join(sections), f"Manual {number}", f"https://manuals.test/{number}", via="tab")


def milliseconds(work, *arguments, **options):
    started = time.perf_counter()
    work(*arguments, **options)
    return (time.perf_counter() - started) * 1000


def fill(count=PAGES, start=0):
    """Store pages in $WEB2MD_HOME; the time that each took to save."""
    return [milliseconds(keep, page(number), True) for number in range(start, count)]


def time_deletions(home):
    """The oldest entry goes first, from a file that has never had a deletion."""
    entries = History().search()
    times = []
    for entry in [entries[-1], entries[0], *random.Random(2).sample(entries[1:-1], 7)]:
        opening = History().read(entry.id)[1].markdown[:100].encode()
        cpu_before = time.process_time()
        times.append((milliseconds(History().delete, entry.id), (time.process_time() - cpu_before) * 1000))
        content = Path(home, "history.db").read_bytes()
        assert opening not in content and entry.id.encode() not in content
    wall, cpu = zip(*times)
    for name, pick in {"first": lambda each: each[0], "median": statistics.median, "slowest": max}.items():
        print(
            f"Deleting one entry of {len(entries):,}, {name}: {pick(wall):.0f} ms ({pick(cpu):.0f} ms of CPU)"
        )


def main():
    with tempfile.TemporaryDirectory() as home:
        os.environ["WEB2MD_HOME"] = home
        last = fill()[-500:]
        large = [milliseconds(keep, large_page(number), True) for number in range(LARGE_PAGES)]
        print(f"Saving a page of 1 MB: median {statistics.median(large):.0f} ms")
        size = os.path.getsize(f"{home}/history.db") / 1e6
        print(f"Saving a page: median {statistics.median(last):.1f} ms; the file has {size:.0f} MB")
        client = McpClient([sys.executable, ROOT / "web2md_bridge.py"]).initialize()
        assert "Id: " in client.call("search_history").text
        for name, query in {
            "a rare word": _ENGLISH[9000],
            "a word on most pages": _ENGLISH[0],
            "three such words": " ".join(_ENGLISH[:3]),
            "a Japanese word": _JAPANESE[50],
            "a long question": "How do I {} the {} of a {} when my {} is {} and {} {} {} {}?".format(
                *(_ENGLISH[rank] for rank in (2, 10, 30, 80, 200, 500, 1200, 3000, 8000))
            ),
            "a word in the pages of 1 MB": f"{_ENGLISH[300]} site:manuals.test",
        }.items():
            assert "Id: " in client.call("search_history", query=query).text
            times = [milliseconds(client.call, "search_history", query=query) for _ in range(9)]
            print(f"search_history through MCP, {name}: median {statistics.median(times):.0f} ms")
        client.close()
        fill(PAGES_FOR_DELETING, start=PAGES)
        time_deletions(home)


if __name__ == "__main__":
    main()
