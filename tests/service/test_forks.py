"""Small jobs shared among forks."""

import os
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")


@pytest.fixture
def map_in_forks(monkeypatch):
    from web2md.service.forks import map_in_forks

    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {0, 1, 2})
    return map_in_forks


def test_results_come_in_order_from_a_process_for_each_core(map_in_forks):
    numbers, processes = zip(*map_in_forks(lambda number: (number, os.getpid()), range(40)))
    assert (numbers, len(set(processes))) == (tuple(range(40)), 3)


def test_a_fork_that_dies_loses_nothing(map_in_forks):
    parent = os.getpid()
    results = map_in_forks(lambda n: os._exit(1) if n == 10 and os.getpid() != parent else n, range(40))
    assert list(results) == list(range(40))


def test_stopping_early_ends_the_forks(map_in_forks):
    results = map_in_forks(lambda _: (os.getpid(), "x" * 100_000), range(40))
    _, (child, _) = next(results), next(results)
    results.close()
    with pytest.raises(ProcessLookupError):
        os.kill(child, 0)
