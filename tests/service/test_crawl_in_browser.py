"""A crawl through the real chain, and the command with no browser."""

import json
from pathlib import Path

from tests.service.test_crawl import page
from tests.support.site import redirect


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
