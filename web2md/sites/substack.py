"""Substack: a post and its comments, on substack.com or on a publication's own domain."""

from __future__ import annotations

import json
import re
from contextlib import suppress
from typing import Any
from urllib.parse import unquote

from ..convert.html import (
    Element,
    escape_text,
    parse,
    read_metadata,
    select,
    select_one,
    text_of,
    to_markdown,
)
from ..convert.html.tree import new_element
from ..core.document import NOT_READ, Document
from ..text.words import count_words
from .kit.markup import detach, fetched_or_rendered, remove, require, rewrite, text_at, unlink
from .kit.site import Address, Site, Visit
from .kit.steps import (
    FAILURES,
    Found,
    Page,
    RouteFailed,
    Steps,
    get_json,
    json_of,
    json_request,
    optional,
    send,
)
from .kit.thread import MAX_COMMENTS, Post, count_posts, format_date, join_blocks, shortfall, write_comments

_POST_PATH = re.compile(r"/p/([\w%-]+)(?:/comments)?/?", re.ASCII)
_SHARED_PATH = re.compile(r"/pub/([a-zA-Z0-9-]+)/p/([\w%-]+)/?", re.ASCII)
_NUMBERED_PATH = re.compile(r"/(?:home/post/p-|inbox/post/|@[^/]+/p-)([0-9]+)/?")
_BY_ID = "https://substack.com/api/v1/posts/by-id/"
_NOT_CONTENT = (
    ".subscription-widget-wrap-editor, .subscription-widget-wrap, .subscription-widget, .subscribe-widget, "
    ".image-link-expand, .install-substack-app-embed, .paywall, button"
)
_CALL_TO_ACTION = re.compile(r"/subscribe\b|action=share|/comments$|%%")
_RESIZED_PICTURE = re.compile(
    r"https://substackcdn\.com/image/fetch/[^/]*/(https%3A%2F%2Fsubstack-post-media\..*)"
)
_PREVIEW_NOTE = f"{NOT_READ}all but a preview; the rest of the post is behind a paywall, for subscribers"


def _api_url(address: Address) -> str:
    if address.host in ("substack.com", "www.substack.com", "open.substack.com"):
        if shared := _SHARED_PATH.fullmatch(address.path):
            return f"https://{shared[1]}.substack.com/api/v1/posts/{shared[2]}"
        numbered = _NUMBERED_PATH.fullmatch(address.path)
        return _BY_ID + numbered[1] if numbered else ""
    post = _POST_PATH.fullmatch(address.path)
    return f"{address.origin}/api/v1/posts/{post[1]}" if post else ""


def _recognises(address: Address, root: Element) -> bool:
    if not _api_url(address):
        return False
    # A tab's capture has no scripts or style sheets, and each other mark alone is found on other sites too.
    assets = "link[href^='https://substackcdn.com'], script[src^='https://substackcdn.com']"
    pictures = "img[src^='https://substackcdn.com/'], meta[content^='https://substackcdn.com/']"
    marks = sum(bool(select_one(root, css)) for css in (".body.markup", "h1.post-title", pictures))
    return marks >= 2 or bool(select_one(root, assets))


def _read_api(visit: Visit) -> Steps[Document]:
    response = yield from send(json_request(_api_url(visit)))
    reply, home = json_of(response), Address(response.url)
    post = reply.get("post", reply)
    document = _document(post, visit.url)
    if document.notes and not home.is_on("substack.com"):
        # The reader may be signed in to Substack, but not on this domain.
        with suppress(*FAILURES):
            whole = (yield from get_json(f"{_BY_ID}{int(post['id'])}"))["post"]
            if whole.get("slug") == post.get("slug"):
                document = max(document, _document(whole, visit.url), key=lambda read: len(read.markdown))
    if document.notes and not document.markdown:
        raise RouteFailed("the post is behind a paywall, for subscribers")
    if not document.markdown:
        raise RouteFailed("it holds no text of the post")
    document.markdown = join_blocks(_subtitle(post.get("subtitle")), document.markdown)
    if post.get("comment_count"):
        reading = _read_comments(_comments_origin(home, reply), post)
        comments = yield from optional(reading, "The comments", document.notes)
        _add_comments(document, comments, post["comment_count"])
    return document


def _read_page(visit: Visit) -> Steps[Found]:
    return fetched_or_rendered(visit, _post_of_page, cookies=True)


def _document(post: dict[str, Any], url: str) -> Document:
    url = post.get("canonical_url") or url
    document = Document(
        _write_body(parse(post.get("body_html") or ""), url),
        title=post["title"],
        url=url,
        author=", ".join(filter(None, (person.get("name") for person in post.get("publishedBylines") or ()))),
        date=(post.get("post_date") or "")[:10],
    )
    if post.get("audience", "everyone") != "everyone":
        read, stated = count_words(document.markdown), post.get("wordcount") or 0
        if read < 0.9 * stated:
            document.notes.append(f"{_PREVIEW_NOTE} ({read:,} of {stated:,} words were read).")
        elif not read:
            document.notes.append(f"{_PREVIEW_NOTE}.")
    return document


