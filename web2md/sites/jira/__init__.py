"""Jira issues, on Cloud and Data Center, through version 2 of the REST API."""

from __future__ import annotations

import re

from ...convert.html import Element, select_one
from ...core.document import Document
from ...core.http import Response
from ..kit.atlassian import is_cloud
from ..kit.paging import PAGE_SIZE, Item, note_shortfall, read_pages, with_query
from ..kit.site import Address, Site, Visit
from ..kit.steps import RouteFailed, Steps, get_json, json_of, optional
from ..kit.thread import MAX_COMMENTS, format_date, join_blocks, write_comments
from .fields import Issue, name_of

_KEY = r"[A-Za-z][A-Za-z0-9_]*-[0-9]+"
_PATH = re.compile(rf"/(?:browse|projects/[^/]+/(?:issues|queues/.+))/({_KEY})/?$")
# Where Jira's own part of a path begins; what comes before is the server's prefix.
_OWN_PART = re.compile(
    r"/(?:jira/(?:software|core|servicedesk|polaris)|browse|projects|secure|issues)(?:/|$)"
)
_MARKUP = "body#jira, meta[name=application-name][content=JIRA i], meta[name=ajs-issue-key]"


def _locate(address: Address) -> tuple[str, str] | None:
    """The server's base URL and the issue's key."""
    in_path, own_part = _PATH.search(address.path), _OWN_PART.search(address.path)
    key = in_path[1] if in_path else address.query.get("selectedIssue", "")
    if not re.fullmatch(_KEY, key):
        return None
    prefix = address.path[: own_part.start()] if own_part and not is_cloud(address) else ""
    return address.origin + prefix, key.upper()


def read_api(visit: Visit) -> Steps[Document]:
    place = _locate(visit)
    if not place:
        raise RouteFailed("the URL names no issue")
    base, key = place
    api = f"{base}/rest/api/2/issue/{key}"
    issue = Issue((yield from get_json(f"{api}?expand=renderedFields,names")), base, key)
    notes: list[str] = []
    comments = issue.comments
    if len(comments) < issue.total_comments:
        url = f"{api}/comment?expand=renderedBody&orderBy=created&startAt=0&maxResults={PAGE_SIZE}"
        paged = yield from optional(read_pages(url, _split, "comments", notes), "Some comments", notes)
        # The embedded list may be the newest comments, so it still adds to pages that were cut short.
        read = {comment.get("id") for comment in paged or ()}
        comments = [*(paged or ()), *(comment for comment in comments if comment.get("id") not in read)]
        note_shortfall(notes, len(comments), issue.total_comments, "comments")
    posts = [issue.post(comment) for comment in comments]
    return Document(
        join_blocks(issue.write(), write_comments(posts)),
        issue.title,
        author=name_of(issue.fields.get("reporter") or issue.fields.get("creator")),
        date=format_date(issue.fields.get("created")),
        notes=notes,
    )


def _split(response: Response) -> tuple[list[Item], list[str]]:
    """A server may give fewer than were asked for, so the step is the size of the page that came."""
    page = json_of(response)
    comments = page["comments"]
    start = int(Address(response.url).query.get("startAt", 0)) + len(comments)
    starts = range(start, min(page.get("total", 0), start + MAX_COMMENTS), len(comments)) if comments else ()
    return comments, [with_query(response.url, startAt=later) for later in starts[:PAGE_SIZE]]


def _recognises(address: Address, root: Element) -> bool:
    return bool(_locate(address) and select_one(root, _MARKUP))


SITE = Site(
    "Jira",
    {"API": read_api},
    lambda address: is_cloud(address) and bool(_locate(address)),
    lambda address: bool(_locate(address)),
    _recognises,
)
