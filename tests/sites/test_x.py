import pytest

from tests.support.replay import Replay, assert_sample_holds, sample, sample_entry
from tests.support.site import article
from web2md.sites.kit.site import Address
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
    assert document.notes == ["Not read: 7 of 9 replies; the page showed no more."]


def light(user, number, text, more=""):
    return (
        f'<article data-tweet-id="{number}"><a href="/{user}"><img alt="user avatar" src="/a.jpg"></a>'
        f'<div><a href="https://x.com/{user}">{user.title()}</a> <a href="https://x.com/{user}">@{user}</a></div>'
        f'<div dir="auto" style="white-space:pre-wrap"><span>{text}</span></div>{more}'
        f'<a href="/{user}/status/{number}">19h</a><a href="/{user}/status/{number}/analytics">5K Views</a>'
        '<button aria-label="Like">77</button></article>'
    )


LIGHT_CONVERSATION = "<!doctype html><meta charset=utf-8><title>Ann on X</title>" + "".join(
    (
        light("bob", 1, "The question"),
        light(
            "ann",
            2,
            'One\nTwo <a href="/bob">@bob</a>',
            '<meta itemprop="datePublished" content="2026-01-02T03:04:05.000Z">'
            '<a href="/ann/status/2/photo/1"><img alt="Pear" src="https://pbs.twimg.com/media/p"></a>'
            f'<a href="https://example.org/saws">All about saws</a>{light("cy", 9, "Quoted words")}'
            "<button>Read 1,139 replies</button>",
        ),
        light("bob", 2087019202557227329, "Thanks", "<button>Show more</button>"),
        "<h2>Discover more</h2>",
        light("dee", 5, "Recommended"),
    )
)
LIGHT_MARKDOWN = (
    "### Bob (@bob)\n\nThe question\n\n### Ann (@ann) · 2026-01-02 03:04\n\nOne  \nTwo @bob\n\n"
    "![Pear](https://pbs.twimg.com/media/p)[All about saws](https://example.org/saws)\n\n"
    "> Quoting Cy (@cy)\n>\n> Quoted words\n\n## Replies\n\n### Bob (@bob) · 2026-08-11 03:32\n\nThanks\n\n"
    "[Show more](https://x.com/bob/status/2087019202557227329)"
)


@pytest.mark.parametrize("id_attribute", ["data-tweet-id", "data-other"])
def test_a_conversation_in_the_light_markup(id_attribute):
    site = Replay()
    document = site.read(site.page(URL, LIGHT_CONVERSATION.replace("data-tweet-id", id_attribute)))
    assert (document.markdown, document.author) == (LIGHT_MARKDOWN, "Ann (@ann)")
    assert document.notes == [
        "Not read: 1,138 of 1,139 replies; the page showed no more.",
        'Not read: the end of 1 of the posts; "Show more" links to the whole text.',
    ]


def test_a_long_article_in_the_light_markup():
    site = Replay()
    body = '<h1>Pruning</h1><div class="x-article-body"><h2>Tools</h2><p>A saw.</p></div>'
    document = site.read(site.page(URL, light("ann", 2, "", body)))
    assert (document.title, document.markdown) == ("Pruning", "## Tools\n\nA saw.")
    assert document.notes == ["Not read: any replies beyond the 0 that the page showed."]


def test_whoever_reposted_is_not_the_author():
    site = Replay()
    page = light("ann", 2, "Cut").replace(">", '><a href="/bob">Bob reposted</a>', 1)
    assert site.read(site.page(URL, page)).author == "Ann (@ann)"


def test_a_post_known_only_by_its_microdata():
    site = Replay()
    stated = {"url": URL, "articleBody": "Cut *now*"}
    metas = "".join(f'<meta itemprop="{name}" content="{value}">' for name, value in stated.items())
    site.page(URL, f'<article itemtype="https://schema.org/SocialMediaPosting">{metas}</article>')
    assert site.read(URL).markdown == "### @ann\n\nCut \\*now\\*"


def test_a_profile_in_the_light_markup_says_what_it_lacks():
    site = Replay()
    document = site.read(site.page("https://x.com/ann", LIGHT_CONVERSATION))
    assert (document.via, document.title) == ("X page", "Ann on X")
    assert "<https://x.com/ann/status/2>" in document.markdown
    assert "own details were not read" in document.notes[0]


def test_another_post_is_not_passed_off_as_the_one_asked_for():
    site = Replay()
    assert "X page failed" in site.text(site.page(URL, light("bob", 1, "Other") + article("Pruning")))


def test_the_light_markup_through_chromium(chain):
    record, _ = chain.read_counting_tabs(chain.site.page(URL, LIGHT_CONVERSATION))
    assert record["markdown"].strip() == LIGHT_MARKDOWN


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
