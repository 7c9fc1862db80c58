"""Pages through the user's browser, with their cookies."""

from __future__ import annotations

import base64

from ..core.errors import redact
from ..core.http import Request, Response
from ..core.pictures import Picture
from ..relay.client import Connection, connect, describe_profile
from ..relay.frames import Message


def _picture(sent: Message) -> Picture:
    data = base64.b64decode(sent.get("base64") or "")
    return Picture(sent["label"], data, sent.get("type", ""), sent.get("width", 0), sent.get("height", 0))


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
                "links": request.links,
            }
        else:
            message = {
                "op": "fetch",
                "method": request.method,
                "headers": request.headers,
                "body": request.body,
                "cookies": request.cookies,
            }
        message["fence"] = request.fence and request.fence._asdict()
        asked = request.guard.asked if request.guard else request.url
        result = await self._connection.request(
            {**message, "url": request.url, "asked": asked, "pictures": request.pictures}, request.on_queued
        )
        return Response(
            url=redact(result["url"]),
            status=result["status"],
            headers=result.get("headers") or {},
            body=base64.b64decode(result.get("base64") or ""),
            captured=result.get("html"),
            notes=[redact(note) for note in result.get("notes") or []],
            is_from_browser=True,
            pictures=list(map(_picture, result.get("pictures") or [])),
        )

    def close(self) -> None:
        self._connection.close()
