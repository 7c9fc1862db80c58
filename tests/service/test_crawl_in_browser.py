"""A crawl through the real chain, and the command with no browser."""

import asyncio
import json
from pathlib import Path

from tests.service.test_crawl import LOGIN, page
from tests.support.fake_browser import FakeBrowser
from tests.support.site import Reply, redirect
from web2md.relay.showing import crawl_shown_in_popups


def serve(site, root):
    site.page(f"{root}/docs/", page("Home", "a", "moved", "away", "sly", "logout"))
    site.page(f"{root}/docs/a", page("Apples"))
    site.page(f"{root}/docs/b", page("Berries"))
    site.page(f"{root}/docs/moved", redirect("/docs/b"))
    site.page(f"{root}/docs/away", redirect("/admin/"))
    site.page(f"{root}/docs/sly", redirect("/docs/logout"))


def test_redirects_stay_within_the_folder(chain):
    root = "https://crawled.example"
    serve(chain.site, root)
    text = chain.new_client().call("agent_crawl", url=f"{root}/docs/").text
    assert "3 pages read, 3 skipped, 0 failed" in text and "Berries" in text
    assert not chain.site.seen(f"{root}/admin/") and not chain.site.seen(f"{root}/docs/logout")


def test_the_command(site, cli, tmp_path):
    root = f"http://127.0.0.1:{site.port}"
    serve(site, root)
    done = cli("crawl", f"{root}/docs/", "--direct", "--json", "--out", str(tmp_path / "out"))
    *pages, totals = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, totals["read"], len(totals["skipped"])) == (0, 3, 3)
    assert all(each["title"] in Path(each["path"]).read_text("utf-8") for each in pages)
    assert not site.seen(f"{root}/admin/") and not site.seen(f"{root}/docs/logout")


def test_a_file_is_read_and_not_downloaded(chain):
    root = "https://files.example"
    chain.site.page(f"{root}/docs/", page("Home", "prices"))
    attachment = {"Content-Disposition": 'attachment; filename="prices.csv"'}
    chain.site.page(f"{root}/docs/prices", "fruit,price\nquince,31\n", type="text/csv", headers=attachment)
    assert "31" in chain.mcp.call("agent_crawl", url=f"{root}/docs/", query="quince").text


def test_a_redirect_to_sign_in_stops_it(chain):
    root, site = "https://expiring.example", chain.site
    start = f"{root}/docs/"
    home = page("Home", *(f"p{n}" for n in range(40)))
    site.page(f"{root}/login", LOGIN)
    site.route(start, lambda seen: redirect("/login") if site.seen(start)[1:] else Reply(home))
    for n in range(40):
        site.page(f"{root}/docs/p{n}", redirect("/login"))
    text = chain.mcp.call("agent_crawl", url=f"{root}/docs/").text
    assert "the session ended" in text and not site.seen(f"{root}/docs/p39")


def test_the_popup_is_told_the_count(home):
    async def status(browser):
        with crawl_shown_in_popups(lambda: ("https://wiki.example/docs/?key=1", 7)):
            for number in range(100):
                await asyncio.sleep(0.05)
                browser.send({"op": "call", "id": number, "name": "status"})
                if crawls := browser.receive()["result"].get("crawls"):
                    return crawls
        return None

    with FakeBrowser() as browser:
        assert asyncio.run(status(browser)) == {"https://wiki.example/docs/": 7}
