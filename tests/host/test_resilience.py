"""The host under strain: slow clients, faults, sleep, failed accepts and stale profiles."""

import asyncio
import contextlib
import io
import queue
import signal
import sys
import time

import pytest

from tests.support.fake_browser import FakeBrowser
from tests.support.site import article
from web2md.config.home import ensure_home
from web2md.core import clock
from web2md.core.errors import BridgeError
from web2md.core.limits import MIB
from web2md.host import process as host
from web2md.host.listener import accept_forever, listen
from web2md.relay import client, endpoints, frames, handshake

needs_signals = pytest.mark.skipif(sys.platform == "win32", reason="it stops a process with a signal")


@contextlib.contextmanager
def stopped(process):
    process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        process.send_signal(signal.SIGCONT)


def test_a_client_that_reads_late_gets_everything_and_holds_up_no_other(home):
    count, page = 10, "x" * (20 * MIB)

    def answer_until_quiet(browser):
        answered = 0
        with contextlib.suppress(queue.Empty):
            while True:
                browser.answer(browser.receive(3 if answered else 20), page)
                answered += 1
        return answered

    async def scenario(browser):
        reader, writer = await asyncio.open_connection("127.0.0.1", browser.port)
        await handshake.join(reader, writer, browser.port, handshake.read_secret())
        for number in range(count):
            writer.write(frames.encode({"id": number, "op": "render", "url": f"a.test/{number}"}))
        answered = await asyncio.to_thread(answer_until_quiet, browser)
        assert answered <= 3  # the host holds a pool's worth for this client, not the batch

        with contextlib.closing(await client.connect()) as other:
            call = asyncio.create_task(other.request({"op": "render", "url": "a.test/other"}))
            browser.answer(await asyncio.to_thread(browser.receive), "small")
            assert (await call)["html"] == "small"

        def answer_the_rest():
            for _ in range(count - answered):
                browser.answer(browser.receive(), page)

        async def read_every_reply():
            whole = set()
            while len(whole) < count:
                reply = await frames.receive(reader, 64 * MIB)
                if "queued" not in reply:
                    assert reply["result"]["html"] == page
                    whole.add(reply["id"])

        await asyncio.gather(asyncio.to_thread(answer_the_rest), read_every_reply())
        writer.close()

    with FakeBrowser() as browser:
        (home / "config.json").write_text('{"parallel": 2}')
        asyncio.run(scenario(browser))


def test_a_fault_in_the_host_is_answered_and_logged_without_the_pages_text(mcp, home):
    with FakeBrowser() as browser:
        call = mcp.start_call("agent_convert", url="a.test")
        browser.send({"id": browser.receive()["id"], "result": {"status": 429, "headers": ["private words"]}})
        assert mcp.result(call).text.startswith("Internal error: AttributeError in the native host")
    logged = (home / "host.log").read_text()
    assert "AttributeError at core/retry_after.py:" in logged and "private" not in logged


def test_an_absurd_retry_after_is_not_passed_on(mcp):
    with FakeBrowser() as browser:
        call = mcp.start_call("agent_convert", url="a.test")
        for _ in range(3):
            when = {"retry-after": "Mon, 01 Jan 99999999999999999999 00:00:00 GMT"}
            browser.answer(browser.receive(), "<p>Slow down</p>", 429, **when)
        text = mcp.result(call).text
    assert text.startswith("Rate limited") and "Ask again in" not in text


def test_a_client_is_told_when_its_request_waits_for_a_turn(home):
    async def scenario(browser):
        first, second = [], []
        with contextlib.closing(await client.connect()) as connection:
            request = {"op": "render", "url": "a.test"}
            calls = [
                asyncio.create_task(connection.request(request, told.append)) for told in (first, second)
            ]
            for _ in calls:
                browser.answer(await asyncio.to_thread(browser.receive), "page")
            await asyncio.gather(*calls)
        return first, second

    with FakeBrowser() as browser:
        (home / "config.json").write_text('{"parallel": 1}')
        assert asyncio.run(scenario(browser)) == ([], [True, False])


def test_a_reply_that_comes_just_after_the_machine_wakes_is_kept(monkeypatch):
    async def scenario():
        relay = host.Host(io.BytesIO(), 1)
        asking = asyncio.create_task(relay._ask_browser({"op": "ping"}))
        await asyncio.sleep(0.05)
        awake = time.monotonic
        monkeypatch.setattr(time, "monotonic", lambda: awake() + 600)
        await asyncio.sleep(0.3)
        relay.on_browser_message({"id": 1, "result": {"version": "1"}})
        return await asking

    assert asyncio.run(scenario()) == {"version": "1"}


def test_work_that_hangs_is_still_cancelled():
    async def scenario():
        work = asyncio.create_task(asyncio.Event().wait())
        with pytest.raises(asyncio.TimeoutError):
            await clock.within(0.05, work)
        await asyncio.sleep(0)
        assert work.cancelled()

    asyncio.run(scenario())


def test_a_failed_accept_does_not_end_the_listening():
    async def serve(reader, writer):
        writer.write(b"served")
        writer.close()

    async def scenario():
        loop = asyncio.get_running_loop()
        accept, failures = loop.sock_accept, [OSError(22, "The network name is no longer available")]

        async def fail_once(listener):
            if failures:
                raise failures.pop()
            return await accept(listener)

        loop.sock_accept = fail_once
        with listen(0) as listener:
            accepting = asyncio.create_task(accept_forever(listener, serve))
            reader, writer = await asyncio.open_connection(*listener.getsockname())
            assert await asyncio.wait_for(reader.read(), 20) == b"served" and not failures
            writer.close()
            accepting.cancel()
            await asyncio.wait([accepting])

    asyncio.run(scenario())


def test_the_port_of_a_host_that_has_died_is_not_dialled(monkeypatch):
    dialled, open_connection = [], asyncio.open_connection

    def record(address, port, **options):
        dialled.append(port)
        return open_connection(address, port, **options)

    async def profile_reached():
        with contextlib.closing(await client.connect()) as connection:
            return connection.about["profile"]

    monkeypatch.setattr(asyncio, "open_connection", record)
    monkeypatch.setattr(client, "RESTART_SECONDS", 0)
    with FakeBrowser(profile="dead1111") as dead, FakeBrowser(profile="live2222") as live:
        dead.process.kill()
        dead.process.wait()
        assert (asyncio.run(profile_reached()), dialled) == ("live2222", [live.port])


def test_a_new_host_leaves_one_lock_file_for_its_profile(home):
    ensure_home()
    for port in (1, 2):
        endpoints.mark_running("aaaa1111", port).close()
    assert [path.name for path in (home / "endpoints").iterdir()] == ["aaaa1111.2.lock"]


@needs_signals
def test_a_slow_host_is_waited_for_and_no_other_profile_stands_in(mcp):
    with FakeBrowser(profile="slow1111") as slow, FakeBrowser(profile="else2222") as other:
        with stopped(slow.process):
            call = mcp.start_call("agent_convert", url="a.test")
            with pytest.raises(queue.Empty):
                other.receive(7)
        slow.answer(slow.receive(), article("Late"))
        assert mcp.result(call).text.startswith("# Late")


@needs_signals
def test_a_silent_host_is_not_said_to_have_exited(monkeypatch):
    monkeypatch.setattr(client, "SLOW_HOST_SECONDS", 0.2)
    with FakeBrowser() as browser, stopped(browser.process):
        with pytest.raises(BridgeError, match=r"host is running, but did not answer.*ask again in a moment"):
            asyncio.run(client.connect())
        assert not endpoints.is_given_up("aaaa1111")
