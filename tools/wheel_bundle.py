"""The wheel's build step. See `web2md.install.runtime.BUNDLE`."""

import shutil
from pathlib import Path

from setuptools.command.build_py import build_py

BESIDE_THE_PACKAGE = ("web2md_bridge.py", "nm_host.py", "install.py")
LITTER = shutil.ignore_patterns(".*", "__pycache__", "_metadata")


class BuildWithBundle(build_py):
    """Copy whole folders, as the installer does, so that no list of data files can fall behind."""

    def run(self) -> None:
        if self.editable_mode:
            return
        package = Path(self.build_lib, "web2md")
        shutil.rmtree(package, ignore_errors=True)  # an earlier build may hold files since deleted
        shutil.copytree("web2md", package, ignore=LITTER)
        shutil.copytree("extension", package / "_bundle/extension", ignore=LITTER)
        for name in BESIDE_THE_PACKAGE:
            shutil.copy(name, package / "_bundle")
