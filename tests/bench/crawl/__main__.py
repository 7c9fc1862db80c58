"""Crawls real sites on loopback through MCP and Chromium.

Run `python -m tests.bench.crawl [--only PART]`. It needs Linux, pip, npm, micromamba, git, and Debian's
python3.11-doc and debian-reference-ja. The sites are built in the system's temporary folder.
"""

import argparse
from pathlib import Path

from tests.bench.crawl import coverage, memory, speed

PARTS = ["sites", "memory", "speed"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS + coverage.SITES, default=PARTS)
    parser.add_argument("--pages", type=int, help="a short trial of memory or speed")
    parser.add_argument("--delay", type=float, default=0, metavar="SECONDS", help="speed: of each response")
    parser.add_argument("--save", type=Path, metavar="FOLDER", help="sites: keep replies, requests and pages")
    arguments = parser.parse_args()
    if arguments.save:
        arguments.save.mkdir(parents=True, exist_ok=True)
    if names := [name for name in coverage.SITES if {name, "sites"} & set(arguments.only)]:
        coverage.measure(names, arguments.save)
    if "memory" in arguments.only:
        memory.measure([arguments.pages] if arguments.pages else [200, 2000])
    if "speed" in arguments.only:
        speed.measure(arguments.pages, arguments.delay)


if __name__ == "__main__":
    main()
