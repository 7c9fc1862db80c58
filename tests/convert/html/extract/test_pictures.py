"""Thumbnails, galleries and second copies of a picture."""

import pytest

from tests.support.sample_pages import CANONICAL, NEWS, check, prose, read
from web2md.convert.html import convert_html

PRODUCT = CANONICAL + '<meta property="og:type" content="product">'


def grid(card, count=5):
    cards = "".join(f"<div>{card.format(n=n)}</div>" for n in range(count))
    return f"<main><h1>Saws</h1>{cards}</main>"


def gallery(alt, count=8):
    pictures = "".join(f'<div><img src=/view{n}.jpg alt="{alt.format(n=n)}"></div>' for n in range(count))
    return f"<main><h1>Saw</h1>{prose(0, 2)}{pictures}{prose(2, 2)}</main>"


@pytest.mark.parametrize(
    "card",
    [
        "<a href=/{n}><img src=/{n}.jpg alt='Saw {n}'></a><p><a href=/{n}>Saw {n}</a>",
        "<a href=/{n}><picture><source srcset=/{n}.webp><img src=/{n}.jpg></picture><h3>Saw {n}</h3></a>",
        "<img src=/{n}.jpg alt='saw {n}'><h3><a href=/{n}>Saw {n}</a></h3>",
    ],
)
def test_a_grid_gives_each_name_and_target_once(card):
    document = read(grid(card))
    assert "![" not in document.markdown
    for n in range(5):
        assert document.markdown.count(f"[Saw {n}](https://example.com/{n})") == 1
    assert document.notes == ["Not read: about 5 pictures. Pass full to get the whole page."]
    assert convert_html(grid(card), full=True).markdown.count(".jpg") == 5
    assert convert_html(grid(card), selector="main").markdown.count(".jpg") == 5


@pytest.mark.parametrize(
    "card",
    [
        "<a href=/{n}><img src=/{n}.jpg alt='%s'></a><p><a href=/{n}>Saw {n}</a>",
        "<a href=/{n}><div><img src=/{n}.jpg alt='%s'></div><div>Saw {n}</div></a>",
    ],
)
def test_a_thumbnail_keeps_words_of_its_own(card):
    markdown = check(grid(card % "Handle {n}"), "", [f"![Handle {n}]()" for n in range(5)], [".jpg"])
    assert markdown.count("example.com/3") == 1
    check(grid(card % "thumbnail"), "", ["[Saw 3]"], ["thumbnail"])


@pytest.mark.parametrize(
    ("card", "count"),
    [
        ("<a href=/{n}><img src=/{n}.jpg alt='Saw {n}'></a><p><a href=/{n}>Saw {n}</a>", 2),
        ("<a href=/{n}><img src=/{n}.jpg alt='Saw {n}'></a><p>Saw {n}", 5),
        ("<img src=/{n}.jpg alt='Step {n}'><p>Step {n}", 5),
    ],
)
def test_other_pictures_stay(card, count):
    check(grid(card, count), "", [f"/{n}.jpg" for n in range(count)])


@pytest.mark.parametrize("alt", ["", "Saw", "Saw, view {n}"])
def test_a_products_gallery_is_cut_short(alt):
    document = read(gallery(alt), PRODUCT)
    assert [f"view{n}.jpg" in document.markdown for n in range(8)] == [True] * 3 + [False] * 5
    assert "5 pictures" in document.notes[0]


@pytest.mark.parametrize("head", ["", NEWS], ids=["app", "story"])
def test_a_series_elsewhere_stays_whole(head):
    check(gallery("image"), head, [f"view{n}.jpg" for n in range(8)])


def test_a_picture_is_given_in_one_size():
    body = """<p>Saw<p><img src=/a.jpg?width=900 alt=Saw><img src=/a-300x200.jpg>
        <img src=/plot.png?id=1><img src=/plot.png?id=2>
        <p>Blade<p><a href=/b.jpg><img src=/b-300x200.jpg alt=Blade></a>"""
    check(body, "", ["a.jpg", "id=1", "id=2", "\n![Blade](https://example.com/b.jpg)"], ["300x200"])


def test_a_caption_that_repeats_the_description_is_given_once():
    words = "A pear tree after pruning"
    figure = f"<figure><img src=/a.jpg alt='{words}'><figcaption>%s</figcaption></figure>"
    assert read(figure % f"{words} (Ren)").markdown == f"![{words} (Ren)](https://example.com/a.jpg)"
    check(figure % "Three years on", "", [words, "\n\nThree years on"])
    check(figure % f"{words} <a href=/r>Ren</a>", "", ["[Ren](https://example.com/r)"])


def test_a_repeated_mark_gives_its_address_only_when_that_changes():
    rows = "".join(f"<p><img src=/{name}.png alt=Mark> Row" for name in ("yes", "yes", "no", "yes"))
    assert [line.partition("(")[2] for line in read(rows).markdown.split("\n\n")] == [
        "https://example.com/yes.png) Row",
        ") Row",
        "https://example.com/no.png) Row",
        "https://example.com/yes.png) Row",
    ]
