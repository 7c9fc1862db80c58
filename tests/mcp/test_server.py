import io
import json
import random
import subprocess
import sys

import pytest

from tests.support.fake_browser import FakeBrowser
from tests.support.shared import ROOT
from tests.support.site import article
from web2md.core.limits import MAX_LINE_BYTES
from web2md.mcp.catalog import checked_arguments
from web2md.mcp.server import read_line

META = "io.modelcontextprotocol/"
STATELESS = {META + "protocolVersion": "2026-07-28", META + "clientCapabilities": {}}


def ping(request_id):
    return {"jsonrpc": "2.0", "id": request_id, "method": "ping"}


@pytest.mark.parametrize("version", ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"])
def test_the_handshake_repeats_a_known_version(mcp, version):
    result = mcp.request("initialize", {"protocolVersion": version})["result"]
    assert (result["protocolVersion"], result["serverInfo"]["name"]) == (version, "web2md-agent")


def test_an_unknown_version_is_offered_the_newest(mcp):
    assert mcp.request("initialize", {"protocolVersion": "1999"})["result"]["protocolVersion"] == "2025-11-25"


def test_stateless_requests_need_no_handshake(mcp):
    listed = mcp.request("tools/list", {"_meta": STATELESS})["result"]
    assert (listed["resultType"], listed["cacheScope"]) == ("complete", "private")
    assert all("destructiveHint" in tool["annotations"] for tool in listed["tools"])
    assert "2026-07-28" in mcp.request("server/discover", {"_meta": STATELESS})["result"]["supportedVersions"]
    assert "resultType" not in mcp.request("tools/list")["result"]


def test_stateless_requests_are_checked(mcp):
    error = mcp.request("tools/list", {"_meta": {**STATELESS, META + "protocolVersion": "2099-01-01"}})[
        "error"
    ]
    assert (error["code"], error["data"]["requested"]) == (-32022, "2099-01-01")
    assert mcp.request("ping", {"_meta": {META + "protocolVersion": "2026-07-28"}})["error"]["code"] == -32602


def test_a_batch_gets_one_array_and_notifications_get_nothing(mcp):
    mcp.send([{"jsonrpc": "2.0", "method": "notifications/initialized"}])
    mcp.send([ping(0), {"jsonrpc": "2.0", "method": "unknown"}, ping("é"), 7])
    replies = mcp.take(lambda message: True)
    assert [reply.get("id") for reply in replies] == [0, "é", None]
    assert replies[2]["error"]["code"] == -32600


@pytest.mark.parametrize(
    ("line", "code"),
    [
        (b'{"jsonrpc": ', -32700),
        (b"\xff\xfe\xfd", -32700),
        pytest.param(b"[" * 200_000, -32700, id="deep"),
        pytest.param(b" " * MAX_LINE_BYTES + b"{}", -32600, id="long"),
        (b"[]", -32600),
        (b'{"id": 1, "method": "ping"}', -32600),
        (b'{"jsonrpc": "2.0", "id": true, "method": "ping"}', -32600),
        (b'{"jsonrpc": "2.0", "id": 1, "method": "nope"}', -32601),
        (b'{"jsonrpc": "2.0", "id": 1, "method": "ping", "params": 3}', -32602),
        (b'{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "\\ud800"}}', -32602),
    ],
)
def test_a_bad_line_gets_its_error_and_the_server_lives(mcp, line, code):
    mcp.send(line)
    assert mcp.take(lambda message: True)["error"]["code"] == code
    assert mcp.request("ping")["result"] == {}


@pytest.mark.parametrize(
    ("tool", "arguments", "phrase"),
    [
        ("agent_convert", {}, "needs url"),
        ("agent_convert", {"url": 5}, "url must be text"),
        ("agent_convert", {"url": "ftp://example.com"}, "Invalid URL"),
        ("agent_convert", {"url": "example.com", "selector": "a >"}, "Invalid selector"),
        ("agent_convert", {"url": "example.com", "fill": True}, "has no 'fill'"),
        (
            "agent_convert",
            {"url": "example.com", "full": None},
            "Agent connection error: nothing is installed",
        ),
        ("agent_batch_convert", {"urls": ["example.com"] * 51}, "51 entries. Give 1 to 50"),
        ("agent_batch_convert", {"urls": []}, "0 entries"),
    ],
)
def test_bad_arguments_are_tool_errors(mcp, tool, arguments, phrase):
    result = mcp.call(tool, **arguments)
    assert result.is_error
    assert phrase in result.text


def test_requests_are_answered_before_exit_at_the_end_of_input():
    done = subprocess.run(
        [sys.executable, ROOT / "web2md_bridge.py"], input=json.dumps(ping(1)).encode(), capture_output=True
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert json.loads(done.stdout) == {"jsonrpc": "2.0", "id": 1, "result": {}}


def test_calls_overlap_and_a_cancelled_one_stops_in_the_browser(mcp):
    with FakeBrowser() as browser:
        slow = mcp.start_call("agent_convert", url="https://slow.test/")
        held = browser.receive()
        quick = mcp.start_call("agent_convert", url="https://quick.test/")
        browser.answer(browser.receive(), article("Quick \ud800"))
        assert mcp.result(quick).text.startswith("# Quick \ufffd\n\nSource: https://quick.test/\nWords: ")
        mcp.cancel(slow)
        assert browser.receive() == {"op": "cancel", "id": held["id"]}
        mcp.request("ping")
        assert mcp.messages == []


def test_a_batch_reports_as_it_goes_and_answers_in_order(mcp):
    with FakeBrowser() as browser:
        call = mcp.start_call("agent_batch_convert", urls=["a.test", "no url", "b.test"])
        first, second = browser.receive(), browser.receive()
        browser.answer(second, article("Bee"))
        browser.answer(first, article("Ant"))
        result = mcp.result(call)
    assert not result.is_error
    assert result.text.index("# Ant") < result.text.index("Invalid URL") < result.text.index("# Bee")
    assert "2 of 3 converted" in result.text
    progress = mcp.progress()
    assert [(note["progress"], note["total"]) for note in progress] == [(1, 3), (2, 3), (3, 3)]
    assert {note["message"] for note in progress[1:]} == {"a.test: Ant (37 words)", "b.test: Bee (37 words)"}


def test_mangled_lines_never_stop_the_server(mcp):
    generator = random.Random(2)
    values = [None, True, 0, 1.5, "", "2.0", "ping", "tools/call", "notifications/cancelled", [], {}, [[]]]
    keys = ["jsonrpc", "id", "method", "params", "name", "_meta", "requestId", "arguments", *STATELESS]
    for _ in range(600):
        noise = {key: generator.choice(values) for key in generator.sample(keys, 4)}
        message = {**ping("x"), "method": generator.choice(values[6:9]), "params": {**noise, "_meta": noise}}
        line = json.dumps({**message, **(noise if generator.random() < 0.4 else {})}).encode()
        mcp.send(line[: generator.randrange(len(line))] if generator.random() < 0.3 else line)
    assert mcp.request("ping")["result"] == {}
    assert len(mcp.messages) > 300
    assert all(("result" in reply) != ("error" in reply) for reply in mcp.messages)


def test_the_line_after_an_oversized_one_is_read_whole():
    stream = io.BytesIO(b"x" * (MAX_LINE_BYTES * 2) + b"\nnext\n")
    assert len(read_line(stream)) == MAX_LINE_BYTES + 1
    assert (read_line(stream), read_line(stream)) == (b"next\n", None)


@pytest.mark.parametrize(
    ("tool", "sent", "meant"),
    [
        ("agent_convert", {"url": "a", "wait_for_previous": True, "toolCallId": "7"}, {"url": "a"}),
        ("agent_convert", {"url": "a", "full": "True"}, {"url": "a", "full": True}),
        (
            "agent_convert",
            {"url": "a", "full": "false", "query": "true"},
            {"url": "a", "full": False, "query": "true"},
        ),
        ("agent_batch_convert", {"urls": '["a/B", "c"]', "full": ""}, {"urls": ["a/B", "c"]}),
        ("agent_batch_convert", {"urls": "a"}, {"urls": ["a"]}),
        ("read_page", {"id": "2345", "part": "2"}, {"id": "2345", "part": 2}),
        ("search_history", {"limit": 5.0}, {"limit": 5}),
    ],
)
def test_what_real_clients_send_is_accepted(tool, sent, meant):
    assert json.dumps(checked_arguments(tool, sent)) == json.dumps(meant)


@pytest.mark.parametrize("sent", [{"full": "yes"}, {"full": "1"}, {"urls": '["a", '}, {"urls": "[1]"}])
def test_text_that_means_nothing_clear_is_still_refused(mcp, sent):
    assert "must be" in mcp.call("agent_batch_convert", **{"urls": ["a.test"], **sent}).text


def test_only_tools_that_change_nothing_are_marked_read_only(mcp):
    tools = mcp.request("tools/list")["result"]["tools"]
    assert {tool["name"] for tool in tools if tool["annotations"]["readOnlyHint"]} == {
        "read_page",
        "search_history",
    }
