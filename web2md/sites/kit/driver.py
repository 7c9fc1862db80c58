"""Answers what an extractor yields, from a source."""

from __future__ import annotations

import asyncio
from dataclasses import replace
from typing import Any, TypeVar

from ...core.clock import Allowance, abandon
from ...core.errors import BridgeError
from ...core.http import Request
from ...sources import Source
from .steps import FAILURES, Pause, Steps, Together

T = TypeVar("T")


async def drive(steps: Steps[T], source: Source, allowance: Allowance) -> T:
    """With no time left, requests with no tab fail at once, so that the extractor keeps what it has."""
    answer: Any = None
    failure: Exception | None = None
    while True:
        try:
            asked = steps.throw(failure) if failure else steps.send(answer)
        except StopIteration as end:
            result: T = end.value
            return result
        try:
            answer, failure = await _answer(asked, source, allowance), None
        except FAILURES as error:
            failure = error


async def _answer(asked: Request | Together | Pause, source: Source, allowance: Allowance) -> Any:
    if isinstance(asked, Together):
        tasks = [asyncio.create_task(drive(branch, source, allowance)) for branch in asked.branches]
        try:
            return await asyncio.gather(*tasks)
        finally:
            for task in reversed(tasks):
                abandon(task)
    if isinstance(asked, Pause):
        if asked.seconds >= allowance.left:
            raise BridgeError("rate_limited", f"the site asked for a pause of {asked.seconds:.0f} s")
        return await allowance.spend(asyncio.sleep(asked.seconds), may_overrun=True)
    request = replace(asked, on_queued=allowance.set_queued)
    try:
        return await allowance.spend(source.send(request), may_overrun=asked.render)
    except asyncio.TimeoutError:
        raise BridgeError("timeout", "time ran out") from None
