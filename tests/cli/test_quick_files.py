"""One file, or many web pages, are converted in the command's own process, under a worker's limits."""

import json
import subprocess
import sys

import pytest

from tests.support.shared import ROOT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux can cap a process's memory")

PROGRAM = """
import re, sys
from web2md.cli import main
from web2md.service import bounds, quick_files
{change}
status = main()
assert not {{"asyncio", "subprocess"}} & set(sys.modules)
sys.exit(status)
"""


def convert(change="", *others):
    command = [sys.executable, "-S", "-c", PROGRAM.format(change=change), "convert", "--json", *others, "-"]
    done = subprocess.run(command, input=b"<p>Pears ripen late.", capture_output=True, cwd=ROOT, timeout=60)
    assert done.stderr == b""
    return done.returncode, json.loads(done.stdout.splitlines()[-1])


def test_it_needs_no_event_loop_or_worker(tmp_path):
    (tmp_path / "page.html").write_text("<p>Plums ripen early.")
    status, record = convert("", tmp_path)
    assert (status, record["markdown"]) == (0, "Pears ripen late.")


@pytest.mark.parametrize(
    ("limit", "work", "code"),
    [
        ("WORK_SECONDS = 0.2", "re.match('(a+)+b', 'a' * 60)", "timeout"),
        ("WORK_BYTES = 200 << 20", "bytearray(300 << 20)", "too_large"),
        ("WORK_SECONDS = 60", "1 / 0", "internal_error"),
    ],
)
def test_a_limit_or_a_fault_is_reported_as_from_a_worker(limit, work, code):
    status, record = convert(f"bounds.{limit}\nquick_files.convert = lambda *_: {work}")
    assert (status, record["error"]["code"]) == (1, code)


def test_a_file_that_runs_out_of_memory_leaves_room_for_the_next(tmp_path):
    (tmp_path / "page.html").write_text("<p>Plums ripen early.")
    change = """
bounds.WORK_BYTES = 200 << 20
def convert(content, options, real=quick_files.convert):
    tree = [bytearray(120 << 20)]
    if b"Plums" in content.response.body:
        tree.append(tree)
        bytearray(120 << 20)
    return real(content, options)
quick_files.convert = convert
__import__("gc").set_threshold(0)
"""
    status, record = convert(change, tmp_path)
    assert (status, record.get("markdown")) == (1, "Pears ripen late.")


def test_stopping_early_leaves_no_file_that_was_not_reported(tmp_path):
    for number in range(40):
        (tmp_path / f"{number:02}.html").write_text(f"<p>Plum {number} ripens early.")
    change = """
import os, time
from web2md.cli.progress import Progress
os.sched_getaffinity = lambda _: {0, 1}
def print_one(self, text, is_error=False, lines=[]):
    if lines:
        time.sleep(1)
        raise BrokenPipeError
    lines.append(print(text, flush=True))
Progress.print = print_one
"""
    convert(change, tmp_path, "--out", tmp_path / "out")
    assert len(list((tmp_path / "out").iterdir())) == 2
