"""What a site's module provides, and what its routes are given."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from urllib.parse import parse_qsl, urlsplit

from ...convert.formats import text_of_body
from ...convert.html import Element, parse
from ...convert.options import Options
from ...core.errors import BridgeError
from ...core.http import Request, Response
from ...core.urls import host_of, is_within
from .steps import BadStatus, FoundOrMoved, Page, Steps


class Address:
    """A URL in the pieces that routes test."""

    def __init__(self, url: str) -> None:
        parts = urlsplit(url)
        self.url = url
        self.host = host_of(url)
        self.origin = f"{parts.scheme}://{parts.netloc}"
        self.path = parts.path
        self.query = dict(parse_qsl(parts.query))
        self.fragment = parts.fragment

    def is_on(self, *domains: str) -> bool:
        """Whether the host is one of these, or a true subdomain of one."""
        return is_within(self.host, domains)


class Visit(Address):
    """One reading of one URL, shared by the routes that are tried."""

    def __init__(self, url: str, has_browser: bool, options: Options) -> None:
        super().__init__(url)
        self.has_browser = has_browser
        self.options = options
        self.loaded: Response | BridgeError | None = None  # kept, so that the page is loaded at most once

    def load(self, wait_for: str | None = None) -> Steps[Response]:
        if self.loaded is None:
            try:
                expand, pictures, links = self.options.expand, self.options.pictures, self.options.wants_links
                self.loaded = yield Request(
                    self.url, render=True, wait_for=wait_for, expand=expand, pictures=pictures, links=links
                )
            except BridgeError as error:
                self.loaded = error
        if isinstance(self.loaded, BridgeError):
            raise self.loaded
        assert self.loaded is not None
        return self.loaded

    def refuse(self, error: BridgeError) -> BridgeError:
        """Make this error the answer, for a page that must not be loaded even if its routes fail."""
        self.loaded = error
        return error

    def rendered(self, wait_for: str | None = None) -> Steps[Page]:
        """The page from a tab (with no browser, from a plain request), as a tree that is yours to change."""
        response = yield from self.load(wait_for)
        if response.status >= 300:
            raise BadStatus(response)
        return Page(response, parse(text_of_body(response)))


Route = Callable[[Visit], Steps[FoundOrMoved]]


@dataclass(frozen=True)
class Site:
    name: str
    # In the order tried, each under the name that the header gives it. The generic page comes last.
    routes: Mapping[str, Route]
    # The URL is surely one of this site's pages.
    owns: Callable[[Address], bool]
    # For self-hosted sites: the URL has the site's shape, which makes the first route worth a try with no
    # tab. If that fails, nothing is said unless the page is then recognised.
    resembles: Callable[[Address], bool] = lambda address: False
    # For self-hosted sites and custom domains: the markup of the page that came back is this site's.
    recognises: Callable[[Address, Element], bool] = lambda address, root: False
    # For what the extension marks on any site: text of the captured HTML, which is quicker to look for.
    captured_mark: str = ""
    # Added to the generic reading, where that is sure to lack what the routes would have given.
    generic_lacks: str = ""
    # Raises BridgeError for a page whose generic reading would be a wrong result.
    check_generic: Callable[[Element], None] = lambda root: None
