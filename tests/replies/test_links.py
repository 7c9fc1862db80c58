"""`links`: what is collected, and how it is listed."""

import json
import re

import pytest

from tests.support.replay import Replay
from tests.support.site import article
from web2md.convert.converters import convert
from web2md.convert.markdown_links import markdown_links
from web2md.convert.options import Options
from web2md.convert.saved import saved_content
from web2md.history import History
from web2md.replies.links import link_list

URL = "https://a.test/docs/page"


def read(html, **options):
    return convert(saved_content((html + article("Pears")).encode(), "a.html", URL), Options(**options))


def links_of(html, **options):
    return {
        link.url.removeprefix("https://a.test/docs/"): link[1:]
        for link in read(html, links=True, **options).links
    }


def test_closed_menus_areas_and_frames_count_and_the_text_is_the_same():
    html = """<nav aria-label=Guide><a href=a>A</a><ul hidden><li><a href=b><b hidden>B</b></a></ul></nav>
    <div class=site-footer><a href=c><img alt=C src=c.png></a></div><map><area href=d alt=D></map>
    <iframe src=e title=E></iframe><iframe hidden src=no></iframe><template><a href="{{no}}">no</a></template>
    <p><template shadowrootmode=open><a href="#/f">F</a></template></p>
    <a href="javascript:no()">no</a><a href=#>no</a>"""
    assert {url: link[:2] for url, link in links_of(html).items()} == {
        "a": ("A", "Navigation: Guide"),
        "b": ("B", "Navigation: Guide"),
        "c": ("C", "Footer"),
        "d": ("D", "Content"),
        "e": ("E", "Content"),
        "page#/f": ("F", "Content"),
    }
    assert read(html, collect_links=True).markdown == read(html).markdown and not read(html).links


@pytest.mark.parametrize(
    ("html", "acts"),
    [
        ("<a href=x data-method=delete>X</a>", True),
        ("<a href=x data-turbo-method=post>X</a>", True),
        ("<a href=x hx-post=/x>X</a>", True),
        ("<a href=x data-confirm=Sure?>X</a>", True),
        ("<a href=x rel='ugc NOFOLLOW'>X</a>", True),
        ("<meta name=robots content='noindex, nofollow'><a href=x>X</a>", True),
        ("<meta name=robots content='max-image-preview:none'><a href=x>X</a>", False),
        ("<a href=x data-method=GET>X</a>", False),
        ("<a href=x data-method=delete>Delete</a><a href=x>X</a>", False),
    ],
)
def test_a_link_that_acts_is_marked(html, acts):
    assert links_of(html)["x"][::2] == ("X", acts)


def test_a_sidebar_inside_main_is_not_content():
    links = links_of(
        "<main><aside class=sidebar><a href=a>A</a></aside><aside><a href=b>B</a></aside></main>"
    )
    assert [link[1] for link in links.values()] == ["Sidebar", "Content"]


def test_base_canonical_passwords_and_selector():
    html = "<base href=/v2/><link rel=canonical href=c><p id=p><a href=a>A</a><p><a href=//u:pw@b.test/>https://u:pw@b.test/</a>"
    page = read(html, links=True)
    assert [link[:2] for link in page.links] == [("https://a.test/v2/a", "A"), ("https://b.test/",) * 2]
    assert page.canonical == "https://a.test/v2/c"
    assert list(links_of(html, selector="#p")) == ["https://a.test/v2/a"]


def test_the_links_of_markdown():
    markdown = (
        '[*A*](a_(1) "t") ![no](no.png) [![B](b.png)](b?x=1&amp;y&copy=2) `[no](no)` \\[no](no) see https://c.test/.\n'
        "```\n[no](https://no.test/)\n```\n[D]: /d\n<mailto:e@e.test>"
    )
    assert [link[:2] for link in markdown_links(markdown, "https://a.test/")] == [
        ("https://a.test/a_(1)", "A"),
        ("https://a.test/b?x=1&y&copy=2", "B"),
        ("https://c.test/", ""),
        ("https://a.test/d", "D"),
        ("mailto:e@e.test", ""),
    ]


def test_a_route_gives_the_links_of_its_text_and_says_so():
    web = Replay()
    web.page("https://github.com/o/r/raw/main/a.md", "[B](b.md)", type="text/plain")
    page = web.read("https://github.com/o/r/blob/main/a.md", links=True)
    assert [link.url for link in page.links] == ["https://github.com/o/r/blob/main/b.md"]
    assert "menus" in page.notes[0]


