"""An upgrade installs the new program's files, and keeps none of the old one's."""

import compileall

from tests.support.shared import ROOT
from web2md.install import runtime

# One of each kind in 0.1.0: a loose module, a renamed package, a file that left a folder which remains.
OLD_FILES = [
    "web2md/panel.py",
    "web2md/setup/__init__.py",
    "web2md/relay/host.py",
    "web2md/convert/extract/weights.json",
    "extension/wake/start.js",
    "extension/worker/relayed-files.js",
]


def test_no_file_or_bytecode_of_the_first_layout_is_left(computer, monkeypatch):
    for name in OLD_FILES:
        computer.put(computer.source / name, "")
    computer.run()
    compileall.compile_dir(computer.home / "web2md", quiet=1)
    assert all((computer.home / name).is_file() for name in OLD_FILES)

    monkeypatch.setattr(runtime, "source_folder", lambda: ROOT)
    computer.run()
    for part in ("web2md", "extension"):
        for path in (computer.home / part).rglob("*"):
            relative = path.relative_to(computer.home)
            if path.suffix == ".pyc":
                relative = relative.parents[1] / f"{path.name.partition('.')[0]}.py"
            assert path.name in ("__pycache__", ".commands.json") or (ROOT / relative).exists(), relative
    assert runtime.outdated_parts(ROOT, computer.home) == {}
