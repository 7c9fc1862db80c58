"""The dashboard with 10,000 stored pages and one of 20 MB. Run with `python -m tests.bench.dashboard`."""

import os
import statistics
import tempfile

from tests.bench.history import PAGES, fill
from tests.support.chain import Chain
from tests.support.devtools import Page
from tests.support.history import save

LOADS = 9
# From the start of navigation to the frame after the one that shows the entries.
WATCH = """window.firstScreen = new Promise((resolve) => {
  const look = () => requestAnimationFrame(
    document.querySelector("#entries li") ? () => resolve(performance.now()) : look);
  look();
})"""
# From doing something to the frame after the one that shows its outcome.
TIMED = """new Promise((resolve) => {{
  const start = performance.now();
  {};
  const look = () => requestAnimationFrame({} ? () => resolve(performance.now() - start) : look);
  look();
}})"""
PARAGRAPH = "The orchard is pruned in winter, and its apples are picked in autumn. " * 7 + "\n\n"


def time_long_page(page):
    save("".join(f"<!-- page {n} -->\n\n{PARAGRAPH * 20}" for n in range(1, 2034)) + "Quince.", "Long")
    page.wait_for_text(".open", "Long")
    jump = "Object.assign(document.getElementById('page-number'), {value: 2000}).onchange()"
    search = "Object.assign(search, {value: 'quince'}).dispatchEvent(new Event('input'))"
    click = "document.querySelector('.open').click()"
    for name, act, outcome in [
        ("opening it", click, "text.firstChild"),
        ("then until all of it has arrived", "", "!pages.hidden"),
        ("going to its page 2,000", jump, "text.querySelector('[data-page=\"2000\"]')"),
        ("searching for its last word", search, "document.querySelector('mark')"),
        ("opening it at that word", click, "CSS.highlights.has('current-match')"),
    ]:
        print(f"A page of 20 MB, {name}: {page.js(TIMED.format(act, outcome)):.0f} ms")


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
            time_long_page(page)
    print(f"First screen, in a new tab and a host that has not yet opened the history: {first:.0f} ms")
    print(f"First screen, on reload: median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms")


if __name__ == "__main__":
    main()
