"""Requests go both ways on the native pipe, in one form."""

import asyncio
import contextlib
import re
import threading

import pytest

from tests.support.fake_browser import FakeBrowser
from tests.support.shared import ROOT
from web2md.core import limits
from web2md.core.errors import BridgeError
from web2md.relay.client import connect


def test_a_call_and_a_request_with_the_same_id_do_not_mix():
    async def cross(browser):
        with contextlib.closing(await connect()) as connection:
            focus = asyncio.create_task(connection.request({"op": "focus"}))
            request_id = (await asyncio.to_thread(browser.receive))["id"]
            browser.send({"op": "call", "id": request_id, "name": "status"})
            reply = browser.receive()
            assert set(reply) == {"id", "result"}
            assert (reply["id"], reply["result"]["profile"]) == (request_id, "aaaa1111")
            browser.send({"id": request_id, "result": {"usedAt": 5}})
            assert await focus == {"usedAt": 5}

    with FakeBrowser() as browser:
        asyncio.run(cross(browser))


@pytest.mark.parametrize(
    ("operation", "to_focus", "code"),
    [
        ("ping", {"error": {"code": "version_mismatch"}}, "version_mismatch"),
        ("render", {"error": {"code": "version_mismatch"}}, "version_mismatch"),
        ("render", {"result": {"usedAt": 0}}, "tab_timeout"),
    ],
)
def test_an_old_worker_that_reports_the_new_version_is_named(operation, to_focus, code):
    answers = {"ping": {"result": {}}, "render": {"error": {"code": "tab_timeout"}}, "focus": to_focus}

    def answer(browser):
        while request := browser.inbox.get():
            browser.send({"id": request["id"], **answers[request["op"]]})

    async def ask():
        with contextlib.closing(await connect()) as connection:
            await connection.request({"op": operation, "url": "https://a.test/"})

    with FakeBrowser() as browser:
        threading.Thread(target=answer, args=(browser,), daemon=True).start()
        with pytest.raises(BridgeError) as caught:
            asyncio.run(ask())
        browser.inbox.put(None)
    assert caught.value.code == code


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
