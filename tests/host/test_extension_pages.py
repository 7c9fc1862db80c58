"""The calls of the popup and the dashboard, answered by the real host."""

import asyncio
import json
import subprocess
import sys

import pytest

from tests.support.fake_browser import FakeBrowser
from tests.support.shared import ROOT
from tests.support.site import article
from web2md.config.pause import is_paused, set_paused
from web2md.core.errors import CODES, BridgeError
from web2md.history import History
from web2md.relay.client import connect


@pytest.fixture
def browser():
    with FakeBrowser() as running:
        yield running


def call(browser, name, **arguments):
    browser.send({"op": "call", "id": 7, "name": name, "arguments": arguments})
    return answer_to_call(browser)


def answer_to_call(browser):
    while "op" in (answer := browser.receive()):
        assert answer["op"] in ("paused", "cancel")
    assert answer["id"] == 7
    return answer.get("result", answer.get("error"))


def convert(browser, title="Orchard", url="https://ann:hunter2@a.test/"):
    browser.send({"op": "call", "id": 7, "name": "convert", "arguments": {"tabId": 1}})
    place = {"origin": "https://a.test", "url": url}
    for result in (place, {"url": url, "status": 200, "html": article(title), "notes": []}):
        browser.send({"id": browser.receive()["id"], "result": result})
    return answer_to_call(browser)


def test_the_host_starts_without_the_converter_or_the_history():
    check = "import sys, web2md.host.process; print({'sqlite3', 'web2md.convert.html'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", check], cwd=ROOT, text=True).strip() == "set()"


def test_a_converted_page_is_stored_without_its_password(browser):
    page = convert(browser)
    assert page["stored"] and page["text"].startswith("# Orchard\n\nSource: https://a.test/\n")
    assert History().read(page["id"])[0].url == "https://a.test/"


def test_with_history_off_a_page_is_not_stored_but_can_be_downloaded(browser, home):
    (home / "config.json").write_text('{"parallel": 3}')
    call(browser, "set_history", on=False)
    assert json.loads((home / "config.json").read_text()) == {"parallel": 3, "history": False}
    page, before = convert(browser, "../A: b?"), set(home.rglob("*"))
    file = call(browser, "file", id=page["id"])
    assert not page["stored"] and call(browser, "overview")["count"] == 0
    assert call(browser, "settings") == {"history": False}
    assert file["name"] == f"a-b-{page['id']}.md" and file["text"].startswith('---\ntitle: "../A: b?"\n')
    assert set(home.rglob("*")) == before


@pytest.mark.parametrize("deletion", ["here", "elsewhere", "clear elsewhere"])
def test_a_deleted_page_cannot_be_downloaded(browser, deletion):
    convert(browser)
    call(browser, "set_history", on=False)
    page_id = convert(browser)["id"]
    if deletion == "here":
        call(browser, "delete", id=page_id)
    elif deletion == "elsewhere":
        History().delete(page_id)
    else:
        History().clear()
    assert call(browser, "file", id=page_id)["code"] == "unknown_page"


def test_settings_that_cannot_be_read_are_not_replaced(browser, home):
    (home / "config.json").write_text('{"parallel": 3,')
    assert call(browser, "set_history", on=False)["code"] == "invalid_settings"
    assert (home / "config.json").read_text() == '{"parallel": 3,'


def test_a_bad_call_is_an_error_and_the_host_lives_on(browser):
    assert call(browser, "__init__")["code"] == "version_mismatch"
    assert call(browser, "read")["code"] == "internal_error"
    assert call(browser, "read", id="nothing")["code"] == "unknown_page"
    assert call(browser, "status")["profile"] == "aaaa1111"


def test_pausing_cancels_running_and_queued_work_and_refuses_more(browser, home):
    (home / "config.json").write_text('{"parallel": 1}')

    async def scenario():
        connection = await connect()
        request = {"op": "render", "url": "https://ann:hunter2@a.test/page?token=t#x"}
        work = [asyncio.create_task(connection.request(request)) for _ in range(2)]
        running = await asyncio.to_thread(browser.receive)
        assert set(call(browser, "status")["reading"]) == {"https://a.test/page"}
        assert call(browser, "pause", paused=True)["paused"] and is_paused()
        assert browser.receive() == {"op": "cancel", "id": running["id"]}
        for refused in (*work, connection.request(request)):
            with pytest.raises(BridgeError, match="Paused"):
                await refused
        assert browser.inbox.empty() and call(browser, "status")["reading"] == []
        connection.close()

    asyncio.run(scenario())


def test_a_pause_made_in_another_profile_reaches_this_browser(browser):
    set_paused(True)
    assert browser.receive() == {"op": "paused", "paused": True}
    set_paused(False)
    assert browser.receive() == {"op": "paused", "paused": False}


def test_both_languages_have_every_message():
    english, japanese = (
        json.loads((ROOT / "extension" / "_locales" / name / "messages.json").read_bytes())
        for name in ("en", "ja")
    )
    assert english.keys() == japanese.keys()
    # The popup takes no selector; the others are worded from their cause, or ask for a report.
    codes = CODES - {"invalid_selector", "selector_no_match", "internal_error"}
    assert codes <= english.keys()
    assert {
        f"{code}_fix" for code in codes - {"invalid_settings", "history_error", "file_error"}
    } <= english.keys()
    assert all(("$1" in english[name]["message"]) == ("$1" in japanese[name]["message"]) for name in english)
