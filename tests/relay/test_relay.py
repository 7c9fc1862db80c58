import asyncio
import io
import json
import os
import queue
import random
import re
import socket
import subprocess
import sys
import threading

import pytest

from tests.support.fake_browser import FakeBrowser
from tests.support.shared import ROOT
from tests.support.site import article
from web2md.core.errors import BridgeError
from web2md.core.limits import MIB
from web2md.relay import endpoints, frames
from web2md.relay.client import connect


def is_closed(link):
    try:
        while link.recv(4096):
            pass
    except ConnectionResetError:
        pass
    return True


@pytest.mark.parametrize(
    "opening",
    [
        b"GET / HTTP/1.1\r\n\r\n",
        frames.encode({"id": 1, "op": "render", "url": "https://a.test/"}),
        frames.encode({"nonce": "0" * 32})
        + frames.encode({"proof": "0" * 64})
        + frames.encode({"id": 1, "op": "render", "url": "https://a.test/"}),
        b"\x02\0\0\0[]",
        b"",
    ],
    ids=["http", "no-handshake", "wrong-proof", "not-an-object", "silence"],
)
def test_a_stranger_is_dropped_and_starts_no_work(opening):
    with FakeBrowser() as browser, socket.create_connection(("127.0.0.1", browser.port), timeout=10) as link:
        link.sendall(opening)
        assert is_closed(link)
        with pytest.raises(queue.Empty):
            browser.receive(0.1)


def test_a_listener_without_the_secret_is_sent_only_a_nonce(home):
    FakeBrowser().close()
    heard = []

    def impersonate(listener):
        link, _ = listener.accept()
        with link, link.makefile("rb") as stream:
            heard.append(frames.read(stream, MIB))
            link.sendall(frames.encode({"nonce": "1" * 32, "proof": "2" * 64, "profile": "aaaa1111"}))
            heard.append(stream.read())
        listener.close()

    listener = socket.create_server(("127.0.0.1", 0))
    endpoints.publish("aaaa1111", listener.getsockname()[1])
    thread = threading.Thread(target=impersonate, args=(listener,))
    thread.start()
    with pytest.raises(BridgeError, match="Agent connection error"):
        asyncio.run(connect())
    thread.join()
    assert (list(heard[0]), heard[1]) == (["nonce"], b"")
    assert (home / "secret").read_text() not in json.dumps(heard[0])


@pytest.mark.posix("file modes")
def test_the_folder_and_the_secret_are_owner_only(home):
    FakeBrowser().close()
    assert (home.stat().st_mode & 0o777, (home / "secret").stat().st_mode & 0o777) == (0o700, 0o600)


def test_megabytes_cross_whole_in_both_directions():
    text = '日本"\\語😀' * 500_000

    async def exchange(browser):
        connection = await connect()
        call = asyncio.create_task(connection.request({"op": "fetch", "url": "a.test", "body": text}))
        pieces = []
        while not pieces or not pieces[-1]["last"]:
            pieces.append(await asyncio.to_thread(browser.receive))
        request = json.loads("".join(piece["text"] for piece in pieces))
        await asyncio.to_thread(browser.answer, request, request["body"])
        result = await call
        connection.close()
        return result["html"]

    with FakeBrowser() as browser:
        assert asyncio.run(exchange(browser)) == text


def test_a_host_that_cannot_publish_its_port_exits_and_logs_why(home):
    home.mkdir(exist_ok=True)
    (home / "endpoints").write_text("not a folder")
    command, env = [sys.executable, ROOT / "nm_host.py"], {**os.environ, "WEB2MD_PORT": "0"}
    with subprocess.Popen(command, stdin=subprocess.PIPE, env=env) as host:
        host.stdin.write(frames.encode({"op": "hello", "version": "0", "profile": "aaaa1111"}))
        host.stdin.flush()
        assert host.wait(20) == 1
    assert re.search("fatal: .*endpoints", (home / "host.log").read_text())


def test_a_version_mismatch_says_what_to_reinstall(mcp):
    with FakeBrowser(version="0.0.1"):
        text = mcp.call("agent_convert", url="a.test").text
    assert "the extension 0.0.1" in text
    assert all(step in text for step in ("Reload the extension", "install.py", "web2md-bridge install"))


def test_a_closed_browser_and_a_dead_host_are_told_apart(mcp):
    FakeBrowser().close()
    assert mcp.call("agent_convert", url="a.test").text.startswith("Agent connection error: no browser is")
    with FakeBrowser() as browser:
        call = mcp.start_call("agent_batch_convert", urls=["a.test", "b.test"])
        browser.answer(browser.receive(), article("Kept"))
        mcp.take(lambda message: "method" in message)
        browser.process.kill()
        text = mcp.result(call).text
        assert "# Kept" in text
        assert "Agent connection error: the browser or the native host stopped" in text
        assert "native host has exited" in mcp.call("agent_convert", url="a.test").text.lower()


def test_a_taken_port_is_left_alone(mcp):
    with socket.create_server(("127.0.0.1", 0)) as other, FakeBrowser(port=other.getsockname()[1]) as browser:
        assert browser.port != other.getsockname()[1]
        call = mcp.start_call("agent_convert", url="a.test")
        browser.answer(browser.receive(), article("Found"))
        assert mcp.result(call).text.startswith("# Found")


def test_frames_survive_any_split_and_damage_is_an_end_or_an_error():
    async def receive_all(chunks):
        reader, messages = asyncio.StreamReader(), []

        async def feed():
            for chunk in chunks:
                reader.feed_data(chunk)
                await asyncio.sleep(0)
            reader.feed_eof()

        feeding = asyncio.create_task(feed())
        while (message := await frames.receive(reader, 1000)) is not None:
            messages.append(message)
        await feeding
        return messages

    generator = random.Random(3)
    for _ in range(200):
        sent = [{"n": n, "text": "é語" * generator.randrange(30)} for n in range(4)]
        data = b"".join(map(frames.encode, sent))
        cuts = [0, *sorted(generator.sample(range(len(data)), 6)), len(data)]
        assert asyncio.run(receive_all(data[a:b] for a, b in zip(cuts, cuts[1:]))) == sent
        shortened = asyncio.run(receive_all([data[: cuts[3]]]))
        assert shortened == sent[: len(shortened)]
        noise = io.BytesIO(generator.randrange(40).to_bytes(4, "little") + generator.randbytes(20))
        try:
            assert frames.read(noise, 30) is None
        except frames.FrameError as error:
            assert "frame" in str(error)


def test_the_choice_of_profile_is_predictable_and_named(mcp, home):
    def read_with(browser, **arguments):
        call = mcp.start_call("agent_convert", url="a.test", **arguments)
        browser.answer(browser.receive(), article("Page"))
        return mcp.result(call).text

    with FakeBrowser(profile="zzzz1111") as first:
        assert "Profile:" not in read_with(first)
        with FakeBrowser(profile="aaaa2222") as second:
            assert "\nProfile: zzzz1111 (also open: aaaa2222)\n" in read_with(first)
            assert "\nProfile: aaaa2222 " in read_with(second, profile="AAAA2222")
            (home / "config.json").write_text('{"profile": "aaaa2222"}')
            assert "\nProfile: aaaa2222 " in read_with(second)
        refusal = mcp.call("agent_convert", url="a.test").text
        assert "'aaaa2222' is not connected. Open it, or choose one of: zzzz1111" in refusal
