import pytest

from tests.support.forums.reddit import API, URL, WWW, comment, listing, post, thread
from tests.support.replay import Replay, assert_sample_holds, sample, sample_entry
from tests.support.site import Reply, article, redirect
from web2md.sites.kit.site import Address
from web2md.sites.reddit import SITE

MORE = f"{WWW}/api/morechildren.json"


def more(*ids, parent="t3_abc"):
    return {"kind": "more", "data": {"children": list(ids), "parent_id": parent}}


def things(items):
    return Reply({"json": {"data": {"things": list(items)}}})


def serving(reply, is_browser=True):
    web = Replay(is_browser)
    web.page(API, reply)
    return web


def test_recorded_thread_with_its_stubs():
    web, first, second = Replay(), "reddit/thread-with-more-stubs.json", "reddit/thread-morechildren.json"
    web.page(f"{WWW}/comments/3hahrw.json", sample(first))
    web.page(MORE, sample(second))
    text = web.text(sample_entry(first)["page_url"])
    assert_sample_holds(first, text)
    assert_sample_holds(second, text)
    assert web.tabs == []


@pytest.mark.parametrize(
    ("name", "served_at"),
    [
        ("listing-hot.json", f"{WWW}/r/AskReddit/hot.json"),
        ("old-reddit-thread.html", None),
        ("shreddit-post-no-comments.html", None),
    ],
)
def test_recorded_listing_and_pages(name, served_at):
    web, url = Replay(), sample_entry(f"reddit/{name}")["page_url"]
    web.page(served_at or url, sample(f"reddit/{name}"))
    text = web.text(url)
    assert_sample_holds(f"reddit/{name}", text)
    assert f"Via: Reddit {'API' if served_at else 'page'}" in text


def test_both_kinds_of_stub_are_expanded_in_place():
    first = comment("a", more("b", parent="t1_a"))
    web = serving(thread(first, comment("c", more(parent="t1_c")), num_comments=4))
    web.page(MORE, things([comment("b", parent="t1_a")]))
    web.page(f"{WWW}/comments/abc/_/c.json", thread(comment("c", comment("d"))))
    document = web.read(URL)
    assert document.markdown.endswith(
        "### bya · 2 points\n\nText a.\n\n- **byb** · 2 points\n  Text b.\n\n"
        "### byc · 2 points\n\nText c.\n\n- **byd** · 2 points\n  Text d."
    )
    assert document.notes == []


def test_ids_go_a_hundred_at_a_time_up_to_the_bound():
    web = serving(thread(more(*(f"c{n}" for n in range(2500))), num_comments=2500))
    web.route(MORE, lambda seen: things(map(comment, seen.query["children"][0].split(","))))
    assert web.read(URL).notes == ["Not read: 500 of 2,500 comments; reading stops at about 2,000."]
    assert len(web.seen(MORE)) == 20


def test_endless_stubs_end():
    web = serving(thread(more("x"), num_comments=9))
    web.route(MORE, lambda seen: things([more(seen.query["children"][0] + "x")]))
    assert web.read(URL).notes == ["Not read: 9 of 9 comments; reading stops after 50 requests."]


def test_a_failed_follow_up_keeps_the_rest():
    text = serving(thread(comment("a"), more("b"), num_comments=2)).text(URL)
    assert "Text a." in text and "Not read: some replies (HTTP 404)" in text and "1 of 2 comments" in text


@pytest.mark.parametrize(
    "url", [f"{WWW}/r/orchard/s/Xy1", "https://redd.it/abc", "https://old.reddit.com/comments/abc"]
)
def test_other_links_to_a_thread(url):
    web = serving(thread(comment("a")))
    web.page(f"{WWW}/r/orchard/s/Xy1", redirect(f"{URL}?share_id=1"))
    document = web.read(url)
    assert (document.via, document.url, web.tabs) == ("Reddit API", URL, [])


def test_a_link_to_one_comment():
    web = Replay()
    web.page(f"{WWW}/comments/abc/_/b.json", thread(comment("a", comment("b")), num_comments=90))
    document = web.read(f"{WWW}/r/orchard/comments/abc/comment/b/")
    assert "**byb** · 2 points · linked" in document.markdown
    assert document.notes == ["Not read: the thread outside this one comment's branch."]


