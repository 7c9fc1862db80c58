"""Markup met in real applications, which once lost a value or gave a wrong one."""

import pytest

from web2md.convert.converters import content_of, convert
from web2md.convert.html import convert_html
from web2md.convert.options import Options
from web2md.core.errors import BridgeError
from web2md.core.http import Response

ROWS = "".join(f"<tr><td>Crate {n}<td>Bosc pears<td>{n + 11} kg" for n in range(12))
CRATES = f"<title>Crates</title><h1>Crates</h1><table><tr><th>Crate<th>Fruit<th>Weight{ROWS}</table>"


def trail(*names):
    crumbs = "<li>/".join(f"<li class=breadcrumb-item><a href=/{name}>{name}</a>" for name in names)
    return f"<nav aria-label=breadcrumb><ol class=breadcrumb>{crumbs}</ol></nav>"


def test_breadcrumbs_that_name_records_are_kept():
    cards = "".join(
        f"<li><div>{trail('harvest', run)}<p>Completed in 4 s</div>" for run in ("nyala", "wildcat")
    )
    markdown = convert_html(f"<h1>Runs</h1><ul>{cards}</ul>", "https://app.test/").markdown
    assert "- [harvest](https://app.test/harvest) / [wildcat](https://app.test/wildcat)" in markdown


def test_a_pages_own_breadcrumbs_go_with_their_shorter_copy():
    assert "barn" not in convert_html(trail("farm", "barn") + trail("barn") + CRATES).markdown


def test_a_charts_mark_tells_no_state_by_its_paint():
    bars = "<svg>" + "<a><rect class='z-1 fill-state-cancelled-100'></rect></a>" * 45 + "</svg>"
    html = f"<table><tr><th>Flow<th>Activity<tr><td>bottle<td>{bars}</table>"
    assert convert_html(html, full=True).markdown.endswith("| bottle | |")


def test_a_tab_that_shows_only_a_count_gives_its_label():
    html = "<button role=tab aria-label='failed runs'><span></span>3</button><button role=tab>4</button>"
    assert convert_html(html, full=True).markdown == "3 (failed runs) 4"


def test_a_name_with_a_colon_needs_no_stroke_before_its_value():
    inner = "<table><tr><th>durable:<td>true<tr><td>ttl<td>60</table>"
    html = f"<table><tr><th>Queue<th>Features<tr><td>orders<td>{inner}</table>"
    assert convert_html(html, full=True).markdown.endswith("| orders | durable: true<br>ttl / 60 |")


def read_404(html, **options):
    url = "https://app.test/crates"
    response = Response(url, 404, {"content-type": "text/html"}, captured=html, is_from_browser=True)
    return convert(content_of(response, url), Options(**options))


def test_an_app_behind_a_404_is_read_on_request():
    with pytest.raises(BridgeError, match="answered 404") as refusal:
        read_404(CRATES)
    assert "pass full" in refusal.value.next_step
    document = read_404(CRATES, full=True)
    assert "Crate 11" in document.markdown and document.notes[0].startswith("The site answered 404")


@pytest.mark.parametrize(
    ("html", "options"),
    [
        (f"<h1>We couldn't find that</h1>{CRATES}", {}),
        ("<h1>Crates</h1><p>Nothing.", {}),
        (CRATES, {"collect_links": True}),
    ],
)
def test_any_other_404_is_refused_even_then(html, options):
    with pytest.raises(BridgeError, match="answered 404"):
        read_404(html, full=True, **options)


def test_the_header_of_a_card_that_is_one_link_is_kept():
    card = (
        "<a href=/p/1><div><div class=card__header><div>Harvest</div></div><div>Pears of 2026</div></div></a>"
    )
    assert "Harvest" in convert_html(f"<div>Projects</div>{card}{CRATES}").markdown


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<p>Run 4 <span aria-label=failed><svg><path/></svg></span>", "Run 4 (failed)"),
        ("<a href=/r aria-label='Failed: 3 — click to filter'><span>3</span></a>", "[Failed: 3](/r)"),
        ("<a href=/r aria-label='Go to page 3'>3</a>", "[3](/r)"),
        ("<p>Opened <a href=/t title='See timeline at 01/03/27 04:02'>1 day ago</a>", "[01/03/27 04:02](/t)"),
        (
            "<div><input type=checkbox checked> Comments <input type=checkbox checked> Changes</div>",
            "[x] Comments [x] Changes",
        ),
        (
            "<label><div>In order</div><div><input type=radio checked></div></label>"
            "<label><div>Random</div><div><input type=radio></div></label>",
            "[x] In order\n\n[ ] Random",
        ),
        (
            "<table><tr><th>Host<svg aria-label=unsorted></svg><th>Do"
            "<tr><td>db<td><span><img class=icon width=16 height=16 src=e.png alt=Edit> Edit</span></table>",
            "| Host | Do |\n| --- | --- |\n| db | Edit |",
        ),
    ],
)
def test_a_state_or_a_count_comes_with_its_name(markup, expected):
    assert expected in convert_html(CRATES + markup).markdown
