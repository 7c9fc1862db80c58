"""GitLab issues and merge requests, on any host."""

from __future__ import annotations

import re
from urllib.parse import quote

from ...convert.html import Element, fragment_to_markdown, select_one, text_of, to_markdown
from ...core.document import Document
from ...text.user_markdown import tidy_markdown
from ..kit.paging import PAGE_SIZE, Item, note_shortfall, read_pages, split_by_headers
from ..kit.site import Address, Site, Visit
from ..kit.steps import FAILURES, RouteFailed, Steps, get_json, optional, together
from ..kit.thread import (
    Post,
    count_posts,
    format_date,
    join_blocks,
    write_comments,
    write_facts,
)

_PATH = re.compile(
    r"/(?!groups/)(?P<project>[\w.-]+(?:/[\w.-]+)+)/-/(?P<kind>issues|work_items|merge_requests)"
    r"(?:/incident)?/(?P<number>\d+)/?",
    re.ASCII,
)
_MOST_PREFIX_SEGMENTS = 2
_MARKUP = 'meta[property="og:site_name"][content=GitLab], body[data-page^="projects:"]'
_TITLE = "[data-testid=work-item-title], [data-testid=issue-title], [data-testid=title-content], h1.title"
_DESCRIPTION = "[data-testid=work-item-description], .detail-page-description .md, .description .md"
_UPLOAD = re.compile(r"\]\((/uploads/[0-9a-f]{32}/)")


class _Place:
    def __init__(self, address: Address) -> None:
        parts = _PATH.fullmatch(address.path)
        if not parts:
            raise RouteFailed("the URL names no issue or merge request")
        self.is_merge_request = parts["kind"] == "merge_requests"
        self.number = parts["number"]
        self.project_url = f"{address.origin}/{parts['project']}"
        tail = f"{'merge_requests' if self.is_merge_request else 'issues'}/{self.number}"
        self.discussions = f"{self.project_url}/-/{tail}/discussions.json"
        # The URL does not show where a server's path prefix ends and the group's name begins.
        segments = parts["project"].split("/")
        most = 0 if address.host == "gitlab.com" else min(_MOST_PREFIX_SEGMENTS, len(segments) - 2)
        self.apis = [
            "/".join(
                [address.origin, *segments[:n], "api/v4/projects", quote("/".join(segments[n:]), ""), tail]
            )
            for n in range(most + 1)
        ]


def read_api(visit: Visit) -> Steps[Document]:
    place = _Place(visit)
    failures = []
    for api in place.apis:
        try:
            return (yield from _read_at(api, place))
        except FAILURES as failure:
            failures.append(failure)
    raise failures[0]


def _read_at(api: str, place: _Place) -> Steps[Document]:
    notes: list[str] = []
    refusal: list[str] = []
    item, posts = yield from together(
        [get_json(api), optional(_read_notes(api, place, notes), "The API's comments", refusal)]
    )
    facts = _facts(item, place)
    # Notes answer 401 to a reader who is logged out, even on a public project.
    if posts is None and item.get("user_notes_count") != 0:
        posts = yield from optional(_read_discussions(place, notes), "The page's discussions", notes)
        notes[:0] = (
            refusal if posts is None else ["The API gave no comments, so the page's discussions were used."]
        )
    note_shortfall(
        notes, count_posts(posts or []), item.get("user_notes_count"), "comments", "notes", "discussions"
    )
    body = join_blocks(write_facts(facts), _markdown(item.get("description"), place), write_comments(posts))
    date = format_date(item.get("created_at"))
    return Document(body, item["title"], author=_name(item.get("author")), date=date, notes=notes)


