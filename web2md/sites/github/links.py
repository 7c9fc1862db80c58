"""Which issue or pull request a URL names."""

from __future__ import annotations

import re

from ..kit.site import Address

_PATH = re.compile(
    r"/(?P<repo>[\w-]+/(?!\.+/)[\w.-]+)/(?P<kind>issues|pull)/(?P<number>\d+)(?P<diff>/files|/changes)?/?",
    re.ASCII,
)


def locate(address: Address) -> re.Match[str] | None:
    return _PATH.fullmatch(address.path) if address.host in ("github.com", "www.github.com") else None
