"""The user's settings, read afresh from config.json for each call."""

from __future__ import annotations

import json
from dataclasses import dataclass, fields
from pathlib import Path

from .errors import BridgeError
from .home import home_dir


@dataclass(frozen=True)
class Settings:
    parallel: int = 8
    parallel_per_host: int = 4
    reply_chars: int = 30_000
    history: bool = True
    exports_dir: str = "exports"

    @property
    def exports_root(self) -> Path:
        return home_dir() / Path(self.exports_dir).expanduser()


_RANGES = {"parallel": range(1, 33), "parallel_per_host": range(1, 33), "reply_chars": range(5_000, 500_001)}


def settings_path() -> Path:
    return home_dir() / "config.json"


def load_settings() -> Settings:
    path = settings_path()
    try:
        values = json.loads(path.read_bytes())
    except FileNotFoundError:
        return Settings()
    except (OSError, ValueError, RecursionError) as error:
        raise BridgeError("invalid_settings", f"{path}: {error}") from None
    if not isinstance(values, dict):
        raise BridgeError("invalid_settings", f"{path} must hold one JSON object")
    known = [field.name for field in fields(Settings)]
    for name, value in values.items():
        if name not in known:
            raise BridgeError(
                "invalid_settings", f"{path} has an unknown setting {name!r}", f"Use: {', '.join(known)}."
            )
        if expected := _unmet_expectation(name, value):
            raise BridgeError("invalid_settings", f"{name} in {path} must be {expected}")
    return Settings(**values)


def _unmet_expectation(name: str, value: object) -> str | None:
    if span := _RANGES.get(name):
        return (
            None if type(value) is int and value in span else f"a whole number from {span[0]} to {span[-1]}"
        )
    if isinstance(getattr(Settings, name), bool):
        return None if isinstance(value, bool) else "true or false"
    return None if isinstance(value, str) else "text"