def test_galleries_crossposts_and_tags_written_as_text():
    gallery = {"gallery_data": {"items": [{"media_id": "m", "caption": "Pear"}]}}
    original = post(
        selftext="First told here.", media_metadata={"m": {"s": {"u": "https://i.redd.it/m.jpg"}}}, **gallery
    )
    tags = comment("a", body="Use <!-- this", body_html="<p>Use &lt;!-- this</p>")
    text = serving(thread(tags, crosspost_parent_list=[original["data"]])).text(URL)
    assert "First told here.\n\n![Pear](https://i.redd.it/m.jpg)" in text and "!-- this" in text


def test_a_listing_keeps_its_options_and_names_the_next_page():
    web = Replay()
    said = comment("a", link_title="Grafting", permalink="/r/x/comments/g/_/a/")
    web.page(f"{WWW}/user/ann.json", listing(post(title="[A] *b*"), said, after="t1_a"))
    text = web.text(f"{WWW}/u/ann/?t=week")
    assert web.requests[0].query["t"] == ["week"]
    assert "Comment on: Grafting" in text and "Text a." in text and "\\*b" in text
    assert f"[Next page]({WWW}/user/ann?t=week&after=t1_a)" in text


NEW_PAGE = (
    '<shreddit-post post-title="Pruning" author="ann" comment-count="3">'
    '<div slot="text-body">When to cut?</div>'
    '</shreddit-post><faceplate-partial src="/svc/shreddit/comments/abc"></faceplate-partial>'
)
NEW_COMMENTS = (
    '<shreddit-comment depth="0"><shreddit-comment depth="1" author="bo" score="3">'
    '<p slot="comment">In March.</p>'
    "</shreddit-comment></shreddit-comment>"
)


@pytest.mark.parametrize(
    ("reply", "why"),
    [
        (Reply("<p>Blocked", 403), "HTTP 403"),
        (Reply({"reason": "private"}, 403), "the community is private"),
        (Reply("<form>Log in</form>"), "a web page came in place of data"),
        (Reply([listing(), listing()]), "the reply had an unexpected shape"),
    ],
)
def test_the_page_follows_a_failed_api(reply, why):
    web = serving(reply)
    web.page(URL, NEW_PAGE)
    web.page(f"{WWW}/svc/shreddit/comments/abc", NEW_COMMENTS)
    document = web.read(URL)
    assert document.markdown.endswith("]\n\n- **bo** · 3 points\n  In March.")
    assert document.notes[0] == f"Reddit API failed: {why}."
    assert document.notes[1].startswith("Not read: 1 of 3 comments")


def test_a_listing_from_its_page():
    web = Replay()
    web.page(f"{WWW}/r/orchard/", NEW_PAGE.replace("author=", 'permalink="/comments/abc" author='))
    assert f"1. [Pruning]({WWW}/comments/abc) · ann · 3 comments" in web.text(f"{WWW}/r/orchard/")


def test_unknown_markup_is_left_to_the_generic_page():
    web = Replay()
    web.page(URL, article("Pruning"))
    assert "dormant" in web.read(URL).markdown
    assert web.tabs == [URL]


@pytest.mark.parametrize(
    "url",
    [
        "https://notreddit.com/comments/abc",
        "https://reddit.com.example.org/comments/abc",
        "https://i.redd.it/abc",
        "https://ads.reddit.com/",
        f"{WWW}/r/orchard/wiki/index",
    ],
)
def test_other_addresses_are_not_claimed(url):
    assert not SITE.owns(Address(url))


def test_through_chromium(chain):
    chain.site.page(API, thread(comment("a"), more("b")))
    chain.site.page(MORE, things([comment("b")]))
    chain.site.page(f"{WWW}/r/orchard/s/Xy1", redirect(URL))
    for url in (URL, f"{WWW}/r/orchard/s/Xy1"):
        record, tabs = chain.read_counting_tabs(url)
        assert (record["via"], tabs) == ("Reddit API", 0)
        assert "Text b." in record["markdown"]


def test_the_page_through_chromium(chain):
    url = chain.site.page(f"{WWW}/r/orchard/comments/xyz/pruning/", NEW_PAGE + NEW_COMMENTS)
    record, tabs = chain.read_counting_tabs(url)
    assert (record["via"], tabs) == ("Reddit page", 1)
    assert "When to cut?" in record["markdown"] and "- **bo** · 3 points\n  In March." in record["markdown"]
