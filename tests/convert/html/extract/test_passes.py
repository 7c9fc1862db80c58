"""Each pass has a page that comes out wrong without it. The chances are given, so a refit changes nothing."""

from types import SimpleNamespace

import pytest

from tests.support.sample_pages import (
    CANONICAL,
    DESCRIBED,
    LONG_MENU,
    NEWS,
    PRODUCT,
    PUBLISHED,
    prose,
    read,
    sentence,
)
from web2md.convert.html import extract, parse
from web2md.convert.html.extract.passes import PASSES
from web2md.convert.html.metadata import read_metadata

# The pretend model gives these chances to blocks with these words, and is sure of all others.
CHANCES = {"Doubted": 0.01, "Middling": 0.76}
HEADLINE = "<h1>Pears</h1>"
STORY = f"<div>{HEADLINE}{prose(0, 12)}</div>"


@pytest.fixture(autouse=True)
def pretend_model(monkeypatch):
    def chances(page):
        return [
            next((chance for word, chance in CHANCES.items() if word in block.text), 0.99)
            for block in page.blocks
        ]

    monkeypatch.setattr(extract, "shipped_model", lambda: SimpleNamespace(chances=chances))


def amid(html):
    return f"<div>{HEADLINE}<div>{prose(0, 6)}</div>{html}<div>{prose(6, 6)}</div></div>"


def posts(author, last):
    texts = [sentence(n) * 4 for n in range(5)] + [last]
    return HEADLINE + "".join(
        f"<div class=post>{author.format(n=n)}<div class=body>{text}</div></div>"
        for n, text in enumerate(texts)
    )


TEASERS = "".join(
    f"<div class=card><a href=/{n}>Middling news from orchard number {n}</a></div>" for n in range(4)
)
THREAD = posts("<div class=author>Doubted {n}</div>", "Last").replace(sentence(2), "Doubted reply " * 7)
CASES = [  # the pass, the page's head and body, and the text that the pass keeps or drops
    ("keep_screen", "", "<div>Orders</div><div>Doubted: 14</div>", "Doubted: 14"),
    (
        "keep_amid_prose",
        NEWS,
        f"<div>{prose(0, 6)}<ul><li><a href=/s>Doubted</a></ul>{prose(6, 6)}</div>",
        "(https://example.com/s)",
    ),
    ("keep_figures", NEWS, amid("<div><math><mi>z</mi></math> Doubted</div>"), "z$"),
    (
        "keep_figures",
        NEWS,
        amid("<figure><img src=/t.jpg><figcaption>Doubted</figcaption></figure>"),
        "t.jpg",
    ),
    ("keep_structures_whole", NEWS, amid("<pre>Doubted()</pre>"), "Doubted()"),
    ("keep_structures_whole", NEWS, amid("<table><tr><td><p>Saw<td><p>Doubted</table>"), "Doubted"),
    ("keep_every_post", NEWS, THREAD, "Doubted reply"),
    ("complete_records", CANONICAL, posts("<div>Grower {n}</div>", "Doubted"), "Doubted"),
    ("keep_authors", CANONICAL, posts("<div>Doubted {n}</div>", "Last"), "Doubted 3"),
    ("keep_goods", PRODUCT, f"<div>{HEADLINE}<div>Doubted $9</div></div><div>{prose(0, 12)}</div>", "$9"),
    ("keep_facts", PRODUCT, f"<main>{STORY}<table><tr><td>Doubted<td>200 g</table></main>", "200 g"),
    (
        "drop_asides",
        CANONICAL,
        f"<main>{STORY}</main><div role=dialog aria-hidden=true><p>Middling basket</p></div>",
        "basket",
    ),
    ("drop_asides", CANONICAL, f"<main>{STORY}<form><dl><dt>Doubted<dd>Name</dl></form></main>", "Doubted"),
    (
        "keep_closing_sections",
        CANONICAL,
        f"<div>{STORY}<section><h2>Doubted</h2><a href=/s>Doubted</a></section></div>",
        "(https://example.com/s)",
    ),
    (
        "keep_panels",
        CANONICAL,
        f"{STORY}<aside><dl><dt>Doubted<dd>Open<dt>Owner<dd>Mika</dl></aside>",
        "Mika",
    ),
    ("keep_margin_notes", NEWS, f"{STORY}<div class=sidenote>Doubted</div>", "Doubted"),
    (
        "keep_standfirst",
        NEWS,
        f"<header>{HEADLINE}<p>Doubted {sentence(99)}</header>{prose(0, 12)}",
        "Doubted",
    ),
    (
        "keep_introduced_lists",
        NEWS,
        f"<div>{prose(0, 12)}<p>Start from these:</p><ul><li><a href=/s>Doubted</a></ul></div>",
        "Doubted",
    ),
    ("keep_footnotes", NEWS, f"{STORY}<div class=footnotes>Doubted</div>", "Doubted"),
    (
        "drop_teaser_runs",
        NEWS,
        f"<div>{HEADLINE}<div>{prose(0, 3)}</div></div><div>{TEASERS}</div>",
        "orchard number",
    ),
    ("keep_headings", NEWS, amid("<h2>Doubted</h2>"), "## Doubted"),
    ("drop_article_inserts", NEWS, amid("<p>Advertisement</p>"), "Advertisement"),
    (
        "drop_duplicates",
        CANONICAL,
        f"{STORY}<div class=narrow>{prose(0, 1)}</div>",
        f"{sentence(511)}\n\n{sentence(0)}",
    ),
    ("drop_header_lines", PUBLISHED, f"<h1>Pruning pears</h1>{prose(0, 12)}", "# Pruning pears"),
    ("keep_widgets", NEWS, f"{STORY}<div data-web2md-widget><p>A<footer>Doubted sum</footer></div>", "sum"),
]


