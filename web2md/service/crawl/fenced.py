"""A crawl's source. It keeps redirects in bounds, and notes how long a site asks to rest."""

from __future__ import annotations

import re
import time
from dataclasses import replace

from ...core.http import Fence, Request, Response
from ...core.retry_after import retry_delay
from ...sources import Source

# Short, since Chrome gives each of its rules 2 KB once compiled.
_ACTING = (
    "log[-_]?o(ut|ff)",
    "sign[-_]?o(ut|ff)",
    "unsubscribe",
    r"[/=](delete|destroy|remove)([/?&]|$)",
)


class FencedSource:
    def __init__(self, source: Source, within: str) -> None:
        """A page may redirect only to addresses that start with `within`, and to none that plainly acts."""
        self.is_browser, self.profile = source.is_browser, source.profile
        self.rest_until = 0.0
        self._source = source
        self._within = within

    async def send(self, request: Request) -> Response:
        if request.render:
            # A page about signing out has been judged already, and may redirect to its own other spelling.
            never = tuple(each for each in _ACTING if not re.search(each, request.url, re.IGNORECASE))
            # A site's route, such as one for a document viewer, may open a page of its own choice.
            within = self._within if request.url.startswith(self._within) else ""
            request = replace(request, fence=Fence(within, never))
        response = await self._source.send(request)
        if seconds := retry_delay(response.status, response.headers):
            self.rest_until = time.monotonic() + seconds
        return response

    def close(self) -> None:
        """Does nothing: whoever opened the source closes it."""
