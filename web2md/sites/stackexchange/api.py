"""The Stack Exchange API, which needs no key and no cookies."""

from __future__ import annotations

import re
import time
from html import unescape
from typing import Any
from urllib.parse import urlencode

from ...convert import parse
from ...document import Document
from ..site import Visit
from ..steps import (
    BadStatus,
    Incomplete,
    RouteFailed,
    Steps,
    json_of,
    json_request,
    optional,
    pause,
    together,
)
from ..thread import MAX_COMMENTS, Post, format_date, shortfall
from .question import answer_labels, body_markdown, site_name, target_of, write_question

_PAGE_SIZE = 100  # also the most ids that one call takes
_LONGEST_WAIT = 15.0
# When each method may next be called. A backoff binds the address that got it, so it outlasts one reading.
_not_before: dict[str, float] = {}


def read_api(visit: Visit) -> Steps[Document]:
    target = target_of(visit)
    if not target:
        raise RouteFailed("the address names no question")
    site = site_name(visit)
    notes: list[str] = []
    question_id = target.question_id or (yield from _one(site, f"answers/{target.answer_id}"))["question_id"]
    path = f"questions/{int(question_id)}"
    item, answers, comments = yield from together(
        [
            _one(site, path),
            _all(site, f"{path}/answers", "answer_id", "Some answers", notes, sort="votes"),
            _comments(site, path, notes),
        ]
    )
    # Some filters nest these in the question.
    answers = answers or item.get("answers") or []
    comments = comments or item.get("comments") or []
    question = _post(item, visit)
    question.replies = [_post(comment, visit, is_comment=True) for comment in comments]
    posts = {answer["answer_id"]: _post(answer, visit) for answer in answers}
    for answer in answers:
        is_linked = str(answer["answer_id"]) == target.answer_id
        posts[answer["answer_id"]].labels = answer_labels(bool(answer.get("is_accepted")), is_linked)
    ids = [str(int(answer_id)) for answer_id in posts]
    for start in range(0, len(ids), _PAGE_SIZE):
        for comment in (
            yield from _comments(site, f"answers/{';'.join(ids[start : start + _PAGE_SIZE])}", notes)
        ):
            if answer := posts.get(comment.get("post_id")):
                answer.replies.append(_post(comment, visit, is_comment=True))
    notes += shortfall(len(posts), item.get("answer_count"), "answers")
    facts: dict[str, object] = {
        "Tags": ", ".join(item.get("tags") or ()),
        "Closed": item.get("closed_reason"),
    }
    document = write_question(unescape(item["title"]), question, facts, list(posts.values()), notes)
    if item.get("answer_count") and not answers:
        raise Incomplete("it gave no answers", document)
    return document


def _call(site: str, path: str, **query: object) -> Steps[Any]:
    method = re.sub("[0-9;]+", "", path)
    wait = _not_before.get(method, 0) - time.monotonic()
    if wait > _LONGEST_WAIT:
        raise RouteFailed(f"the site asked for a pause of {wait:.0f} s")
    if wait > 0:
        yield from pause(wait)
    url = (
        f"https://api.stackexchange.com/2.3/{path}?{urlencode({'site': site, 'filter': 'withbody', **query})}"
    )
    response = yield json_request(url, cookies=False)
    if response.status >= 300 and b'"error_message"' not in response.body:
        raise BadStatus(response)
    reply = json_of(response)
    if "error_message" in reply:
        raise RouteFailed(str(reply["error_message"])[:150].rstrip("."))
    if reply.get("backoff"):
        _not_before[method] = time.monotonic() + reply["backoff"]
    return reply


def _one(site: str, path: str) -> Steps[Any]:
    items = (yield from _call(site, path))["items"]
    if not items:
        raise RouteFailed("it has no such post")
    return items[0]


def _all(site: str, path: str, key: str, what: str, notes: list[str], **query: object) -> Steps[list[Any]]:
    """The items of every page, or of those before a failure."""
    items: dict[object, Any] = {}

    def read_pages() -> Steps[None]:
        for page in range(1, MAX_COMMENTS // _PAGE_SIZE + 1):
            reply, held = (yield from _call(site, path, pagesize=_PAGE_SIZE, page=page, **query)), len(items)
            items.update((item.get(key) or repr(item), item) for item in reply["items"])
            if not reply.get("has_more"):
                return
            if len(items) == held:
                raise RouteFailed("the site repeated a page")
        raise RouteFailed(f"reading stops at about {MAX_COMMENTS:,}")

    yield from optional(read_pages(), what, notes)
    return list(items.values())


def _comments(site: str, path: str, notes: list[str]) -> Steps[list[Any]]:
    return _all(site, f"{path}/comments", "comment_id", "Some comments", notes, sort="creation", order="asc")


def _post(item: Any, visit: Visit, is_comment: bool = False) -> Post:
    author = unescape((item.get("owner") or {}).get("display_name") or "")
    score = (item.get("score") or None) if is_comment else item.get("score")
    return Post(
        author, body_markdown(parse(item["body"]), visit), format_date(item.get("creation_date")), score
    )
