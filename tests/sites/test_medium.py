import json

import pytest

from tests.support.replay import Replay, assert_sample_holds, sample, sample_entry
from tests.support.site import Reply
from web2md.sites.kit.site import Address
from web2md.sites.medium import SITE

URL = "https://medium.com/@ann/on-pears-0123456789ab"
CUSTOM = "https://orchard.example/on-pears-0123456789ab"
BODY = "Pears ripen off the tree.\n\n![](https://miro.medium.com/2.png)\n\n```\npick()\nwait()\n```"


def story(more="", paragraphs=(), is_preview=False):
    content = {"isLockedPreviewOnly": is_preview, "bodyModel": {"paragraphs": paragraphs}}
    state = json.dumps({"Post:0123456789ab": {"content({})": content}})
    return f"""<meta property="al:android:app_name" content="Medium"><article>
    <div><p>Member-only story</p></div><h1 data-testid=storyTitle>On Pears</h1>
    <div class=speechify-ignore><a data-testid=authorName>Ann</a> 6 min read</div>
    <p class=pw-post-body-paragraph>Pears ripen off the tree.</p>
    <figure><div role=button><span class=speechify-ignore>Press enter</span><picture>
    <source srcset="https://miro.medium.com/1.png 640w, https://miro.medium.com/2.png 1400w"><img alt="">
    </picture></div></figure><div><h2>Get Ann’s stories in your inbox</h2><p>Join Medium.</p></div>
    <pre><span id=a1>pick()<br>wait()</span></pre>{more}</article>
    <script>window.__APOLLO_STATE__ = {state}</script>"""


def read(*replies, has_browser=True):
    replay, pending = Replay(has_browser), iter(replies)
    replay.route(URL, lambda seen: Reply(reply) if isinstance(reply := next(pending), str) else reply)
    return replay.read(URL), len(replay.tabs)


@pytest.mark.parametrize("name", ["medium/story-2025.html", "medium/story-with-apollo-state.html"])
def test_recorded_replies(name):
    entry, replay = sample_entry(name), Replay()
    replay.page(entry["request_url"], sample(name))
    text = replay.text(entry["page_url"])
    assert_sample_holds(name, text)
    assert "min read" not in text


@pytest.mark.parametrize("has_browser", [True, False])
def test_the_story_alone(has_browser):
    document, tabs = read(story(), has_browser=has_browser)
    assert (document.title, document.author, document.markdown) == ("On Pears", "Ann", BODY)
    assert (document.notes, tabs) == ([], 0)


@pytest.mark.parametrize(
    ("url", "is_owned"),
    [
        ("ann.medium.com/on-pears-0123456789ab?sk=1", True),
        ("medium.com/p/0123456789ab", True),
        ("medium.com/@ann", False),
        ("medium.com/@ann/list/pears-0123456789ab", False),
        ("notmedium.com/p/0123456789ab", False),
        ("medium.com.example.com/p/0123456789ab", False),
    ],
)
def test_addresses(url, is_owned):
    assert SITE.owns(Address(f"https://{url}")) == is_owned


@pytest.mark.parametrize(
    "first",
    [Reply("", 403), "<p>Just a moment</p>", story(paragraphs=[{"type": "P", "text": "word " * 200}])],
)
def test_a_refused_or_partial_page_is_read_in_a_tab(first):
    document, tabs = read(first, story("<p id=b>The end.</p>"))
    assert (document.markdown, tabs) == (f"{BODY}\n\nThe end.", 1)
    assert document.notes[0].startswith("Read in a tab")


def test_a_listing_that_no_tab_loads_is_linked_and_noted():
    embed = {"type": "IFRAME", "iframe": {"mediaResource": {"id": "c0de", "title": "pick.py"}}}
    document, _ = read(story("<figure><div></div></figure>", [embed]), Reply("", 500))
    assert document.markdown.endswith("[pick.py](https://medium.com/media/c0de)")
    assert "1 of its embeds" in document.notes[0]


@pytest.mark.parametrize(
    "page", [story(is_preview=True), story("<div><h2>Create an account to read the full story.</h2></div>")]
)
def test_a_preview_says_so(page):
    document, _ = read(page)
    assert document.markdown == BODY
    assert "Not read: all but a preview" in document.notes[0]


def test_a_story_that_quotes_the_wall_is_no_preview():
    document, _ = read(story("<p id=b>Create an account to read the full story, it said.</p>"))
    assert document.markdown.endswith("it said.")
    assert not document.notes


@pytest.mark.parametrize(("url", "expected_tabs"), [(URL, 0), (CUSTOM, 1)])
def test_through_chromium(chain, url, expected_tabs):
    chain.site.page(url, story())
    record, tabs = chain.read_counting_tabs(url)
    assert (record["via"], tabs) == ("Medium page", expected_tabs)
    assert record["markdown"].startswith("Pears ripen off the tree.\n\n![](https://miro.medium.com/")
    assert record["markdown"].endswith("```\npick()\nwait()\n```")
