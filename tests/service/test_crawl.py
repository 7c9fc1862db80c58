"""Whole crawls, through a source that answers from a table."""

import asyncio
import gzip
import json
from urllib.parse import parse_qs, urlsplit

import pytest

from tests.support.site import article
from web2md.config.pause import set_paused
from web2md.core.errors import BridgeError
from web2md.core.http import Response
from web2md.history import History
from web2md.mcp import crawls, tools
from web2md.service.crawl import traps
from web2md.service.crawl.robots import Robots
from web2md.service.crawl.scope import Scope

HOST = "https://wiki.example"
LOGIN = '<title>Sign in</title><h1>Sign in</h1><form><input name=user><input type="password"></form>'


def page(title, *links, head=""):
    anchors = "".join(link if "<" in link else f'<a href="{link}">more</a> ' for link in links)
    return (
        head
        + article(title, f"The page called {title} tells how the orchard is pruned.")
        + f"<nav>{anchors}</nav>"
    )


class Table:
    is_browser, profile = False, ""

    def __init__(self):
        self.pages, self.asked, self.delay, self.delays = {}, [], 0, {}

    async def send(self, request):
        path = "/" + request.url.split("/", 3)[3]
        self.asked.append(path)
        await asyncio.sleep(self.delays.get(path, self.delay))
        body = self.pages.get(path) or self.pages.get(path.partition("?")[0])
        body = body(request.url) if callable(body) else body
        if isinstance(body, Response):
            return body
        data = body.encode() if isinstance(body, str) else body or b"<h1>Not found</h1>"
        return Response(request.url, 200 if body else 404, {"content-type": "text/html"}, data)

    def close(self):
        pass


@pytest.fixture
def web(home, monkeypatch):
    table = Table()

    async def connect(profile):
        return table

    monkeypatch.setattr(crawls.BrowserSource, "open", connect)
    monkeypatch.setattr(crawls, "_jobs", {})
    return table


async def call(url="/docs/", **arguments):
    url = HOST + url if url[0] == "/" else url
    return (await tools.call_tool("agent_crawl", {"url": url, **arguments}, lambda *report: None)).text


def crawl(*arguments, **more):
    return asyncio.run(call(*arguments, **more))


def fill(web, count):
    web.pages["/docs/"] = page("Home", *(f"p{n}" for n in range(count)))
    web.pages.update({f"/docs/p{n}": page(f"Topic{n}") for n in range(count)})


@pytest.mark.parametrize(
    "start, known, folder",
    [
        ("/docs", "/docs/a", "/docs/"),
        ("/docs/", "/blog", "/docs/"),
        ("/docs/index.html", "/docs/a", "/docs/"),
        ("/docs/intro", "/docs/intro#more", "/docs/"),
        ("/wiki/Home", "/wiki/Home/child", "/wiki/"),
        ("/#/guide/", "/#/api", "/#/guide/"),
        ("/#/start", "/#/api", "/"),
    ],
)
def test_the_folder(start, known, folder):
    assert Scope.of(HOST + start, [HOST + known]).url == HOST + folder


def is_followed(link):
    path, _, words = link.partition(" ")
    url = HOST + path
    return not traps.is_a_command(url, words) and not traps.reason_to_skip(url, words, Scope(HOST, "/"))


@pytest.mark.parametrize(
    "link",
    [
        "/logout",
        "/docs/logout.html",
        "/users/sign_out",
        "/api/logout",
        "/bye Sign out",
        "/x ログアウト",
        "/y Abmelden",
        "/z 削除する\n    ",
        "/p/7/delete",
        "/deleteUser.php",
        "/delete-account Delete account",
        "/a.html Delete this page",
        "/unsubscribe?u=1\n    ",
        "/a?sesskey=1",
        "/a?_wpnonce=1",
        "/a?action=edit",
        "/a?do=purge",
        "/w/Special:UserLogout",
        "/a?oldid=3",
        "/a?sort=name\n    ",
        "/calendar/2027/01",
        "/a?month=3",
        "/p/7/history",
        "/wiki/_new",
        "/a/b/a/b/c",
        "/p/7/star",
        "/logout/7.pdf",
    ],
)
def test_traps_are_not_followed(link):
    assert not is_followed(link)


