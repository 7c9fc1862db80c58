"""Main content on small pages of each kind, through the whole converter."""

import random

import pytest

from tests.support.sample_pages import (
    CANONICAL,
    DESCRIBED,
    FOOTER,
    MENU,
    NEWS,
    PUBLISHED,
    any_head,
    app_head,
    check,
    links,
    prose,
    read,
    sentence,
)
from web2md.convert.html.tree import names


@any_head
@pytest.mark.parametrize(
    "body",
    [
        "<p>Alpha</p><p>Omega</p>",
        "Alpha<br>Omega",
        "<div><a href=/a>Alpha</a></div><div><a href=/o>Omega</a></div>",
        "<h2>Alpha</h2><ul><li>Omega</li></ul>",
        "<nav><a href=/a>Alpha</a> <a href=/o>Omega</a></nav>",
    ],
)
def test_a_tiny_page_comes_through_whole(head, body):
    check(body, head, ["Alpha", "Omega"])


@any_head
def test_an_article_loses_its_chrome(head):
    body = f"""<div class="site-header">{links("Section", 6)}</div><div class="page"><article>
        <h1>Pears</h1>{prose(0, 6)}<div class="share-buttons"><a href=/s>Share this</a></div></article>
        <div class="sidebar"><h3>Popular</h3>{links("Other story", 8)}</div></div>
        <div class="footer">Copyright Orchard Ltd</div>"""
    check(
        body, head, map(sentence, range(6)), ["Section", "Share this", "Other story", "Popular", "Copyright"]
    )


@any_head
def test_prose_has_no_holes(head):
    body = f"""{MENU}<article><h1>Pears</h1><p>Short lead</p>{prose(0, 3)}
        <h2 class="header-link">Related tools</h2>
        <p id="share-price">Subscribe</p><p><a href=/x>https://example.com/x</a></p>{links("Source", 3)}
        <figure><img src=/tree.jpg alt=Tree></figure><div><math><mi>z</mi></math></div>
        <div class="highlight"><pre><span class="comment"># share</span>\nmenu()</pre></div>
        <section id="FeedbackLoops"><p>Heavy cuts cause heavy regrowth.</p></section>
        <div class="note">Wear gloves</div>{prose(3, 3)}<p>Good luck!</p></article>{FOOTER}"""
    expect = ["Short lead", "Related tools", "Subscribe", "example.com/x", "Source 2", "tree.jpg", "z$"]
    expect += ["# share", "Heavy cuts", "Wear gloves", "Good luck!"]
    check(body, head, expect, ["Shop menu", "Copyright"])


@any_head
def test_an_article_made_of_divs_keeps_its_figures_and_formulas(head):
    first, second = (f"<div>{prose(n, 5).replace('p>', 'div>')}</div>" for n in (0, 5))
    body = f"""{MENU}<article><h1>Pears</h1>{first}<div class="media"><figure><img src=/tree.jpg alt=Tree>
        <figcaption>Photo: Ren</figcaption></figure></div><div>{prose(20, 2)}</div>
        <div><div class="equation"><math><mi>z</mi></math> (15)</div></div>{second}</article>"""
    check(body, head, ["tree.jpg", "Photo: Ren", "z$", "(15)"], ["Shop menu"])


@any_head
@pytest.mark.parametrize("marks", ['id="cookie-banner"', 'role="dialog"', 'class="notice"'])
def test_a_long_cookie_notice_never_replaces_a_short_article(head, marks):
    notice = "We use cookies to improve your experience, and share data with our partners. " * 6
    body = f"""<div {marks}><p>{notice}</p><button>Accept all</button></div>
        <div><h1>Gates</h1><p>The gates open at dawn.</p></div>"""
    check(body, head, ["open at dawn"], ["cookies", "Accept all"])


@any_head
def test_text_about_cookies_stays(head):
    body = f"""<main><h1>Sessions</h1>{prose(0, 2)}<section id="cookies"><h2>Cookies</h2>
        <p>Browsers accept a cookie only when the site uses HTTPS, so allow for that in tests.</p>
        </section></main>"""
    check(body, head, ["Browsers accept a cookie"])


@any_head
def test_an_unclosed_menu_does_not_swallow_the_page(head):
    check(f"<nav><a href=/>Home</a><div>{prose(0, 5)}</div><p>End", head, map(sentence, range(5)))


