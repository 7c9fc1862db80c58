import pytest

from tests.support.replay import Replay, assert_sample_holds, sample, sample_entry
from tests.support.site import Reply, article
from web2md.core.errors import BridgeError
from web2md.sites.kit.site import Address
from web2md.sites.wikipedia import SITE

URL = "https://de.wikipedia.org/wiki/Birne"
PAGE = r"""<h1 id=firstHeading>Birnen</h1><div id=mw-content-text><div class=mw-parser-output>
<section data-mw-section-id=0><table class=infobox><tr><th>Familie<td><ul><li>Rosen</ul>
<tr><th>Arten<td>28</table>
<p>Obst.<sup class="mw-ref reference"><a href="./Birnen#cite_note-1">[1]</a></sup></p>
<dl><dd><span class=mwe-math-element><span style="display:none"><math alttext="{\displaystyle a^2}"></math>
</span><img alt="{\displaystyle a^2}" src="//wikimedia.org/a.svg"></span>.</dd></dl>
<h2>Belege<span class=mw-editsection>Bearbeiten</span></h2><ol class=references><li id=cite_note-1>
<span class=mw-cite-backlink><a href="./Birnen#cite_ref-1">↑</a></span> Ein Buch.</ol>
<div class=navbox>Kernobst</div></section></div><div class=printfooter>Abgerufen</div></div>"""


@pytest.mark.parametrize("name", ["legacy-markdown", "legacy-math", "parsoid-read-view", "parsoid-rest"])
def test_recorded_replies(name):
    entry, replay = sample_entry(f"wikipedia/{name}.html"), Replay()
    replay.page(entry["request_url"], sample(entry["file"]))
    assert_sample_holds(entry["file"], replay.text(entry["page_url"]))
    assert not replay.tabs


@pytest.mark.parametrize("has_browser", [True, False])
def test_infobox_maths_and_references(has_browser):
    replay = Replay(has_browser)
    replay.page(URL, PAGE)
    document = replay.read(URL)
    assert (document.title, document.via, len(replay.sent)) == ("Birnen", "Wikipedia page", 1)
    assert "| Familie | Rosen |" in document.markdown
    assert document.markdown.endswith("Obst.[^1]\n\n$$a^2$$\n\n## Belege\n\n[^1]: Ein Buch.")


@pytest.mark.parametrize(
    ("url", "is_owned"),
    [
        ("en.m.wikipedia.org/wiki/AC/DC", True),
        ("zh.wikipedia.org/zh-tw/梨", True),
        ("en.wikipedia.org/w/index.php?title=Pear&oldid=5", True),
        ("en.wikipedia.org/w/index.php?title=Pear&action=history", False),
        ("en.wikipedia.org/w/index.php?title=Pear&diff=6", False),
        ("en.wikipedia.org/wiki/Special:Search", False),
        ("notwikipedia.org/wiki/Pear", False),
        ("en.wikipedia.org.example.com/wiki/Pear", False),
    ],
)
def test_addresses(url, is_owned):
    assert SITE.owns(Address(f"https://{url}")) == is_owned


def test_a_refused_fetch_is_read_in_a_tab():
    replay, replies = Replay(), iter([Reply("", 403), Reply(PAGE)])
    replay.route(URL, lambda seen: next(replies))
    document = replay.read(URL)
    assert "Obst.[^1]" in document.markdown
    assert document.notes == ["Read in a tab, as the fetched page would not do: HTTP 403."]


def test_the_api_is_asked_for_the_same_revision():
    replay = Replay()
    replay.page("https://en.wikipedia.org/api/rest_v1/page/html/AC%2FDC/5", PAGE)
    assert replay.read("https://en.m.wikipedia.org/w/index.php?title=AC/DC&oldid=5").via == "Wikipedia API"


def test_unknown_markup_is_read_the_generic_way():
    replay = Replay()
    replay.page(URL, article("Birnen"))
    assert (replay.read(URL).via, len(replay.tabs)) == ("tab", 1)


def test_a_missing_article_is_an_error():
    with pytest.raises(BridgeError, match="404"):
        Replay().read(URL)


def test_a_special_page_in_any_language_is_read_as_a_plain_page():
    replay = Replay()
    html = article("Suche").replace("<main>", '<body class="ns-special"><main>')
    document = replay.read(replay.page("https://de.wikipedia.org/wiki/Spezial:Suche", html))
    assert (document.via, document.notes) == ("tab", [])


def test_through_chromium(chain):
    chain.site.page(URL, PAGE)
    record, tabs = chain.read_counting_tabs(URL)
    assert (record["via"], tabs) == ("Wikipedia page", 0)
    assert "$$a^2$$" in record["markdown"]
