"""Replies in the shape of Reddit's."""

WWW = "https://www.reddit.com"
URL = f"{WWW}/r/orchard/comments/abc/pruning/"
API = f"{WWW}/comments/abc.json"


def listing(*things, after=None):
    return {"kind": "Listing", "data": {"children": list(things), "after": after}}


def comment(name, *replies, parent="t3_abc", **fields):
    data = {"id": name, "author": f"by{name}", "body": f"Text {name}.", "score": 2, "parent_id": parent}
    return {"kind": "t1", "data": {**data, "replies": listing(*replies) if replies else "", **fields}}


def post(**fields):
    data = {"title": "Pruning", "author": "ann", "selftext": "When to cut?", "is_self": True, "score": 5}
    return {"kind": "t3", "data": {**data, "permalink": "/r/orchard/comments/abc/pruning/", **fields}}


def thread(*comments, **fields):
    return [listing(post(**fields)), listing(*comments)]
