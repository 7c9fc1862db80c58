"""Hacker News: the fetched page, which is ranked and current, else Algolia's copy of the thread."""

from __future__ import annotations

import re
from html import escape
from typing import Any
from urllib.parse import urljoin

from ..convert.html import Element, fragment_to_markdown, parse, select, select_one, text_of, to_markdown
from ..convert.html.tree import child_elements, descendants
from ..core.document import NOT_READ, Document
from .kit.markup import anchor, write_link
from .kit.site import Address, Site, Visit
from .kit.steps import Found, Incomplete, Page, RouteFailed, Steps, get_json, get_page, optional, together
from .kit.thread import (
    MAX_COMMENTS,
    Post,
    count_posts,
    format_date,
    join_blocks,
    shortfall,
    write_comments,
    write_facts,
)

_ORIGIN = "https://news.ycombinator.com"
_LISTINGS = re.compile(r"/(?:news|newest|front|best|active|ask|asknew|show|shownew|jobs|from|submitted)?")
_MOST_PAGES = 20
# What is read from a row, by the first class of the element that holds it.
_Parts = dict[str, Element]


def _item_id(address: Address) -> str:
    item_id = address.query.get("id", "")
    return item_id if address.path == "/item" and re.fullmatch("[0-9]+", item_id) else ""


def _owns(address: Address) -> bool:
    is_handled = _item_id(address) or _LISTINGS.fullmatch(address.path or "/")
    return address.host == "news.ycombinator.com" and bool(is_handled)


def _read_page(visit: Visit) -> Steps[Found]:
    page = yield from get_page(visit.url, cookies=False)
    return (yield from _read_item(page)) if _item_id(visit) else _read_listing(page)


def _read_item(page: Page) -> Steps[Found]:
    item = select_one(page.root, ".fatitem")
    parts = _parts(item) if item else {}
    if not item or not parts.keys() & {"titleline", "comment", "commtext"}:
        raise RouteFailed("it shows no story or comment")
    notes: list[str] = []
    rows = yield from _all_rows(page, notes)
    comments: list[Post] = []
    levels = [comments]
    for row in rows:
        post = _post(row)
        del levels[_depth(row) + 1 :]
        levels[-1].append(post)
        levels.append(post.replies)
    stated = _comment_count(parts)
    notes += shortfall(len(rows), stated)
    story = _post(parts)
    if link := _first_link(parts, "titleline"):
        story.body = join_blocks(story.body, _poll(item))
        document = _document(text_of(link), link.attrs.get("href", ""), story, comments, stated, notes)
    else:
        link = _first_link(parts, "onstory")
        document = _document("", link.attrs.get("href", "") if link else "", story, comments, None, notes)
        document.title += f" on: {text_of(link)}" if link else ""
    if stated and not any(comment.body for comment in comments):
        return Incomplete("it shows no comments", document)
    return document


def _all_rows(first: Page, notes: list[str]) -> Steps[list[_Parts]]:
    rows: dict[object, _Parts] = {}
    page: Page | None = first
    pages_left = _MOST_PAGES
    while page:
        pages_left -= 1
        held, (found, more) = len(rows), _rows_and_more(page)
        rows.update((row.attrs.get("id") or row, _parts(row)) for row in found)
        if not more or len(rows) == held or not more.startswith(f"{Address(first.response.url).origin}/"):
            break
        if len(rows) >= MAX_COMMENTS or not pages_left:
            notes.append(f"{NOT_READ}the comments that go on at {more}")
            break
        page = yield from optional(get_page(more, cookies=False), "Later comments", notes)
    return list(rows.values())


def _rows_and_more(page: Page) -> tuple[list[Element], str]:
    """The comment rows and the next page's URL, found without a walk through the rows themselves."""
    rows, more, stack = [], "", [page.root]
    while stack:
        element = stack.pop()
        classes = element.attrs.get("class", "")
        if "comtr" in classes:
            rows.append(element)
        elif "morelink" in classes:
            more = urljoin(page.response.url, element.attrs.get("href", ""))
        else:
            stack += child_elements(element)[::-1]
    return rows, more


def _parts(row: Element) -> _Parts:
    parts: _Parts = {}
    for element in descendants(row):
        if classes := element.attrs.get("class"):
            parts.setdefault(classes.partition(" ")[0], element)
    return parts


def _depth(row: _Parts) -> int:
    indent = row["ind"].attrs.get("indent", "") if "ind" in row else ""
    return int(indent) if indent.isdecimal() else 0


def _post(parts: _Parts) -> Post:
    if "titleline" in parts:
        body = parts.get("toptext")
    else:
        body = parts.get("commtext") or parts.get("comment")  # the latter says "[flagged]"
        if body and (reply_link := parts.get("reply")):
            reply_link.children = []
    age = parts["age"].attrs.get("title", "") if "age" in parts else ""
    score = re.match(r"\d+", text_of(parts["score"])) if "score" in parts else None
    author = text_of(parts["hnuser"]) if "hnuser" in parts else ""
    return Post(author, _markdown(body) if body else "", format_date(age), int(score[0]) if score else None)


