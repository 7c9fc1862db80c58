"""GitLab's files, commits and merge requests' changes, on any host, by their raw forms."""

from __future__ import annotations

import re

from ..kit.site import Address, Site, Visit
from ..kit.source_files import read_change, read_file
from ..kit.steps import FoundOrMoved, Steps

_PATH = re.compile(
    r"(?P<project>(?:/[\w.-]+){2,}?/-)/(?:blob/(?P<file>[^/]+/.+)"
    r"|commit/(?P<commit>[0-9a-f]{7,64})|merge_requests/(?P<number>\d+)/diffs)"
)


def _read_raw(visit: Visit) -> Steps[FoundOrMoved]:
    place = _PATH.fullmatch(visit.path)
    assert place
    project = visit.origin + place["project"]
    if place["file"]:
        return (yield from read_file(visit, f"{project}/raw/{place['file']}"))
    change = (
        f"commit/{place['commit']}.patch" if place["commit"] else f"merge_requests/{place['number']}.diff"
    )
    return (yield from read_change(visit, f"{project}/{change}"))


def _resembles(address: Address) -> bool:
    """One commit or version of a merge request has no raw form."""
    return bool(_PATH.fullmatch(address.path)) and not {"commit_id", "diff_id"} & set(address.query)


SITE = Site(
    "GitLab",
    {"raw": _read_raw},
    lambda address: address.host == "gitlab.com" and _resembles(address),
    _resembles,
)
