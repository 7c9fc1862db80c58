"""A batch does not wait for its last few pages. They are read on, for the next batch that asks for them."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Awaitable, Callable, Hashable, Sequence
from typing import Any, Union

from ..core.clock import abandon, within
from ..core.document import Kept
from ..core.errors import BridgeError

Outcome = Union[Kept, BridgeError]
OnFinished = Callable[[int, Outcome], None]

# The least wait after the last page to finish. Where pages are slower than this, the wait is longer too.
PATIENCE_SECONDS = 5.0
# One page in this many may be left behind, and one in any case.
_ONE_IN = 5
# From the end of a batch's last page until the outcomes that no one asked for are dropped.
_KEPT_SECONDS = 120

# None stands for a page that was never finished.
_left_behind: dict[Hashable, asyncio.Future[Outcome | None]] = {}
# The event loop would not keep them alive.
_batches: set[asyncio.Future[None]] = set()


async def take_over(key: Hashable, is_current: Callable[[Kept], Awaitable[bool]]) -> Kept | None:
    """The page, if an earlier batch left it behind and it still holds. Its error is raised."""
    if not (future := _left_behind.pop(key, None)):
        return None
    had_ended = future.done()
    outcome = await asyncio.shield(future)
    if isinstance(outcome, BridgeError):
        # The user may since have logged in, or lifted a pause. Only a stuck page is not worth another try.
        if had_ended and outcome.code != "timeout":
            return None
        raise outcome
    return outcome if outcome and await is_current(outcome) else None


async def all_but_stragglers(
    keys: Sequence[Hashable], read: Callable[[OnFinished], Awaitable[None]], on_finished: OnFinished
) -> bool:
    """Run `read` until it ends, or only stragglers remain. True if they do; `on_finished` hears no more."""
    loop = asyncio.get_running_loop()
    futures: list[asyncio.Future[Outcome | None]] = [loop.create_future() for _ in keys]
    started = time.monotonic()
    has_page = has_left = False

    def on_each(index: int, outcome: Outcome) -> None:
        nonlocal has_page
        has_page = has_page or isinstance(outcome, Kept)
        futures[index].set_result(outcome)
        if not has_left:
            on_finished(index, outcome)

    batch = asyncio.ensure_future(read(on_each))
    try:
        while not batch.done():
            waiting: list[asyncio.Future[Any]] = [future for future in futures if not future.done()]
            may_leave = has_page and 0 < len(waiting) <= max(1, len(keys) // _ONE_IN)
            patience = max(PATIENCE_SECONDS, time.monotonic() - started) if may_leave else float("inf")
            await within(patience, asyncio.wait([batch, *waiting], return_when=asyncio.FIRST_COMPLETED))
    except asyncio.TimeoutError:
        has_left = True
        _leave_behind(batch, {future: key for future, key in zip(futures, keys) if not future.done()})
        return True
    except BaseException:
        abandon(batch)
        raise
    batch.result()
    return False


def _leave_behind(batch: asyncio.Future[None], keys: dict[asyncio.Future[Outcome | None], Hashable]) -> None:
    def forget() -> None:
        for future, key in keys.items():
            if _left_behind.get(key) is future:
                del _left_behind[key]

    def on_end(_: object) -> None:
        _batches.remove(batch)
        for future in keys:
            if not future.done():
                future.set_result(None)
        batch.get_loop().call_later(_KEPT_SECONDS, forget)

    _left_behind.update({key: future for future, key in keys.items()})
    _batches.add(batch)
    batch.add_done_callback(on_end)
