"""Reddit's JSON API, which wants the user's cookies."""

from __future__ import annotations

import re
from html import escape
from typing import Any
from urllib.parse import quote, urlencode

from ...convert.html import fragment_to_markdown, parse, text_of
from ...core.document import NOT_READ, Document
from ...core.http import Request
from ...text.user_markdown import tidy_markdown
from ..kit.markup import write_link
from ..kit.site import Address, Visit
from ..kit.steps import BadStatus, RouteFailed, Steps, json_of, json_request, optional, together
from ..kit.thread import MAX_COMMENTS, Post, format_date, join_blocks, shortfall
from .addresses import ORIGIN, is_share_link, thread_of
from .writing import ONE_BRANCH, Submission, write_listing, write_thread

_IDS_A_CALL = 100
_BRANCHES_AT_ONCE = 8
# Reddit allows about 100 requests in ten minutes.
_MOST_FOLLOW_UPS = 50
# The stated total counts removed comments, so a gap is news only when it is wider than they explain.
_USUAL_SHARE_LEFT = 0.8
_SORTS = ("confidence", "top", "new", "controversial", "old", "qa")
_LISTING_OPTIONS = ("t", "sort", "q", "restrict_sr", "after", "before")
# Where Reddit's Markdown differs: tags are text, links may be relative, and a heading needs no space.
_DIALECT = re.compile(r"<|\]\(/|!\[|&#?\w+;|^#+[^#\s]", re.MULTILINE)


def read_api(visit: Visit) -> Steps[Document]:
    address: Address = visit
    if is_share_link(visit):
        address = Address((yield Request(visit.url)).url)
        if not thread_of(address):
            raise RouteFailed("the share link led to no post")
    thread = thread_of(address)
    return (yield from _read_thread(address, *thread) if thread else _read_listing(address))


def _get(path: str, **query: object) -> Steps[Any]:
    response = yield json_request(f"{ORIGIN}{path}.json?{urlencode({'raw_json': 1, **query}, safe=',')}")
    if response.status == 403 and response.body.startswith(b"{"):
        why = json_of(response).get("reason")
        if why in ("private", "quarantined", "banned", "gated"):
            raise RouteFailed(f"the community is {why}")
    if response.status >= 300:
        raise BadStatus(response)
    return json_of(response)


def _read_thread(address: Address, post_id: str, comment_id: str) -> Steps[Document]:
    sort = address.query["sort"] if address.query.get("sort") in _SORTS else _SORTS[0]
    notes: list[str] = []
    branch = None
    if comment_id:
        asked = _get(f"/comments/{post_id}/_/{comment_id}", limit=500, sort=sort, context=8)
        branch = yield from optional(asked, "The linked comment's own branch", notes)
    listings = branch or (yield from _get(f"/comments/{post_id}", limit=500, sort=sort))
    data = listings[0]["data"]["children"][0]["data"]
    post = _submission(data)
    post.body = _content(data)
    tree = _CommentTree(post_id, sort, comment_id, notes)
    tree.add(listings[1]["data"]["children"])
    yield from tree.expand()
    read, stated = len(tree.posts), post.comment_count or 0
    if tree.hidden_ids or tree.deep_parents:
        gap = (
            [] if branch else shortfall(read, stated, why=f"reading stops after {_MOST_FOLLOW_UPS} requests")
        )
        notes += gap or [f"{NOT_READ}some collapsed replies."]
    elif not branch and (tree.has_failed or read < stated * _USUAL_SHARE_LEFT):
        notes += shortfall(read, stated, why="Reddit's total also counts removed ones")
    document = write_thread(post, tree.top, [ONE_BRANCH, *notes] if branch else notes)
    if post.permalink.startswith("/") and not comment_id:
        document.url = ORIGIN + post.permalink
    return document


