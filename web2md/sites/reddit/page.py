"""Reddit's pages, in the new markup and the old."""

from __future__ import annotations

import re
from urllib.parse import urljoin

from ...convert.html import Element, select, select_one, to_markdown
from ...core.document import Document
from ..kit.markup import attribute_at, text_at
from ..kit.site import Address, Visit
from ..kit.steps import Found, Incomplete, Page, RouteFailed, Steps, get_page, optional
from ..kit.thread import Post, count_posts, format_date, shortfall
from .addresses import is_listing, thread_of
from .writing import ONE_BRANCH, Submission, write_listing, write_thread

_POSTS = "shreddit-post, .thing.link"
_OLD_BODY = ".entry .usertext-body .md, .entry .md"


def read_page(visit: Visit) -> Steps[Found]:
    page = yield from visit.rendered()
    arrived, notes = Address(page.response.url), page.notes
    elements = [each for each in select(page.root, _POSTS) if each.attrs.get("data-promoted") != "true"]
    thread = thread_of(arrived)
    if (
        elements
        and is_listing(arrived)
        and not select_one(page.root, ".thing.comment, shreddit-profile-comment")
    ):
        rows = [_submission(element) for element in elements]
        for row, element in zip(rows, elements):
            row.body = text_at(element, f"[slot=text-body], {_OLD_BODY}")
        markdown = write_listing(rows, attribute_at(page.root, ".next-button a[href]", "href"))
        return Document(markdown, title=arrived.path.strip("/") or "Reddit", url=arrived.url, notes=notes)
    if not elements or not thread:
        raise RouteFailed("it shows no thread or list of posts")
    post = _submission(elements[0])
    body = select_one(elements[0], f"[slot=text-body] .md, {_OLD_BODY}")
    body = body or select_one(elements[0], "[slot=text-body]")
    post.body = to_markdown(body, page.base) if body else ""
    comments = _comments(page)
    if not comments and post.comment_count:
        comments = (yield from optional(_deferred_comments(page), "The comments", notes)) or []
    why = "the rest are removed or not on the page"
    notes += [ONE_BRANCH] if thread[1] else shortfall(count_posts(comments), post.comment_count, why=why)
    document = write_thread(post, comments, notes)
    document.url = arrived.url
    if post.comment_count and not comments:
        return Incomplete(f"it shows none of the {post.comment_count:,} comments", document)
    return document


def _submission(element: Element) -> Submission:
    attrs = element.attrs
    if element.tag == "shreddit-post":
        title, date = attrs["post-title"], attrs.get("created-timestamp")
        names = "author subreddit-prefixed-name permalink content-href score comment-count"
    else:
        title, date = text_at(element, "a.title"), attribute_at(element, "time", "datetime")
        names = "data-author data-subreddit-prefixed data-permalink data-url data-score data-comments-count"
    author, community, permalink, link, score, count = (attrs.get(name, "") for name in names.split())
    if not title:
        raise RouteFailed("its post has no title")
    post = Submission(
        title, author, format_date(date), community, permalink, link, _number(score), _number(count)
    )
    post.flair = text_at(element, ".linkflairlabel, shreddit-post-flair")
    return post


def _deferred_comments(page: Page) -> Steps[list[Post]]:
    """The new page comes without its comments, and names the piece that holds them."""
    source = attribute_at(page.root, 'faceplate-partial[src^="/svc/shreddit/comments/"]', "src")
    if not source:
        return []
    return _comments((yield from get_page(urljoin(page.response.url, source))))


def _comments(page: Page) -> list[Post]:
    top: list[Post] = []
    posts: dict[Element, Post] = {}
    for element in select(page.root, "shreddit-comment, .commentarea .thing.comment"):
        posts[element] = _new_comment(element) if element.tag == "shreddit-comment" else _old_comment(element)
    # A removed comment has no body, and must not take its first reply's.
    for body in select(page.root, "[slot=comment], .commentarea .entry .md"):
        if (owner := _holder(body, posts)) and not owner.body:
            owner.body = to_markdown(body, page.base)
    levels = [top]
    for element, post in posts.items():
        depth = _number(element.attrs.get("depth", ""))
        if depth is None:
            parent = _holder(element, posts)
            (parent.replies if parent else top).append(post)
        else:
            del levels[max(depth, 0) + 1 :]
            levels[-1].append(post)
            levels.append(post.replies)
    return top


def _holder(element: Element, posts: dict[Element, Post]) -> Post | None:
    node = element.parent
    while node and node not in posts:
        node = node.parent
    return posts[node] if node else None


def _new_comment(element: Element) -> Post:
    attrs = element.attrs
    date = format_date(attrs.get("created") or attribute_at(element, "time", "datetime"))
    return Post(attrs.get("author") or "[deleted]", "", date, _number(attrs.get("score", "")))


def _old_comment(element: Element) -> Post:
    tagline = select_one(element, ".tagline") or Element("p", {})
    score = attribute_at(tagline, ".score.unvoted", "title") or text_at(tagline, ".score.unvoted")
    date = format_date(attribute_at(tagline, "time", "datetime"))
    labels = ["OP"] if select_one(tagline, ".submitter") else []
    return Post(element.attrs.get("data-author") or "[deleted]", "", date, _number(score), labels)


def _number(text: str) -> int | None:
    number = re.match(r"-?\d+(?= |$)", text)
    return int(number[0]) if number else None