def test_groups_repeats_and_text_that_looks_like_markup():
    html = """<footer><a href=/legal>Legal</a></footer><nav aria-label="[x](y)"><a href=n>N</a></nav>
    <a href=a>](https://evil.test/) &lt;b></a><a href=a?utm_source=x>Again</a><a href=r.pdf>R</a>
    <a href=https://b.test/>https://b.test/</a><a href=out data-method=post>Out</a><a href=#own>Own</a>"""
    listed = link_list(read(html, links=True))
    assert [line for line in listed.markdown.split("\n") if line] == [
        "## Content",
        r"- [\]\(https://evil.test/) \<b>](https://a.test/docs/a)",
        r"## Navigation: [x]\(y)",
        "- [N](https://a.test/docs/n)",
        "## Files",
        "- [R](https://a.test/docs/r.pdf)",
        "## Other sites",
        "- <https://b.test/>",
        "## Footer",
        "- [Legal](https://a.test/legal)",
        "## Actions (opening one may change something)",
        "- [Out](https://a.test/docs/out)",
    ]
    assert "6. 1 more point into this page" in listed.notes[0]


@pytest.mark.parametrize(
    ("query", "found"),
    [("policies", "a"), ("休暇", "b"), ("expenses", "expenses"), ("files", "c.pdf"), ("docs", "all")],
)
def test_a_query_filters_and_counts(query, found):
    html = (
        "<a href=a>Travel policy</a><a href=b>有給休暇の申請</a><a href=expenses>Money</a><a href=c.pdf>C</a>"
    )
    listed = link_list(read(html, links=True), query)
    count = 4 if found == "all" else 1
    assert listed.notes[0] == f"{count} of 4 links match the query; {4 - count} are left out."
    assert found == "all" or listed.links[0].url.endswith(f"/{found}")


def test_a_long_list_comes_in_parts_and_is_not_stored(mcp, site):
    menu = "".join(f"<a href=/p{n}>Page {n}</a>" for n in range(1500))
    url = site.page(site.local("/"), f"<nav hidden>{menu}</nav>" + article("Pears"))
    replies = [mcp.call("convert_url", url=url, links=True).text]
    while call := re.search(r'read_page\(id="([\w-]+)", part=(\d+)\)$', replies[-1]):
        replies.append(mcp.call("read_page", id=call[1], part=int(call[2])).text)
    assert len(replies) > 1 and re.findall(r"\[Page (\d+)", "".join(replies)) == list(map(str, range(1500)))
    stored = History().read(re.search(r"Id: (\w+)", replies[0])[1])[1]
    assert "orchard" in stored.markdown and "Page 1" not in stored.markdown
    assert "Changed" not in mcp.call("convert_url", url=url).text


@pytest.mark.parametrize(
    "html",
    [
        "<nav><a href=/a>A</a></nav>",
        "<frameset><frame src=/a></frameset>",
    ],
)
def test_a_page_that_is_only_a_menu_has_links(cli, site, html):
    url = site.page(site.local("/"), html)
    record = json.loads(cli("convert", "--direct", "--links", "--json", url).stdout)
    assert [link["url"] for link in record["links"]] == [site.local("/a")]


def test_hidden_links_in_a_tab(chain):
    chain.site.page("http://frame.test/f/", article("F") + "<p style=display:none><a href=in>In --></a>")
    url = chain.site.page(
        "http://links.test/d/",
        article("Pears")
        + """<style>.closed {display: none} .unseen {visibility: hidden}</style><nav aria-label=Guide>
        <ul class=closed><li><a href="#/route">Route</a><a href=out data-method=post>Out</a><p id=host></ul>
        <a class=unseen href=faint><b>Faint</b></a></nav><iframe src=http://frame.test/f/></iframe>
        <script>host.attachShadow({mode: "closed"}).innerHTML = "<a href=shadow>Shadow</a>"</script>""",
    )
    text = chain.convert(url, links=True).text
    guide = text.split("## Navigation: Guide")[1].split("##")[0]
    assert sorted(re.findall(r"\[(\w+)\]\(http://links.test/d/(.*)\)", guide)) == [
        ("Faint", "faint"),
        ("Route", "#/route"),
        ("Shadow", "shadow"),
    ]
    assert "[In -->](http://frame.test/f/in)" in text and "[Out]" in text.split("## Actions")[1]
    assert "Route" not in chain.convert(url, full=True).text
    batch = chain.mcp.call("agent_batch_convert", urls=[url], links=True, query="shadow").text
    assert "[Shadow]" in batch and "[Faint]" not in batch


@pytest.mark.parametrize("name", ["side-nav", "flyout-menu", "mobile-menu"])
def test_a_menu_is_known_by_its_name(name):
    assert links_of(f"<div id={name}><a href=a>A</a></div>")["a"][1] == "Navigation"


def test_a_list_of_links_offers_no_changes():
    page = read("<a href=a>A</a>", links=True)
    page.standing = ["Changed since 2027-01-01."]
    assert not link_list(page).standing
