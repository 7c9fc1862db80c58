"""The tab that the user is looking at, from whichever browser profile they used last."""

from __future__ import annotations

import asyncio
import base64
from contextlib import closing
from dataclasses import dataclass

from ..core.errors import redact
from ..core.http import Response
from ..relay.client import Connection, connect, dial, of_this_version
from ..relay.endpoints import Endpoint, known_endpoints
from ..relay.frames import Message


@dataclass(frozen=True)
class Screen:
    response: Response
    selection: str
    state: str  # "content", "thin" or "blank", as the extension measured it

    @classmethod
    def of(cls, result: Message) -> Screen:
        """From the extension's answer to `look`."""
        notes = [redact(note) for note in result["notes"]]
        response = Response(redact(result["url"]), result["status"], {}, notes=notes, is_from_browser=True)
        if "html" in result:
            response.captured = result["html"]
        elif "text" in result:
            response.headers["content-type"] = f"{result['type']}; charset=utf-8"
            response.body = result["text"].encode()
        else:
            response.headers["content-type"] = result["type"]
            response.body = base64.b64decode(result["base64"])
        return cls(response, result.get("selection") or "", result.get("state") or "content")


async def connect_to_front(profile: str) -> Connection:
    """To the profile named or, among several that are open, to the one that last had the focus."""
    candidates = [] if profile else [endpoint for endpoint in known_endpoints() if endpoint.port]
    if len(candidates) > 1:
        used_at, latest = max(await asyncio.gather(*map(_last_use, candidates)))
        profile = latest if used_at else ""
    return await connect(profile)


async def _last_use(endpoint: Endpoint) -> tuple[float, str]:
    if not (connection := await dial(endpoint)):
        return 0, endpoint.profile
    with closing(of_this_version(connection)):
        return (await connection.request({"op": "focus"}))["usedAt"], endpoint.profile


async def look(connection: Connection) -> Screen:
    return Screen.of(await connection.request({"op": "tab"}))
