"""The user's folder: where the secret, the settings and the endpoints live."""

from __future__ import annotations

import os
import tempfile
from pathlib import Path

from .errors import BridgeError

DEFAULT_PORT = 12315


def home_dir() -> Path:
    return Path(os.environ.get("WEB2MD_HOME") or "~/.web2md").expanduser().absolute()


def preferred_port() -> int:
    text = os.environ.get("WEB2MD_PORT", "").strip() or str(DEFAULT_PORT)
    if not (text.isdecimal() and len(text) <= 5 and int(text) <= 65535):
        raise BridgeError("invalid_settings", f"WEB2MD_PORT is {text!r}", "Set it to a port number.")
    return int(text)


def ensure_home() -> Path:
    """Create the owner-only folder and its secret, where they are missing."""
    home = home_dir()
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    home.chmod(0o700)
    try:
        descriptor = os.open(home / "secret", os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
    except FileExistsError:
        return home
    with open(descriptor, "w", encoding="ascii") as file:
        file.write(os.urandom(32).hex())
    return home


def write_atomically(path: Path, data: bytes, mode: int = 0o600) -> None:
    """Replace a file so that a reader sees the old bytes or the new, never a part."""
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with open(descriptor, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        os.chmod(draft, mode)
        os.replace(draft, path)
    except BaseException:
        os.unlink(draft)
        raise
