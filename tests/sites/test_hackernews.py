import pytest

from tests.support.forums.hackernews import ALGOLIA, URL, node, row, story
from tests.support.replay import Replay, assert_sample_holds, sample, sample_entry
from tests.support.site import Reply
from web2md.sites.hackernews import SITE
from web2md.sites.kit.site import Address


@pytest.mark.parametrize(
    "name", ["algolia-story.json", "algolia-comment-root.json", "item-page.html", "newest-listing.html"]
)
def test_recorded_replies(name):
    web, entry = Replay(), sample_entry(f"hackernews/{name}")
    web.page(entry["request_url"], sample(entry["file"]))
    assert_sample_holds(entry["file"], web.text(entry["page_url"]))
    assert web.tabs == []


def test_algolia_is_asked_when_the_comments_markup_has_changed():
    web = Replay()
    web.page(URL, story(row(2).replace("comtr", "remark"), stated=1))
    web.page(ALGOLIA, node(1, node(2), title="Pears"))
    document = web.read(URL)
    assert (document.via, web.tabs) == ("Hacker News Algolia API", [])
    assert "Text 2." in document.markdown


def test_a_branch_goes_on_across_pages():
    web, pages = Replay(is_browser=False), {"1": story(row(2), more="item?id=1&p=2"), "2": story(row(3, 1))}
    web.route(URL, lambda seen: Reply(pages[seen.query.get("p", "1")[0]]))
    document = web.read(URL)
    assert document.markdown == (
        "- Points: 9\n- Comments: 2\n\nWhich kind?\n\n## Comments\n\n"
        "### u2 · 2024-02-03 16:43\n\nText 2.\n\n- **u3** · 2024-02-03 16:43\n  Text 3."
    )
    assert (document.title, document.author, document.notes) == ("Ask HN: Pears?", "ann", [])
    assert not any(request.cookies for request in web.sent)


@pytest.mark.parametrize(
    ("more", "requests"), [("item?id=1&p=2", 2), ("gone", 2), ("https://example.org/item", 1)]
)
def test_a_next_page_that_repeats_fails_or_is_elsewhere(more, requests):
    web = Replay()
    web.page(URL, story(row(2), more=more))
    assert web.read(URL).notes[-1] == "Not read: 1 of 2 comments."
    assert len(web.sent) == requests


def test_a_shortened_link_is_given_whole():
    web = Replay()
    web.page(URL, story(row(2, text='<a href="https://example.org/long/path">https://example.org/lo...</a>')))
    assert "\n<https://example.org/long/path>" in web.text(URL)


def test_a_poll():
    option = '<tr><td class="comment">Bosc<tr><td><span class="comhead"><span class="score">4 points</span>'
    web = Replay()
    web.page(URL, story(stated=0).replace("</table>", f"{option}</table>", 1))
    assert web.read(URL).markdown.endswith("Which kind?\n\n- Bosc (4 points)")


def test_a_comment_as_the_root():
    web = Replay()
    root = row(1).replace(" comtr", "").replace('"onstory">', '"onstory"><a href="item?id=9">Pears</a>')
    web.page(URL, f'<table class="fatitem">{root}</table><table>{row(2)}</table>')
    document = web.read(URL)
    assert document.title == "Comment by u1 on: Pears"
    assert document.markdown.startswith(
        "Story: <https://news.ycombinator.com/item?id=9>\n\nText 1.\n\n## Comments"
    )


@pytest.mark.parametrize("refusal", [Reply("Sorry.", 503), Reply("Sorry."), Reply("")])
def test_algolia_follows_ranked_and_checked_for_lag(refusal):
    web = Replay()
    web.page(URL, refusal)
    web.page(ALGOLIA, node(1, node(2), node(3, node(4), text=None), node(5, text=None), title="Pears"))
    web.page("https://hacker-news.firebaseio.com/v0/item/1.json", {"kids": [3, 2], "descendants": 7})
    document = web.read(URL)
    assert document.via == "Hacker News Algolia API"
    assert document.markdown.endswith("- **u4**\n  Text 4.\n\n### u2\n\nText 2.")
    assert "Not read: 4 of 7 comments; Algolia's copy lags behind the site." in document.notes


@pytest.mark.parametrize(
    "url",
    [
        "https://news.ycombinator.com.example.org/item?id=1",
        "https://www.ycombinator.com/",
        "https://news.ycombinator.com/item?id=../x",
        "https://news.ycombinator.com/user?id=pg",
    ],
)
def test_other_addresses_are_not_claimed(url):
    assert not SITE.owns(Address(url))


def test_through_chromium(chain):
    chain.site.page(URL, story(row(2), row(3, 1)))
    record, tabs = chain.read_counting_tabs(URL)
    assert (record["via"], tabs) == ("Hacker News page", 0)
    assert "  Text 3." in record["markdown"]
