"""The page itself, for private repositories and past the API's rate limit."""

from __future__ import annotations

import json
import re

from ...convert.html import Element, code_block, select, select_one, text_of, to_markdown
from ...convert.html.selectors import matches
from ...core.document import NOT_READ, Document
from ...text.user_markdown import tidy_markdown
from ..kit.markup import text_at
from ..kit.paging import Item
from ..kit.site import Visit
from ..kit.source_files import read_change
from ..kit.steps import FAILURES, Found, Page, RouteFailed, Steps
from ..kit.thread import Post, format_date, join_blocks, shortfall, write_comments, write_facts
from .links import locate

_TITLE = "[data-testid=issue-title], .js-issue-title, h1 .markdown-title"
_OPENING = "[data-testid=issue-body], [data-testid=issue-viewer-issue-container]"
_OPENING_TEXT = "[data-testid=issue-body-viewer]"
_COMMENT = ".react-issue-comment, .timeline-comment, .review-comment"
_THREAD = ".review-thread-component, .js-resolvable-timeline-thread-container"
_TEXT = ".markdown-body, .comment-body"
_AUTHOR = "[data-testid=issue-body-header-author], [data-testid=avatar-link], .author"
_STATE = "[data-testid=header-state], .gh-header-meta .State, .State"
_LABELS = "[data-testid=issue-labels] a, .js-issue-labels a"
_FOLD = ".ajax-pagination-form, .ajax-pagination-btn, [data-testid*=load-more]"


def read_page(visit: Visit) -> Steps[Found]:
    place = locate(visit)
    if not place:
        return None
    if place["diff"]:
        return (yield from read_change(visit, f"{visit.origin}/{place['repo']}/pull/{place['number']}.diff"))
    page = yield from visit.rendered()
    document = _from_embedded_data(page.root) or _from_markup(page)
    document.notes += page.notes
    return document


def _from_embedded_data(root: Element) -> Document | None:
    """HTML that no script has run on keeps an issue's comments only as JSON."""
    for script in select(root, 'script[data-target="react-app.embeddedData"]'):
        try:
            query = json.loads(text_of(script))["payload"]["preloadedQueries"][0]
            return _from_issue(query["result"]["data"]["repository"]["issue"])
        except FAILURES:
            continue  # data of another kind; the markup may still serve
    return None


def _from_issue(issue: Item) -> Document:
    def post(node: Item) -> Post:
        author = (node.get("author") or {}).get("login", "ghost")
        return Post(author, tidy_markdown(node["body"]), format_date(node.get("createdAt")))

    front, back = issue["frontTimelineItems"], issue.get("backTimelineItems") or {}
    edges = [*front["edges"], *back.get("edges", ())]
    nodes = {edge["node"].get("id", n): edge["node"] for n, edge in enumerate(edges) if edge and edge["node"]}
    posts = [post(node) for node in nodes.values() if node.get("__typename") == "IssueComment"]
    labels = [edge["node"]["name"] for edge in (issue.get("labels") or {}).get("edges", ())]
    notes = shortfall(len(nodes), front.get("totalCount"), "comments and events", "the page folds the rest")
    return _document(issue["title"], issue.get("state", ""), labels, post(issue), posts, notes)


def _from_markup(page: Page) -> Document:
    root, base = page.root, page.base
    title = text_at(root, _TITLE)
    for mention in select(root, "a.user-mention"):
        mention.tag = "span"
    posts = _posts(root, base)
    if box := select_one(root, _OPENING) or select_one(root, _OPENING_TEXT):
        posts.insert(0, _post(box, base) or Post(text_at(box, _AUTHOR), ""))
    if not title or not posts:
        raise RouteFailed("it shows no issue or pull request")
    notes = []
    folds = select(root, _FOLD) or [b for b in select(root, "button") if text_of(b).startswith("Load more")]
    if folds:
        count = re.search(r"\d[\d,]*(?= (?:hidden|remaining))", text_of(folds[0].parent or folds[0]))
        amount = count[0] if count else "Some"
        notes.append(f'{NOT_READ}{amount.lower()} comments and events behind "Load more".')
    if closed := sum(not select_one(thread, _TEXT) for thread in matches(root, _THREAD, outermost=True)):
        notes.append(f"{NOT_READ}review threads that are collapsed on the page ({closed}).")
    labels = [text_of(label) for label in select(root, _LABELS)]
    return _document(title, text_at(root, _STATE), labels, posts[0], posts[1:], notes)


def _posts(root: Element, base: str) -> list[Post]:
    posts = []
    for box in matches(root, f"{_THREAD}, {_COMMENT}", outermost=True):
        inner = list(matches(box, ".review-comment", outermost=True)) or [box]
        found = [post for post in (_post(each, base) for each in inner) if post]
        if not found:
            continue
        if inner != [box]:
            found[0].labels = [text_at(box, "summary a, .file-header a")]
            found[0].body = join_blocks(_write_hunk(box), found[0].body)
            found[0].replies = found[1:]
        posts.append(found[0])
    return posts


def _write_hunk(thread: Element) -> str:
    lines = [
        cell.attrs.get("data-code-marker", " ") + text_of(cell) for cell in select(thread, ".blob-code-inner")
    ]
    return code_block("\n".join(lines), "diff") if lines else ""


def _post(box: Element, base: str) -> Post | None:
    text = select_one(box, _TEXT)
    author = text_at(box, _AUTHOR)
    body = to_markdown(text, base) if text else ""
    # The form for a new comment has a preview pane in the same markup, but no author.
    if not body or (not author and select_one(box, "textarea, .js-preview-body")):
        return None
    time = select_one(box, "relative-time")
    return Post(author, body, format_date(time.attrs.get("datetime") or text_of(time)) if time else "")


def _document(
    title: str, state: str, labels: list[str], opening: Post, posts: list[Post], notes: list[str]
) -> Document:
    body = join_blocks(
        write_facts({"State": state.lower(), "Labels": ", ".join(labels)}),
        opening.body,
        write_comments(posts),
    )
    return Document(body, title, author=opening.author, date=opening.date, notes=notes)