def read_page(visit: Visit) -> Steps[Document]:
    """For a server that closes its API: the description from the page, the comments from its own feed."""
    place = _Place(visit)
    page = yield from visit.rendered()
    title, description = select_one(page.root, _TITLE), select_one(page.root, _DESCRIPTION)
    if not title or not description:
        raise RouteFailed("it shows no issue or merge request")
    notes = page.notes
    posts = yield from _read_discussions(place, notes)
    body = join_blocks(to_markdown(description, page.base), write_comments(posts))
    return Document(body, text_of(title), notes=notes)


def _read_notes(api: str, place: _Place, notes: list[str]) -> Steps[list[Post]]:
    url = f"{api}/notes?sort=asc&per_page={PAGE_SIZE}"
    threads: dict[object, list[Item]] = {}
    # The list is flat, but the notes of one thread on a diff share their position.
    for index, note in enumerate((yield from read_pages(url, split_by_headers, "notes", notes))):
        threads.setdefault(repr(note["position"]) if note.get("position") else index, []).append(note)
    return _posts(list(threads.values()), place)


def _read_discussions(place: _Place, notes: list[str]) -> Steps[list[Post]]:
    url = f"{place.discussions}?per_page={PAGE_SIZE}"
    discussions = yield from read_pages(url, split_by_headers, "discussions", notes)
    threads = [
        [{"position": discussion.get("position"), **note} for note in discussion["notes"]]
        for discussion in discussions
    ]
    return _posts(threads, place)


def _posts(threads: list[list[Item]], place: _Place) -> list[Post]:
    posts = []
    for thread in threads:
        if comments := [note for note in thread if not note.get("system")]:
            first, *replies = (_post(note, place) for note in comments)
            position = comments[0].get("position") or {}
            path = position.get("new_path") or position.get("old_path") or ""
            line = position.get("new_line") or position.get("old_line")
            state = "resolved" if comments[0].get("resolved") else ""
            first.labels = [*first.labels, f"{path}:{line}" if line else path, state]
            first.replies = replies
            posts.append(first)
    return posts


def _post(note: Item, place: _Place) -> Post:
    source = note.get("body", note.get("note"))
    body = _markdown(source, place) or fragment_to_markdown(note.get("note_html") or "", place.project_url)
    labels = ["internal"] if note.get("internal") or note.get("confidential") else []
    return Post(_name(note.get("author")), body, format_date(note.get("created_at")), labels=labels)


def _markdown(text: str | None, place: _Place) -> str:
    """Links to uploads are relative to the project, not to the host."""
    return _UPLOAD.sub(lambda link: f"]({place.project_url}{link[1]}", tidy_markdown(text))


def _name(user: Item | None) -> str:
    return (user.get("username") or user.get("name") or "") if user else ""


def _facts(item: Item, place: _Place) -> dict[str, object]:
    kind, mark = ("Merge request", "!") if place.is_merge_request else ("Issue", "#")
    merger = _name(item.get("merge_user") or item.get("merged_by"))
    return {
        kind: (item.get("references") or {}).get("full") or mark + place.number,
        "State": f"merged by {merger}" if merger and item.get("state") == "merged" else item.get("state"),
        "Closed": format_date(item.get("merged_at") or item.get("closed_at")),
        "Confidential": "yes" if item.get("confidential") else "",
        "Branch": " into ".join(filter(None, map(item.get, ("source_branch", "target_branch")))),
        "Labels": ", ".join(item.get("labels") or ()),
        "Assignees": ", ".join(map(_name, item.get("assignees") or ())),
        "Reviewers": ", ".join(map(_name, item.get("reviewers") or ())),
        "Milestone": (item.get("milestone") or {}).get("title"),
        "Due": item.get("due_date"),
    }


def _resembles(address: Address) -> bool:
    return bool(_PATH.fullmatch(address.path))


def _recognises(address: Address, root: Element) -> bool:
    return _resembles(address) and bool(select_one(root, _MARKUP))


SITE = Site(
    "GitLab",
    {"API": read_api, "page": read_page},
    lambda address: address.host == "gitlab.com" and _resembles(address),
    _resembles,
    _recognises,
)
