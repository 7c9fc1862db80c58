"""GitHub's files, commits and comparisons, by their raw forms, which take the user's cookies."""

from __future__ import annotations

import re

from ..kit.site import Site, Visit
from ..kit.source_files import read_change, read_file
from ..kit.steps import FoundOrMoved, Steps

_PATH = re.compile(
    r"(?P<repo>/[\w.-]+/[\w.-]+)/(?:blob/(?P<file>[^/]+/.+)"
    r"|(?:commit|pull/\d+/commits)/(?P<commit>[0-9a-f]{7,40})"
    r"|compare/(?P<range>.+)(?<!\.diff)(?<!\.patch))"
)


def _read_raw(visit: Visit) -> Steps[FoundOrMoved]:
    place = _PATH.fullmatch(visit.path)
    assert place
    repo = visit.origin + place["repo"]
    if place["file"]:
        return (yield from read_file(visit, f"{repo}/raw/{place['file']}"))
    change = f"commit/{place['commit']}.patch" if place["commit"] else f"compare/{place['range']}.diff"
    return (yield from read_change(visit, f"{repo}/{change}"))


SITE = Site(
    "GitHub",
    {"raw": _read_raw},
    lambda address: address.host == "github.com" and bool(_PATH.fullmatch(address.path)),
)
