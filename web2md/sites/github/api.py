"""The REST API, which takes no cookies and allows 60 requests an hour without a token."""

from __future__ import annotations

from ...convert.html import code_block, escape_text
from ...core.document import Document
from ...text.user_markdown import tidy_markdown
from ..kit.paging import PAGE_SIZE, Item, note_shortfall, read_pages, split_by_headers
from ..kit.site import Visit
from ..kit.steps import BadStatus, Found, Incomplete, RouteFailed, Steps, get_json, optional, together
from ..kit.thread import Post, format_date, join_blocks, write_comments, write_facts
from .links import locate

# A hunk ends at the line that is commented on; GitHub's page shows this many.
_HUNK_LINES = 4


def read_api(visit: Visit) -> Steps[Found]:
    place = locate(visit)
    assert place
    issue_url, pull_url = (
        f"https://api.github.com/repos/{place['repo']}/{kind}/{place['number']}"
        for kind in ("issues", "pulls")
    )
    notes: list[str] = []
    # The lists wait for this reply, so that none of the allowance goes on a private or empty one.
    is_pull = place["kind"] == "pull"
    item = yield from _read_item(pull_url if is_pull else issue_url)
    if not is_pull and "pull_request" in item:
        is_pull = True
        item = (yield from optional(_read_item(pull_url), "The pull request's details", notes)) or item

    def read_list(url: str, what: str, is_wanted: bool, total: int | None = None) -> Steps[list[Item]]:
        if not is_wanted or total == 0:
            return []
        pages = read_pages(f"{url}?per_page={PAGE_SIZE}", split_by_headers, what, notes, cookies=False)
        items = (yield from optional(pages, f"The {what}", notes)) or []
        note_shortfall(notes, len(items), total, what)
        return items

    comments, line_comments, reviews, files = yield from together(
        [
            read_list(f"{issue_url}/comments", "comments", True, item.get("comments")),
            read_list(f"{pull_url}/comments", "line comments", is_pull, item.get("review_comments")),
            read_list(f"{pull_url}/reviews", "reviews", is_pull),
            read_list(f"{pull_url}/files", "changed files", bool(place["diff"]), item.get("changed_files")),
        ]
    )
    posts = [*map(_post, comments), *_reviews(reviews), *_line_threads(line_comments)]
    posts.sort(key=lambda post: post.date)
    for post in posts:
        post.date = format_date(post.date)
    body = join_blocks(
        write_facts(
            _facts(item, "Pull request" if is_pull else "Issue", f"{place['repo']}#{place['number']}")
        ),
        tidy_markdown(item.get("body")),
        join_blocks("## Changed files", *map(_write_file, files)) if files else "",
        write_comments(posts),
    )
    date = format_date(item.get("created_at"))
    document = Document(body, item["title"], author=_login(item.get("user")), date=date, notes=notes)
    # The allowance can run out between one request and the next.
    if (item.get("comments") and not comments) or (item.get("review_comments") and not line_comments):
        return Incomplete("it gave no comments", document)
    return document


def _read_item(url: str) -> Steps[Item]:
    try:
        item: Item = yield from get_json(url, cookies=False)
    except BadStatus as refusal:
        if refusal.response.headers.get("x-ratelimit-remaining") == "0":
            raise RouteFailed(f"{refusal}, its hourly rate limit is used up") from None
        if refusal.response.status == 404:
            raise RouteFailed(f"{refusal}, as it answers for a private repository") from None
        raise
    if not item["title"]:
        raise RouteFailed("the reply had no title")
    return item


def _facts(item: Item, kind: str, reference: str) -> dict[str, object]:
    state = item.get("state")
    if item.get("merged") or (item.get("pull_request") or item).get("merged_at"):
        state = f"merged by {_login(item['merged_by'])}" if item.get("merged_by") else "merged"
    elif item.get("draft") and state == "open":
        state = "draft"
    elif item.get("state_reason") and state == "closed":
        state = f"closed as {item['state_reason'].replace('_', ' ')}"
    branches = [side.get("label") or side.get("ref") for side in map(item.get, ("head", "base")) if side]
    files = item.get("changed_files")
    size = f"+{item.get('additions', 0)} -{item.get('deletions', 0)}"
    labels = (label["name"] if isinstance(label, dict) else label for label in item.get("labels") or ())
    return {
        kind: reference,
        "State": state,
        "Closed": format_date(item.get("closed_at")),
        "Branch": " into ".join(filter(None, branches)),
        "Changes": f"{size} in {files} file{'' if files == 1 else 's'}" if files else "",
        "Labels": ", ".join(labels),
        "Assignees": ", ".join(map(_login, item.get("assignees") or ())),
        "Milestone": (item.get("milestone") or {}).get("title"),
    }


def _login(user: Item | None) -> str:
    """GitHub calls a deleted account "ghost"."""
    return (user or {}).get("login") or "ghost"


def _post(comment: Item, *labels: str) -> Post:
    """Dated to the second, so that the three lists can be merged in order."""
    role = comment.get("author_association", "")
    if role in ("OWNER", "MEMBER", "COLLABORATOR"):
        labels = (role.lower(), *labels)
    return Post(
        _login(comment.get("user")),
        tidy_markdown(comment.get("body")),
        comment.get("created_at") or comment.get("submitted_at") or "",
        (comment.get("reactions") or {}).get("+1") or None,
        labels,
    )


def _reviews(reviews: list[Item]) -> list[Post]:
    """A review with neither text nor verdict only wraps line comments."""
    return [
        _post(review, "review: " + review.get("state", "commented").lower().replace("_", " "))
        for review in reviews
        if review.get("body") or review.get("state") not in (None, "COMMENTED", "PENDING")
    ]


def _line_threads(comments: list[Item]) -> list[Post]:
    threads: list[Post] = []
    thread_of: dict[object, Post] = {}
    for comment in comments:
        # Comments from before GitHub had reviews name no parent, and are a thread by sharing a place.
        place = tuple(map(comment.get, ("path", "original_commit_id", "original_position")))
        is_old = all(place) and not comment.get("pull_request_review_id")
        parent = comment.get("in_reply_to_id") or (place if is_old else None)
        if parent and (thread := thread_of.get(parent)):
            reply = _post(comment)
            reply.date = format_date(reply.date)
            thread.replies.append(reply)
        else:
            line = comment.get("line") or comment.get("original_line")
            labels = [f"{comment.get('path', '')}:{line}" if line else comment.get("path", "")]
            thread = _post(comment, *labels, *(["outdated"] if line and not comment.get("line") else []))
            thread.body = join_blocks(_write_hunk(comment), thread.body)
            threads.append(thread)
        thread_of[comment.get("id")] = thread_of[place] = thread
    return threads


def _write_hunk(comment: Item) -> str:
    start, end = comment.get("original_start_line"), comment.get("original_line")
    shown = max(_HUNK_LINES, end - start + 1 if start and end else 0)
    lines = [line for line in (comment.get("diff_hunk") or "").splitlines() if not line.startswith("@@")]
    return code_block("\n".join(lines[-shown:]), "diff") if lines else ""


def _write_file(file: Item) -> str:
    label = " · ".join(filter(None, (file.get("filename"), file.get("status"))))
    patch = (
        code_block(file["patch"], "diff") if file.get("patch") else "(GitHub gives no diff for this file.)"
    )
    return join_blocks(f"### {escape_text(label)}", patch)
