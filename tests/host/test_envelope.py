"""Requests go both ways on the native pipe, in one form."""

import asyncio
import contextlib
import re

from tests.support.fake_browser import FakeBrowser
from tests.support.shared import ROOT
from web2md.core import limits
from web2md.relay.client import connect


def test_a_call_and_a_request_with_the_same_id_do_not_mix():
    async def cross(browser):
        with contextlib.closing(await connect()) as connection:
            ping = asyncio.create_task(connection.request({"op": "ping"}))
            request_id = (await asyncio.to_thread(browser.receive))["id"]
            browser.send({"op": "call", "id": request_id, "name": "status"})
            reply = browser.receive()
            assert set(reply) == {"id", "result"}
            assert (reply["id"], reply["result"]["profile"]) == (request_id, "aaaa1111")
            browser.send({"id": request_id, "result": {"version": "x"}})
            assert await ping == {"version": "x"}

    with FakeBrowser() as browser:
        asyncio.run(cross(browser))


def test_a_failed_call_has_the_error_of_any_request():
    with FakeBrowser() as browser:
        browser.send({"op": "call", "id": 3, "name": "read", "arguments": {"id": "nothing"}})
        error = browser.receive()["error"]
    assert error["code"] == "unknown_page"
    assert error["message"] == f"Unknown page: {error['cause']}. {error['step']}"


def test_the_host_sends_its_limits_and_the_protocol_names_each_field():
    with FakeBrowser() as browser:
        ready = browser.ready
    assert (ready["pageMs"], ready["maxPageBytes"]) == (limits.PAGE_SECONDS * 1000, limits.MAX_PAGE_BYTES)
    documented = re.search(r'\{"op": "ready",(.*?)\}', (ROOT / "docs/protocol.md").read_text("utf-8"))[1]
    assert {"op", *re.findall(r"\w+", documented)} == set(ready)
