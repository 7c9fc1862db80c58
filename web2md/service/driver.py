"""Runs a job: answers its requests from a source, and moves it to a worker process once it proves heavy."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeVar

from ..core.clock import Allowance, abandon
from ..core.errors import BridgeError
from ..core.http import Request, Response
from ..sites.kit.steps import FAILURES, EnsureTime, HeavyWork, InMainProcess, Pause, Steps
from ..sources import Source
from .stepper import MAIN_BRANCH, Branches, BranchFailed, Done, Job, Stepper

if TYPE_CHECKING:
    from .workers import Remote

T = TypeVar("T")

# Up to this much is converted on the event loop, in about the time that a worker takes to start.
LIGHT_BYTES = 300_000
# What a site's routes may take in all, queueing aside, which leaves a call time for the generic page.
_ROUTE_SECONDS = 27.0


async def drive(job: Callable[[], Steps[T]], source: Source | None, allowance: Allowance | None = None) -> T:
    """With no time left, requests with no tab fail at once, so that a route keeps what it has."""
    run = _Run(job, source, allowance or Allowance(_ROUTE_SECONDS))
    try:
        result: T = (await run.finish(MAIN_BRANCH)).result
        return result
    finally:
        run.close()


class _Run:
    def __init__(self, job: Job, source: Source | None, allowance: Allowance) -> None:
        self._job = job
        self._source = source
        self._allowance = allowance
        self._stepper = Stepper(job)
        self._history: list[tuple[int, object, object]] = []
        self._bytes = 0
        self._remote: Remote | None = None

    async def finish(self, branch: int) -> Any:
        """Run a branch to its end, which is Done or BranchFailed."""
        answer = None
        while not isinstance(asked := await self._step(branch, answer), (Done, BranchFailed)):
            answer = await self._answer(asked)
        return asked

    def close(self) -> None:
        if self._remote:
            self._remote.close()

    async def _step(self, branch: int, answer: object) -> object:
        self._bytes += answer.size if isinstance(answer, Response) else 0
        if self._bytes > LIGHT_BYTES or isinstance(answer, HeavyWork):
            from .workers import Remote  # with pickle, which small pages never need

            # A generator cannot be sent to another process, so the worker repeats the steps so far.
            self._remote = self._remote or Remote(Stepper, self._job, self._history)
        if self._remote:
            return await self._remote.call("step", branch, answer)
        asked = self._stepper.step(branch, answer)
        self._history.append((branch, answer, asked))
        return asked

    async def _answer(self, asked: object) -> object:
        if isinstance(asked, Branches):
            return await self._run_together(asked)
        try:
            if isinstance(asked, Request):
                return await self._send(asked)
            if isinstance(asked, Pause):
                await self._pause(asked.seconds)
            elif isinstance(asked, InMainProcess):
                return asked.function(*asked.arguments)
            elif isinstance(asked, EnsureTime):
                self._allowance.left = max(self._allowance.left, asked.seconds)
        except FAILURES as error:
            return error
        return asked

    async def _run_together(self, branches: Branches) -> Branches | BranchFailed:
        tasks = [asyncio.create_task(self.finish(number)) for number in branches.numbers]
        try:
            for task in asyncio.as_completed(tasks):
                if isinstance(end := await task, BranchFailed):
                    return end
            return branches
        finally:
            for unfinished in reversed(tasks):
                abandon(unfinished)

    async def _send(self, request: Request) -> Response:
        assert self._source
        sending = self._source.send(replace(request, on_queued=self._allowance.set_queued))
        try:
            return await self._allowance.spend(sending, may_overrun=request.render)
        except asyncio.TimeoutError:
            raise BridgeError("timeout", "time ran out") from None

    async def _pause(self, seconds: float) -> None:
        if seconds >= self._allowance.left:
            raise BridgeError("rate_limited", f"the site asked for a pause of {seconds:.0f} s")
        await self._allowance.spend(asyncio.sleep(seconds), may_overrun=True)
