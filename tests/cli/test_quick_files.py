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