@app_head
@pytest.mark.parametrize("author_class", ["username", "x1f"])
def test_a_thread_keeps_every_post_with_its_author(head, author_class):
    texts = [sentence(1) * 3, "Thanks!", sentence(2), "+1", sentence(2), "Same here", sentence(3) * 2]
    posts = "".join(
        f"""<div class="post"><div class="{author_class}"><a href=/u/{n}>grower{n}</a></div>
        <div class="body"><p>{text}</p></div><div class="actions"><a href=/r>Reply</a></div></div>"""
        for n, text in enumerate(texts)
    )
    authors = [f"grower{n}" for n in range(len(texts))]
    markdown = check(
        f"{MENU}<h1>Leaf curl</h1><div>{posts}</div>{FOOTER}", head, texts + authors, ["Shop menu"]
    )
    assert markdown.count(sentence(2)) == 2


def test_a_quotation_of_an_earlier_post_stays_whole():
    text = f"{sentence(1)} {sentence(2)}"
    markdown = read(f"<p>{text}</p><blockquote><p>{text}</p></blockquote><p>I agree.</p>").markdown
    assert markdown == f"{text}\n\n> {text}\n\nI agree."


@pytest.mark.parametrize("head", [PUBLISHED, NEWS], ids=list("pn"))
def test_comments_left_out_are_announced(head):
    comments = "".join(
        f'<li class="comment"><div class="comment-author">Reader {n}</div><p>{sentence(n)}</p></li>'
        for n in range(100, 112)
    )
    article = f"{MENU}<article><h1>Pears</h1>{prose(0, 8)}</article>"
    document = read(f'{article}<section id="comments"><h2>Comments</h2><ol>{comments}</ol></section>', head)
    assert sentence(105) not in document.markdown
    assert document.notes == ["Not read: about 210 words of comments. Pass full to get the whole page."]
    assert read(article + links("Another long story about pears", 80), head).notes == []


@app_head
def test_a_ticket_keeps_its_fields_and_comments(head):
    body = f"""{MENU}<main><header><h1>OPS-41 Pump stalls</h1><span>In review</span></header>
        <div class="description">{prose(0, 2)}</div><aside class="sidebar"><div><div>Assignee</div>
        <div><a href=/u>Mika</a></div></div><div><div>Priority</div><div>High</div></div></aside>
        <section class="comments"><div class="comment"><b>Ren</b><p>Seal replaced</p></div>
        </section></main>"""
    check(body, head, ["OPS-41", "In review", "Mika", "High", "Ren", "Seal replaced"], ["Shop menu"])


@pytest.mark.parametrize("head", ["", DESCRIBED], ids=list("bd"))
def test_a_record_shown_beside_or_above_main_is_kept(head):
    body = f"""<main><h1>Board</h1>{prose(0, 2)}</main>
        <aside><dl><dt>Owner</dt><dd>Mika</dd><dt>Due</dt><dd>Friday</dd></dl></aside>
        <aside>Try our premium plan today</aside>
        <div role="dialog"><h2>OPS-7</h2><div>Valve leaks</div></div>"""
    check(body, head, ["Mika", "Friday", "Valve leaks"], ["premium"])


@app_head
@pytest.mark.parametrize("tag", ["main", "div"])
def test_a_dashboard_keeps_every_figure(head, tag):
    tiles = "".join(f'<div class="widget"><div>Metric {n}</div><div>{n}7%</div></div>' for n in range(6))
    rows = "".join(f"<tr><td><a href=/{n}>Order {n}</a></td><td><div>Paid</div></td></tr>" for n in range(30))
    body = f"""<div class="sidebar">{links("Area", 9)}</div><{tag}><h1>Sales</h1><div>{tiles}</div>
        <table><tr><th>Order</th><th>State</th></tr>{rows}</table></{tag}>"""
    markdown = check(body, head, ["Metric 0", "57%", "Order 0", "Order 29"], ["Area"])
    assert markdown.count("Paid") == 30


