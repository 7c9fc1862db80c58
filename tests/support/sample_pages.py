"""Parts from which the tests of main content build their pages."""

import pytest

from web2md.convert.html import convert_html, parse
from web2md.convert.html.extract import candidates_of
from web2md.convert.html.extract.choice import Choice
from web2md.convert.html.metadata import Metadata

PUBLISHED = (
    '<title>Pruning pears</title><meta property="og:type" content="article">'
    '<meta name="description" content="A guide"><link rel="canonical" href="https://example.com/">'
)
DESCRIBED = '<title>Orchard</title><meta name="description" content="Run your orchard">'
CANONICAL = DESCRIBED + '<link rel="canonical" href="https://example.com/">'
NEWS = PUBLISHED + '<script type="application/ld+json">{"@type": "NewsArticle"}</script>'
any_head = pytest.mark.parametrize("head", ["", DESCRIBED, CANONICAL, PUBLISHED, NEWS], ids=list("bdcpn"))
app_head = pytest.mark.parametrize("head", ["", DESCRIBED, CANONICAL], ids=list("bdc"))
MENU = "<nav><a href=/a>Shop menu</a> <a href=/b>About us</a></nav>"
LONG_MENU = "<nav>" + "".join(f"<div><a href=/{n}>Aisle {n}</a></div>" for n in range(50)) + "</nav>"
PRODUCT = '<script type="application/ld+json">{"@type": "Product"}</script>'
FOOTER = "<footer><p>Copyright Orchard Ltd. All rights reserved.</p></footer>"


def sentence(number):
    return (
        f"Row {number} is pruned in late winter, while the trees are dormant and each branch is easy to see."
    )


def prose(first, count):
    return "".join(f"<p>{sentence(n)} {sentence(n + 500)}</p>" for n in range(first, first + count))


def links(label, count):
    return "<ul>" + "".join(f"<li><a href=/{n}>{label} {n}</a></li>" for n in range(count)) + "</ul>"


def read(body, head=""):
    return convert_html(f"<html><head>{head}</head><body>{body}</body></html>", "https://example.com/")


def check(body, head, expect, reject=()):
    markdown = read(body, head).markdown
    assert [text for text in expect if text not in markdown] == []
    assert [text for text in reject if text in markdown] == []
    return markdown


def choice_of(html, chance_of):
    """Every block kept, with the given chances, so that a refit cannot hide what a pass does."""
    page = candidates_of(parse(html))
    choice = Choice(page, [chance_of(block.text) for block in page.blocks], Metadata("", "", "", ""))
    choice.keep = [True] * len(page.blocks)
    return choice
