"""What a batch left behind is handed over only while it is still true."""

import asyncio

import pytest

from tests.support.history import save
from web2md.config.pause import interruption
from web2md.core.errors import BridgeError
from web2md.history import History
from web2md.mcp import stragglers, tools

SLOW = "https://a.test/slow"


@pytest.fixture
def collected(monkeypatch):
    """The reply to a batch for a page whose first read ended as `first` does, after its batch returned."""

    class Source:
        @classmethod
        async def open(cls, profile):
            return cls()

        def close(self):
            pass

    async def batch(*urls):
        return (await tools.call_tool("agent_batch_convert", {"urls": list(urls)}, lambda *_: None)).text

    async def run(first, meanwhile):
        released = asyncio.Event()

        async def read(source, url, *_):
            if url != SLOW or released.is_set():
                return save("Read afresh", url=url)
            await released.wait()
            return first()

        monkeypatch.setattr(tools, "read_and_keep", read)
        assert "Still reading 1" in await batch("https://a.test/quick", SLOW)
        released.set()
        await asyncio.wait(stragglers._batches)
        meanwhile()
        return await batch(SLOW)

    monkeypatch.setattr(tools, "BrowserSource", Source)
    monkeypatch.setattr(stragglers, "PATIENCE_SECONDS", 0.05)
    return lambda first, meanwhile=lambda: None: asyncio.run(run(first, meanwhile))


def late_page():
    return save("Read earlier", url=SLOW)


def failing(error):
    def fail():
        raise error

    return fail


def test_a_page_or_a_timeout_is_handed_over(collected):
    assert "Read earlier" in collected(late_page)
    assert "it is stuck" in collected(failing(BridgeError("timeout", "it is stuck")))


@pytest.mark.parametrize("meanwhile", [lambda: History().clear(), lambda: save("Newer", url=SLOW)])
def test_a_page_that_was_deleted_or_has_a_newer_version_is_read_again(collected, meanwhile):
    assert "Read afresh" in collected(late_page, meanwhile)


def test_a_pause_that_was_lifted_fails_nothing(collected):
    assert "Read afresh" in collected(failing(interruption()))
