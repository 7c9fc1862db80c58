"""Answers what an extractor yields, from a source."""

from __future__ import annotations

import asyncio
import time
from typing import Any, TypeVar

from ..errors import BridgeError
from ..sources import Request, Source
from .steps import FAILURES, Pause, Steps, Together

T = TypeVar("T")


async def drive(steps: Steps[T], source: Source, deadline: float) -> T:
    """Past the deadline, requests with no tab fail at once, so that the extractor keeps what it has."""
    answer: Any = None
    failure: Exception | None = None
    while True:
        try:
            asked = steps.throw(failure) if failure else steps.send(answer)
        except StopIteration as end:
            result: T = end.value
            return result
        try:
            answer, failure = await _answer(asked, source, deadline), None
        except FAILURES as error:
            failure = error


async def _answer(asked: Request | Together | Pause, source: Source, deadline: float) -> Any:
    if isinstance(asked, Together):
        tasks = [asyncio.create_task(drive(branch, source, deadline)) for branch in asked.branches]
        try:
            return await asyncio.gather(*tasks)
        finally:
            for task in reversed(tasks):
                task.cancel()
    left = deadline - time.monotonic()
    if isinstance(asked, Pause):
        if asked.seconds >= left:
            raise BridgeError("rate_limited", f"the site asked for a pause of {asked.seconds:.0f} s")
        return await asyncio.sleep(asked.seconds)
    try:
        return await asyncio.wait_for(source.send(asked), None if asked.render else left)
    except asyncio.TimeoutError:
        raise BridgeError("timeout", "time ran out") from None
