import json
from html import escape

import pytest

from tests.support.forums.discourse import FORUM, URL, serve, topic
from tests.support.replay import Replay, assert_sample_holds, sample, sample_entry
from tests.support.site import article
from web2md.sites import discourse

GENERATOR = '<title>Pruning</title><meta name="generator" content="Discourse 3.4">'


@pytest.mark.parametrize("name", ["topic-page.html", "topic-from-preloaded.json", "topic-with-table.json"])
def test_recorded_replies(name):
    web, entry = Replay(), sample_entry(f"discourse/{name}")
    web.page(entry["request_url"], sample(entry["file"]))
    text = web.text(entry["page_url"])
    assert_sample_holds(entry["file"], text)
    assert "Via: Discourse" in text


@pytest.mark.parametrize(
    "path", ["/t/pruning/7", "/t/7", "/t/7/30", "/t/pruning/7/30?u=ann", "/talk/t/pruning/7/"]
)
def test_every_post_in_order(path):
    web = serve(Replay(), 65, FORUM + "/talk" * path.startswith("/talk"))
    document = web.read(FORUM + path)
    texts = [line for line in document.markdown.split("\n") if line.startswith("Text")]
    assert texts == [f"Text {number}." for number in range(1, 66)]
    assert (document.notes, web.tabs, len(web.sent)) == ([], [], 4)
    assert ("post 30 · linked" in document.markdown) == ("/30" in path)


def test_a_failed_batch_keeps_the_rest():
    web = serve(Replay(), 500)
    web.page(f"{FORUM}/t/7/posts.json", "", status=500)
    assert web.read(URL).notes == ["Not read: some posts (HTTP 500).", "Not read: 480 of 500 posts."]
    assert len(web.sent) == 8


def test_a_huge_topic_is_read_around_the_linked_post_with_pauses(monkeypatch):
    monkeypatch.setattr(discourse, "_WINDOW_SECONDS", 0.1)
    web = serve(Replay(), 5000)
    document = web.read(f"{URL}/4000")
    assert "Text 1." in document.markdown and "Text 4000." in document.markdown
    assert document.notes == ["Not read: 2,980 of 5,000 posts; reading stops at about 2,000."]
    assert web.requests[50].time - web.requests[49].time >= 0.09


def test_what_discourse_adds_to_a_post():
    cooked = (
        '<p>Hi <a class="mention" href="/u/bo">@bo</a> <img class="emoji" alt=":pear:" src="/e.png"></p>'
        '<div><a class="lightbox" href="/big.png"><img src="/big.png" alt="Tree">'
        '<div class="meta">800×600 9 KB</div></a></div>'
        '<aside class="onebox"><header><a href="https://example.org/a">example.org</a></header><article>'
        '<img src="/thumb.png"><h3><a href="https://example.org/a">Saws</a></h3>'
        "<p>All about saws.</p></article></aside>"
        '<p><span class="math">a_1 * b_2</span></p>'
    )
    assert serve(Replay(), 1, cooked=cooked).read(URL).markdown == (
        f"### u1 · post 1\n\nHi @bo :pear:\n\n![Tree]({FORUM}/big.png)\n\n"
        "> [Saws](https://example.org/a)\n>\n> All about saws.\n\n$a_1 * b_2$"
    )


def preloaded_page(holder):
    data = json.dumps({"topic_7": json.dumps(topic(2))})
    if holder == "script":
        return f'{GENERATOR}<script type="application/json" id="data-preloaded">{data}</script>'
    return f'{GENERATOR}<div hidden id="data-preloaded" data-preloaded="{escape(data)}"></div>'


@pytest.mark.parametrize("holder", ["script", "attribute"])
def test_the_pages_own_data_follows_a_failed_api(holder):
    web = Replay(is_browser=False)
    web.page(f"{FORUM}/t/7.json", "<form>Log in</form>")
    web.page(URL, preloaded_page(holder))
    document = web.read(URL)
    assert "Text 2." in document.markdown
    assert document.notes == ["Discourse API failed: a web page came in place of data."]


def test_posts_on_the_page_come_last_with_a_warning():
    web = Replay()
    web.page(
        URL,
        f'{GENERATOR}<div class="topic-post"><p class="names"><a>bo</a></p>'
        '<div class="cooked">Cut.</div></div>',
    )
    document = web.read(URL)
    assert document.markdown == "### bo\n\nCut."
    assert "Not read: any posts beyond" in document.notes[-1]


def test_another_site_with_such_an_address_stays_generic():
    web = Replay()
    web.page(f"{FORUM}/t/7.json", {"title": "A ticket"})
    web.page(URL, article("Pruning"))
    document = web.read(URL)
    assert "dormant" in document.markdown and document.notes == []
    assert {seen.host for seen in web.requests} == {"forum.example.org"}


def test_through_chromium(chain):
    serve(chain.site, 45)
    record, tabs = chain.read_counting_tabs(URL)
    assert (record["via"], tabs) == ("Discourse API", 0)
    assert "Text 45." in record["markdown"]


@pytest.mark.parametrize("holder", ["script", "attribute"])
def test_the_page_through_chromium(chain, holder):
    url = chain.site.page(f"https://{holder}.example.org/t/pruning/7", preloaded_page(holder))
    record, _ = chain.read_counting_tabs(url)
    assert record.get("via") == "Discourse page", record
    assert "Text 2." in record["markdown"]
