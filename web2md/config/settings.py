"""The user's settings, read afresh from config.json for each call."""

from __future__ import annotations

import json
from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path

from ..core.errors import BridgeError
from .home import home_dir
from .host_lists import Policy, hosts_in


@dataclass(frozen=True)
class Settings:
    parallel: int = 8
    parallel_per_host: int = 4
    reply_chars: int = 30_000
    history: bool = True
    current_tab: bool = True
    exports_dir: str = "exports"
    profile: str = ""
    allow: tuple[str, ...] = ()
    deny: tuple[str, ...] = ()
    unblock: tuple[str, ...] = ()
    ignore_robots: tuple[str, ...] = ()

    @cached_property
    def policy(self) -> Policy:
        return Policy.from_settings(self.allow, self.deny, self.unblock)

    @property
    def exports_root(self) -> Path:
        return home_dir() / Path(self.exports_dir).expanduser()


_RANGES = {"parallel": range(1, 33), "parallel_per_host": range(1, 33), "reply_chars": range(5_000, 500_001)}


def settings_path() -> Path:
    return home_dir() / "config.json"


def load_settings() -> Settings:
    path = settings_path()
    try:
        values = json.loads(path.read_bytes(), object_pairs_hook=_without_repeats)
    except (OSError, ValueError, RecursionError) as error:
        if isinstance(error, FileNotFoundError) and not path.is_symlink():
            return Settings()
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
    for name in values.keys() & {"allow", "deny", "unblock", "ignore_robots"}:
        try:
            values[name] = hosts_in(values[name])
        except ValueError as error:
            raise BridgeError(
                "invalid_settings",
                f"{name} in {path} holds {str(error)[:100]!r}, which is not a host",
                'Give names such as "example.com", with no port or path, or a group: @webmail, @passwords.',
            ) from None
    return Settings(**values)


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """Refuse a repeated key: in JSON, a second "deny" would silently replace the first."""
    values = dict(pairs)
    if len(values) < len(pairs):
        raise ValueError("a setting is given twice")
    return values


def _unmet_expectation(name: str, value: object) -> str | None:
    if span := _RANGES.get(name):
        return (
            None if type(value) is int and value in span else f"a whole number from {span[0]} to {span[-1]}"
        )
    if isinstance(getattr(Settings, name), bool):
        return None if isinstance(value, bool) else "true or false"
    if isinstance(getattr(Settings, name), tuple):
        return (
            None if isinstance(value, list) and all(isinstance(v, str) for v in value) else "a list of hosts"
        )
    return None if isinstance(value, str) else "text"
