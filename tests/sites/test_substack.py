import html
import json

import pytest

from tests.support.replay import Replay, assert_sample_holds, sample, sample_entry
from tests.support.site import Reply
from web2md.sites.kit.site import Address
from web2md.sites.substack import SITE

HOME, CUSTOM = "https://ann.substack.com", "https://orchard.example"
URL, API, COMMENTS = f"{HOME}/p/pears", f"{HOME}/api/v1/posts/pears", f"{HOME}/api/v1/post/7/comments"
BY_ID = "https://substack.com/api/v1/posts/by-id/7"
PAGE = """<link rel=preconnect href="https://substackcdn.com"><h1 class=post-title>On Pears</h1>
<div class="body markup"><p>From the page.</p></div>"""


def post(**fields):
    return {"id": 7, "slug": "pears", "title": "On Pears", "body_html": "<p>Pears ripen.</p>", **fields}


def read(reply, comments=None):
    replay = Replay()
    replay.page(API, reply)
    replay.page(URL, PAGE)
    if comments:
        replay.page(COMMENTS, {"comments": comments})
    return replay.read(URL)


@pytest.mark.parametrize("name", ["post-with-preloads.html", "post-paywalled.html", "api-post-by-id.json"])
def test_recorded_replies(name):
    entry, replay = sample_entry(f"substack/{name}"), Replay()
    replay.page(entry["request_url"], sample(entry["file"]))
    text = replay.text(entry["page_url"])
    assert_sample_holds(entry["file"], text)
    assert ("Not read: all but a preview" in text) == ("paywalled" in name)
    assert not replay.tabs


@pytest.mark.parametrize("has_browser", [True, False])
@pytest.mark.parametrize(
    "url", [f"{URL}?r=1", "https://open.substack.com/pub/ann/p/pears", "https://substack.com/home/post/p-7"]
)
def test_every_address_gives_the_post_and_its_comments(url, has_browser):
    replay = Replay(has_browser)
    replay.page(API, post(comment_count=2))
    replay.page(BY_ID, {"post": post(comment_count=2), "publication": {"subdomain": "ann"}})
    thread = {"name": "Bo", "body": "# Yes", "children": [{"name": "Cy", "body": "No"}]}
    replay.page(COMMENTS, {"comments": [thread]})
    document = replay.read(url)
    assert document.markdown == "Pears ripen.\n\n## Comments\n\n### Bo\n\n\\# Yes\n\n- **Cy**\n  No"
    assert (document.notes, replay.tabs) == ([], [])


@pytest.mark.parametrize(
    "url", ["notsubstack.com/p/a", "substack.com.example.com/p/a", "a.substack.com/archive"]
)
def test_other_pages_are_left_alone(url):
    assert not SITE.owns(Address(f"https://{url}"))


def test_missing_comments_are_noted():
    assert read(post(comment_count=3), [{"body": "Yes"}]).notes == ["Not read: 2 of 3 comments."]
    document = read(post(comment_count=3))
    assert (document.markdown, document.notes[0]) == (
        "Pears ripen.",
        "Not read: the comments (HTTP 404).",
    )


def test_comments_are_bounded():
    (note,) = read(post(comment_count=2500), [{"body": "Yes"}] * 2500).notes
    assert note.startswith("Not read: 500 of 2,500")


def test_only_a_cut_post_is_called_a_preview():
    assert "(2 of 900 words" in read(post(audience="only_paid", wordcount=900)).notes[0]
    assert not read(post(audience="only_paid", wordcount=2)).notes


@pytest.mark.parametrize("reply", [Reply("", 403), "<p>Sign in</p>", {}, post(body_html=None, subtitle="Hm")])
def test_a_failed_api_gives_way_to_the_page(reply):
    document = read(reply)
    assert (document.via, document.markdown) == ("Substack page", "From the page.")
    assert document.notes[0].startswith("Substack API failed")


def test_what_scripts_would_fill_in():
    def embed(tag, **data):
        return f'<{tag} data-attrs="{html.escape(json.dumps(data))}"></{tag}>'

    body = f"""<p>By {embed("span", name="Bo", url=None)}<a class=footnote-anchor href="#footnote-1">1</a></p>
    {embed("div", persistentExpression="a^2")}<p class=button-wrapper><a href="/subscribe">Subscribe</a></p>
    <div class=footnote><a id=footnote-1 class=footnote-number>1</a><div><p>A friend.</p></div></div>"""
    assert read(post(body_html=body)).markdown == "By Bo[^1]\n\n$$a^2$$\n\n[^1]: A friend."


def test_a_custom_domain_uses_the_login_on_substack():
    replay = Replay()
    replay.page(f"{CUSTOM}/p/pears", PAGE)
    replay.page(f"{CUSTOM}/api/v1/posts/pears", post(audience="only_paid", wordcount=4))
    replay.page(
        BY_ID, {"post": post(audience="only_paid", wordcount=4, body_html="Pears ripen when picked.")}
    )
    document = replay.read(f"{CUSTOM}/p/pears")
    assert (document.markdown, document.notes) == ("Pears ripen when picked.", [])


@pytest.mark.parametrize(("origin", "expected_tabs"), [(HOME, 0), (CUSTOM, 1)])
def test_through_chromium(chain, origin, expected_tabs):
    chain.site.page(f"{origin}/p/pears", PAGE)
    chain.site.page(f"{origin}/api/v1/posts/pears", post())
    record, tabs = chain.read_counting_tabs(f"{origin}/p/pears")
    assert (record["via"], record["markdown"], tabs) == ("Substack API", "Pears ripen.", expected_tabs)
