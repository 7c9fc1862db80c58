"""Runs a job's steps one at a time. Only plain values go in and out, so it can live in a worker process."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from ..core.errors import BridgeError
from ..sites.kit.steps import FAILURES, Steps, Together

Job = Callable[[], Steps[Any]]  # must be picklable: a module's function, or a partial of one
MAIN_BRANCH = 0


@dataclass(frozen=True)
class Branches:
    """Asks for these branches to be run at once. Sent back, it stands for their results."""

    numbers: list[int]


@dataclass(frozen=True)
class BranchFailed:
    """Stands for the error that ended a branch, which stays in the stepper."""

    number: int


@dataclass(frozen=True)
class Done:
    result: Any = None  # None for all but the main branch


class Stepper:
    def __init__(self, job: Job, history: Sequence[tuple[int, object, object]] = ()) -> None:
        """`history` holds the steps taken elsewhere: the branch, its answer, and what it asked next."""
        self._branches = [job()]
        self._outcomes: dict[int, Any] = {}
        for branch, answer, asked in history:
            if self.step(branch, answer) != asked:
                raise BridgeError("internal_error", "a reading took another course in its worker process")

    def step(self, branch: int, answer: object) -> object:
        """Give a branch its answer, or an error to raise. The result is what it asks for next."""
        if isinstance(answer, BranchFailed):
            answer = self._outcomes.pop(answer.number)
        elif isinstance(answer, Branches):
            answer = [self._outcomes.pop(number) for number in answer.numbers]
        steps = self._branches[branch]
        try:
            asked = steps.throw(answer) if isinstance(answer, Exception) else steps.send(answer)
        except StopIteration as end:
            self._outcomes[branch] = end.value
            return Done(end.value if branch == MAIN_BRANCH else None)
        except FAILURES as failure:
            if branch == MAIN_BRANCH:
                raise
            self._outcomes[branch] = failure
            return BranchFailed(branch)
        if isinstance(asked, Together):
            first = len(self._branches)
            self._branches += asked.branches
            return Branches(list(range(first, len(self._branches))))
        return asked