@pytest.mark.parametrize(
    "link",
    [
        "/docs/delete-a-project.html Delete a project",
        "/docs/api/logout/ logout",
        "/api/logout/ Logout API",
        "/calendar.html\n    ",
        "/guide/history History",
        "/sql-delete.html DELETE",
        "/a?page=2",
        "/index.php?title=Delete",
        "/v.action?pageId=1\n    ",
        "/wiki?action=_pages",
        "/blog/2020/01/post",
        "/a.pdf?version=1&date=2",
    ],
)
def test_pages_about_such_things_are(link):
    assert is_followed(link)


def test_robots_rules():
    robots = Robots(
        "User-agent: x\nDisallow: /\n\nUser-agent: *\nDisallow: /a\nAllow: /a/b\nDisallow: /*.pdf$"
    )
    allowed = [path for path in ("/a/c", "/a/b/c", "/x.pdf", "/x.pdf?y", "/z") if robots.allows(HOST + path)]
    assert allowed == ["/a/b/c", "/x.pdf?y", "/z"]
    assert Robots("<html>\nUser-agent: *\nDisallow: /").allows(HOST + "/a")


def test_pages_come_from_links_and_lists_once_each(web):
    same = f'<link rel="canonical" href="{HOST}/docs/">'
    links = ["a", "a?utm_source=x#top", "index.html", "copy", "/blog", "logo.png", "logout", "secret", "gone"]
    web.pages = {
        "/docs/": page("Home", *links, '<a href="b" data-method="post">b</a>', head=same),
        "/docs/a": page("Apples", head=same),
        "/docs/copy": page("Apples"),
        "/docs/mapped": page("Mapped", head=same),
        "/docs/told": page("Told"),
        "/robots.txt": f"User-agent: *\nDisallow: /docs/secret\nSitemap: {HOST}/all.xml",
        "/all.xml": f"<sitemapindex><loc>{HOST}/docs/one.xml.gz</loc></sitemapindex>",
        "/docs/one.xml.gz": gzip.compress(
            b"<urlset><loc>https://other.example/x/</loc><loc>https://other.example/x/mapped</loc></urlset>"
        ),
        "/llms.txt": "- [Told](/docs/told): more\n- [x](/docs/unsubscribe)",
    }
    text = crawl()
    assert "4 pages read, 5 skipped, 1 failed" in text
    assert "robots.txt kept out 1" in text and "unsubscribe" in text
    read = [path for path in web.asked if "." not in path]
    assert sorted(read) == [f"/docs/{name}" for name in ("", "a", "copy", "gone", "mapped", "told")]
    assert History().count() == 4


@pytest.mark.parametrize(
    "start, arrived, folder",
    [("/go", "/docs/", "/docs/"), ("/docs", "/docs/en/a", "/docs/"), ("/docs/", "/v2/docs/a", "/v2/docs/")],
)
def test_a_first_url_that_redirects(web, start, arrived, folder):
    web.pages[start] = Response(HOST + arrived, 200, {}, page("Home", "/blog/a").encode())
    assert f"Crawl of {HOST}{folder}: 1 page read, 0 skipped, 0 failed" in crawl(start)


@pytest.mark.parametrize("start", ["/docs", "/docs/3.11"])
def test_a_folder_without_its_slash_has_its_sitemap_read(web, start):
    web.pages = {start: page("Home"), f"{start}/a": page("Apples")}
    web.pages[f"{start}/sitemap.xml"] = f"<urlset><loc>{HOST}{start}/a</loc></urlset>"
    assert f"{start}/: 2 pages read" in crawl(start)


