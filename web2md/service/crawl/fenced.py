"""A crawl's source. It keeps redirects in bounds, and notes how long a site asks to rest."""

from __future__ import annotations

import re
import time
from dataclasses import replace
from urllib.parse import quote

from ...core.errors import BridgeError
from ...core.http import Fence, Request, Response
from ...core.retry_after import retry_delay
from ...sources import Source

# Short, since Chrome gives each of its rules 2 KB once compiled.
_ACTING = (
    "log[-_]?o(ut|ff)",
    "sign[-_]?o(ut|ff)",
    "unsubscribe",
    r"[/=](delete|destroy|remove)([/?&#]|$)",
    r"/(delete|remove)\w*\.(php|action)",
    "[?&](sesskey|sectok|_wpnonce)=",
    quote("ログアウト"),
    f"[/=]{quote('削除')}([/?&#]|$)",
)


class FencedSource:
    def __init__(self, source: Source, url: str, within: str = "") -> None:
        """For reading `url`. Its page may lead only to addresses that start with `within`, and nothing may
        lead to one that plainly acts."""
        self.is_browser, self.profile = source.is_browser, source.profile
        self.rest_until = 0.0
        self._source = source
        self._url = url
        self._within = within
        # A page about signing out has been judged already, and may redirect to its own other spelling.
        self._never = tuple(each for each in _ACTING if not re.search(each, url, re.IGNORECASE))

    async def send(self, request: Request) -> Response:
        fence = Fence(self._within if request.render else "", self._never)
        # In a browser, a site's route, such as one for a document viewer, may open a page of its own choice.
        if not request.url.startswith(fence.within) and (self.is_browser or request.url == self._url):
            fence = fence._replace(within="")
        if not fence.admits(request.url):  # a `<meta>` refresh is followed by a request of its own
            raise BridgeError("blocked", f"{self._url} redirects out of the crawl")
        response = await self._source.send(replace(request, fence=fence))
        if seconds := retry_delay(response.status, response.headers):
            self.rest_until = time.monotonic() + seconds
        return response

    def close(self) -> None:
        """Does nothing: whoever opened the source closes it."""
