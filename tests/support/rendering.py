"""Reads many test pages at once through the real chain, and keeps what the extension returned."""

import asyncio
import html
import os
import re
import time
from dataclasses import dataclass, field
from unittest import mock

from tests.support.site import Reply
from web2md.core.errors import BridgeError
from web2md.relay.client import connect

PROSE = (
    "<p>The orchard is pruned in late winter, while the trees are dormant. Crossing branches come out"
    " first, then the water shoots, and last of all whatever shades the middle of the crown.</p>"
)
INTRO = f"<!doctype html><title>Orchard</title><h1>Orchard</h1>{PROSE}"
LATE = "The late text has now arrived in full."
SHOW = f"<div id=out></div><script>const show = (text = '{LATE}') => out.append(text)</script>"
MENUS = "<header>Acme</header><nav><a href=/a>Dashboard</a> <a href=/b>Reports and settings</a></nav>"
NEVER = 600  # a delay, in seconds


@dataclass
class Outcome:
    seconds: float
    error: str = ""
    url: str = ""
    status: int = 0
    headers: dict = field(default_factory=dict)
    html: str = ""
    base64: str = ""
    notes: list = field(default_factory=list)

    @property
    def text(self):
        assert not self.error, self.error
        return html.unescape(re.sub(r"<[^>]*>", " ", self.html.partition("</head>")[2]))


def script(source, **options):
    return Reply(source, type="text/javascript", **options)


def serve(chain, name, pages):
    """Serve one page, or a dict of them by path or URL, on a host of its own. Returns the first URL."""
    origin = f"https://{re.sub('[^a-z0-9]+', '-', name.lower())}.test"
    urls = []
    for path, body in (pages if isinstance(pages, dict) else {"/": pages}).items():
        url = path if "://" in path else origin + path
        urls.append(chain.site.route(url, body) if callable(body) else chain.site.page(url, body))
    return urls[0]


def ask(chain, requests, at_once=6):
    """Send protocol requests. Fewer run at once than the host allows, so that `seconds` has no queueing."""

    async def one(connection, slots, request):
        async with slots:
            start = time.monotonic()
            try:
                result = await connection.request(request)
            except BridgeError as error:
                result = {"error": f"{error.code}: {error.cause}"}
            return Outcome(time.monotonic() - start, **result)

    async def every():
        connection, slots = await connect(), asyncio.Semaphore(at_once)
        try:
            return await asyncio.gather(*(one(connection, slots, request) for request in requests))
        finally:
            connection.close()

    with mock.patch.dict(os.environ, chain.env):
        return asyncio.run(every())


def render(chain, url, wait_for=None):
    return ask(chain, [{"op": "render", "url": url, "waitFor": wait_for}])[0]


def render_cases(chain, cases):
    """The outcome of each named case."""
    urls = [serve(chain, name, pages) for name, pages in cases.items()]
    return dict(zip(cases, ask(chain, [{"op": "render", "url": url, "waitFor": None} for url in urls])))
