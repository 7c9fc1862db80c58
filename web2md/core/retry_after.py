"""The Retry-After header."""

from __future__ import annotations

import time
from collections.abc import Mapping


def retry_delay(status: int, headers: Mapping[str, str]) -> float | None:
    """The seconds that a site asks us to wait, or None if it does not ask."""
    stated = headers.get("retry-after", "").strip()
    if status not in (429, 503) or not stated:
        return None
    if stated.isascii() and stated.isdigit():
        return float(stated[:9])
    from email.utils import parsedate_to_datetime  # slow to import, and rarely needed

    try:
        return max(0.0, parsedate_to_datetime(stated).timestamp() - time.time())
    except (TypeError, ValueError, OverflowError, OSError):
        return None
