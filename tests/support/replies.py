"""A stored page to build replies from."""

from web2md.core.document import Document, Kept


def page(markdown, **fields):
    return Kept(Document(markdown, **{"title": "T", "url": "https://a.test/", "id": "abcdefgh", **fields}))
