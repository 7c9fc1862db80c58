import asyncio
import json
import re
import signal
import subprocess
import sys
import time
from contextlib import closing

import pytest

from tests.support.fake_browser import FakeBrowser
from tests.support.mcp_client import McpClient
from tests.support.shared import ROOT
from tests.support.site import article
from web2md.config.pause import set_paused
from web2md.history import History
from web2md.mcp import tools
from web2md.mcp.catalog import INSTRUCTIONS, TOOLS

LONG = "<title>Long</title><main>" + "".join(
    f"<p>Paragraph {n} tells of the orchard.</p>" for n in range(3000)
)


def configure(home, **settings):
    home.mkdir(exist_ok=True)
    (home / "config.json").write_text(json.dumps(settings))


def id_in(result):
    return re.search(r"Id: (\w+)", result.text)[1]


def test_the_catalogue_is_short():
    """Under 1,400 tokens, even at 3.4 characters each: the cl100k tokenizer takes over 4."""
    assert len(json.dumps(list(TOOLS.values()), separators=(",", ":")) + INSTRUCTIONS) < 1400 * 3.4


@pytest.mark.parametrize("history", ["on", "off", "damaged"])
def test_a_long_page_is_read_in_parts_with_no_further_request(mcp, site, home, history):
    configure(home, history=history != "off")
    if history == "damaged":
        (home / "history.db").write_text("not a database" * 99)
    replies = [mcp.call("convert_url", url=site.page(site.local("/long"), LONG))]
    while call := re.search(r'read_page\(id="(\w+)", part=(\d+)\)$', replies[-1].text):
        replies.append(mcp.call("read_page", id=call[1], part=int(call[2])))
    assert re.findall(r"Paragraph (\d+)", "".join(reply.text for reply in replies)) == list(
        map(str, range(3000))
    )
    assert max(len(reply.text) for reply in replies) <= 30_000
    assert ("Not saved to history" in replies[0].text) == (history == "damaged")
    assert (home / "history.db").exists() == (history != "off")
    assert "Paragraph 2999 " in mcp.call("read_page", id=id_in(replies[0]), query="2999").text
    assert len(site.requests) == 1


def test_annotating_and_searching(mcp, site):
    page_id = id_in(mcp.call("convert_url", url=site.page(site.local("/a"), article("Orchard"))))
    assert "Match: The orchard is pruned" in mcp.call("search_history", query="tree").text
    assert "Summary (extracted): The orchard is pruned" in mcp.call("search_history").text
    assert not mcp.call("annotate_page", id=page_id, summary="When to cut.", tags=["garden"]).is_error
    assert "Summary (AI-written): When to cut." in mcp.call("search_history", tag="garden").text
    assert mcp.call("search_history", query="zebra").text == "No stored page matches."
    assert mcp.call("annotate_page", id="nosuchid", summary="x").text.startswith("Unknown page")


def test_save_to_writes_the_whole_page_and_replaces_nothing(mcp, site, home):
    url = site.page(site.local("/a"), LONG.replace("Long", '../CON: "a"\n---'))
    page_id = id_in(mcp.call("convert_url", url=url, save_to="notes/today", query="17"))
    (path,) = (home / "exports" / "notes" / "today").iterdir()
    assert path.name == f"con-a-{page_id}.md"
    assert path.read_text().startswith('---\ntitle: "../CON: \\"a\\" ---"\nsource: ')
    assert "Paragraph 2999" in path.read_text()
    path.write_text("edited by the user")
    assert f"con-a-2-{page_id}.md" in mcp.call("convert_url", url=url, save_to="notes/today").text
    assert path.read_text() == "edited by the user"


LINK = pytest.param("link", marks=pytest.mark.posix("symbolic links for ordinary users"))


@pytest.mark.parametrize("folder", ["..", "a/../..", "/tmp", "~", "C:\\x", ".ssh", "nul", LINK, "a\0"])
def test_save_to_cannot_leave_exports(mcp, site, home, tmp_path, folder):
    (home / "exports").mkdir(parents=True)
    if folder == "link":
        (home / "exports" / "link").symlink_to(tmp_path)
    result = mcp.call("convert_url", url=site.local("/a"), save_to=folder)
    assert "only name a subfolder" in result.text
    assert site.requests == []


def test_a_pdf_is_saved_as_it_is_when_asked(mcp, cli, site, home, tmp_path):
    configure(home, exports_dir=str(tmp_path / "moved"))
    named = {"Content-Disposition": 'attachment; filename="../run me.exe"'}
    url = site.page(site.local("/paper"), b"%PDF-1.7 \xff", type="application/pdf", headers=named)
    assert re.search(r"is a damaged PDF", mcp.call("convert_url", url=url).text)
    assert not mcp.call("convert_url", url=url, save_to="papers").is_error
    (path,) = (tmp_path / "moved" / "papers").glob("run-me-*.pdf")
    assert path.read_bytes() == (tmp_path / cli("convert", url, "--out", "out").stdout.strip()).read_bytes()
    assert path.read_bytes() == b"%PDF-1.7 \xff"


def test_a_folder_that_cannot_be_written_does_not_lose_the_page(cli, tmp_path):
    (tmp_path / "taken").touch()
    done = cli("convert", "-", "--out", "taken", stdin=article("Kept").encode())
    assert (done.returncode, done.stdout[:6]) == (1, "# Kept")
    assert "Not saved to a file" in done.stderr


