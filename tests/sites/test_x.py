import pytest

from tests.support.replay import Replay, assert_sample_holds, sample, sample_entry
from tests.support.site import article
from web2md.sites.site import Address
from web2md.sites.x import SITE

URL = "https://x.com/ann/status/2"


def contents(user, text):
    return (
        f'<div data-testid="User-Name"><div>{user.title()}</div><div>@{user}</div></div>'
        f'<div data-testid="tweetText" style="white-space:pre-wrap"><span>{text}</span></div>'
    )


def tweet(user, number, text, more=""):
    time = f'<a href="/{user}/status/{number}"><time datetime="2026-01-02T03:04:05Z">Jan 2</time></a>'
    return f'<article data-testid="tweet">{contents(user, text)}{more}{time if number else ""}</article>'


def timeline(*cells):
    return "<!doctype html><meta charset=utf-8>" + "".join(
        f'<div data-testid="cellInnerDiv">{c}</div>' for c in cells
    )


QUOTE = (
    f'<div role="link">{contents("cy", "Quoted words")}<time datetime="2020-01-01T00:00Z">old</time></div>'
)
CONVERSATION = timeline(
    tweet("bob", 1, "The question"),
    tweet(
        "ann",
        2,
        'One\nTwo <img alt="🌿" src="/e.svg">',
        QUOTE + '<div role="group" aria-label="9 replies">9</div>',
    ),
    tweet("ann", 3, "Continued"),
    tweet("shop", None, "Advert"),
    tweet("bob", 4, "Thanks"),
    tweet("bob", 4, "Thanks"),
    "<h2>Discover more</h2>",
    tweet("dee", 5, "Recommended"),
)


@pytest.mark.parametrize(
    "name", ["status-logged-out", "profile-logged-out", "article-logged-in", "conversation-fragment"]
)
def test_recorded_pages(name):
    name, site = f"x/{name}.html", Replay()
    text = site.text(site.page(sample_entry(name)["page_url"], sample(name)))
    assert_sample_holds(name, text)
    assert "Via: X page" in text


def test_conversation():
    site = Replay()
    document = site.read(site.page(URL, CONVERSATION))
    text = document.markdown
    assert (document.author, document.date) == ("Ann (@ann)", "2026-01-02 03:04")
    assert "> Quoting Cy (@cy) · 2020-01-01 00:00\n>\n> Quoted words" in text
    order = [text.index(words) for words in ("The question", "Two 🌿", "Continued", "## Replies", "Thanks")]
    assert order == sorted(order) and text.count("Thanks") == 1
    assert "Advert" not in text and "Recommended" not in text
    assert document.notes == ["2 of 9 replies were read; the page showed no more."]


def test_other_markup_falls_to_the_generic_page():
    site = Replay()
    text = site.text(site.page(URL, article("Pruning")))
    assert "X page failed" in text and "orchard" in text and len(site.tabs) == 1


def test_urls():
    for url in ("twitter.com/i/status/1", "x.com/ann/status/1/photo/1", "x.com/ann"):
        assert SITE.owns(Address(f"https://{url}"))
    for url in ("netflix.com/ann", "x.com/home", "help.x.com/en", "x.com/ann/followers"):
        assert not SITE.owns(Address(f"https://{url}"))


def test_through_chromium(chain):
    record, tabs = chain.read_counting_tabs(chain.site.page(URL, CONVERSATION))
    assert "One  \nTwo 🌿" in record["markdown"] and "> Quoted words" in record["markdown"]
    assert tabs == 1
