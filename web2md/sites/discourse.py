"""Discourse, on any host: every post of a topic, from its JSON."""

from __future__ import annotations

import json
import re
from typing import Any
from urllib.parse import urlencode

from ..convert.html import Element, parse, select, select_one, text_of, to_markdown
from ..convert.html.tree import classes_of
from ..core.document import NOT_READ, Document
from .kit.markup import attribute_at
from .kit.site import Address, Site, Visit
from .kit.steps import Page, RouteFailed, Steps, get_json, get_page, optional, pause, together
from .kit.thread import MAX_COMMENTS, Post, format_date, join_blocks, shortfall, write_facts, write_posts

# A slug is never a number, so /t/12/3 is post 3 of topic 12.
_TOPIC = re.compile(
    r"(?P<prefix>(?:/[^/]+)*?)/t/(?:(?![0-9]+/)[^/]+/)?(?P<id>[0-9]+)(?:/(?P<post>[0-9]{1,9})|/last|/print)?/?"
)
_IDS_A_CALL = 20
_CALLS_AT_ONCE = 7
# A site allows 50 requests in ten seconds, unless its owner has changed that.
_CALLS_A_WINDOW = 49
_WINDOW_SECONDS = 10
_NOTICE, _WHISPER = 3, 4  # post types
_LIKE = 2  # an action's id
_DECORATION = ".lightbox .meta, .quote .badge-category__wrapper, .onebox img, .onebox header, a.anchor"


def _topic_of(address: Address) -> re.Match[str]:
    topic = _TOPIC.fullmatch(address.path)
    if not topic:
        raise RouteFailed("the address names no topic")
    return topic


def _resembles(address: Address) -> bool:
    return bool(_TOPIC.fullmatch(address.path))


def _recognises(address: Address, root: Element) -> bool:
    return _resembles(address) and bool(select_one(root, "meta[name=generator][content^=Discourse]"))


def _api_url(address: Address) -> str:
    topic = _topic_of(address)
    return f"{address.origin}{topic['prefix']}/t/{topic['id']}"


def _read_api(visit: Visit) -> Steps[Document]:
    return (yield from _read_topic(visit, (yield from get_json(f"{_api_url(visit)}.json"))))


def _read_page(visit: Visit) -> Steps[Document]:
    page = yield from visit.rendered()
    topic = _preloaded(page, visit)
    if not topic and visit.has_browser:
        # A tab's capture lacks the data that the server sent with the page.
        served = yield from optional(get_page(visit.url), "The page", [])
        topic = served and _preloaded(served, visit)
    return (yield from _read_topic(visit, topic)) if topic else _shown_posts(page)


def _preloaded(page: Page, address: Address) -> Any:
    # Forums run many versions: from 2026.7 the data is a script's body, and before that an attribute.
    holder = select_one(page.root, "script#data-preloaded, [data-preloaded]")
    preloaded = json.loads(holder.attrs.get("data-preloaded") or text_of(holder) or "{}") if holder else {}
    return json.loads(preloaded.get(f"topic_{_topic_of(address)['id']}", "null"))


