"""The way from a URL to its document: a site's own routes first, then the generic page.

These are steps with no I/O, so that driver.py can run them in this process or in a worker.
"""

from __future__ import annotations

from urllib.parse import urljoin

from ..convert.blockers import USE_THE_BROWSER
from ..convert.converters import Converted, Unconverted, add_text_links, content_of, convert, is_heavy
from ..convert.formats import Content
from ..convert.options import Options
from ..core.document import NOT_READ, Document
from ..core.errors import BridgeError, redact
from ..core.http import Redirect, Response
from ..core.urls import normalize_url
from ..sites import all_sites
from ..sites.kit.markup import says_more
from ..sites.kit.site import Address, Site, Visit
from ..sites.kit.steps import (
    FAILURES,
    EnsureTime,
    HeavyWork,
    Incomplete,
    RouteFailed,
    Steps,
    ends_reading,
    reason,
)
from ..text.unicode import valid_unicode

_MOST_REFRESHES = 5
# What a route still gets when those before it, or the tab, have used up the routes' time.
_LEAST_ROUTE_SECONDS = 3.0
# The generic page keeps some buttons and labels, which do not make it the fuller reading.
_LABEL_WORDS = 30


def page_steps(
    asked: str,
    options: Options,
    has_browser: bool,
    sites: tuple[Site, ...] | None = None,
    loaded: Response | None = None,
) -> Steps[Document | Unconverted]:
    """`loaded` is the page's response, if the user already has it open in a tab."""
    sites = () if not options.wants_main_content else all_sites() if sites is None else sites
    url = asked
    for _ in range(_MOST_REFRESHES):
        visit = Visit(url, has_browser, options)
        visit.loaded, loaded = loaded, None
        result = yield from _Reading(asked, options, sites).read(visit)
        if not isinstance(result, Redirect):
            return result
        url = result.target
    raise BridgeError("network_error", f"{asked} keeps sending the reader on", USE_THE_BROWSER)


class _Reading:
    def __init__(self, asked: str, options: Options, sites: tuple[Site, ...]) -> None:
        self._asked = asked
        self._options = options
        self._sites = sites
        self._failures: list[str] = []
        self._incomplete: Document | None = None  # the fullest of what routes could give only in part

    def read(self, visit: Visit) -> Steps[Converted]:
        # A URL with a password in it is loaded as given; no route can then pass the password on.
        sites = self._sites if visit.url == redact(visit.url) else ()
        document = None
        if owner := next((site for site in sites if site.owns(visit)), None):
            document = yield from self._try_routes(owner, visit)
        else:
            for guess in (site for site in sites if site.resembles(visit)):
                document = document or (yield from self._try_routes(guess, visit, most=1))
            self._failures.clear()
        try:
            return document or (yield from self._read_generic(visit, owner))
        except BridgeError as error:
            if self._incomplete:
                return self._incomplete
            if not self._failures:
                raise
            cause = f"{error.cause} (before that, {'; '.join(self._failures)})"
            raise BridgeError(error.code, cause, error.next_step) from None

    def _read_generic(self, visit: Visit, owner: Site | None) -> Steps[Converted]:
        response = yield from visit.load()
        content = content_of(response, self._asked)
        if site := self._site_of(content):
            if site is not owner:
                arrived = Visit(response.url, visit.has_browser, visit.options)
                arrived.loaded = response
                if document := (yield from self._try_routes(site, arrived)):
                    return document
            site.check_generic(content.tree)
        if is_heavy(content):
            yield HeavyWork()
        result = convert(content, self._options)
        if isinstance(result, Redirect):
            return Redirect(normalize_url(urljoin(response.url, result.target)))
        if isinstance(result, Unconverted):
            return self._incomplete or result
        if site and site.generic_lacks:
            result.notes.append(NOT_READ + site.generic_lacks)
        return self._fullest(result, _LABEL_WORDS)

    def _site_of(self, content: Content) -> Site | None:
        """The site that redirects led to, or whose markup came back."""
        if content.kind != "html" or content.response.status >= 300:
            return None
        address = Address(content.response.url)
        for site in self._sites:
            is_marked = site.captured_mark and site.captured_mark in (content.response.captured or "")
            if is_marked or site.owns(address) or site.recognises(address, content.tree):
                return site
        return None

    def _try_routes(
        self, site: Site, visit: Visit, most: int | None = None
    ) -> Steps[Document | Redirect | None]:
        for name, route in list(site.routes.items())[:most]:
            yield EnsureTime(_LEAST_ROUTE_SECONDS)
            try:
                found = yield from route(visit)
                if found is None:
                    break
                if isinstance(found, Redirect):
                    return found
                if not isinstance(found, Incomplete):
                    return self._fullest(_labelled(found, site, name, visit))
                self._incomplete = self._fullest(_labelled(found.document, site, name, visit))
                self._failures.append(f"{site.name} {name} failed: {found.lack}")
            except FAILURES as failure:
                if ends_reading(failure) and not self._incomplete:
                    raise
                if failure is not visit.loaded:  # else the generic page reports it
                    self._failures.append(f"{site.name} {name} failed: {reason(failure)}")
        return None

    def _fullest(self, document: Document, margin: int = 0) -> Document:
        """This document, saying which routes failed before it, unless one of those gave more."""
        if self._incomplete and not says_more(document, self._incomplete, margin):
            return self._incomplete
        document.notes[:0] = [f"{failure}." for failure in self._failures]
        return document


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
    add_text_links(document, document.url, visit.options)
    if visit.options.links:
        document.notes.append(f"{NOT_READ}the links of the site's menus. `full` lists them too.")
    return document