def test_the_end_of_a_redirect_is_counted_once_and_obeys_robots(web):
    web.pages = {
        "/robots.txt": "User-agent: *\nDisallow: /docs/secret",
        "/docs/": page("Home", "old", "a", "sly"),
        "/docs/old": Response(f"{HOST}/docs/a", 200, {}, page("Apples").encode()),
        "/docs/a": page("Apples"),
        "/docs/sly": Response(f"{HOST}/docs/secret", 200, {}, page("Secret").encode()),
    }
    web.delays = {"/docs/a": 0.5}
    text = crawl()
    assert "2 pages read, 1 skipped, 0 failed" in text and "robots.txt kept out 1" in text
    assert History().count() == 2


def test_only_a_setting_lifts_robots(web, home):
    web.pages = {"/robots.txt": "User-agent: *\nDisallow: /", "/docs/": page("Home")}
    with pytest.raises(BridgeError, match="ignore_robots"):
        crawl()
    home.mkdir(exist_ok=True)
    (home / "config.json").write_text('{"ignore_robots": ["wiki.example"], "history": false}')
    text = crawl()
    assert "1 page read" in text and "switched off" in text


def test_an_endless_pattern_is_cut_off(web):
    def step(url):
        number = int(parse_qs(urlsplit(url).query)["n"][0])
        return page(f"Step {number}", f"next?n={number + 1}")

    web.pages = {"/docs/": page("Home", "next?n=1"), "/docs/next": step}
    text = crawl()
    assert "seems endless" in text and "52 pages read" in text


def test_the_likeliest_page_is_read_first(web):
    fill(web, 30)
    web.pages["/docs/"] += '<a href="last">Holiday allowance</a>'
    web.pages["/docs/last"] = article("Leave", "The holiday allowance is 31 days.")
    text = crawl(query="holiday allowance", max_pages=2)
    assert "31 days" in text and "Not read: 30 more" in text
    with pytest.raises(BridgeError, match="2,000"):
        crawl(max_pages=2001)


def test_the_same_call_goes_on(web, monkeypatch):
    fill(web, 20)
    web.delay = 0.05

    async def calls():
        with monkeypatch.context() as patch:
            patch.setattr(crawls, "_REPLY_SECONDS", 48)
            assert "Still running" in await call(max_pages=10)
        assert "10 pages read" in await call(max_pages=10)
        assert "21 pages read" in await call(max_pages=50)
        assert "called Topic3 " in await call(query="Topic3")

    asyncio.run(calls())
    assert len(web.asked) == len(set(web.asked))


def test_an_expired_session_stops_it_until_the_user_signs_in(web):
    fill(web, 60)
    signed_in = dict(web.pages)

    def expire(url):
        web.pages.update(dict.fromkeys(signed_in, LOGIN))
        return LOGIN

    web.pages["/docs/p5"] = expire

    async def calls():
        assert "the session ended" in await call()
        assert len(web.asked) < 30
        web.pages.update(signed_in)
        assert "61 pages read, 0 skipped, 0 failed" in await call()

    asyncio.run(calls())


def test_a_pause_or_a_long_rest_stops_it(web, home):
    fill(web, 60)
    web.pages["/docs/p5"] = Response(HOST + "/docs/p5", 429, {"retry-after": "3600"})
    assert "asked for no requests" in crawl()
    web.pages["/docs/p5"] = lambda url: set_paused(True)
    with pytest.raises(BridgeError, match="Paused"):
        crawl(save_to="another")
    assert "/docs/p59" not in web.asked


@pytest.mark.parametrize(
    "start, listing",
    [
        ("https://acme.atlassian.net/wiki/spaces/ENG/overview", "/wiki/api/v2/spaces/9/pages"),
        (f"{HOST}/wiki/display/ENG", "/wiki/rest/api/content"),
    ],
)
def test_a_confluence_space(web, start, listing):
    def results(url):
        number = 2 if "cursor" in url else 1
        more = {"next": f"{listing}?cursor=x"} if number == 1 else {}
        return json.dumps({"results": [{"id": number, "title": "T"}], "_links": more})

    web.pages = {listing: results, "/wiki/api/v2/spaces": '{"results": [{"id": 9}]}'}
    for number in (1, 2):
        body = {"view": {"value": f"<p>Text {number}</p>"}}
        web.pages[f"/wiki/rest/api/content/{number}"] = json.dumps({"title": f"Page {number}", "body": body})
    assert "2 pages read, 0 skipped, 0 failed" in crawl(start)