def _read_topic(visit: Visit, topic: Any) -> Steps[Document]:
    title, stream = topic["title"], topic["post_stream"].get("stream") or []
    items = {item["id"]: item for item in topic["post_stream"]["posts"]}
    if not items:
        raise RouteFailed("it gave no posts")
    linked = int(_topic_of(visit)["post"] or 0)
    # Past the bound, the posts around the linked one are those that matter.
    start = max(0, min(linked - MAX_COMMENTS // 2, len(stream) - MAX_COMMENTS))
    missing = [each for each in stream[start : start + MAX_COMMENTS] if each not in items]
    notes: list[str] = []
    yield from optional(_add_posts(_api_url(visit), missing, items, notes), "Some posts", notes)
    ordered = sorted(items.values(), key=lambda item: item.get("post_number") or 0)
    posts = [_post(item, visit.url, linked) for item in ordered]
    notes += shortfall(len(items), len(stream) or topic.get("posts_count"), "posts")
    tags = [tag["name"] if isinstance(tag, dict) else tag for tag in topic.get("tags") or ()]
    facts = write_facts({"Tags": ", ".join(tags), "Status": "closed" if topic.get("closed") else ""})
    author = posts[0].author if ordered[0].get("post_number") == 1 else ""
    date = format_date(topic.get("created_at"))
    return Document(
        join_blocks(facts, write_posts(posts)), title=title, author=author, date=date, notes=notes
    )


def _add_posts(api_url: str, ids: list[int], items: dict[int, Any], notes: list[str]) -> Steps[None]:
    def read(batch: list[int]) -> Steps[bool]:
        reply = yield from get_json(f"{api_url}/posts.json?{urlencode({'post_ids[]': batch}, True, '[]')}")
        items.update((item["id"], item) for item in reply["post_stream"]["posts"])
        return True

    batches = [ids[start : start + _IDS_A_CALL] for start in range(0, len(ids), _IDS_A_CALL)]
    for sent in range(0, len(batches), _CALLS_AT_ONCE):
        if sent and sent % _CALLS_A_WINDOW == 0:
            yield from pause(_WINDOW_SECONDS)
        calls = (
            optional(read(batch), "Some posts", notes) for batch in batches[sent : sent + _CALLS_AT_ONCE]
        )
        if not any((yield from together(calls))):
            return


def _post(item: Any, url: str, linked: int) -> Post:
    number, answered = item.get("post_number"), item.get("reply_to_post_number")
    likes = sum(
        action.get("count", 0) for action in item.get("actions_summary") or () if action["id"] == _LIKE
    )
    labels = (
        number and f"post {number}",
        answered and f"reply to post {answered}",
        likes and f"{likes} like{'s' * (likes != 1)}",
        item.get("accepted_answer") and "accepted",
        item.get("post_type") == _NOTICE and f"notice: {item.get('action_code') or 'staff action'}",
        item.get("post_type") == _WHISPER and "staff only",
        number == linked and "linked",
    )
    body = _markdown(parse(item["cooked"] or ""), url)
    return Post(
        item.get("username") or "",
        body,
        format_date(item.get("created_at")),
        labels=[str(label) for label in labels if label],
    )


def _markdown(cooked: Element, url: str) -> str:
    for element in select(cooked, f"{_DECORATION}, a.mention, aside.onebox, .onebox h3, .onebox h4, .math"):
        classes = classes_of(element)
        if "mention" in classes:
            element.tag = "span"
        elif "onebox" in classes:
            element.tag = "blockquote"
        elif element.tag in ("h3", "h4"):
            element.tag = "p"
        elif "math" in classes:
            element.set("data-tex", text_of(element))
            element.set("display", str(element.tag == "div").lower())
        elif element.tag != "header" or (element.parent and select_one(element.parent, "h3 a, h4 a")):
            # A preview's header stays where it holds the only link.
            element.tag, element.attrs, element.children = "span", {}, []
    return to_markdown(cooked, url)


def _shown_posts(page: Page) -> Document:
    posts = []
    for element in select(page.root, ".crawler-post, .topic-post"):
        if body := select_one(element, ".cooked, .post"):
            author = select_one(element, ".creator, .names a")
            date = format_date(attribute_at(element, "time[datetime]", "datetime"))
            posts.append(Post(text_of(author) if author else "", _markdown(body, page.base), date))
    title = select_one(page.root, "#topic-title h1") or select_one(page.root, "title")
    if not posts or not title:
        raise RouteFailed("it shows no posts")
    notes = [*page.notes, f"{NOT_READ}any posts beyond the {len(posts)} on the page."]
    return Document(write_posts(posts), title=text_of(title), notes=notes)


SITE = Site(
    "Discourse",
    {"API": _read_api, "page": _read_page},
    owns=lambda address: False,
    resembles=_resembles,
    recognises=_recognises,
)
