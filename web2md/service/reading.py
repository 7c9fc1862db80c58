"""Reading one page, from a URL, an open tab or a file. They differ only in where the response comes from."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from pathlib import Path

from ..config.host_lists import Guard
from ..config.pause import is_paused, refuse_if_paused, unless_paused
from ..config.settings import Settings
from ..convert.converters import Unconverted, convert, is_heavy
from ..convert.formats import not_text
from ..convert.options import Options
from ..convert.saved import saved_content
from ..core.background import in_thread
from ..core.document import Document, Kept
from ..core.http import Redirect, Request, Response
from ..core.urls import normalize_url
from ..sites.kit.steps import HeavyWork, Steps
from ..sources import Source
from .driver import LIGHT_BYTES, drive
from .keeping import keep, keep_file
from .routing import page_steps


class _GuardedSource:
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
        """The source is its opener's to close."""


def checked_url(pasted: str, settings: Settings) -> str:
    """For refusing a URL before any connection is made."""
    url = normalize_url(pasted)
    Guard(settings.policy, url).check_url(url)
    return url


async def read_and_keep(
    source: Source, pasted: str, options: Options, settings: Settings, folder: Path | None
) -> Kept:
    url = checked_url(pasted, settings)
    page = await read_url(_GuardedSource(source, Guard(settings.policy, url)), url, options)
    return await _keep(page, source.profile, settings.history, folder)


async def read_url(source: Source, pasted: str, options: Options) -> Document | Unconverted:
    job = partial(page_steps, normalize_url(pasted), options, source.is_browser)
    return await unless_paused(drive(job, source))


async def read_own_tab(source: Source, tab: Response, options: Options, settings: Settings) -> Kept:
    """The user's own request, which neither the host lists nor a pause refuse. They do stop site routes."""
    url = normalize_url(tab.url)
    refusal = settings.policy.refusal(url)
    job = partial(page_steps, url, options, True, use_sites=not (refusal or is_paused()), loaded=tab)
    page = await drive(job, _GuardedSource(source, Guard(settings.policy, url)))
    kept = await _keep(page, "", settings.history, None)
    if refusal:
        kept.warnings.append(f"Agents cannot read this page, even from the history: {refusal.cause}.")
    return kept


async def read_saved(data: bytes, name: str, url: str, options: Options, folder: Path | None) -> Kept:
    return await _keep(await drive(partial(_file_steps, data, name, url, options), None), "", False, folder)


def _file_steps(data: bytes, name: str, url: str, options: Options) -> Steps[Document | Unconverted]:
    if len(data) > LIGHT_BYTES:
        yield HeavyWork()
    content = saved_content(data, name, url)
    if is_heavy(content):
        yield HeavyWork()
    page = convert(content, options)
    assert not isinstance(page, Redirect)
    return page


async def _keep(page: Document | Unconverted, profile: str, to_history: bool, folder: Path | None) -> Kept:
    if isinstance(page, Document):
        page.profile = profile
        return await in_thread(partial(keep, page, to_history, folder))
    if not folder:
        step = "Pass save_to (on the command line, --out) to save it as it is, then open the file."
        raise not_text(page.response, page.description, step)
    kept = await in_thread(partial(keep_file, page, folder))
    kept.document.profile = profile
    return kept
