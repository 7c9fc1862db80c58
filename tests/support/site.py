"""A loopback web server that answers for every host name, over http and https."""

import base64
import contextlib
import hashlib
import json
import ssl
import subprocess
import threading
import time
from dataclasses import dataclass, field, replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit


@dataclass
class Reply:
    body: object = ""  # str, bytes, JSON data, or an iterator of chunks to stream
    status: int = 200
    type: str = "text/html; charset=utf-8"
    headers: dict = field(default_factory=dict)
    delay: float = 0


@dataclass
class Seen:
    method: str
    host: str
    path: str
    query: dict
    headers: dict
    body: bytes
    time: float


def redirect(location, status=302, **headers):
    return Reply(status=status, headers={"Location": location, **headers})


def article(title, sentence="The orchard is pruned in late winter, while the trees are dormant.", times=3):
    text = " ".join([sentence] * times)
    return f"<!doctype html><title>{title}</title><main><h1>{title}</h1><p>{text}</p></main>"


class Routes:
    def __init__(self):
        self.routes, self.requests = {}, []

    def route(self, url, handler):
        """Answer the URL, whatever its query, with `handler(Seen) -> Reply`. Returns the URL."""
        parts = urlsplit(url)
        self.routes[parts.hostname, parts.path or "/"] = handler
        return url

    def page(self, url, body, **options):
        return self.route(url, lambda seen: body if isinstance(body, Reply) else Reply(body, **options))

    def seen(self, url):
        parts = urlsplit(url)
        return [r for r in self.requests if r.host == parts.hostname and parts.path in ("", r.path)]

    def answer(self, seen):
        self.requests.append(seen)
        handler = self.routes.get((seen.host, seen.path))
        return handler(seen) if handler else Reply("<h1>Not found</h1>", 404)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def serve(self):
        site, target = self.server.site, urlsplit(self.path)
        headers = {name.lower(): value for name, value in self.headers.items()}
        body = self.rfile.read(int(headers.get("content-length", 0)))
        host = urlsplit("//" + headers.get("host", "")).hostname
        seen = Seen(self.command, host, target.path, parse_qs(target.query), headers, body, time.monotonic())
        reply = site.answer(seen)
        site.closing.wait(reply.delay)
        if reply.status == 101:
            self.record_messages(seen)
        else:
            self.send_reply(reply)

    def record_messages(self, seen):
        """Accept a WebSocket, and record each short text that it sends as a request of the method MESSAGE."""
        key = seen.headers["sec-websocket-key"] + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"
        accept = base64.b64encode(hashlib.sha1(key.encode()).digest()).decode()
        headers = {"Upgrade": "websocket", "Connection": "Upgrade", "Sec-WebSocket-Accept": accept}
        self.send_reply(Reply(status=101, headers=headers))
        while (start := self.rfile.read(6)) and start[0] == 0x81:
            text = bytes(byte ^ start[2 + n % 4] for n, byte in enumerate(self.rfile.read(start[1] & 127)))
            self.server.site.requests.append(replace(seen, method="MESSAGE", body=text))
        self.close_connection = True

    do_GET = do_POST = do_HEAD = do_OPTIONS = do_PUT = do_PATCH = do_DELETE = do_PURGE = serve

    def send_reply(self, reply):
        body, content_type = reply.body, reply.type
        if isinstance(body, (dict, list)):
            body, content_type = json.dumps(body), "application/json"
        self.send_response(reply.status)
        for name, value in {"Content-Type": content_type, **reply.headers}.items():
            for each in value if isinstance(value, list) else [value] if value else []:
                self.send_header(name, each)
        if isinstance(body, (str, bytes)):
            body = [body.encode() if isinstance(body, str) else body]
            if "Content-Length" not in reply.headers:
                self.send_header("Content-Length", str(len(body[0])))
        else:
            self.send_header("Connection", "close")
        self.end_headers()
        for chunk in body if self.command != "HEAD" else ():
            self.wfile.write(chunk.encode() if isinstance(chunk, str) else chunk)

    def handle(self):
        with contextlib.suppress(OSError):  # browsers hang up whenever they like
            super().handle()

    def log_message(self, *args):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 256


class Site(Routes):
    """The test browser maps every host name to this server, so routes may use real URLs."""

    def __init__(self, certificate_dir=None):
        super().__init__()
        self.closing = threading.Event()
        self._servers = []
        self.port = self._start(None)
        self.tls_port = self._start(_self_signed(certificate_dir)) if certificate_dir else None

    def _start(self, tls):
        server = _Server(("127.0.0.1", 0), _Handler)
        server.site = self
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True, do_handshake_on_connect=False)
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        self._servers.append(server)
        return server.server_address[1]

    def local(self, path):
        """A URL that needs no name mapping, for direct requests."""
        return f"http://127.0.0.1:{self.port}{path}"

    def close(self):
        self.closing.set()
        for server in self._servers:
            server.shutdown()
            server.server_close()


def _self_signed(folder):
    key, certificate = folder / "key.pem", folder / "certificate.pem"
    command = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 -subj /CN=test"
    )
    config = folder / "openssl.cnf"  # not every build comes with one
    config.write_text("[req]\ndistinguished_name = name\n[name]\n")
    files = ["-config", config, "-keyout", key, "-out", certificate]
    subprocess.run([*command.split(), *files], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    return context