def test_every_pass_has_a_case():
    assert {case[0] for case in CASES} == {each.name for each in PASSES}


@pytest.mark.parametrize(("name", "head", "body", "text"), CASES, ids=[case[0] for case in CASES])
def test_a_page_comes_out_wrong_without_the_pass(monkeypatch, name, head, body, text):
    is_wanted = not name.startswith("drop")
    assert (text in read(LONG_MENU + body, head).markdown) == is_wanted
    monkeypatch.setattr(extract, "PASSES", [each for each in PASSES if each.name != name])
    assert (text in read(LONG_MENU + body, head).markdown) != is_wanted


@pytest.mark.parametrize("head", [DESCRIBED, PUBLISHED, NEWS], ids=list("dpn"))
def test_a_thread_whose_replies_are_called_comments_is_not_cut_to_its_first_post(head):
    replies = "".join(
        f"<div class=comment><div class=comment-author>Grower {n}</div>{prose(n, 1)}</div>"
        for n in range(10, 16)
    )
    body = f"{LONG_MENU}<article>{HEADLINE}{prose(0, 3)}</article><div id=comments>{replies}</div>"
    markdown = read(body, head).markdown
    assert [n for n in range(10, 16) if sentence(n) not in markdown] == []


def test_the_explanation_names_the_last_step_that_changed_each_block():
    body = f"{LONG_MENU}{amid('<pre>Doubted()</pre><p>Advertisement</p>')}<div>Doubted offer</div>"
    root = parse(f"<head>{NEWS}</head><body>{body}")
    table, legend = extract.main_content(root, read_metadata(root), explain=True).explanation.split("\n\n")
    rows = [" ".join(line.split()) for line in table.splitlines()]
    assert len(rows) == 1 + 50 + 13 + 3
    assert {
        "dropped - markup div Aisle 0",
        "kept 0.99 model h1 Pears",
        "kept 0.01 keep_structures_whole pre Doubted()",
        "dropped 0.99 drop_article_inserts p Advertisement",
        "dropped 0.01 model div Doubted offer",
    } <= set(rows)
    steps = [line.partition(":")[0] for line in legend.splitlines()]
    assert steps == ["markup", "model", "keep_structures_whole", "drop_article_inserts"]
