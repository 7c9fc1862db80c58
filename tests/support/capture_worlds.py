"""Runs the capture scripts, of any commit, in worlds of their own on an open page."""

import re
import subprocess

from tests.support.shared import ROOT


def capture_scripts(commit):
    """Of the working tree, if there is no commit."""

    def read(name):
        if not commit:
            return (ROOT / "extension" / name).read_text("utf-8")
        return subprocess.check_output(["git", "show", f"{commit}:extension/{name}"], cwd=ROOT).decode()

    listed = read("worker/scripts.js").partition("CAPTURE_SCRIPTS")[2].partition("];")[0]
    no_closed_roots = "globalThis.chrome = { dom: { openOrClosedShadowRoot: (host) => host.shadowRoot } }"
    return [no_closed_roots, *map(read, re.findall(r'"(.+?\.js)"', listed))]


def evaluate(page, world, source):
    answer = page.send("Runtime.evaluate", expression=source, contextId=world)
    assert "exceptionDetails" not in answer, answer
    return answer["result"].get("value")


def open_worlds(page, url, versions):
    """Loads the page, and gives each version of the scripts an isolated world in it."""
    frame = page.send("Page.navigate", url=url)["frameId"]
    page.wait("document.readyState != 'loading'")
    worlds = [page.send("Page.createIsolatedWorld", frameId=frame)["executionContextId"] for _ in versions]
    for world, scripts in zip(worlds, versions):
        for script in scripts:
            evaluate(page, world, script)
    return worlds
