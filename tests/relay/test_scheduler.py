import asyncio
import time
from email.utils import formatdate

import pytest

from web2md.config.settings import Settings
from web2md.core.errors import BridgeError
from web2md.core.retry_after import retry_delay
from web2md.relay.scheduler import Client, Scheduler


async def settle():
    for _ in range(10):
        await asyncio.sleep(0)


class Pool:
    """Jobs that run until the test ends them."""

    def __init__(self, **settings):
        self.scheduler, self.started, self.tasks = Scheduler(Settings(**settings)), [], {}

    async def add(self, client, host, *names):
        for name in names:

            async def attempt(name=name):
                self.started.append(name)
                await asyncio.Event().wait()

            self.tasks[name] = asyncio.create_task(
                self.scheduler.run(client, f"//{host}/", attempt, lambda _: (200, {}))
            )
        await settle()

    async def end(self, name):
        self.tasks[name].cancel()
        await settle()


def test_the_pool_and_each_host_are_bounded():
    async def scenario():
        pool, client = Pool(parallel=3, parallel_per_host=2), Client()
        await pool.add(client, "a", "a1", "a2", "a3")
        await pool.add(client, "b", "b1", "b2", "b3")
        assert pool.started == ["a1", "a2", "b1"]
        await pool.end("b2")
        await pool.end("b1")
        assert pool.started[3:] == ["b3"]

    asyncio.run(scenario())


def test_a_second_client_does_not_wait_behind_a_batch():
    async def scenario():
        pool = Pool(parallel=2)
        await pool.add(Client(), "a", "a1", "a2", "a3")
        await pool.add(Client(), "a", "b1", "b2")
        assert pool.started == ["a1", "a2", "b1"]

    asyncio.run(scenario())


def test_one_at_a_time_is_strict_and_takes_turns():
    async def scenario():
        pool = Pool(parallel=1)
        await pool.add(Client(), "a", "a1", "a2")
        await pool.add(Client(), "b", "b1", "b2")
        for name in ("a1", "b1", "a2"):
            assert pool.started[-1] == name
            await pool.end(name)
        assert pool.started == ["a1", "b1", "a2", "b2"]

    asyncio.run(scenario())


def status_for(wait):
    return (200, {}) if wait is None else (429, {"retry-after": str(wait)})


def test_a_short_wait_is_kept_and_a_long_one_ends_the_clients_requests_to_that_host():
    async def scenario():
        scheduler, client, times = Scheduler(Settings()), Client(), []
        delays = iter([1, 3600, None])

        async def attempt():
            times.append(time.monotonic())
            return next(delays)

        assert await scheduler.run(client, "//a/", attempt, status_for) == 3600
        assert times[1] - times[0] >= 0.95
        with pytest.raises(BridgeError, match="Rate limited: a asked for no requests"):
            await scheduler.run(client, "//a/other", attempt, status_for)
        with pytest.raises(BridgeError, match="Rate limited"):
            await scheduler.run(Client(), "//a/", attempt, status_for)
        assert await scheduler.run(client, "//b/", attempt, status_for) is None

    asyncio.run(scenario())


def test_retry_after_in_each_form():
    assert retry_delay(429, {"retry-after": "7"}) == 7
    for unusable in ("", "soon", "Mon, 01 Jan 99999999999999999999 00:00:00 GMT"):
        assert retry_delay(429, {"retry-after": unusable}) is None
    assert retry_delay(503, {}) is None
    assert 50 < retry_delay(503, {"retry-after": formatdate(time.time() + 60, usegmt=True)}) <= 60


def test_a_bare_429_leaves_the_hosts_other_addresses_open(monkeypatch):
    monkeypatch.setattr("web2md.relay.scheduler.DEFAULT_WAIT_SECONDS", 0.2)

    async def scenario():
        scheduler, client, asked = Scheduler(Settings()), Client(), []

        async def status_of(url, status):
            async def attempt():
                asked.append(url)
                return status

            return await scheduler.run(client, url, attempt, lambda status: (status, {}))

        assert await status_of("//a/api", 429) == 429
        assert await status_of("//a/page", 200) == 200
        assert asked == ["//a/api"] * 3 + ["//a/page"]

    asyncio.run(scenario())


def test_a_freed_slot_goes_to_the_same_host_and_then_to_the_least_busy():
    async def scenario():
        pool, client = Pool(parallel=2), Client()
        for name in ("a1", "b1", "a2", "c1", "b2"):
            await pool.add(client, name[0], name)
        for name in ("b1", "b2", "c1"):
            await pool.end(name)
        assert pool.started == ["a1", "b1", "b2", "c1", "a2"]

    asyncio.run(scenario())
