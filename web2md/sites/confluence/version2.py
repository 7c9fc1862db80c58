"""Version 2 of Cloud's API, for where version 1 is retired. Its replies are given version 1's shape."""

from __future__ import annotations

import re
from html import escape
from urllib.parse import urlencode

from ...core.document import NOT_READ
from ..kit.paging import PAGE_SIZE, Item, read_pages
from ..kit.steps import BadStatus, Steps, get_json, optional, together
from .results import split_results

_MOST_REPLY_LISTS = 200  # each comment's replies take a request of their own
_LISTS_AT_ONCE = 10
_MENTION = re.compile(r'<ri:user\s[^<>]*?ri:account-id="([^"<>]+)"')


def find_pages(base: str, space_key: str, title: str) -> Steps[list[Item]]:
    """The pages of that title, with no bodies."""
    spaces = (yield from get_json(f"{base}/api/v2/spaces?{urlencode({'keys': space_key})}"))["results"]
    if not spaces:
        return []
    query = urlencode({"space-id": spaces[0]["id"], "title": title})
    return [{"id": page["id"]} for page in (yield from get_json(f"{base}/api/v2/pages?{query}"))["results"]]


def read_content(base: str, content_id: str, notes: list[str]) -> Steps[Item]:
    # An address need not say which of the two kinds its id names.
    try:
        kind, item = "page", (yield from get_json(f"{base}/api/v2/pages/{content_id}?body-format=view"))
    except BadStatus as refusal:
        if refusal.response.status != 404:
            raise
        kind, item = (
            "blogpost",
            (yield from get_json(f"{base}/api/v2/blogposts/{content_id}?body-format=view")),
        )
    names = yield from _names(base, [item], notes)
    return {**_as_version_1(item, names), "type": kind}


def read_comments(base: str, content_id: str, content_type: str, notes: list[str]) -> Steps[list[Item]]:
    """Comments at the foot of the page and on passages of it, then their replies, level by level."""

    def read(owner: str, kind: str, ancestors: list[Item]) -> Steps[list[Item]]:
        # Lists of comments do not come in the rendered format.
        url = (
            f"{base}/api/v2/{owner}/{'children' if ancestors else kind}?body-format=storage&limit={PAGE_SIZE}"
        )
        items = yield from read_pages(url, lambda reply: split_results(base, reply), "comments", notes)
        return [{**item, "kind": kind, "ancestors": ancestors} for item in items]

    def read_replies(parent: Item) -> Steps[list[Item] | None]:
        kind, key = parent["kind"], parent["id"]
        steps = read(f"{kind}/{int(key)}", kind, [*parent["ancestors"], {"id": key}])
        return optional(steps, "Some replies", notes)

    owner = f"{'blogposts' if content_type == 'blogpost' else 'pages'}/{content_id}"
    comments = yield from read(owner, "footer-comments", [])
    comments += (yield from optional(read(owner, "inline-comments", []), "Inline comments", notes)) or []
    asked = 0
    while batch := comments[asked : min(asked + _LISTS_AT_ONCE, _MOST_REPLY_LISTS)]:
        asked += len(batch)
        for replies in (yield from together(map(read_replies, batch))):
            comments += replies or []
    if asked < len(comments):
        notes.append(f"{NOT_READ}replies under all but {asked} of {len(comments):,} comments.")
    names = yield from _names(base, comments, notes)
    return [_as_version_1(comment, names) for comment in comments]


def _storage(item: Item) -> str:
    return str((item["body"].get("storage") or {}).get("value") or "")


def _names(base: str, items: list[Item], notes: list[str]) -> Steps[dict[str, str]]:
    """The names of those who wrote the items or are mentioned in them, by account id."""
    ids: list[str] = []
    for item in items:
        ids += filter(None, (item.get("authorId"), (item.get("version") or {}).get("authorId")))
        ids += _MENTION.findall(_storage(item))
    ids = list(dict.fromkeys(ids))
    names: dict[str, str] = {}

    def read() -> Steps[None]:
        for start in range(0, len(ids), PAGE_SIZE):
            body = {"accountIds": ids[start : start + PAGE_SIZE]}
            users = (yield from get_json(f"{base}/api/v2/users-bulk", post=body))["results"]
            names.update((user["accountId"], user.get("displayName") or "") for user in users)

    yield from optional(read(), "People's names", notes)
    return names


def _as_version_1(item: Item, names: dict[str, str]) -> Item:
    def name_mention(mention: re.Match[str]) -> str:
        return f'{mention[0]} ri:username="@{escape(names.get(mention[1]) or "unknown")}"'

    version, body = item.get("version") or {}, item["body"]
    editor = version.get("authorId", "")
    if storage := _storage(item):
        body = {**body, "storage": {"value": _MENTION.sub(name_mention, storage)}}
    selection = (item.get("properties") or {}).get("inlineOriginalSelection")
    return {
        **item,
        "body": body,
        "version": {"when": version.get("createdAt"), "by": {"displayName": names.get(editor)}},
        # A comment states only who wrote its latest version, and when.
        "history": {
            "createdBy": {"displayName": names.get(item.get("authorId") or editor)},
            "createdDate": item.get("createdAt") or version.get("createdAt"),
        },
        "extensions": {
            "inlineProperties": {"originalSelection": selection},
            "resolution": {"status": item.get("resolutionStatus")},
        },
    }
