"""The installer's command line."""

from __future__ import annotations

import argparse
from collections.abc import Sequence
from pathlib import Path

from .. import EXTENSION_ID
from ..home import ensure_home, preferred_port, write_atomically
from . import browsers, runtime
from .installation import Installation
from .interpreter import lasting_interpreter
from .machine import Machine


def main(argv: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(description="Install Web2MD Bridge.")
    parser.add_argument("extension_id", nargs="?", default=EXTENSION_ID)
    parser.add_argument("--user-data-dir", type=Path)
    options = parser.parse_args(argv)
    machine = Machine.current()
    install = Installation(machine, ensure_home(), lasting_interpreter(machine), preferred_port())
    if parts := runtime.outdated_parts(runtime.source_folder(), install.folder):
        runtime.replace_parts(install.folder, parts)
    write_atomically(install.launcher, install.launcher_bytes(), 0o755)
    manifest = browsers.manifest_bytes(install.launcher, [EXTENSION_ID, options.extension_id])
    chosen = options.user_data_dir
    for path in [browsers.manifest_in(chosen)] if chosen else browsers.manifest_files(machine, shared=False):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, manifest, 0o644)
    print(f"Installed. Load the extension from {install.folder / 'extension'}")
    return 0
