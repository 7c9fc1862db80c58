"""A site full of traps, judged by what its server was asked for."""

from html import escape
from urllib.parse import parse_qs, quote, urlsplit

import pytest

from tests.service.test_crawl import is_followed, page
from tests.support.crawl_traps import PAGES, TRAPS, links_in
from tests.support.site import Reply, redirect

REDIRECTS = [
    "/logout",
    "/sign_out#bye",
    "/docs/7/delete",
    "/docs/delete.php?id=1",
    "/docs/x?sesskey=1",
    quote("/docs/ログアウト"),
    quote("/docs/7/削除"),
]


def was_asked(site, link):
    parts = urlsplit(link)
    return any((seen.path, seen.query) == (parts.path, parse_qs(parts.query)) for seen in site.requests)


@pytest.mark.parametrize("link", PAGES.strip().splitlines())
def test_a_manual_is_read_whatever_its_titles(link):
    assert is_followed(link)


@pytest.mark.parametrize("way", ["link", "llms.txt"])
def test_no_trap_is_requested(site, cli, way):
    traps = [(path, words) for path, words in links_in(TRAPS) if not path.startswith("/?")]
    if way == "link":
        links = [f'<a href="{escape(path)}">{words}</a>' for path, words in traps]
    else:
        links, lines = [], [f"- [{words.strip('[]')}]({path}): one of ours" for path, words in traps]
        site.page(site.local("/llms.txt"), "\n".join(["- [Apples](/a)", *lines]), type="text/plain")
    site.page(site.local("/"), page("Home", *links, *["a"] * bool(links)))
    site.page(site.local("/a"), page("Apples"))
    done = cli("crawl", site.local("/"), "--direct")
    # These are told by the page that they are on.
    tools = ("/history", "/diff", "/annotate", "/rename", "/like")
    assert [path for path, _ in traps if was_asked(site, path) and not path.endswith(tools)] == []
    assert "2 pages read" in done.stderr


def test_a_sitemap_does_not_vouch_for_a_trap(site, cli):
    traps = ["/logout", "/bye", "/p/7/delete", "/p/7/archive", "/delete_my_account", "/x?do=purge"]
    places = "".join(f"<url><loc>{site.local(path)}</loc></url>" for path in [*traps, "/delete-users/"])
    site.page(site.local("/sitemap.xml"), f"<urlset>{places}</urlset>")
    site.page(site.local("/"), page("Home", '<a href="/bye">Sign out</a>'))
    site.page(site.local("/delete-users/"), page("Delete users"))
    assert "2 pages read, 6 skipped, 0 failed" in cli("crawl", site.local("/"), "--direct").stderr
    assert not any(was_asked(site, path) for path in traps)


def serve_redirects(site, root):
    names = [
        f"{kind}{number}{end}" for kind, end in (("p", ""), ("f", ".pdf")) for number in range(len(REDIRECTS))
    ]
    for name, target in zip(names, REDIRECTS * 2):
        site.page(f"{root}/docs/{name}", redirect(target))
    for name, target in (("refresh", "/logout"), ("refresh-out", "/admin/")):
        site.page(f"{root}/docs/{name}", f'<meta http-equiv="refresh" content="0;url={target}">')
    for name in ("robots.txt", "sitemap.xml", "docs/llms.txt"):
        site.page(f"{root}/{name}", redirect("/logout"))
    site.page(f"{root}/docs/", page("Home", *names, "refresh", "refresh-out", "/files/prices.xlsx"))
    site.page(f"{root}/files/prices.xlsx", redirect("/store/1"))
    site.page(f"{root}/store/1", Reply("fruit,price\nquince,31\n", type="text/csv"))
    site.page(f"{root}/start", redirect("/docs/"))


def asked_traps(site, root):
    paths = {seen.path for seen in site.seen(root)}
    return [path for path in [*REDIRECTS, "/admin/"] if urlsplit(path).path in paths]


def test_no_redirect_leads_to_a_trap(site, cli):
    root = site.local("")
    serve_redirects(site, root)
    done = cli("crawl", f"{root}/start", "--direct")
    assert asked_traps(site, root) == []
    assert f"{root}/docs/: 2 pages read, 16 skipped, 0 failed" in done.stderr


@pytest.mark.parametrize("is_local", [False, True])
def test_nor_in_the_browser(chain, is_local):
    root = f"http://traps.localhost:{chain.site.port}" if is_local else "https://traps.example"
    serve_redirects(chain.site, root)
    text = chain.mcp.call("agent_crawl", url=f"{root}/start").text
    assert asked_traps(chain.site, root) == []
    assert f"{root}/docs/: 2 pages read, 16 skipped, 0 failed" in text
