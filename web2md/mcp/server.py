"""JSON-RPC over stdio, for every revision of MCP. Each request says which kind it is."""

from __future__ import annotations

import asyncio
import base64
import contextlib
import json
import traceback
from collections.abc import Callable, Iterator, Sequence
from typing import Any, BinaryIO

from .. import SERVER_NAME, VERSION
from ..config.upgraded import refuse_if_upgraded
from ..core import jsonbytes
from ..core.background import claim_standard_streams, pump
from ..core.errors import BridgeError
from ..core.limits import MAX_LINE_BYTES, MIB
from ..core.pictures import Picture
from ..text.size import clip, one_line
from .catalog import INSTRUCTIONS, TOOLS, checked_arguments

Json = dict[str, Any]

HANDSHAKE_VERSIONS = ("2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05")
STATELESS_VERSIONS = ("2026-07-28",)
PARSE_ERROR, INVALID_REQUEST, METHOD_NOT_FOUND, INVALID_PARAMS = -32700, -32600, -32601, -32602
UNSUPPORTED_VERSION = -32022
MAX_BATCH_MESSAGES = 1000
# Time for calls in flight to answer once input has ended; clients kill the server after 2 s.
FAREWELL_SECONDS = 1.0

_LONGEST_ERROR = 4000
_META = "io.modelcontextprotocol/"
_SERVER_INFO = {"name": SERVER_NAME, "version": VERSION}
_ABOUT = {"capabilities": {"tools": {}}, "instructions": INSTRUCTIONS}
_CACHING = {"ttlMs": 0, "cacheScope": "private"}


class RpcError(Exception):
    def __init__(self, code: int, message: str, data: Json | None = None) -> None:
        self.body = {"code": code, "message": message, **({"data": data} if data else {})}


class Server:
    def __init__(self, send: Callable[[object], None]) -> None:
        self._send = send
        self._revision = ""
        self._calls: dict[str | int, asyncio.Task[Json]] = {}
        self._replies: set[asyncio.Task[None]] = set()

    def on_line(self, line: bytes) -> None:
        if len(line) > MAX_LINE_BYTES:
            self._refuse(INVALID_REQUEST, f"The message is over {MAX_LINE_BYTES // MIB} MiB.")
            return
        if not line.strip():
            return
        try:
            payload = json.loads(line)
        except (ValueError, RecursionError) as error:
            self._refuse(PARSE_ERROR, f"Not JSON ({str(error)[:200]}). Send one JSON-RPC message a line.")
            return
        is_batch = isinstance(payload, list)
        if is_batch and not 0 < len(payload) <= MAX_BATCH_MESSAGES:
            self._refuse(INVALID_REQUEST, f"A batch holds 1 to {MAX_BATCH_MESSAGES} messages.")
            return
        calls = [call for message in (payload if is_batch else [payload]) if (call := self._start(message))]
        reply = asyncio.create_task(self._reply(calls, is_batch))
        self._replies.add(reply)
        reply.add_done_callback(self._replies.discard)

    async def finish(self) -> None:
        if self._replies:
            await asyncio.wait(self._replies, timeout=FAREWELL_SECONDS)

    def _refuse(self, code: int, message: str) -> None:
        self._send({**self._envelope(None), "error": RpcError(code, message).body})

    def _envelope(self, request_id: str | int | None) -> Json:
        """JSON-RPC writes an unreadable id as null; MCP from 2025-11-25 leaves it out."""
        omitted = request_id is None and self._revision >= "2025-11-25"
        return {"jsonrpc": "2.0"} if omitted else {"jsonrpc": "2.0", "id": request_id}

    def _start(self, message: object) -> asyncio.Task[Json] | None:
        """The task that will hold the message's response, if it is due one."""
        envelope = message if isinstance(message, dict) else {}
        request_id = envelope.get("id") if _is_id(envelope.get("id")) else None
        method, params = envelope.get("method"), envelope.get("params")
        if method is None and ("result" in envelope or "error" in envelope):
            return None
        if isinstance(method, str) and "id" not in envelope:
            target: Any = params.get("requestId") if isinstance(params, dict) else None
            if method == "notifications/cancelled" and _is_id(target) and target in self._calls:
                self._calls.pop(target).cancel()
            return None
        call = asyncio.create_task(self._respond(request_id, envelope))
        if request_id is not None:
            self._calls[request_id] = call
            call.add_done_callback(
                lambda _: self._calls.get(request_id) is call and self._calls.pop(request_id)
            )
        return call

    async def _reply(self, calls: list[asyncio.Task[Json]], is_batch: bool) -> None:
        if calls:
            await asyncio.wait(calls)
        if responses := [call.result() for call in calls if not call.cancelled()]:
            self._send(responses if is_batch else responses[0])

    async def _respond(self, request_id: str | int | None, request: Json) -> Json:
        response = self._envelope(request_id)
        try:
            method, params = request.get("method"), request.get("params")
            if request_id is None or request.get("jsonrpc") != "2.0" or not isinstance(method, str):
                raise RpcError(INVALID_REQUEST, 'A request needs "jsonrpc": "2.0", an id and a method.')
            params = _object(params, "params")
            meta = _object(params.get("_meta"), "_meta")
            is_stateless = _is_stateless(meta) or method == "server/discover"
            result = await self._dispatch(method, params, meta, is_stateless)
            if is_stateless:
                self._revision = STATELESS_VERSIONS[0]
                result = {**result, "resultType": "complete", "_meta": {_META + "serverInfo": _SERVER_INFO}}
            return {**response, "result": result}
        except RpcError as error:
            return {**response, "error": error.body}

    async def _dispatch(self, method: str, params: Json, meta: Json, is_stateless: bool) -> Json:
        if method == "initialize":
            asked = params.get("protocolVersion")
            self._revision = str(asked) if asked in HANDSHAKE_VERSIONS else HANDSHAKE_VERSIONS[0]
            return {"protocolVersion": self._revision, "serverInfo": _SERVER_INFO, **_ABOUT}
        if method == "server/discover":
            return {"supportedVersions": STATELESS_VERSIONS + HANDSHAKE_VERSIONS, **_ABOUT, **_CACHING}
        if method == "ping":
            return {}
        if method == "tools/list":
            return {"tools": list(TOOLS.values()), **(_CACHING if is_stateless else {})}
        if method == "tools/call":
            return await self._call_tool(params, meta.get("progressToken"))
        raise RpcError(METHOD_NOT_FOUND, f"Unknown method {method[:100]!r}.")

    async def _call_tool(self, params: Json, token: object) -> Json:
        name = params.get("name")
        if not isinstance(name, str) or name not in TOOLS:
            raise RpcError(INVALID_PARAMS, f"Unknown tool {str(name)[:100]!r}. Use: {', '.join(TOOLS)}.")
        arguments = _object(params.get("arguments"), "arguments")

        def report(done: int, total: int, message: str) -> None:
            if _is_id(token):
                progress = {"progressToken": token, "progress": done, "total": total, "message": message}
                self._send({"jsonrpc": "2.0", "method": "notifications/progress", "params": progress})

        pictures: Sequence[Picture] = ()
        try:
            refuse_if_upgraded("Restart the MCP client.")
            from .tools import call_tool  # on first use, so that the server starts quickly

            text, is_error, pictures = await call_tool(name, checked_arguments(name, arguments), report)
        except BridgeError as error:
            text, is_error = f"{clip(str(error), _LONGEST_ERROR)} [{error.code}]", True
        except Exception as error:
            traceback.print_exc()
            text, is_error = str(BridgeError("internal_error", repr(error)[:200])), True
        return {"content": [{"type": "text", "text": text}, *_picture_blocks(pictures)], "isError": is_error}


