"""Reading the user's own tab as it is, for an agent or for the popup: never loaded again, never replaced."""

from __future__ import annotations

import re
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from ..config.host_lists import Guard
from ..config.pause import is_paused
from ..config.settings import Settings
from ..convert.converters import Unconverted
from ..convert.html import Element, parse, select, text_of
from ..convert.html.filled_fields import filled_fields
from ..convert.options import Options
from ..core.background import in_thread
from ..core.document import NOT_READ, Document, Kept
from ..core.errors import BridgeError
from ..core.http import Redirect, Request, Response
from ..core.urls import normalize_url
from ..replies.header import body_under_header
from ..replies.screen import preface
from ..sites import all_sites
from ..sites.kit.markup import detach
from ..sites.kit.site import Route, Site, Visit
from ..sites.kit.steps import FAILURES, FoundOrMoved, HeavyWork, Steps
from ..sources import Source
from ..sources.open_tab import Screen
from .driver import drive
from .keeping import keep_page, view_of
from .reading import GuardedSource
from .routing import page_steps

VIA = "current tab"
# These show a canvas, a viewer or a video, so their text has to be fetched.
_NOT_IN_THE_MARKUP = ("Google Docs", "File viewer", "Embedded", "YouTube")
_OFF_SCREEN = "whatever the site has folded away or not yet put on the screen. Read the page by its URL."
# Notes name these arguments, which only a reading by URL takes.
_BY_URL_ONLY = re.compile(r"(?:Use|Pass) (`pictures`|`expand`)")
_MENUS = "head, nav, header, footer, aside, menu, a, button, [role=navigation], [role=menubar], [role=banner]"
_MORE_THAN_MENUS = "img, canvas, svg, video, embed, object, textarea, input[value]"


class TabPage(NamedTuple):
    kept: Kept
    preface: str  # how its text opens: with the user's selection and the fields that are filled in


class _WithNoTab(GuardedSource):
    async def send(self, request: Request) -> Response:
        return await super().send(replace(request, render=False))


async def read_screen(source: Source, screen: Screen, options: Options, settings: Settings) -> TabPage:
    """The host has decided who may have the screen. The host lists and a pause stop any further request."""
    url = normalize_url(screen.response.url)
    job = partial(_steps, screen, options, may_fetch=settings.policy.permits(url) and not is_paused())
    page, opening = await drive(job, _WithNoTab(source, Guard(settings.policy, url)))
    if isinstance(page, Unconverted):
        step = "Download it from the tab, or give its URL to agent_convert."
        raise page.problem or BridgeError("unsupported_type", f"the tab shows {page.description}", step)
    kept = await in_thread(
        partial(
            keep_page, page, source.profile, settings.history, None, view=view_of(options, is_open_tab=True)
        )
    )
    return TabPage(kept, opening)


def _steps(screen: Screen, options: Options, may_fetch: bool) -> Steps[tuple[Document | Unconverted, str]]:
    response = screen.response
    is_page = response.captured is not None
    sites = tuple(_for_a_screen(site, may_fetch) for site in all_sites() if is_page)
    try:
        page = yield from page_steps(normalize_url(response.url), options, True, sites, response)
    except BridgeError as error:
        if error.code != "extraction_failed":
            raise
        raise _explained(error.cause, response, error.next_step) from None
    if isinstance(page, Unconverted):
        return page, ""
    fields = []
    if page.via.startswith(_NOT_IN_THE_MARKUP):
        page.notes.insert(0, "The tab does not hold this text, so it was fetched from the site.")
    elif is_page:
        page.notes += [note for note in response.notes if note not in page.notes]
        if options.wants_main_content:
            root = parse(response.captured or "")
            fields = filled_fields(root)
            if screen.state == "blank" or (screen.state != "content" and _has_only_menus(root)):
                step = "If it is still loading, ask again. Pass full to read it as it is."
                raise _explained("the tab shows only menus or a loading sign", response, step)
    elif response.content_type == "application/pdf":
        page.notes.append(f"{NOT_READ}any selection or entry made in the browser's PDF viewer.")
    page.notes = [_BY_URL_ONLY.sub(r"Read its URL with \1", note) for note in page.notes]
    page.via = VIA if page.via == response.via else f"{VIA}, {page.via}"
    if opening := preface(screen.selection, fields, page.markdown):
        page.markdown = f"{opening}\n\n{body_under_header(page)}"
    return page, opening


def _explained(cause: str, response: Response, step: str) -> BridgeError:
    """The text may be in a frame that was not read."""
    lacks = [note for note in response.notes if note.startswith(NOT_READ)]
    return BridgeError("extraction_failed", " ".join([f"{cause}.", *lacks]), step)


def _has_only_menus(root: Element) -> bool:
    detach(select(root, _MENUS))
    return not text_of(root) and not select(root, _MORE_THAN_MENUS)


def _for_a_screen(site: Site, may_fetch: bool) -> Site:
    """A fresh answer from an API would lack the user's filters, so only a route that reads the page stays."""
    if site.name in _NOT_IN_THE_MARKUP:
        return site if may_fetch else replace(site, routes={})
    route = site.routes.get("page")
    routes = {"page": partial(_with_no_request, route)} if route else {}
    return replace(site, routes=routes, resembles=lambda address: False, generic_lacks=_OFF_SCREEN)


def _with_no_request(route: Route, visit: Visit) -> Steps[FoundOrMoved]:
    """None, which leaves the page to the generic reading, if the route wants more than the page."""
    steps = route(visit)
    try:
        while isinstance(asked := next(steps), HeavyWork):
            yield asked
    except StopIteration as end:
        found: FoundOrMoved = end.value
        return None if isinstance(found, Redirect) else found
    except FAILURES:
        pass
    return None