def _post_of_page(page: Page) -> Document:
    root = page.root
    metadata = read_metadata(root)
    is_preview = bool(select_one(root, ".paywall"))
    preloads = _preloads(root)
    post = preloads.get("post") or {}
    if post.get("body_html") and not select_one(root, ".body.markup"):
        document = _document(post, page.response.url)
    else:
        body = require(root, ".body.markup", "post")
        title = text_at(root, "h1.post-title") or metadata.title
        document = Document(
            _write_body(body, page.base), title, page.response.url, metadata.author, metadata.date
        )
    if not document.markdown and not is_preview:
        raise RouteFailed("the page holds no post")
    if is_preview and not document.notes:
        document.notes.append(f"{_PREVIEW_NOTE}.")
    subtitle = post.get("subtitle") or text_at(root, "h3.subtitle")
    document.markdown = join_blocks(_subtitle(subtitle), document.markdown)
    if post:
        _add_comments(document, _comments(preloads.get("comments") or []), post.get("comment_count"))
    elif select_one(root, ".comment"):
        document.notes.append(f"{NOT_READ}the comments.")
    return document


def _preloads(root: Element) -> dict[str, Any]:
    """The page's own data: JSON inside a JSON string. A tab's capture has none."""
    for script in map(text_of, select(root, "script")):
        if start := re.search(r"window\._preloads\s*=\s*JSON\.parse\(\s*", script):
            with suppress(*FAILURES):
                return dict(json.loads(json.JSONDecoder().raw_decode(script, start.end())[0]))
    return {}


def _subtitle(text: str | None) -> str:
    return to_markdown(new_element("p", new_element("em", text or "")))


def _comments_origin(answered: Address, reply: dict[str, Any]) -> str:
    """Comments are served by the publication's host, which a post asked for by number has yet to name."""
    name = (reply.get("publication") or {}).get("subdomain") or ""
    is_named = answered.host == "substack.com" and re.fullmatch(r"[a-z0-9-]+", name)
    return f"https://{name}.substack.com" if is_named else answered.origin


def _read_comments(origin: str, post: dict[str, Any]) -> Steps[list[Post]]:
    url = f"{origin}/api/v1/post/{int(post['id'])}/comments?all_comments=true&sort=best_first"
    return _comments((yield from get_json(url))["comments"])


def _comments(records: list[dict[str, Any]]) -> list[Post]:
    posts: list[Post] = []
    pending = [(record, posts) for record in reversed(records)]
    for _ in range(MAX_COMMENTS):
        if not pending:
            break
        record, siblings = pending.pop()
        lines = filter(None, map(str.strip, (record.get("body") or "[deleted]").splitlines()))
        body = join_blocks(*map(escape_text, lines))
        post = Post(
            record.get("name") or "", body, format_date(record.get("date")), record.get("reaction_count")
        )
        siblings.append(post)
        pending += [(child, post.replies) for child in reversed(record.get("children") or ())]
    return posts


def _add_comments(document: Document, comments: list[Post] | None, stated: int | None) -> None:
    document.markdown = join_blocks(document.markdown, write_comments(comments))
    document.notes += shortfall(count_posts(comments or ()), stated)


def _write_body(body: Element, base: str) -> str:
    remove(body, _NOT_CONTENT)
    detach(
        box
        for box in select(body, ".button-wrapper, .captioned-button-wrap")
        if any(_CALL_TO_ACTION.search(link.attrs["href"]) for link in select(box, "a[href]"))
    )
    unlink(body, "a.image-link[href*='substackcdn.com/image/']")
    for picture in select(body, "img[src]"):
        if original := _RESIZED_PICTURE.fullmatch(picture.attrs["src"]):
            picture.set("src", unquote(original[1]))
    for mark in select(body, "a.footnote-anchor[href]"):
        mark.set("href", "#" + mark.attrs["href"].partition("#")[2])
    for note in select(body, ".footnote"):
        if number := select_one(note, ".footnote-number[id]"):
            note.set("id", number.attrs["id"])
            detach([number])
    for embed in select(body, "[data-attrs]"):
        with suppress(*FAILURES):
            _fill_embed(embed)
    return to_markdown(body, base)


def _fill_embed(embed: Element) -> None:
    """The API leaves formulas, mentions and cards empty, for scripts to fill from their attributes."""
    if embed.tag not in ("div", "span"):
        return
    data = json.loads(embed.attrs["data-attrs"])
    if tex := data.get("persistentExpression"):
        rewrite(embed, "p", new_element("math", alttext=str(tex), display="block"))
    elif not text_of(embed) and not select_one(embed, "img, iframe"):
        name, url = data.get("title") or data.get("name"), data.get("canonical_url") or data.get("url")
        label = new_element("a", str(name or url), href=str(url)) if url else str(name or "")
        if text := data.get("full_text"):
            rewrite(embed, "blockquote", new_element("p", str(text)), new_element("p", label))
        else:
            embed.adopt([label])


SITE = Site(
    "Substack",
    {"API": _read_api, "page": _read_page},
    owns=lambda address: address.is_on("substack.com") and bool(_api_url(address)),
    recognises=_recognises,
)
