"""Pages by a direct request: no browser and no cookies."""

from __future__ import annotations

import asyncio
import base64
import gzip
import http.client
import ssl
import time
import urllib.error
import urllib.request
import zlib
from dataclasses import replace
from urllib.parse import quote, unquote, urljoin, urlsplit

from .. import VERSION
from ..errors import BridgeError, redact
from ..limits import MAX_PAGE_BYTES, MIB, PAGE_SECONDS
from ..policy import Guard
from ..scheduler import Client, Scheduler, retry_delay
from ..settings import Settings
from ..threads import in_thread
from ..urls import host_of, normalize_url
from . import Request, Response
from .connections import opener_for

MAX_REDIRECTS = 20
_REDIRECTS = (301, 302, 303, 307, 308)
_HEADERS = {
    "User-Agent": f"Mozilla/5.0 (compatible; Web2MD-Bridge/{VERSION})",
    "Accept": "text/html,application/xhtml+xml,*/*;q=0.8",
    "Accept-Encoding": "gzip",
}


class DirectSource:
    is_browser = False
    profile = ""

    def __init__(self, settings: Settings) -> None:
        self._scheduler = Scheduler(settings)
        self._client = Client()

    async def send(self, request: Request) -> Response:
        return await self._scheduler.run(
            self._client,
            request.url,
            lambda: self._attempt(request),
            lambda response: retry_delay(response.status, response.headers),
        )

    def close(self) -> None:
        """Each request closes its own socket."""

    async def _attempt(self, request: Request) -> Response:
        deadline = time.monotonic() + PAGE_SECONDS
        try:
            return await asyncio.wait_for(in_thread(lambda: _follow(request, deadline)), PAGE_SECONDS)
        except asyncio.TimeoutError:
            raise _timed_out(request.url) from None


def _follow(request: Request, deadline: float) -> Response:
    """Redirects are followed here, not by urllib, so that each hop is checked like the first."""
    guard = request.guard
    assert guard is not None
    origin = urlsplit(redact(request.url))[:2]
    authorization = _basic_authorization(request.url)
    for _ in range(MAX_REDIRECTS + 1):
        url = redact(request.url)
        guard.check_url(url)
        headers = {**_HEADERS, **(authorization if urlsplit(url)[:2] == origin else {}), **request.headers}
        response = _exchange(replace(request, url=url, headers=headers), guard, deadline)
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


def _exchange(request: Request, guard: Guard, deadline: float) -> Response:
    body = None if request.body is None else request.body.encode()
    outgoing = urllib.request.Request(request.url, body, request.headers, method=request.method)
    try:
        with opener_for(request.url, guard).open(
            outgoing, timeout=max(0.1, deadline - time.monotonic()) + 1
        ) as reply:
            headers = {name.lower(): value for name, value in reply.headers.items()}
            is_redirect = reply.status in _REDIRECTS and "location" in headers
            content = b"" if is_redirect else _read_body(reply, request.url, deadline)
            return Response(request.url, reply.status, headers, content)
    except (OSError, http.client.HTTPException, EOFError, zlib.error) as error:
        reason = error.reason if isinstance(error, urllib.error.URLError) else error
        host = host_of(request.url)
        if isinstance(reason, ssl.SSLCertVerificationError):
            raise BridgeError("certificate_error", f"{host}: {reason.verify_message}") from None
        raise BridgeError("network_error", f"{host}: {str(reason)[:200]}") from None


def _read_body(reply: http.client.HTTPResponse, url: str, deadline: float) -> bytes:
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
        if time.monotonic() > deadline:
            raise _timed_out(url)
    if reply.length:
        raise ConnectionError("the connection closed before the whole page had arrived")
    return bytes(body)


def _timed_out(url: str) -> BridgeError:
    return BridgeError("timeout", f"{host_of(url)} did not send the page within {PAGE_SECONDS:.0f} s")
