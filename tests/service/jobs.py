"""Jobs for the tests of heavy work. A worker imports them, and has only the standard library."""

import os
import re
import time
from pathlib import Path

from web2md.sites.kit.steps import HeavyWork, InMainProcess, get_json, optional, together

API = "https://orchard.test/api"


def heavy(work, *arguments):
    yield HeavyWork()
    return work(*arguments)


def spin(mark):
    Path(mark).touch()
    while True:
        pass


def allocate(size):
    held = b"x" * size
    time.sleep(0.2)  # where memory is watched and not capped, the watcher needs a turn
    return len(held)


def in_branches():
    notes = []
    first = yield from get_json(f"{API}/small")
    here = yield InMainProcess(os.getpid)
    paths = ("small", "missing", "large", "small")
    rest = yield from together(optional(get_json(f"{API}/{path}"), path, notes) for path in paths)
    return first, [item and len(item) for item in rest], notes, (here, os.getpid())


def unrepeatable():
    yield from optional(get_json(f"{API}/{os.getpid()}"), "It", [])
    yield HeavyWork()


def let_errors_through():
    yield HeavyWork()
    yield from get_json(f"{API}/small")


def backtrack():
    """A regular expression holds the interpreter's lock, so no other thread of the worker runs."""
    re.match("(a+)+$", "a" * 60 + "b")
