"""The Reddit URLs that are threads, share links and listings."""

from __future__ import annotations

import re

from ..kit.site import Address

ORIGIN = "https://www.reddit.com"

_THREAD = re.compile(
    r"(?:/(?:r|u|user)/[\w-]+)?/(?:comments|gallery)/([a-z0-9]+)(?:/[^/]*(?:/([a-z0-9]+))?)?/?", re.ASCII
)
_SHORT = re.compile(r"/([a-z0-9]+)/?")
_SHARE = re.compile(r"/(?:r|u|user)/[\w-]+/s/\w+/?", re.ASCII)
_LISTING = re.compile(
    r"(?:/r/[\w+]+)?(?:/(?:best|hot|new|top|rising|controversial|search))?/?"
    r"|/(?:u|user)/[\w-]+(?:/(?:overview|submitted|comments|saved|upvoted))?/?",
    re.ASCII,
)
# Other subdomains, such as ads and developers, have a front page of their own.
_LISTING_HOST = re.compile(r"(?:(?:www|old|new|np|sh|m)\.)?reddit\.com")


def thread_of(address: Address) -> tuple[str, str] | None:
    """The post's id, and the id of the comment that the URL singles out, if any."""
    if address.host in ("redd.it", "www.redd.it"):
        short = _SHORT.fullmatch(address.path)
        return (short[1], "") if short else None
    thread = address.is_on("reddit.com") and _THREAD.fullmatch(address.path)
    return (thread[1], thread[2] or "") if thread else None


def is_share_link(address: Address) -> bool:
    return address.is_on("reddit.com") and bool(_SHARE.fullmatch(address.path))


def is_listing(address: Address) -> bool:
    seeks_posts = address.query.get("type", "posts") in ("posts", "link", "links")
    return bool(seeks_posts and _LISTING_HOST.fullmatch(address.host) and _LISTING.fullmatch(address.path))


def is_handled(address: Address) -> bool:
    return bool(thread_of(address)) or is_share_link(address) or is_listing(address)
