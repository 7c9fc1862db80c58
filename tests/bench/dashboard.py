"""The dashboard's first screen with 10,000 stored pages. Run with `python -m tests.bench.dashboard`."""

import os
import statistics
import tempfile

from tests.bench.history import PAGES, fill
from tests.support.chain import Chain
from tests.support.devtools import Page

LOADS = 9
# From the start of navigation to the frame after the one that shows the entries.
WATCH = """window.firstScreen = new Promise((resolve) => {
  const look = () => requestAnimationFrame(
    document.querySelector("#entries li") ? () => resolve(performance.now()) : look);
  look();
})"""


def load(page):
    page.js("window.firstScreen = null")
    page.send("Page.reload")
    return page.wait("window.firstScreen")


def main():
    with tempfile.TemporaryDirectory() as folder, Chain(folder) as chain:
        os.environ["WEB2MD_HOME"] = str(chain.home)
        fill()
        with Page.dashboard(chain.browser) as page:
            # The watcher starts only once the client has attached, so this one is an upper bound.
            first = page.js(WATCH)
            page.wait_for_text("#count", f"{PAGES:,}")
            page.send("Page.enable")
            page.send("Page.addScriptToEvaluateOnNewDocument", source=WATCH)
            times = [load(page) for _ in range(LOADS)]
    print(f"First screen, in a new tab and a host that has not yet opened the history: {first:.0f} ms")
    print(f"First screen, on reload: median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms")


if __name__ == "__main__":
    main()
