"""Pages through the user's browser, with their cookies."""

from __future__ import annotations

import base64

from ..core.errors import redact
from ..core.http import Request, Response
from ..relay.client import Connection, connect, describe_profile
from ..relay.frames import Message


class BrowserSource:
    is_browser = True

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self.profile = describe_profile(connection.about["profile"])

    @classmethod
    async def open(cls, profile: str) -> BrowserSource:
        return cls(await connect(profile))

    async def send(self, request: Request) -> Response:
        message: Message
        if request.render:
            message = {
                "op": "render",
                "waitFor": request.wait_for,
                "expand": request.expand,
                "pictures": request.pictures,
            }
        else:
            message = {
                "op": "fetch",
                "method": request.method,
                "headers": request.headers,
                "body": request.body,
                "cookies": request.cookies,
            }
        asked = request.guard.asked if request.guard else request.url
        result = await self._connection.request(
            {**message, "url": request.url, "asked": asked}, request.on_queued
        )
        return Response(
            url=redact(result["url"]),
            status=result["status"],
            headers=result.get("headers") or {},
            body=base64.b64decode(result.get("base64") or ""),
            captured=result.get("html"),
            notes=[redact(note) for note in result.get("notes") or []],
            is_from_browser=True,
        )

    def close(self) -> None:
        self._connection.close()