def _poll(item: Element) -> str:
    texts, scores = select(item, "td.comment"), select(item, ".comhead .score")
    rows = (f"<li>{escape(text_of(text))} ({escape(text_of(score))})" for text, score in zip(texts, scores))
    return fragment_to_markdown(f"<ul>{''.join(rows)}</ul>")


def _markdown(body: Element) -> str:
    for element in descendants(body):
        if element.tag == "a" and "href" in element.attrs:
            # The site cuts a long link's text short.
            label = text_of(element)
            if label.endswith("...") and element.attrs["href"].startswith(label[:-3]):
                element.children = [element.attrs["href"]]
    return to_markdown(body, f"{_ORIGIN}/")


def _first_link(parts: _Parts, name: str) -> Element | None:
    return select_one(parts[name], "a") if name in parts else None


def _comment_count(parts: _Parts) -> int | None:
    count = re.search(r"(\d+)\scomments?\b", text_of(parts["subtext"])) if "subtext" in parts else None
    return int(count[1]) if count else None


def _document(
    title: str, link: str, story: Post, comments: list[Post], stated: int | None, notes: list[str]
) -> Document:
    """With no title, the item is a comment, and the link leads to its story."""
    link = "" if title and link.startswith("item?") else link and urljoin(_ORIGIN, link)
    markdown = join_blocks(
        write_facts({"Points": story.score, "Comments": stated}),
        link and f"{'Link' if title else 'Story'}: {write_link(link, link)}",
        story.body,
        write_comments(comments),
    )
    title = title or f"Comment by {story.author or 'unknown'}"
    return Document(markdown, title=title, author=story.author, date=story.date, notes=notes)


def _read_listing(page: Page) -> Document:
    stories: list[tuple[str, _Parts]] = []
    for element in select(page.root, "tr.athing, td.subtext"):
        if element.tag == "tr":
            stories.append((element.attrs.get("id", ""), _parts(element)))
        elif stories:
            stories[-1][1].update(_parts(element), subtext=element)
    rows = []
    for item_id, parts in stories:
        if link := _first_link(parts, "titleline"):
            post = _post(parts)
            details = (post.author, post.date, text_of(parts["score"]) if "score" in parts else "")
            count = _comment_count(parts) or 0
            discussion = anchor(f"item?id={item_id}", f"{count} comment{'s' * (count != 1)}")
            title = anchor(link.attrs.get("href", ""), text_of(link))
            rows.append(" · ".join([title, *map(escape, filter(None, details)), discussion]))
    if not rows:
        raise RouteFailed("it lists no stories")
    rank = text_of(stories[0][1]["rank"]).rstrip(".") if "rank" in stories[0][1] else ""
    more = _rows_and_more(page)[1]
    html = f'<ol start="{escape(rank) or 1}"><li>{"<li>".join(rows)}</ol>{more and anchor(more, "Next page")}'
    heading = select_one(page.root, "title")
    return Document(
        fragment_to_markdown(html, page.base), title=text_of(heading) if heading else "Hacker News"
    )


def _read_algolia(visit: Visit) -> Steps[Found]:
    if not (item_id := _item_id(visit)):
        return None
    official = get_json(f"https://hacker-news.firebaseio.com/v0/item/{item_id}.json", cookies=False)
    item, live = yield from together(
        [
            get_json(f"https://hn.algolia.com/api/v1/items/{item_id}", cookies=False),
            optional(official, "", []),
        ]
    )
    if not (item.get("title") or item.get("text")):
        raise RouteFailed("it gave no story or comment")
    live = live if isinstance(live, dict) else {}
    rank = {kid: place for place, kid in enumerate(live.get("kids") or ())}
    comments: list[Post] = []
    ranked = sorted(item.get("children") or (), key=lambda child: rank.get(child.get("id"), len(rank)))
    stack = [(child, comments) for child in reversed(ranked)]
    while stack:
        node, siblings = stack.pop()
        if node.get("text"):
            siblings.append(_algolia_post(node))
        elif node.get("children"):
            siblings.append(Post("[deleted]", ""))
        stack += [(child, siblings[-1].replies) for child in reversed(node.get("children") or ())]
    read, stated = count_posts(comments), live.get("descendants")
    notes = shortfall(read, stated, why="Algolia's copy lags behind the site")
    if read > 1:
        notes.append(f"{'Replies' if rank else 'Comments'} are in order of time, not in the site's order.")
    title = item.get("title") or ""
    story_link = f"item?id={item['story_id']}" if item.get("story_id") and not title else ""
    return _document(
        title, item.get("url") or story_link, _algolia_post(item), comments, stated or read, notes
    )


def _algolia_post(node: Any) -> Post:
    body = _markdown(parse(node.get("text") or ""))
    return Post(node.get("author") or "", body, format_date(node.get("created_at")), node.get("points"))


SITE = Site("Hacker News", {"page": _read_page, "Algolia API": _read_algolia}, owns=_owns)
