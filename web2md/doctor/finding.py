"""What a check saw, and what to do about it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from ..core.errors import BridgeError


@dataclass(frozen=True)
class Finding:
    level: Literal["ok", "warn", "FAIL"]
    text: str  # a clause, with no full stop
    fix: str = ""


def ok(text: str) -> Finding:
    return Finding("ok", text)


def warning(text: str, fix: str) -> Finding:
    return Finding("warn", text, fix)


def failure(text: str, fix: str) -> Finding:
    return Finding("FAIL", text, fix)


def failure_from(error: BridgeError) -> Finding:
    return failure(error.cause, error.next_step)
