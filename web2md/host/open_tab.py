"""The host's part in reading one of the user's own tabs: the checks that come before the page is touched."""

from __future__ import annotations

import time
from collections.abc import Awaitable, Callable

from ..config.host_lists import Guard
from ..config.pause import refuse_if_paused
from ..config.settings import load_settings
from ..core.errors import BridgeError
from ..relay.frames import Message

# Such a read is over at once and opens no tab, so the popup goes on listing it for this long.
SHOWN_SECONDS = 10.0


def refuse_if_off() -> None:
    refuse_if_paused()
    if not load_settings().current_tab:
        raise BridgeError(
            "blocked",
            "the user has switched off the reading of their own tab",
            'Ask for the page\'s URL. Only the user can lift this, with "current_tab" in config.json.',
        )


class OpenTab:
    def __init__(
        self,
        ask: Callable[[Message], Awaitable[Message]],
        ask_under: Callable[[Guard, Message], Awaitable[Message]],
    ) -> None:
        self._ask, self._ask_under = ask, ask_under
        self._last_read = ("", 0.0)

    @property
    def shown(self) -> list[str]:
        """The address that an agent is reading, or has just read."""
        url, until = self._last_read
        return [url] if time.monotonic() < until else []

    async def for_agent(self) -> Message:
        refuse_if_off()
        place = await self._ask({"op": "locate"})
        refuse_if_off()  # again, since that may have waited for the tab to load
        guard = Guard(load_settings().policy, place["origin"])
        guard.check_url(place["origin"])  # the origin alone, so that no error can quote the path
        self._last_read = (place["url"], time.monotonic() + SHOWN_SECONDS)
        result = await self._ask_under(guard, {**place, "op": "look"})
        refuse_if_off()
        return result

    async def for_user(self, tab_id: int) -> Message:
        """The user's own request, which nothing refuses. Frames of other hosts stay under the lists."""
        place = await self._ask({"op": "locate", "tabId": tab_id})
        return await self._ask_under(Guard(load_settings().policy, place["origin"]), {**place, "op": "look"})
