"""Promises about the project as a whole."""

import json
import re
import subprocess
import sys

from tests.support.shared import ROOT
from web2md import VERSION
from web2md.core.errors import CODES

IMPORT_CHECK = """
import ast, importlib.util, pathlib, sys
missing = set()
for path in map(pathlib.Path, sys.argv[1:]):
    for node in ast.walk(ast.parse(path.read_bytes(), feature_version=(3, 9))):
        names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        names += [node.module] if isinstance(node, ast.ImportFrom) and not node.level else []
        missing |= {name for name in names if not importlib.util.find_spec(name.split(".")[0])}
print(*sorted({name.split(".")[0] for name in missing}))
"""


def test_the_runtime_imports_only_the_standard_library():
    sources = [*ROOT.glob("*.py"), *(ROOT / "web2md").rglob("*.py")]
    # With -I -S, nothing but the standard library can be found.
    found = subprocess.check_output([sys.executable, "-I", "-S", "-c", IMPORT_CHECK, *sources], text=True)
    assert set(found.split()) - {"resource", "winreg", "msvcrt", "fcntl"} == {"web2md"}


def test_the_extension_matches_the_package_and_asks_for_no_debugger():
    manifest = json.loads((ROOT / "extension" / "manifest.json").read_bytes())
    assert manifest["version"] == VERSION
    assert f'VERSION = "{VERSION}";' in (ROOT / "extension" / "worker" / "host.js").read_text("utf-8")
    assert "debugger" not in manifest["permissions"]


def test_every_error_code_is_in_the_docs():
    listed = re.findall(r"^\| `([a-z_]+)` \|", (ROOT / "docs" / "errors.md").read_text("utf-8"), re.MULTILINE)
    assert set(listed) == CODES


def anchors_of(page):
    """As GitHub makes them from the headings."""
    prose = re.sub(r"^(`{3,}).*?^\1$", "", page.read_text("utf-8"), flags=re.DOTALL | re.MULTILINE)
    headings = re.findall(r"^#+ (.+)", prose, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_links_between_the_docs_lead_somewhere():
    for page in [*ROOT.glob("*.md"), *(ROOT / "docs").glob("*.md")]:
        prose = re.sub(r"(`{3,}).*?\1|`[^\n]*?`", "", page.read_text("utf-8"), flags=re.DOTALL)
        for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
            target = page.parent / (name or page.name)
            assert target.exists(), f"{page.name} links to {name}"
            assert not anchor or anchor in anchors_of(target), f"{page.name} links to {name}#{anchor}"
