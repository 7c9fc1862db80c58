"""The two ways to get a page: through the browser, or by a direct request."""

from __future__ import annotations

from typing import Protocol

from ..core.http import Request, Response


class Source(Protocol):
    is_browser: bool
    profile: str  # names the browser profile, where the user has several

    async def send(self, request: Request) -> Response:
        """Any HTTP status is a response; only getting none raises BridgeError."""

    def close(self) -> None: ...
