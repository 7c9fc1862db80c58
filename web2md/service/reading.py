"""Reading a URL for a tool or the command line: guarded, then kept."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from ..config.host_lists import Guard
from ..config.pause import refuse_if_paused
from ..config.settings import Settings
from ..convert.formats import OfficeFile
from ..convert.pages import Options
from ..core.background import in_thread
from ..core.http import Request, Response
from ..core.urls import normalize_url
from ..sources import Source
from .keeping import Kept, keep, keep_file
from .pipeline import read_url


class _GuardedSource:
    """No request leaves unchecked, an extractor's included. The source checks the redirects."""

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
        """The source is its opener's to close."""


def checked_url(pasted: str, settings: Settings) -> str:
    """For refusing a URL before any connection is made."""
    url = normalize_url(pasted)
    Guard(settings.policy, url).check_url(url)
    return url


async def read_and_keep(
    source: Source, pasted: str, options: Options, settings: Settings, folder: Path | None
) -> Kept:
    """With a folder, a PDF or Office file is no failure: it is written as it is."""
    url = checked_url(pasted, settings)
    try:
        document = await read_url(_GuardedSource(source, Guard(settings.policy, url)), url, options)
    except OfficeFile as file:
        if not folder:
            raise
        kept = keep_file(file, folder)
        kept.document.profile = source.profile
        return kept
    document.profile = source.profile
    return await in_thread(lambda: keep(document, settings.history, folder))