def test_files_never_enter_the_history(cli, home):
    assert "1 of 1 matching" in cli("convert", "-", "--query", "trees", stdin=article("File").encode()).stdout
    assert not home.exists()


def test_pause_refuses_every_tool(mcp, home):
    home.mkdir()
    set_paused(True)
    values = {"url": "a.test", "urls": ["a.test"], "id": "x"}
    for name, tool in TOOLS.items():
        arguments = {key: values[key] for key in tool["inputSchema"]["required"]}
        assert mcp.call(name, **arguments).text.startswith("Paused")


def test_a_late_batch_returns_what_finished_and_cancels_the_rest(monkeypatch):
    monkeypatch.setattr(tools, "CALL_SECONDS", 5)

    async def scenario(browser):
        arguments = {"urls": ["quick.test", "https://slow.test/x"]}
        call = asyncio.create_task(tools.call_tool("agent_batch_convert", arguments, lambda *report: None))
        browser.answer(await asyncio.to_thread(browser.receive), article("Quick"))
        return await call

    with FakeBrowser() as browser:
        text, is_error, _ = asyncio.run(scenario(browser))
        assert [browser.receive()["op"] for _ in range(2)] == ["render", "cancel"]
    assert (text[:7], is_error) == ("# Quick", False)
    assert text.endswith("ask again for:\nhttps://slow.test/x")


@pytest.mark.skipif(not hasattr(signal, "SIGSTOP"), reason="needs to suspend a process")
def test_after_a_sleep_a_batch_gives_what_was_done():
    code = "from web2md.mcp import server, tools; tools.CALL_SECONDS = 6; server.serve()"
    client = McpClient([sys.executable, "-c", f"import sys; sys.path.insert(0, {str(ROOT)!r}); {code}"])
    with FakeBrowser() as browser, closing(client):
        call = client.start_call("agent_batch_convert", urls=["before.test", "during.test", "never.test"])
        requests = {request["url"]: request for request in (browser.receive() for _ in range(3))}
        browser.answer(requests["https://before.test/"], article("Before"))
        client.take(lambda message: message.get("method") == "notifications/progress")
        client.process.send_signal(signal.SIGSTOP)
        browser.answer(requests["https://during.test/"], article("During"))
        time.sleep(6.5)
        client.process.send_signal(signal.SIGCONT)
        result = client.result(call)
    assert re.findall(r"^# (.*)", result.text, re.MULTILINE) == ["Before", "During", "Not finished"]
    assert not result.is_error


@pytest.mark.parametrize("through", ["mcp", "command line"])
@pytest.mark.parametrize("settings", ['{"history": false}', '{"history": fal'])
def test_switching_the_history_off_stops_a_running_batch_from_saving(mcp, home, through, settings):
    urls = ["https://first.test/", "https://second.test/"]
    with FakeBrowser() as browser:
        if through == "mcp":
            call = mcp.start_call("agent_batch_convert", urls=urls)
        else:
            command = [sys.executable, ROOT / "web2md_bridge.py", "convert", *urls]
            process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        requests = {request["url"]: request for request in (browser.receive() for _ in urls)}
        browser.answer(requests[urls[0]], article("First"))
        if through == "mcp":
            mcp.take(lambda message: message.get("method") == "notifications/progress")
        else:
            process.stdout.readline()
        (home / "config.json").write_text(settings)
        browser.answer(requests[urls[1]], article("Second"))
        text = mcp.result(call).text if through == "mcp" else process.communicate(timeout=60)[0]
    assert "# Second" in text
    assert [entry.title for entry in History().search()] == ["First"]


@pytest.mark.parametrize("deletion", ["--delete", "--clear"])
@pytest.mark.parametrize("stored", ["first", "last"])
def test_a_deleted_page_is_gone_from_a_running_server(mcp, cli, site, home, deletion, stored):
    url = site.page(site.local("/a"), article("Orchard"))
    if stored == "first":
        cli("convert", "--direct", url)
    configure(home, history=False)
    page_id = id_in(mcp.call("convert_url", url=url))
    # The server's port is in an id, so a page is sought whose id starts differently.
    others = (site.page(site.local(f"/{n}"), article("Other")) for n in range(9))
    other = next(i for each in others if (i := id_in(mcp.call("convert_url", url=each)))[0] != page_id[0])
    if stored == "last":
        configure(home, history=True)
        cli("convert", "--direct", url)
        configure(home, history=False)
    assert not mcp.call("annotate_page", id=page_id, summary="It is in the history.").is_error
    assert "cannot be annotated" in mcp.call("annotate_page", id=other, summary="It is not.").text
    assert cli("history", deletion, *[page_id] * (deletion == "--delete")).returncode == 0
    assert mcp.call("read_page", id=page_id).text.startswith("Unknown page")
    assert mcp.call("read_page", id=other).is_error == (deletion == "--clear")
    mcp.call("convert_url", url=url)
    assert mcp.call("read_page", id=page_id).text.startswith("# Orchard")


@pytest.mark.parametrize("text", ["{", "[]", '{"paralel": 1}', '{"parallel": 0}', '{"history": "no"}'])
def test_bad_settings_are_an_error_that_names_the_file(mcp, home, text):
    home.mkdir()
    (home / "config.json").write_text(text)
    assert re.match(r"Settings cannot be read: .*config\.json", mcp.call("search_history").text)
