"""Where the tests run. Other people's data lives beside the checkout, in ../shared, and may be absent."""

import os
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
SHARED = ROOT.parent / "shared"
ON_WINDOWS = sys.platform == "win32"
# What Python and cmd cannot start without, for tests that clear the environment.
BARE_ENVIRONMENT = {name: os.environ[name] for name in ("SYSTEMROOT", "COMSPEC", "TEMP") if ON_WINDOWS}


def has_mode(path, mode):
    """Windows has no such modes, so there it is enough that the path exists."""
    return path.stat().st_mode & 0o777 == mode or ON_WINDOWS


def shared_file(relative):
    path = SHARED / relative
    if not path.exists():
        pytest.skip(f"needs ../shared/{relative}, which is not part of the project")
    return path
