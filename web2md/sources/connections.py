"""urllib openers that speak only http and https, and connect only to addresses that a guard has seen."""

from __future__ import annotations

import contextlib
import functools
import http.client
import socket
import ssl
import sys
import threading
import urllib.request
from typing import Any
from urllib.parse import urlsplit

from ..config.host_lists import is_loopback
from ..core.http import RequestGuard
from ..core.urls import host_of

_CONNECT_SECONDS = 5.0  # for each address but the last


class SocketHandle:
    """The connection of one exchange at a time. Another thread can cut it, which ends a blocked read."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._held: socket.socket | None = None
        self._is_cut = False
        self.has_connected = False

    def hold(self, link: socket.socket) -> None:
        with self._lock:
            self._drop()
            if self._is_cut:
                raise ConnectionAbortedError("the request was cancelled")
            self._held = link.dup()  # TLS takes the original's descriptor for itself
            self.has_connected = True

    def cut(self) -> None:
        with self._lock:
            self._is_cut = True
            self._drop()

    def _drop(self) -> None:
        if self._held:
            with self._held, contextlib.suppress(OSError):
                self._held.shutdown(socket.SHUT_RDWR)
        self._held = None


def opener_for(url: str, guard: RequestGuard, handle: SocketHandle) -> urllib.request.OpenerDirector:
    """The default opener would also read file: and ftp: URLs, and follow redirects unchecked."""
    opener, host, parts = urllib.request.OpenerDirector(), host_of(url), urlsplit(url)
    proxy = urllib.request.getproxies().get(parts.scheme)
    if proxy and not is_loopback(host) and not urllib.request.proxy_bypass(parts.netloc):
        with contextlib.suppress(OSError):  # many names are known to the proxy alone
            guard.check_addresses(host, _resolve(host))
        opener.add_handler(urllib.request.ProxyHandler({parts.scheme: proxy}))
        opener.add_handler(_PinnedHandler(None, handle))
    else:
        addresses = _resolve(host)
        guard.check_addresses(host, addresses)
        opener.add_handler(_PinnedHandler(addresses, handle))
    opener.add_handler(urllib.request.UnknownHandler())
    return opener


def _resolve(host: str) -> list[str]:
    found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    return list(dict.fromkeys(str(entry[4][0]) for entry in found))


class _PinnedConnection(http.client.HTTPConnection):
    """Resolving the name a second time could give an address that was never checked."""

    addresses: list[str] | None  # None through a proxy
    handle: SocketHandle

    def connect(self) -> None:
        if self.addresses is None:
            super().connect()
        else:
            self._connect_to(self.addresses)
        self.handle.hold(self.sock)

    def _connect_to(self, addresses: list[str]) -> None:
        *others, last = addresses
        for address in others:
            with contextlib.suppress(OSError):
                self.sock = socket.create_connection((address, self.port), _CONNECT_SECONDS)
                self.sock.settimeout(self.timeout)
                return
        self.sock = socket.create_connection((last, self.port), self.timeout)


class _PinnedTlsConnection(http.client.HTTPSConnection, _PinnedConnection):
    """HTTPSConnection wraps the socket that the next class in line has connected."""


class _PinnedHandler(urllib.request.AbstractHTTPHandler):
    http_request = https_request = urllib.request.AbstractHTTPHandler.do_request_

    def __init__(self, addresses: list[str] | None, handle: SocketHandle) -> None:
        super().__init__()
        self._handle = handle
        self._addresses = addresses

    def http_open(self, request: urllib.request.Request) -> http.client.HTTPResponse:
        def connection(*arguments: Any, **options: Any) -> http.client.HTTPConnection:
            if request.type == "https":
                made: _PinnedConnection = _PinnedTlsConnection(*arguments, context=_tls_context(), **options)
            else:
                made = _PinnedConnection(*arguments, **options)
            made.addresses, made.handle = self._addresses, self._handle
            return made

        return self.do_open(connection, request)

    https_open = http_open


@functools.cache
def _tls_context() -> ssl.SSLContext:
    context = ssl.create_default_context()
    # On by default from Python 3.13, where it rejects many corporate inspection proxies.
    context.verify_flags &= ~ssl.VERIFY_X509_STRICT
    if sys.platform == "darwin":  # python.org's builds come with no roots
        with contextlib.suppress(OSError):
            context.load_verify_locations("/etc/ssl/cert.pem")
    return context