class _CommentTree:
    """Comments, which come nested or flat, and the stubs that stand for those still to ask for."""

    def __init__(self, post_id: str, sort: str, linked_id: str, notes: list[str]) -> None:
        self._post_id, self._sort, self._linked_id, self._notes = post_id, sort, linked_id, notes
        self.top: list[Post] = []
        self.posts: dict[str, Post] = {}
        self.hidden_ids: list[str] = []
        self.deep_parents: list[str] = []  # their replies are behind "continue this thread"
        self.has_failed = False
        self._stubs_seen: set[str] = set()

    def add(self, things: list[Any]) -> None:
        stack = [(thing, "") for thing in reversed(things)]
        while stack:
            thing, holder = stack.pop()
            data = thing["data"]
            parent_id = holder or data.get("parent_id", "").removeprefix("t1_")
            if thing["kind"] == "more":
                self._add_stub(data.get("children"), parent_id)
                continue
            own_id = data.get("id") or data["name"].removeprefix("t1_")
            if own_id not in self.posts:
                parent = self.posts.get(parent_id)
                self.posts[own_id] = _comment(data, is_linked=own_id == self._linked_id)
                (parent.replies if parent else self.top).append(self.posts[own_id])
            if data.get("replies"):
                stack += [(reply, own_id) for reply in reversed(data["replies"]["data"]["children"])]

    def _add_stub(self, ids: list[str] | None, parent_id: str) -> None:
        if ids:
            self.hidden_ids += [each for each in ids if each not in self._stubs_seen]
            self._stubs_seen.update(ids)
        elif parent_id in self.posts and f"under {parent_id}" not in self._stubs_seen:
            self._stubs_seen.add(f"under {parent_id}")
            self.deep_parents.append(parent_id)

    def expand(self) -> Steps[None]:
        left = _MOST_FOLLOW_UPS
        while (self.hidden_ids or self.deep_parents) and left > 0 and len(self.posts) < MAX_COMMENTS:
            ids, self.hidden_ids = self.hidden_ids[:_IDS_A_CALL], self.hidden_ids[_IDS_A_CALL:]
            # Reddit takes one morechildren call at a time; deep branches can be read beside it.
            calls = [self._read_hidden(ids)] if ids else []
            room = min(1 if self.hidden_ids else _BRANCHES_AT_ONCE, left - len(calls))
            calls += map(self._read_deep, self.deep_parents[:room])
            del self.deep_parents[:room]
            left -= len(calls)
            done = yield from together(optional(call, "Some replies", self._notes) for call in calls)
            self.has_failed = self.has_failed or not all(done)
            if not any(done):
                self.hidden_ids, self.deep_parents = [], []

    def _read_hidden(self, ids: list[str]) -> Steps[bool]:
        query = {"link_id": f"t3_{self._post_id}", "children": ",".join(ids), "sort": self._sort}
        reply = yield from _get("/api/morechildren", api_type="json", **query)
        self.add(reply["json"]["data"]["things"])
        return True

    def _read_deep(self, parent_id: str) -> Steps[bool]:
        path = f"/comments/{self._post_id}/_/{quote(parent_id, safe='')}"
        self.add((yield from _get(path, limit=500, sort=self._sort))[1]["data"]["children"])
        return True


def _comment(data: Any, is_linked: bool) -> Post:
    labels = ("OP" if data.get("is_submitter") else "", data.get("distinguished"), "linked" * is_linked)
    return Post(
        data.get("author") or "[deleted]",
        _markdown(data, "body"),
        format_date(data.get("created_utc")),
        None if data.get("score_hidden") else data.get("score"),
        [label for label in labels if label],
    )


def _markdown(data: Any, field: str) -> str:
    text, html = data.get(field) or "", data.get(f"{field}_html") or ""
    if html.startswith("<") and _DIALECT.search(text):
        return fragment_to_markdown(html, ORIGIN)
    return tidy_markdown(text)


def _submission(data: Any) -> Submission:
    return Submission(
        title=data["title"],
        author=data.get("author") or "[deleted]",
        date=format_date(data.get("created_utc")),
        community=f"r/{data['subreddit']}" if data.get("subreddit") else "",
        permalink=data.get("permalink") or "",
        link="" if data.get("is_self") or data.get("gallery_data") else data.get("url") or "",
        score=data.get("score"),
        comment_count=data.get("num_comments"),
        flair=data.get("link_flair_text") or "",
    )


def _content(data: Any) -> str:
    """A post's text, pictures and poll, then those of the post that it repeats."""
    html = ""
    for item in (data.get("gallery_data") or {}).get("items") or ():
        source = (data.get("media_metadata") or {}).get(item.get("media_id"), {}).get("s") or {}
        if url := source.get("u") or source.get("gif"):
            html += f'<p><img src="{escape(url)}" alt="{escape(item.get("caption") or "")}"></p>'
    for option in (data.get("poll_data") or {}).get("options") or ():
        votes = f" ({option['vote_count']} votes)" if "vote_count" in option else ""
        html += f"<li>{escape(option['text'] + votes)}</li>"
    blocks = [_markdown(data, "selftext"), fragment_to_markdown(html, ORIGIN)]
    for original in data.get("crosspost_parent_list") or ():
        link = write_link(original.get("permalink") or "", original.get("title") or "another post", ORIGIN)
        blocks += [f"Crossposted from {link}:", _content(original)]
    return join_blocks(*blocks)


def _read_listing(address: Address) -> Steps[Document]:
    path = re.sub("^/u/", "/user/", address.path.rstrip("/")) or "/"
    options = {name: address.query[name] for name in _LISTING_OPTIONS if name in address.query}
    listing = (yield from _get(path, limit=100, **options))["data"]
    rows = [_row(thing["data"]) for thing in listing["children"] if thing["kind"] in ("t1", "t3")]
    if not rows:
        raise RouteFailed("it listed no posts")
    if len({row.community for row in rows}) == 1 and path.startswith("/r/"):
        for row in rows:
            row.community = ""
    next_url, notes = "", []
    if listing.get("after"):
        options.pop("before", None)
        next_url = f"{ORIGIN}{path}?{urlencode({**options, 'after': listing['after']})}"
        notes.append(
            f"{NOT_READ}the listing past these {len(rows)} entries; its next page is linked at the end."
        )
    return Document(write_listing(rows, next_url), title=path.strip("/") or "Reddit", notes=notes)


def _row(data: Any) -> Submission:
    field = "selftext" if "title" in data else "body"
    if field == "body":
        data = {**data, "title": f"Comment on: {data.get('link_title') or 'a post'}", "num_comments": None}
    row, html = _submission(data), data.get(f"{field}_html") or ""
    row.body = text_of(parse(html)) if html.startswith("<") else data.get(field) or ""
    return row
