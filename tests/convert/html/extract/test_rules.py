"""What the rules add to the model's choice, and take from it, on pages as long as published ones."""

import pytest

from tests.support.sample_pages import (
    CANONICAL,
    LONG_MENU,
    MENU,
    NEWS,
    PRODUCT,
    any_head,
    check,
    prose,
    read,
    sentence,
)

NOTICE = "We use cookies to improve this site."


@any_head
@pytest.mark.parametrize(
    "notice",
    [
        f"<div><span>{NOTICE}</span><a role=button>Got it!</a></div>",
        f"<div><h2>Your privacy</h2><p>{NOTICE}</p><a href=#>Accept</a></div>",
        f"<article><div><p>{NOTICE}</p><input type=button value=Accept></div></article>",
        "<div role=dialog><h1>We value your privacy</h1><p>We store data.</p><button>Accept</button></div>",
        "<div><p>当サイトではCookieを使用しています。</p><button>閉じる</button></div>",
    ],
)
def test_a_notice_goes_whatever_its_markup(head, notice):
    assert read(f"{notice}<div>{prose(0, 1)}</div>", head).markdown == f"{sentence(0)} {sentence(500)}"


def test_a_notice_alone_is_no_content():
    assert read(f"<div id=cookie-bar><p>{NOTICE}</p><button>Accept</button></div>").markdown == ""


@pytest.mark.parametrize(
    ("body", "text"),
    [
        ("<h1>Bakes</h1><div class=cookie-recipe><p>Allow the cookies to cool.</p></div>", "to cool"),
        (f"<div id=cookie-policy><p>{NOTICE}</p></div>", NOTICE),
        (f"<h1>Policy</h1><div><p>{NOTICE}</p><a href=/terms>Our user agreement</a></div>", NOTICE),
    ],
)
def test_text_that_only_resembles_a_notice_stays(body, text):
    check(body, "", [text])


@any_head
@pytest.mark.parametrize("holder", ["footer class=footnotes", "aside role=doc-endnotes", "div"])
def test_footnotes_follow_their_marks(head, holder):
    body = f"""{LONG_MENU}<article>{prose(0, 9)}<p>A fact.<sup><a href=#n1>1</a></sup></p></article>
        <{holder}><ol><li id=n1><a href=/book>The ledger</a></li></ol></{holder.split()[0]}>"""
    check(body, head, ["[^1]: [The ledger]"], ["Aisle"])


@pytest.mark.parametrize("head", [PRODUCT, NEWS], ids=list("pn"))
def test_facts_after_long_prose_stay(head):
    body = f"""{LONG_MENU}<main><h1>Saw</h1><div class=description>{prose(0, 9)}</div>
        <div><table><tr><th>Weight<td>200 g<tr><th>Blade<td>21 cm</table></div>
        <div><h2>In the box</h2><ul><li>Sheath<li>File</ul></div></main>"""
    check(body, head, ["200 g", "In the box", "Sheath"], ["Aisle"])


def test_a_manual_keeps_its_closing_sections():
    body = f"""{LONG_MENU}<main><h1>API</h1>{prose(0, 14)}<section id=related><h2>See also</h2>
        <ul><li><a href=/a>graft()</a></ul></section><h2>Licence</h2><p>MIT</p></main>"""
    check(body, CANONICAL, ["See also", "graft()", "Licence", "MIT"], ["Aisle"])


def test_an_article_loses_its_inserts_but_not_its_sources():
    body = f"""{LONG_MENU}<article>{prose(0, 3)}<p>Advertisement</p>{prose(3, 2)}
        <p>Related: <a href=/o>Why plums fail in a wet summer</a></p>{prose(5, 2)}
        <p><a href=/p>CHERRY GROWERS FEAR A LATE FROST</a></p>{prose(7, 2)}
        <p><a href=/r.pdf>The full report of the growers' union</a></p>{prose(9, 2)}
        <p>Follow <a href=/t>Ren</a> on Twitter.</p></article>"""
    check(body, NEWS, [*map(sentence, range(11)), "full report"], ["Advert", "plums", "CHERRY", "Twitter"])


def test_part_of_a_class_name_alone_removes_nothing():
    body = f"""{MENU}{prose(0, 1)}<div class=menu><p>Soup 4</p></div><div class=promo-code>SAVE10</div>
        <div class=ad-slot>Buy a tractor</div>"""
    check(body, "", ["Soup 4", "SAVE10"], ["tractor"])


def test_a_screen_keeps_its_own_header_and_footer():
    body = """<header><h1>Orders</h1><span>Updated 10:02</span></header><div role=alert>Sync failed</div>
        <main><div>Paid</div><footer>Total: 14</footer><footer>© Orchard</footer></main>"""
    check(body, "", ["Updated 10:02", "Sync failed", "Total: 14"], ["©"])


def test_posts_signed_in_a_footer_keep_their_authors():
    posts = "".join(f"<div><p>{sentence(n)}</p><footer>By grower{n}</footer></div>" for n in range(3))
    check(MENU + posts, "", ["grower0", "grower1", "grower2"], ["Shop menu"])


def test_tabs_in_a_nav_keep_their_labels():
    body = """<main><nav><div role=tablist><button role=tab>Linux</button><button role=tab>Mac</button></div>
        </nav><div role=tabpanel><p>apt</p></div><div role=tabpanel hidden><p>brew</p></div></main>"""
    check(body, "", ["**Linux**\n\napt", "**Mac**\n\nbrew"])


@pytest.mark.parametrize(
    ("body", "count"),
    [
        ("<h2>get()</h2><p>{0}</p><h2>put()</h2><p>{0}</p>", 2),
        ("<div class=a><b>Ann</b><p>{0}</p></div><div class=b><b>Bob</b><p>{0}</p></div>", 2),
        ("<p>{0}</p><h2>More</h2><p>{0}</p>", 1),
    ],
)
def test_a_passage_repeats_only_under_a_label_of_its_own(body, count):
    assert read(body.format(sentence(1))).markdown.count(sentence(1)) == count


def test_a_short_copy_for_another_width_is_dropped():
    body = "<div class=wide><p>Gates open at dawn</p></div><div class=narrow><p>Gates open at dawn</p></div>"
    assert read(body).markdown == "Gates open at dawn"


def test_a_page_too_long_to_score_loses_only_declared_chrome():
    body = MENU + "".join(f"<p>Line {n}" for n in range(20_001))
    assert check(body, NEWS, [], ["Shop menu"]).count("Line") == 20_001


def test_a_round_up_keeps_the_link_of_each_entry():
    entries = "".join(
        f"{prose(n, 1)}<p>More: <a href=/{n}>Our full review of pruning saw {n}</a></p>" for n in range(9)
    )
    check(f"{LONG_MENU}<article>{entries}{prose(20, 1)}</article>", NEWS, [f"saw {n}" for n in range(9)])
