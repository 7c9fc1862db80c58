"""From a URL to a document: a site's own routes first, then the generic page."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TypeVar
from urllib.parse import urljoin

from ..config.pause import unless_paused
from ..convert.blockers import USE_THE_BROWSER
from ..convert.html import Element
from ..convert.pages import Options, Refreshed, convert_response, tree_of
from ..core.background import in_thread
from ..core.clock import Allowance
from ..core.document import Document
from ..core.errors import BridgeError, redact
from ..core.http import Response
from ..core.urls import normalize_url
from ..sites import all_sites
from ..sites.kit.driver import drive
from ..sites.kit.markup import says_more
from ..sites.kit.site import Address, Site, Visit
from ..sites.kit.steps import FAILURES, Incomplete, OtherPage, RouteFailed, ends_reading, reason
from ..sources import Source
from ..text.unicode import valid_unicode

T = TypeVar("T")

# A larger page is converted in a thread, so that pings, cancellations and other calls are still served.
_INLINE_BYTES = 300_000
_MOST_REFRESHES = 5
# What a site's routes may take in all, queueing aside, which leaves a call time for the generic page.
_ROUTE_SECONDS = 27.0
# What a route still gets when those before it, or the tab, have used that up.
_LEAST_ROUTE_SECONDS = 3.0
# A generic reading keeps some buttons and labels, which do not make it the fuller one.
_FURNITURE_WORDS = 30


async def read_url(source: Source, pasted: str, options: Options) -> Document:
    asked = url = normalize_url(pasted)
    for _ in range(_MOST_REFRESHES):
        try:
            return await unless_paused(_Reading(source, options, asked).read(url))
        except Refreshed as stub:
            url = stub.args[0]
    raise BridgeError("network_error", f"{asked} keeps sending the reader on", USE_THE_BROWSER)


class _Reading:
    def __init__(self, source: Source, options: Options, asked: str) -> None:
        self._source = source
        self._options = options
        self._asked = asked
        self._sites = all_sites() if options.wants_main_content else ()
        self._allowance = Allowance(_ROUTE_SECONDS)
        self._failures: list[str] = []
        self._incomplete: Document | None = None  # the fullest of what routes could give only in part

    async def read(self, url: str) -> Document:
        visit = self._visit(url)
        # A URL with a password in it is loaded as given; no extractor can then pass the password on.
        sites = self._sites if url == redact(url) else ()
        if owner := next((site for site in sites if site.owns(visit)), None):
            document = await self._try_routes(owner, visit)
        elif guess := next((site for site in sites if site.resembles(visit)), None):
            document = await self._try_routes(guess, visit, most=1)
            self._failures.clear()
        else:
            document = None
        try:
            return document or await self._read_page(visit, owner)
        except BridgeError as error:
            if self._incomplete:
                return self._incomplete
            if not self._failures:
                raise
            cause = f"{error.cause} (before that, {'; '.join(self._failures)})"
            raise BridgeError(error.code, cause, error.next_step) from None

    def _fullest(self, document: Document, margin: int = 0) -> Document:
        """This document, saying which routes failed before it, unless one of those gave more."""
        if self._incomplete and not says_more(document, self._incomplete, margin):
            return self._incomplete
        document.notes[:0] = [f"{failure}." for failure in self._failures]
        return document

    def _visit(self, url: str) -> Visit:
        return Visit(url, self._source.is_browser, self._options.language)

    async def _read_page(self, visit: Visit, owner: Site | None) -> Document:
        response = await drive(visit.load(), self._source, self._allowance)
        root = await _unblocking(response, partial(tree_of, response))
        site = self._site_of(response, root)
        if site and site is not owner:
            arrived = self._visit(response.url)
            arrived.loaded = response
            if document := await self._try_routes(site, arrived):
                return document
        if site and root:
            site.check_generic(root)
        try:
            document = await _unblocking(
                response, partial(convert_response, self._asked, response, root, self._options)
            )
        except Refreshed as stub:
            raise Refreshed(normalize_url(urljoin(response.url, stub.args[0]))) from None
        return self._fullest(document, _FURNITURE_WORDS)

    def _site_of(self, response: Response, root: Element | None) -> Site | None:
        """The second choice: by where redirects led, or by the markup that came back."""
        if root is None or response.status >= 300:
            return None
        address = Address(response.url)
        return next(
            (site for site in self._sites if site.owns(address) or site.recognises(address, root)), None
        )

    async def _try_routes(self, site: Site, visit: Visit, most: int | None = None) -> Document | None:
        for name, route in list(site.routes.items())[:most]:
            self._allowance.left = max(self._allowance.left, _LEAST_ROUTE_SECONDS)
            try:
                try:
                    document = await drive(route(visit), self._source, self._allowance)
                    return self._fullest(_labelled(document, site, name, visit))
                except Incomplete as partly:
                    self._incomplete = self._fullest(_labelled(partly.document, site, name, visit))
                    raise
            except OtherPage:
                break
            except FAILURES as failure:
                if ends_reading(failure) and not self._incomplete:
                    raise
                if failure is not visit.loaded:  # else the generic page reports it
                    self._failures.append(f"{site.name} {name} failed: {reason(failure)}")
        return None


def _labelled(document: Document, site: Site, route: str, visit: Visit) -> Document:
    if not document.markdown.strip():
        raise RouteFailed("it gave no text")
    # These come straight from a site's JSON, and would otherwise fail only when the header is written.
    document.author = valid_unicode(document.author or "")
    if not all(isinstance(text, str) for text in (document.title, document.date)):
        raise TypeError("a field of the header is not text")
    document.url = redact(document.url or visit.url)
    document.site = document.site or site.name
    document.via = f"{site.name} {route}"
    return document


async def _unblocking(response: Response, work: Callable[[], T]) -> T:
    return await in_thread(work) if len(response.captured or response.body) > _INLINE_BYTES else work()
