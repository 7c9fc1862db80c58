"""Reads real applications through the real chain, signed in, and scores each page as whole, said or silent.

Run `python -m tests.bench.applications [--save FOLDER] [APPLICATION...]`. It needs pip, micromamba and git,
and installs into the folder that WEB2MD_APPLICATIONS names, or else into the system's temporary folder.
"""

import argparse
import base64
import importlib
import json
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from tests.bench.applications.server import Server, sign_in
from tests.bench.libraries.case import score
from tests.support.chain import Chain
from tests.support.devtools import Page

APPLICATIONS = ("gitea", "jupyter", "streamlit", "dash", "mlflow", "django")
_SECONDS_TO_DRAW = 8


def screenshot(chain, url):
    with Page.dashboard(chain.browser) as page:
        page.resize(1280, 2000)
        page.send("Page.navigate", url=url)
        time.sleep(_SECONDS_TO_DRAW)
        return base64.b64decode(page.send("Page.captureScreenshot")["data"])


def measure(name, save):
    with tempfile.TemporaryDirectory() as data, Server(name, data) as server:
        views = importlib.import_module(f"{__package__}.{name}").start(server)
        with tempfile.TemporaryDirectory() as folder, Chain(folder, ports=[server.port]) as chain:
            sign_in(chain, server)
            for view in views:
                label, url, start = f"{name}-{view.name}", server.origin + view.path, time.monotonic()
                record = json.loads(chain.cli("convert", "--browser", "--json", *view.options, url).stdout)
                result, detail = score(record, view.expect, view.reject)
                print(f"{label:24}{time.monotonic() - start:5.1f} s  {result:7}{detail[:200]}", flush=True)
                if save:
                    lines = [record.get("via", ""), *record.get("notes", ()), record.get("markdown", detail)]
                    (save / f"{label}.md").write_text("\n\n".join(lines), "utf-8")
                    (save / f"{label}.png").write_bytes(screenshot(chain, url))
                yield result


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="APPLICATION", help=", ".join(APPLICATIONS))
    parser.add_argument("--save", type=Path, metavar="FOLDER", help="keep each reply beside a screenshot")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(APPLICATIONS):
        parser.error(f"{', '.join(unknown)}: choose from {', '.join(APPLICATIONS)}")
    if arguments.save:
        arguments.save.mkdir(parents=True, exist_ok=True)
    totals = Counter(
        result for name in arguments.names or APPLICATIONS for result in measure(name, arguments.save)
    )
    print(", ".join(f"{result}: {count}" for result, count in sorted(totals.items())))
    return "silent" in totals


if __name__ == "__main__":
    sys.exit(main())