def test_a_slash_that_the_host_adds_makes_no_folder(web):
    web.pages["/docs/intro"] = Response(f"{HOST}/docs/intro/", 200, {}, page("Intro", "/docs/a").encode())
    web.pages["/docs/a"] = page("Apples")
    assert f"Crawl of {HOST}/docs/: 2 pages read" in crawl("/docs/intro")


def test_a_pages_own_tools_make_no_folder_and_are_not_read(web):
    def wiki_page(name, *links):
        return page(name, *links, f"/wiki/{name}/edit", f"/wiki/{name}/history")

    new = '<a href="/wiki/new">New wiki page</a>'
    web.pages["/wiki/Leave"] = wiki_page("Leave", "/wiki/Pay", "/wiki/Guide/history", new)
    web.pages["/wiki/Pay"] = wiki_page("Pay")
    assert f"Crawl of {HOST}/wiki/: 2 pages read, 6 skipped, 0 failed" in crawl("/wiki/Leave")


def test_a_small_crawl_says_that_links_lead_out(web):
    web.pages = {"/wiki/Leave": page("Leave", "Leave/Sick", "Pay"), "/wiki/Leave/Sick": page("Sick")}
    assert "crawl a folder above it" in crawl("/wiki/Leave")


def test_a_picture_is_no_page_whatever_serves_it_and_a_page_may_be_named_like_a_file(web):
    web.pages["/docs/"] = page("Home", "fetch.php?media=a:logo.png", '<a href="Config.json">Config.json</a>')
    web.pages["/docs/Config.json"] = page("Config")
    assert "2 pages read, 0 skipped, 0 failed" in crawl()


def test_a_page_skipped_in_doubt_is_named_before_the_tools(web):
    tools = [f"?title=P{number}&action=watch" for number in range(20)]
    web.pages["/docs/"] = page("Home", *tools, "?mode=logout")
    assert "(21): ?mode=logout, " in crawl()


def test_the_map_leaves_out_a_site_name_in_brackets(web):
    web.pages = {f"/docs/{name}": page(f"Page{name} [Orchard]", "a", "b") for name in ("", "a", "b")}
    assert " a Pagea (" in crawl()


def test_a_page_that_may_be_a_wall_is_named(web):
    web.pages["/docs/"] = page("Home", "a")
    web.pages["/docs/a"] = (
        "<title>Pay</title><nav><a href=/>Home</a><a href=/docs/>Docs</a><a href=/b>Blog</a></nav><main>"
        "<h1>Login</h1><p>This example of a form shows how pickers reach the orchard's records.</p>"
        "<pre><code>acl = none</code></pre>"
        "<form><input name=u><input type=password><button>Log In</button></form></main>"
    )
    assert "1 of the pages read may be only a sign-in page or other notice, such as a." in crawl()


def test_a_page_that_forbids_all_its_links_is_named(web):
    web.pages["/docs/"] = page("Home", "a")
    web.pages["/docs/a"] = page("Apples", "b", "c", head='<meta name=robots content="noindex,nofollow">')
    text = crawl()
    assert "1 of the pages read mark every link nofollow, such as a." in text
    assert 'Only the user can lift that, by adding the host to "ignore_robots"' in text
    assert "/docs/b" not in web.asked


@pytest.mark.parametrize(("host", "followed"), [("wiki.example", {"/docs/a"}), ("other.example", set())])
def test_a_setting_lifts_the_nofollow_of_a_page_and_not_that_of_a_link(web, home, host, followed):
    marked = "<a href=b rel=nofollow>more</a><a href=c data-method=post>more</a>"
    web.pages["/docs/"] = page("Home", "a", marked, head="<meta name=robots content=noindex,nofollow>")
    home.mkdir(exist_ok=True)
    (home / "config.json").write_text(f'{{"ignore_robots": ["{host}"]}}')
    crawl()
    assert {"/docs/a", "/docs/b", "/docs/c"}.intersection(web.asked) == followed