def _picture_blocks(pictures: Sequence[Picture]) -> Iterator[Json]:
    """Each after a line that says which of the page's pictures it is."""
    for number, picture in enumerate(pictures, 1):
        about = " ".join(filter(None, (one_line(picture.label, 120), one_line(picture.url, 200))))
        yield {"type": "text", "text": f"Picture {number}: {about}" if about else f"Picture {number}"}
        yield {
            "type": "image",
            "data": base64.b64encode(picture.data).decode(),
            "mimeType": picture.media_type,
        }


def _is_id(value: object) -> bool:
    return type(value) in (str, int)


def _object(value: object, name: str) -> Json:
    if value is None:
        return {}
    if not isinstance(value, dict):
        raise RpcError(INVALID_PARAMS, f"{name} must be an object.")
    return value


def _is_stateless(meta: Json) -> bool:
    version = meta.get(_META + "protocolVersion")
    if version is None or version in HANDSHAKE_VERSIONS:
        return False
    if version not in STATELESS_VERSIONS:
        versions = {"supported": STATELESS_VERSIONS + HANDSHAKE_VERSIONS, "requested": str(version)[:100]}
        raise RpcError(UNSUPPORTED_VERSION, "Unsupported protocol version.", versions)
    if not isinstance(meta.get(_META + "clientCapabilities"), dict):
        raise RpcError(INVALID_PARAMS, f"_meta needs {_META}clientCapabilities.")
    return True


def read_line(stream: BinaryIO) -> bytes | None:
    """The next line. Of one that is too long, only enough is kept to show that it was."""
    line = rest = stream.readline(MAX_LINE_BYTES + 1)
    while rest and not rest.endswith(b"\n"):
        rest = stream.readline(MIB)
    return line or None


async def _serve(stdin: BinaryIO, stdout: BinaryIO) -> None:
    def send(message: object) -> None:
        # A closed pipe means that the client has gone; the end of stdin then stops the server.
        with contextlib.suppress(OSError):
            stdout.write(jsonbytes.dump(message) + b"\n")
            stdout.flush()

    server = Server(send)
    await pump(lambda: read_line(stdin), server.on_line)
    await server.finish()


def serve() -> None:
    asyncio.run(_serve(*claim_standard_streams()))
