"""Pages by a direct request: no browser and no cookies."""

from __future__ import annotations

import asyncio
import base64
import gzip
import http.client
import ssl
import urllib.error
import urllib.request
import zlib
from dataclasses import replace
from urllib.parse import quote, unquote, urljoin, urlsplit
from weakref import WeakKeyDictionary

from .. import VERSION
from ..config.settings import Settings
from ..core.background import in_thread
from ..core.clock import within
from ..core.errors import BridgeError, redact
from ..core.http import Request, RequestGuard, Response
from ..core.limits import MAX_PAGE_BYTES, MIB, PAGE_SECONDS
from ..core.urls import host_of, normalize_url
from ..relay.scheduler import Client, Scheduler
from ..relay.showing import shown_in_popups
from .connections import SocketHandle, opener_for

MAX_REDIRECTS = 20
_REDIRECTS = (301, 302, 303, 307, 308)
_HEADERS = {
    "User-Agent": f"Mozilla/5.0 (compatible; Web2MD-Bridge/{VERSION})",
    "Accept": "text/html,application/xhtml+xml,*/*;q=0.8",
    "Accept-Encoding": "gzip",
}
# Only for a thread that cutting its connection does not free. The page's own limit comes long before.
_SOCKET_SECONDS = 600.0
# OpenSSL's codes for a certificate whose chain leads to no root that it knows.
_UNKNOWN_ROOT = (2, 18, 19, 20, 21)
_IF_THE_BROWSER_CAN = "If the page opens in the browser, read it with agent_convert."
_NO_ROUTE = (
    "Check the address and the connection. A direct request cannot follow a proxy script (PAC), "
    f"or sign in to a proxy as the browser does. {_IF_THE_BROWSER_CAN}"
)

# All calls of one program share the limits, on the pool and on each host.
_schedulers: WeakKeyDictionary[asyncio.AbstractEventLoop, Scheduler] = WeakKeyDictionary()


class DirectSource:
    is_browser = False
    profile = ""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._client = Client()

    async def send(self, request: Request) -> Response:
        scheduler = _schedulers.setdefault(asyncio.get_running_loop(), Scheduler(self._settings))
        scheduler.settings = self._settings
        return await scheduler.run(
            self._client,
            request.url,
            lambda: self._attempt(request),
            lambda response: (response.status, response.headers),
            request.on_queued,
        )

    def close(self) -> None:
        """Each request closes its own socket."""

    async def _attempt(self, request: Request) -> Response:
        handle = SocketHandle()
        try:
            with shown_in_popups(request.url):
                return await within(PAGE_SECONDS, in_thread(lambda: _follow(request, handle)))
        except asyncio.TimeoutError:
            cause = f"{host_of(request.url)} did not send the page within {PAGE_SECONDS:.0f} s"
            if handle.has_connected:
                raise BridgeError(
                    "timeout", cause, "The site was reached, but is slow: ask again later."
                ) from None
            raise BridgeError("timeout", cause, _NO_ROUTE) from None
        finally:
            handle.cut()


def _follow(request: Request, handle: SocketHandle) -> Response:
    """Redirects are followed here, not by urllib, so that each hop is checked like the first."""
    guard = request.guard
    assert guard is not None
    origin = urlsplit(redact(request.url))[:2]
    authorization = _basic_authorization(request.url)
    for _ in range(MAX_REDIRECTS + 1):
        url = redact(request.url)
        guard.check_url(url)
        headers = {**_HEADERS, **(authorization if urlsplit(url)[:2] == origin else {}), **request.headers}
        response = _exchange(replace(request, url=url, headers=headers), guard, handle)
        location = response.headers.get("location")
        if response.status not in _REDIRECTS or not location:
            return response
        try:
            # http.client reads headers as Latin-1; this restores the bytes that the site sent.
            target = normalize_url(urljoin(url, quote(location, "!#$%&'()*+,/:;=?@[]\\", "latin-1")))
        except (BridgeError, ValueError):
            raise BridgeError(
                "network_error", f"{url} redirects to something other than a web page"
            ) from None
        if request.fence and not request.fence.admits(target):
            raise BridgeError("blocked", f"{url} redirects out of the crawl")
        request = replace(request, url=target)
        if response.status < 307:
            request = replace(request, method="GET", body=None)
    raise BridgeError(
        "network_error",
        f"{host_of(request.url)} redirects more than {MAX_REDIRECTS} times",
        "It may need cookies: read it through the browser (agent_convert).",
    )


def _basic_authorization(url: str) -> dict[str, str]:
    parts = urlsplit(url)
    if parts.username is None:
        return {}
    pair = f"{unquote(parts.username)}:{unquote(parts.password or '')}"
    return {"Authorization": "Basic " + base64.b64encode(pair.encode()).decode()}


def _exchange(request: Request, guard: RequestGuard, handle: SocketHandle) -> Response:
    body = None if request.body is None else request.body.encode()
    outgoing = urllib.request.Request(request.url, body, request.headers, method=request.method)
    try:
        with opener_for(request.url, guard, handle).open(outgoing, timeout=_SOCKET_SECONDS) as reply:
            headers = {name.lower(): value for name, value in reply.headers.items()}
            is_redirect = reply.status in _REDIRECTS and "location" in headers
            content = b"" if is_redirect else _read_body(reply, request.url)
            return Response(request.url, reply.status, headers, content)
    except (OSError, http.client.HTTPException, EOFError, zlib.error) as error:
        reason = error.reason if isinstance(error, urllib.error.URLError) else error
        raise _failure(host_of(request.url), reason) from None


def _failure(host: str, reason: object) -> BridgeError:
    if not isinstance(reason, ssl.SSLCertVerificationError):
        return BridgeError("network_error", f"{host}: {str(reason)[:200]}", _NO_ROUTE)
    step = f"The browser may trust a company's root certificate that Python lacks. {_IF_THE_BROWSER_CAN}"
    is_root_unknown = reason.verify_code in _UNKNOWN_ROOT
    return BridgeError(
        "certificate_error", f"{host}: {reason.verify_message}", step if is_root_unknown else None
    )


def _read_body(reply: http.client.HTTPResponse, url: str) -> bytes:
    encoding = reply.headers.get("content-encoding", "identity").strip().lower()
    if encoding in ("br", "zstd", "deflate"):
        raise BridgeError(
            "network_error",
            f"{host_of(url)} answered in {encoding} encoding, which was not asked for",
            "Read it through the browser (agent_convert).",
        )
    stream = gzip.GzipFile(fileobj=reply) if encoding in ("gzip", "x-gzip") else reply
    body = bytearray()
    while chunk := stream.read1(MIB):
        body += chunk
        if len(body) + (reply.length or 0) > MAX_PAGE_BYTES:
            raise BridgeError("too_large", f"{url} is over {MAX_PAGE_BYTES // MIB} MiB")
    if reply.length:
        raise ConnectionError("the connection closed before the whole page had arrived")
    return bytes(body)
