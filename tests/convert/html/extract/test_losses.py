"""Text that looks unlike the prose around it, on pages long enough for the model to decide."""

from types import SimpleNamespace

import pytest

from tests.support.sample_pages import (
    DESCRIBED,
    FOOTER,
    LONG_MENU,
    NEWS,
    any_head,
    app_head,
    check,
    links,
    prose,
    read,
    sentence,
)
from web2md.convert.html import extract

WARNING = "Switch off the mains supply and wait five minutes before touching any terminal."


def page(content, beside=""):
    return f"{LONG_MENU}<div><main><h1>Pears</h1>{content}</main>{beside}</div>{FOOTER}"


@any_head
@pytest.mark.parametrize(
    "procedure",
    [
        "<h2>Pump {n}</h2>{before}<p>{step}</p>{after}",
        "<section><h2>Pump {n}</h2>{before}<div class=warning><p>{step}</p></div>{after}</section>",
        "<p>For pump {n}:</p><ol><li>{before}<li><p>{step}</p><li>{after}</ol>",
    ],
)
def test_a_step_that_two_procedures_share_is_in_both(head, procedure):
    both = "".join(
        procedure.format(n=n, before=prose(n, 1), step=WARNING, after=prose(n + 1, 1)) for n in (20, 30)
    )
    assert read(page(prose(0, 12) + both + prose(40, 3)), head).markdown.count(WARNING) == 2


@any_head
@pytest.mark.parametrize(
    "summary",
    [
        "<p>Rotten piles and a thin reserve could leave four islands without a winter ferry.</p>",
        "<div class=standfirst>Rotten piles and a thin reserve leave four islands with no ferry</div>",
    ],
)
def test_a_standfirst_stays(head, summary):
    body = f"""{LONG_MENU}<article><header><div><h1>Pears</h1></div>{summary}<div><a href=/i>Ina</a></div>
        </header><section>{prose(0, 20)}</section></article>"""
    check(body, head, ["four islands"])


@any_head
def test_a_closing_list_stays_if_the_text_announces_it(head):
    check(
        page(f"{prose(0, 20)}<p>Start from one of these:</p>{links('Sample', 4)}"),
        head,
        ["these:", "Sample 3"],
    )


def test_suggestions_do_not_pass_for_an_announced_list():
    check(page(f"{prose(0, 20)}<p>You may also like:</p>{links('Story', 4)}"), NEWS, [], ["Story 3"])


@any_head
def test_lists_between_div_paragraphs_stay(head):
    parts = [prose(n, 5).replace("p>", "div>") for n in (0, 5, 10)]
    body = f"<div>{parts[0]}{links('Source', 3)}{parts[1]}<ol><li>Saw<li>Twine</ol>{parts[2]}</div>"
    check(page(body), head, ["Source 2", "Twine"])


@any_head
@pytest.mark.parametrize(
    "note",
    [
        "<aside><ol start={n}><li>Planted in 190{n}.</ol></aside>",
        "<aside>{n}. Planted in 190{n}.</aside>",
        "<div class=sidenote>Planted in 190{n}.</div>",
    ],
)
def test_margin_notes_stay(head, note):
    rows = "".join(
        f"<div><div>{prose(5 * n, 3)}<p>{sentence(n + 90)}<sup>{n}</sup></p></div>{note.format(n=n)}</div>"
        for n in range(1, 6)
    )
    check(page(rows), head, [f"190{n}" for n in range(1, 6)])


@app_head
def test_a_long_ticket_keeps_a_list_of_fields_beside_it(head):
    panel = (
        "<aside><h3>Details</h3><dl><dt>Status<dd>Blocked<dt>Owner<dd><a href=/u>Rin Aoki</a></dl></aside>"
    )
    check(page(prose(0, 20), panel), head, ["Blocked", "Rin Aoki"], ["Aisle"])


@pytest.mark.parametrize("head", ["", DESCRIBED], ids=list("bd"))
def test_an_app_keeps_its_fields_figures_and_filters_but_not_its_menu(head):
    fields = "".join(
        f"<div><b>Field {n}</b></div><div><a href=/{n}>Linked value {n}</a></div>" for n in range(4)
    )
    beside = f"""<div class=content-right>{fields}</div>
        <div class=toolbar><div class=active-filters><a href=/all>State: open</a></div></div>
        <div><div>Overdue</div><div>14%</div></div>
        <div class=sidebar><h3>Areas</h3>{links("Area", 9)}</div>"""
    check(page(prose(0, 20), beside), head, ["Linked value 3", "State: open", "14%"], ["Area 3"])


@pytest.mark.parametrize(
    ("pager", "address"),
    [
        ("<a>1</a> <a href='?page=2'>2</a> <a href='?page=3'>3</a>", "?page=2"),
        ("<p class=paginator><a href='?p=1'>1</a> <span>2</span> <a href='?p=3'>3</a></p>", "?p=3"),
        ("<ul class=pager><li class=active><a href=/s/1>1</a><li><a href=/s/2>2</a></ul>", "s/2"),
        ("<a href='?cursor=a b'>Next ›</a>", "?cursor=a%20b"),
        ("<a href=/page/2/>Older posts</a>", "page/2/"),
        ("<a aria-label='Next page' href='?q=x&amp;offset=50#top'><svg></svg></a>", "?q=x&offset=50"),
    ],
)
def test_a_pager_gives_the_next_page(pager, address):
    notes = read(page(f"{prose(0, 12)}<nav>{pager}</nav>")).notes
    assert notes == [f"Not read: further pages. The next is https://example.com/{address}"]


@pytest.mark.parametrize(
    "pager",
    [
        "<a rel=next href=/chapter-2.html>Next</a>",
        "<a rel=next href='/?p=124'>Next post</a>",
        "<div class=pagination><a href=/guide/install>Next: Install</a></div>",
        "<a href='?page=1'>1</a> <b>2</b> <a aria-disabled=true href='?page=3'>Next</a>",
        "<table><tr><td>1<td><a href=/2026/05/02>2</a></table>",
        "<a href='javascript:go(\"?page=2\")'>Next</a>",
    ],
)
def test_another_document_or_a_last_page_is_no_next_page(pager):
    assert read(page(f"{prose(0, 12)}<nav>{pager}</nav>")).notes == []


def test_prose_dropped_from_a_private_page_is_announced(monkeypatch):
    def chances(page):
        return [0.01 if "Row 55" in block.text else 0.99 for block in page.blocks]

    monkeypatch.setattr(extract, "shipped_model", lambda: SimpleNamespace(chances=chances))
    offer = f"<div class=promo>{prose(50, 3)}<button>Subscribe</button></div>"
    document = read(page(prose(0, 20), offer))
    assert sentence(50) not in document.markdown
    assert document.notes == [
        "Not read: about 93 words outside the main content. Pass full to get the whole page."
    ]


def test_a_long_ticket_keeps_its_state_and_counts_though_it_describes_itself():
    head = DESCRIBED + '<meta property="og:title" content="Pears">'
    content = f"""<div><button>Edit</button></div><div>Reopened</div>
        <div class=menu><a href=/o>31 open</a> <a href=/c>4 closed</a></div><div>{prose(0, 20)}</div>
        <div class=event><a href=/u>ann</a> added a label</div><div><button>Comment</button></div>"""
    check(page(content), head, ["Reopened", "31 open", "added a label"], ["Aisle"])
