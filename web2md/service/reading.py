"""Reading one page from its URL, under the host lists."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from ..config.host_lists import Guard
from ..config.pause import refuse_if_paused, unless_paused
from ..config.settings import Settings
from ..convert.converters import Unconverted
from ..convert.options import Options
from ..core.background import in_thread
from ..core.document import Document, Kept
from ..core.http import Request, Response
from ..core.urls import normalize_url
from ..sources import Source
from .driver import drive
from .keeping import keep_page, view_of
from .pictures import add_pictures
from .routing import page_steps


class GuardedSource:
    """No request leaves unchecked, a site route's included. The source checks the redirects."""

    def __init__(self, source: Source, guard: Guard) -> None:
        self.is_browser, self.profile = source.is_browser, source.profile
        self._source = source
        self._guard = guard

    async def send(self, request: Request) -> Response:
        refuse_if_paused()
        self._guard.check_url(request.url)
        response = await self._source.send(replace(request, guard=self._guard))
        self._guard.check_url(response.url)
        return response

    def close(self) -> None:
        """Does nothing: whoever opened the source closes it."""


def checked_url(pasted: str, settings: Settings) -> str:
    """For refusing a URL before any connection is made."""
    url = normalize_url(pasted)
    Guard(settings.policy, url).check_url(url)
    return url


async def read_and_keep(
    source: Source,
    pasted: str,
    options: Options,
    settings: Settings,
    folder: Path | None,
    can_show: bool = False,
    screen: Callable[[Document], Awaitable[None]] | None = None,
) -> Kept:
    """`screen` sees the document before it is kept, and raises if it should not be."""
    url = checked_url(pasted, settings)
    guarded = GuardedSource(source, Guard(settings.policy, url))
    page = await read_url(guarded, url, options)
    if screen and isinstance(page, Document):
        await screen(page)
    view = view_of(options, is_browser=source.is_browser)
    kept = await in_thread(partial(keep_page, page, source.profile, settings.history, folder, can_show, view))
    if options.pictures and isinstance(page, Document):
        drawn, page.drawn = page.drawn, []  # the document may be held for a long time
        await unless_paused(add_pictures(kept, drawn, guarded, folder))
    return kept


async def read_url(source: Source, pasted: str, options: Options) -> Document | Unconverted:
    job = partial(page_steps, normalize_url(pasted), options, source.is_browser)
    return await unless_paused(drive(job, source))