@app_head
def test_a_long_list_of_short_rows_is_whole(head):
    rows = "".join(
        f'<div class="row"><div><a href=/{n}>Mail {n}.</a></div><div>Sender {n % 3}</div></div>'
        for n in range(400)
    )
    body = f"{MENU}<div><p>{sentence(0)}</p><div>{rows}</div></div>"
    markdown = check(body, head, [f"Mail {n}." for n in range(400)], ["Shop menu"])
    assert markdown.count("Sender") == 400


def test_a_category_keeps_its_goods_beside_a_long_text():
    cards = "".join(
        f'<div class="card"><div><a href=/{n}>Saw no. {n}</a></div><div>${n}9.00</div></div>'
        for n in range(8)
    )
    body = f'{MENU}<h1>Saws</h1><div class="grid">{cards}</div><div class="content">{prose(0, 12)}</div>'
    check(body, CANONICAL, ["Saw no. 0", "$09.00", "Saw no. 7", "$79.00"], ["Shop menu"])


@app_head
def test_api_operations_are_kept(head):
    operations = "".join(
        f"""<div class="opblock"><button><span>GET</span> <a href="#{n}">/trees/{n}/fruit</a>
        <div>List fruit</div></button></div>"""
        for n in range(12)
    )
    body = (
        f'<div class="swagger-ui"><div class="info"><h2>Orchard API</h2>{prose(0, 1)}</div>{operations}</div>'
    )
    check(body, head, [f"/trees/{n}/fruit" for n in range(12)])


@any_head
def test_japanese_prose_is_told_from_its_menus(head):
    lines = [f"第{n}区画の梨は、枝の形が見やすい冬の終わりに剪定します。切り口も保護。" for n in range(6)]
    paragraphs = "".join(f"<p>{line}</p>" for line in lines)
    body = f"""<div id="header">{links("案内", 6)}</div>
        <div id="a"><h1>梨の剪定</h1>{paragraphs}<p>以上</p></div>
        <div id="sidebar">{links("人気の記事", 8)}</div>"""
    check(body, head, [*lines, "以上"], ["案内", "人気の記事"])


@any_head
def test_a_copy_for_another_screen_width_is_dropped(head):
    passage = f"<h2>Winter</h2>{prose(0, 2)}"
    code = f"<pre>{sentence(9)}</pre>"
    body = f'<main><div class="desktop">{passage}</div><div class="mobile">{passage}</div>{code}{code}</main>'
    markdown = read(body, head).markdown
    assert [markdown.count(text) for text in ("Winter", sentence(0), sentence(9))] == [1, 1, 2]


def test_the_headline_is_left_to_the_title_only_when_it_is_the_title():
    document = read(f"<article><h1>Pruning pears</h1>{prose(0, 4)}</article>", PUBLISHED)
    assert (document.title, "Pruning pears" in document.markdown) == ("Pruning pears", False)
    check(f"<article><h1>Pears</h1>{prose(0, 4)}</article>", PUBLISHED, ["# Pears"])


def test_any_depth():
    depth = 5000
    body = MENU + "".join(f"<div><p>Level {n}.</p>" for n in range(depth)) + MENU
    check(body, "", ["Level 0.", f"Level {depth - 1}."], ["Shop menu"])


@pytest.mark.parametrize("seed", range(10))
def test_no_tag_soup_raises_or_comes_out_empty(seed):
    chance = random.Random(seed)
    tags = sorted(names("div p a b li ul table tr td h1 h2 nav footer main article pre blockquote button"))
    marks = ["", " class=author", " class=sidebar", " href=/x", " role=tabpanel", " class=cookie"]
    for _ in range(60):
        pieces = [
            chance.choice(
                [f"<{tag}{chance.choice(marks)}>", f"</{tag}>", "word ", sentence(1), "<img src=a.png>"]
            )
            for tag in chance.choices(tags, k=chance.randrange(80))
        ]
        assert read("<p>Start</p>" + "".join(pieces), chance.choice(["", DESCRIBED, PUBLISHED])).markdown


def test_a_docbook_manual_loses_its_previous_and_next():
    bar = "<div class={}><table><tr><td><a href=2.html>Prev</a><tr><td>{}</table></div>"
    body = bar.format("navheader", "Part One") + f"<div class=chapter><h1>Pears</h1>{prose(0, 4)}</div>"
    check(body + bar.format("navfooter", "Apples"), "", [sentence(0)], ["Prev", "Part One", "Apples"])
