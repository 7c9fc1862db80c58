"""Starting takes longer than converting a small file, so a file loads only what it needs."""

import json
import subprocess
import sys

import pytest

from tests.support.pdf_files import objects_of, text, with_table
from tests.support.shared import ROOT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a worker converts the file")

# Prints each module, with the names of the patterns that it has compiled.
PROGRAM = """
import json, re, sys
from web2md.cli import main
assert main() == 0
print(json.dumps({
    name: [key for key, value in vars(module).items() if type(value) is re.Pattern]
    for name, module in list(sys.modules.items())
}))
"""
PDF = with_table(objects_of([text("Pears ripen late.")]))
NEVER = [
    *["asyncio", "subprocess", "socket", "sqlite3", "logging", "email", "zipfile", "xml"],
    *["web2md.mcp", "web2md.history", "web2md.sites", "web2md.sources", "web2md.config"],
    *["web2md.convert.blockers", "web2md.convert.office", "web2md.text.relevance"],
]


def loaded_by(content):
    command = [sys.executable, "-S", "-c", PROGRAM, "convert", "-"]
    done = subprocess.run(command, input=content, capture_output=True, cwd=ROOT, timeout=60, check=True)
    assert b"Pears ripen late." in done.stdout
    return json.loads(done.stdout.splitlines()[-1])


@pytest.mark.parametrize(
    ("content", "needed", "unneeded"),
    [
        (PDF, "web2md.convert.pdf", ["web2md.convert.html.extract", "web2md.convert.pdf.encryption"]),
        (b"<p>Pears ripen late.", "web2md.convert.html.extract", ["web2md.convert.pdf", "ctypes"]),
    ],
    ids=["pdf", "html"],
)
def test_a_file_loads_neither_the_other_formats_nor_the_network(content, needed, unneeded):
    assert loaded_by(content).keys() & {needed, *unneeded, *NEVER} == {needed}


def test_the_pdf_reader_compiles_a_pattern_only_to_use_it():
    reader = {name: each for name, each in loaded_by(PDF).items() if name.startswith("web2md.convert.pdf")}
    assert reader
    assert {name: patterns for name, patterns in reader.items() if patterns} == {}
