"""Crawls that take long, are stopped, or are told to slow down."""

import asyncio
import re
import time

import pytest

from tests.service.test_crawl import HOST, call, crawl, fill, page, web  # noqa: F401
from tests.support.chain import wait_until
from tests.support.site import Reply
from web2md.core.errors import BridgeError
from web2md.core.http import Response
from web2md.mcp import crawls
from web2md.service.crawl import run

# ruff: noqa: F811


def slow_site(site, host, count=200, delay=1):
    site.page(f"https://{host}/docs/", page("Home", *(f"p{n}" for n in range(count))))
    for n in range(count):
        site.page(f"https://{host}/docs/p{n}", page(f"Topic{n}"), delay=delay)
    return f"https://{host}/docs/"


def pages_asked(site, url):
    return [seen.path for seen in site.seen(url.removesuffix("/docs/")) if "/docs/p" in seen.path]


def falls_silent(site, url):
    time.sleep(1.5)
    before = len(pages_asked(site, url))
    time.sleep(2.5)
    return len(pages_asked(site, url)) == before


@pytest.mark.parametrize("how", ["close", "kill", "cancel"])
def test_it_ends_when_its_client_goes(chain, how):
    url, client = slow_site(chain.site, f"{how}.example"), chain.new_client()
    request = client.start_call("agent_crawl", url=url)
    wait_until(lambda: pages_asked(chain.site, url))
    {"close": client.close, "kill": client.process.kill, "cancel": lambda: client.cancel(request)}[how]()
    assert falls_silent(chain.site, url)


def test_it_outlives_the_call_and_starves_no_other(chain):
    site, client = chain.site, chain.new_client()
    url = slow_site(site, "long.example", 100, 10)
    request = client.start_call("agent_crawl", url=url, max_pages=200)
    wait_until(lambda: pages_asked(site, url))
    other = site.page("https://long.example/other", page("Quinces"))
    assert "Quinces" in client.call("agent_convert", url=other).text
    text = client.result(request).text
    read, waiting = re.search(r"(\d+) pages read.*\nStill running, with (\d+)", text).groups()
    assert int(read) + int(waiting) == 101
    steps = [each["progress"] for each in client.progress() if each["progressToken"] == "agent_crawl"]
    assert len(steps) > 1 and steps == sorted(set(steps))
    slow_site(site, "long.example", 100, 0)
    while "Still running" in text:
        text = client.call("agent_crawl", url=url, max_pages=200).text
    assert "101 pages read, 0 skipped, 0 failed" in text
    assert len(pages_asked(site, url)) == 100


def test_the_command_waits_as_long_as_a_site_asks(site, cli):
    url = site.local("/docs/a")
    site.page(site.local("/docs/"), page("Home", "a"))
    busy = Reply("Slow down", 429, headers={"Retry-After": "2"})
    site.route(url, lambda seen: Reply(page("Apples")) if site.seen(url)[1:] else busy)
    assert "2 pages read, 0 skipped, 0 failed" in cli("crawl", site.local("/docs/"), "--direct").stderr
    first, second = site.seen(url)
    assert second.time - first.time >= 2


def test_a_site_that_keeps_saying_429_is_left_alone(web, monkeypatch):
    monkeypatch.setattr(run, "_USUAL_REST_SECONDS", 0.05)
    fill(web, 80)
    working = dict(web.pages)
    web.pages.update({f"/docs/p{n}": lambda url: Response(url, 429, {}) for n in range(80)})

    async def calls():
        text = await call()
        failed, unread = re.search(r"(?s)(\d+) failed.*the (\d+) unread", text).groups()
        assert "[rate_limited]" in text and int(failed) + int(unread) == 80
        assert len(web.asked) < 60
        web.pages.update(working)
        assert "81 pages read, 0 skipped, 0 failed" in await call()

    asyncio.run(calls())


def test_the_longest_rest_that_was_asked_for_counts(web, monkeypatch):
    monkeypatch.setattr(run, "_USUAL_REST_SECONDS", 0.05)
    fill(web, 2)
    web.pages["/docs/p0"] = lambda url: Response(url, 429, {"retry-after": "3600"})
    web.pages["/docs/p1"] = lambda url: Response(url, 429, {})
    assert "asked for no requests" in crawl()
    assert web.asked.count("/docs/p0") == 1


def test_a_sitemap_that_is_refused_for_now_is_named(web):
    fill(web, 1)
    web.pages["/sitemap.xml"] = Response(HOST + "/sitemap.xml", 503, {})
    assert f"Not read: the sitemap {HOST}/sitemap.xml (HTTP 503)" in crawl()


def test_a_fourth_crawl_waits_for_a_place(web, monkeypatch):
    monkeypatch.setattr(crawls, "_REPLY_SECONDS", 48)
    web.pages, web.delay = {f"/{name}/": page(name) for name in "abcd"}, 0.05

    async def calls():
        for name in "abc":
            assert "Still running" in await call(f"/{name}/")
        with pytest.raises(BridgeError, match="3 crawls are running"):
            await call("/d/")
        monkeypatch.setattr(crawls, "_REPLY_SECONDS", 4)
        for name in "abcd":
            assert "1 page read" in await call(f"/{name}/")

    asyncio.run(calls())


def test_a_query_is_answered_with_the_history_off(web, home):
    home.mkdir(exist_ok=True)
    (home / "config.json").write_text('{"history": false}')
    fill(web, 5)
    text = crawl(query="Topic3")
    assert "called Topic3 " in text and "6 pages are not in the history" in text
