"""Heavy conversions run in a worker process, which can be stopped and is bounded."""

import asyncio
import os
import pickle
import subprocess
import sys
import time
from functools import partial

import pytest

from tests.service.jobs import (
    API,
    allocate,
    backtrack,
    heavy,
    in_branches,
    let_errors_through,
    spin,
    unrepeatable,
)
from tests.support.chain import wait_until
from tests.support.replay import Replay
from tests.support.shared import ROOT
from tests.support.site import article
from web2md.core.errors import BridgeError, NotConnected
from web2md.core.limits import MIB
from web2md.service import bounds, driver, workers
from web2md.service.driver import drive


@pytest.fixture(autouse=True)
def started(monkeypatch):
    """The worker processes that the test has started."""
    processes, start = [], subprocess.Popen
    monkeypatch.setattr(
        subprocess, "Popen", lambda *a, **k: processes.append(start(*a, **k)) or processes[-1]
    )
    workers.stop_idle_workers()
    yield processes
    workers.stop_idle_workers()


def run(work, *arguments):
    return asyncio.run(drive(partial(heavy, work, *arguments), None))


def wikipedia_article(paragraphs):
    text = '<p>Pears of <a href="/wiki/Kind_{0}">kind {0}</a> ripen <b>late</b>, <i>and</i> keep well.</p>'
    body = "".join(map(text.format, range(paragraphs)))
    return f'<h1 id="firstHeading">Pear</h1><div id="mw-content-text"><div class="mw-parser-output">{body}'


def test_a_small_page_starts_no_process(started):
    web = Replay()
    assert web.read(web.page("https://a.test/", article("Pears"))).title == "Pears"
    assert started == []


def test_a_sites_route_converts_a_large_page_elsewhere_with_the_same_result(started):
    web = Replay()
    url = web.page("https://en.wikipedia.org/wiki/Pear", wikipedia_article(22_000))
    before = time.process_time()
    document = web.read(url)
    spent_here = time.process_time() - before
    assert document.via == "Wikipedia page" and "kind 21999" in document.markdown
    assert len(web.sent) == len(started) == 1
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(driver, "LIGHT_BYTES", 10 * MIB)
        before = time.process_time()
        assert web.read(url) == document
        assert spent_here < (time.process_time() - before) / 4


def test_pings_are_answered_during_a_two_megabyte_wikipedia_page(chain):
    html = wikipedia_article(22_000)
    assert len(html) > 2_000_000
    url = chain.site.page("https://en.wikipedia.org/wiki/Pear", html)
    call = chain.mcp.start_call("agent_convert", url=url)
    wait_until(lambda: chain.site.seen(url))
    waits, began = [], time.monotonic()
    while not any(message.get("id") == call for message in list(chain.mcp.messages)):
        sent = time.monotonic()
        chain.mcp.request("ping")
        waits.append(time.monotonic() - sent)
        time.sleep(0.01)
    assert "Wikipedia page" in chain.mcp.result(call).text
    assert max(waits) < (time.monotonic() - began) / 3  # on the loop, one ping waits for nearly all of it


def test_a_reading_moves_in_the_middle_without_asking_anything_twice():
    web = Replay()
    web.page(f"{API}/small", [1])
    web.page(f"{API}/large", [0] * 200_000)
    first, sizes, notes, (here, there) = asyncio.run(drive(in_branches, web))
    assert (first, sizes, notes) == ([1], [1, None, 200_000, 1], ["Not read: missing (HTTP 404)."])
    assert here == os.getpid() != there
    assert len(web.sent) == 5


def test_steps_that_would_ask_something_else_in_the_worker_are_refused():
    with pytest.raises(BridgeError, match="another course"):
        asyncio.run(drive(unrepeatable, Replay()))


def test_cancelling_ends_the_process(started, tmp_path):
    async def cancel():
        task = asyncio.create_task(drive(partial(heavy, spin, tmp_path / "mark"), None))
        while not (tmp_path / "mark").exists() and not task.done():
            await asyncio.sleep(0.01)
        assert task.cancel()
        await asyncio.wait([task])

    asyncio.run(cancel())
    assert started[0].wait(30) != 0


def test_the_time_limit_ends_the_process(started, tmp_path, monkeypatch):
    monkeypatch.setattr(bounds, "WORK_SECONDS", 1)
    with pytest.raises(BridgeError, match="Timed out: converting it took over 1 s"):
        run(spin, tmp_path / "mark")
    assert started[0].wait(30) != 0


def test_the_memory_limit_costs_only_that_page(monkeypatch):
    monkeypatch.setattr(bounds, "WORK_BYTES", 200 * MIB)
    with pytest.raises(BridgeError, match="Too large: converting it needs over 200 MiB"):
        run(allocate, 300 * MIB)
    assert run(allocate, 20 * MIB) == 20 * MIB


def test_a_worker_is_used_again_and_its_prints_and_faults_do_not_break_it(started, capfd):
    assert run(print, "stray") is None
    with pytest.raises(BridgeError, match=r"Internal error: ValueError"):
        run(int, "pear")
    assert run(int, "7") == 7
    assert len(started) == 1 and capfd.readouterr().out == ""


def test_a_worker_that_dies_is_reported():
    with pytest.raises(BridgeError, match="ended with status 9"):
        run(os._exit, 9)


def test_more_heavy_jobs_than_workers_take_turns(started):
    async def many():
        return await asyncio.gather(*(drive(partial(heavy, abs, -number), None) for number in range(10)))

    assert asyncio.run(many()) == list(range(10))
    assert len(started) <= 4


def test_a_large_file_is_converted_whatever_the_working_folder_holds(cli, tmp_path):
    (tmp_path / "big.html").write_text(wikipedia_article(5000))
    (tmp_path / "pickle.py").write_text("raise SystemExit('imported from the working folder')")
    done = cli("convert", "big.html")
    assert (done.returncode, done.stderr) == (0, "") and "kind 4999" in done.stdout


def test_small_pages_import_no_worker_code():
    check = "import sys, web2md.mcp.tools; print('web2md.service.workers' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", check], cwd=ROOT, text=True).strip() == "False"


def test_a_missing_browser_is_still_recognised_after_passing_through_a_worker():
    class Disconnected:
        async def send(self, request):
            raise NotConnected

    with pytest.raises(NotConnected):
        asyncio.run(drive(let_errors_through, Disconnected()))


def test_a_reused_worker_never_answers_from_the_previous_job():
    async def two_jobs():
        first = workers.Remote(str, "first page")
        assert await first.call("upper") == "FIRST PAGE"
        first.close()
        second = workers.Remote(int, "cannot be made")
        answers = await asyncio.gather(second.call("upper"), second.call("upper"), return_exceptions=True)
        second.close()
        return answers

    assert [type(answer) for answer in asyncio.run(two_jobs())] == [BridgeError] * 2


def test_a_stuck_worker_ends_itself_when_no_parent_stops_it(started, monkeypatch):
    monkeypatch.setattr(bounds, "WORK_SECONDS", 0.5)
    worker = workers._Worker()
    try:
        pickle.dump((backtrack, ()), worker.process.stdin)
        worker.process.stdin.flush()
        assert worker.process.wait(15) != 0
    finally:
        worker.stop()
