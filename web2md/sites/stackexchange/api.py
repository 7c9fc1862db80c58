"""The Stack Exchange API, which needs no key and no cookies."""

from __future__ import annotations

import re
import time
from html import unescape
from typing import Any
from urllib.parse import urlencode

from ...convert.html import parse
from ..kit.site import Visit
from ..kit.steps import (
    BadStatus,
    Found,
    Incomplete,
    InMainProcess,
    RouteFailed,
    Steps,
    json_of,
    json_request,
    optional,
    pause,
)
from ..kit.thread import MAX_COMMENTS, Post, format_date, shortfall
from .question import answer_labels, body_markdown, site_name, target_of, write_question

_PAGE_SIZE = 100  # also the most ids that one call takes
_LONGEST_WAIT = 15.0
# When each method may next be called. A backoff binds the address that got it, so it outlasts one reading.
_not_before: dict[str, float] = {}
# With these, one call of the 300 a day brings a whole question. The counts show whether anything is missing.
_FIELDS = (
    "question.body;question.answers;question.comments;question.comment_count;"
    "answer.body;answer.comments;answer.comment_count;comment.body"
)
_filters: dict[str, str] = {}  # the API's name for a list of fields, which never expires


def read_api(visit: Visit) -> Steps[Found]:
    target = target_of(visit)
    if not target:
        raise RouteFailed("the address names no question")
    api = _Api(site_name(visit), (yield from optional(_filter(), "", [])) or "withbody")
    notes = api.notes
    question_id = target.question_id or (yield from api.one(f"answers/{target.answer_id}"))["question_id"]
    item = yield from api.one(f"questions/{int(question_id)}")
    answers = item.get("answers") or []
    if len(answers) < item["answer_count"]:
        path = f"questions/{int(question_id)}/answers"
        answers = max(answers, (yield from api.all(path, "answer_id", "Some answers", sort="votes")), key=len)
    yield from api.complete_comments("questions", {int(question_id): item})
    yield from api.complete_comments("answers", {int(answer["answer_id"]): answer for answer in answers})
    question, posts = _post(item, visit), []
    for answer in sorted(answers, key=lambda answer: -answer.get("score", 0)):
        posts.append(_post(answer, visit))
        is_linked = str(answer["answer_id"]) == target.answer_id
        posts[-1].labels = answer_labels(bool(answer.get("is_accepted")), is_linked)
    stated = sum(each.get("comment_count", 0) for each in (item, *answers))
    notes += shortfall(sum(len(post.replies) for post in (question, *posts)), stated)
    notes += shortfall(len(posts), item.get("answer_count"), "answers")
    facts: dict[str, object] = {
        "Tags": ", ".join(item.get("tags") or ()),
        "Closed": item.get("closed_reason"),
    }
    document = write_question(unescape(item["title"]), question, facts, posts, notes)
    if item.get("answer_count") and not answers:
        return Incomplete("it gave no answers", document)
    return document


def _filter() -> Steps[str]:
    name: str | None = yield InMainProcess(_known_filter)
    if not name:
        name = str((yield from _call("filters/create", include=_FIELDS))["items"][0]["filter"])
        yield InMainProcess(_remember_filter, (name,))
    return name


def _known_filter() -> str | None:
    return _filters.get(_FIELDS)


def _remember_filter(name: str) -> None:
    _filters[_FIELDS] = name


def _seconds_to_wait(method: str) -> float:
    return _not_before.get(method, 0) - time.monotonic()


def _remember_wait(method: str, seconds: float) -> None:
    _not_before[method] = time.monotonic() + seconds


def _call(path: str, **query: object) -> Steps[Any]:
    method = re.sub("[0-9;]+", "", path)
    wait = yield InMainProcess(_seconds_to_wait, (method,))
    if wait > _LONGEST_WAIT:
        raise RouteFailed(f"the site asked for a pause of {wait:.0f} s")
    if wait > 0:
        yield from pause(wait)
    response = yield json_request(
        f"https://api.stackexchange.com/2.3/{path}?{urlencode(query)}", cookies=False
    )
    if response.status >= 300 and b'"error_message"' not in response.body:
        raise BadStatus(response)
    reply = json_of(response)
    if "error_message" in reply:
        raise RouteFailed(str(reply["error_message"])[:150].rstrip("."))
    if reply.get("backoff"):
        yield InMainProcess(_remember_wait, (method, reply["backoff"]))
    return reply


class _Api:
    def __init__(self, site: str, filter_name: str) -> None:
        self.notes: list[str] = []
        self._query = {"site": site, "filter": filter_name}

    def one(self, path: str) -> Steps[Any]:
        items = (yield from _call(path, **self._query))["items"]
        if not items:
            raise RouteFailed("it has no such post")
        return items[0]

    def all(self, path: str, key: str, what: str, **query: object) -> Steps[list[Any]]:
        """The items of every page, or of those before a failure."""
        items: dict[object, Any] = {}

        def read_pages() -> Steps[None]:
            for page in range(1, MAX_COMMENTS // _PAGE_SIZE + 1):
                held = len(items)
                reply = yield from _call(path, pagesize=_PAGE_SIZE, page=page, **self._query, **query)
                items.update((item.get(key) or repr(item), item) for item in reply["items"])
                if not reply.get("has_more"):
                    return
                if len(items) == held:
                    raise RouteFailed("the site repeated a page")
            raise RouteFailed(f"reading stops at about {MAX_COMMENTS:,}")

        yield from optional(read_pages(), what, self.notes)
        return list(items.values())

    def complete_comments(self, kind: str, posts: dict[int, Any]) -> Steps[None]:
        """Ask for the comments of those posts that are not known to have come with all of theirs."""
        ids = [
            key for key, post in posts.items() if len(post.get("comments", ())) != post.get("comment_count")
        ]
        for start in range(0, len(ids), _PAGE_SIZE):
            batch = ids[start : start + _PAGE_SIZE]
            path = f"{kind}/{';'.join(map(str, batch))}/comments"
            comments = yield from self.all(path, "comment_id", "Some comments", sort="creation", order="asc")
            for key in batch:
                own = [comment for comment in comments if comment["post_id"] == key]
                posts[key]["comments"] = max(posts[key].get("comments", []), own, key=len)


def _post(item: Any, visit: Visit, is_comment: bool = False) -> Post:
    author = unescape((item.get("owner") or {}).get("display_name") or "")
    score = (item.get("score") or None) if is_comment else item.get("score")
    comments = sorted(item.get("comments", ()), key=lambda comment: comment.get("creation_date", 0))
    return Post(
        author,
        body_markdown(parse(item["body"]), visit),
        format_date(item.get("creation_date")),
        score,
        replies=[_post(comment, visit, is_comment=True) for comment in comments],
    )
