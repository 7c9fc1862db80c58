"""Structures met in real applications: icons, and parts that only seem undrawn."""

import pytest

from tests.support.rendering import INTRO, serve

ICON = "<svg width=16 height=16 style='color:{}'><path d='M0 0h9v9z' fill='currentColor'/></svg>"
OPTIONS = "".join(f"<option>Can change crate {n}" for n in range(60))


def grid(room):
    """Its first header row is empty, and it counts two columns that are not drawn."""

    def row(index, role):
        cells = "".join(
            f"<div role={role} aria-colindex={n} style='width:200px;flex:none'>r{index}c{n}</div>"
            for n in (1, 2, 5)
        )
        return f"<div role=row aria-rowindex={index} style='display:flex;width:{room}px'>{cells}</div>"

    rows = row(2, "columnheader") + "".join(row(index, "gridcell") for index in range(3, 7))
    return f"<div role=grid aria-rowcount=6 aria-colcount=5 style='width:400px;overflow:auto'>{rows}</div>"


CUT = "<style>td { max-width: 0; overflow: hidden } th { width: 1px; overflow: hidden }</style>"
FACTS = "<table width=400><tr><th>Path<td>/srv/pears<tr><th>Scan<td>Hourly</table>"
PDF_PAGE = "<div class=page><canvas width=600 height=400></canvas>{}</div>"
PDF_TEXT = (
    "<div class=textLayer style=color:transparent><span>Quinces ripen</span><br><span>late.</span></div>"
)
KEY = "9f2c41d07be35a68c1d4"
BADGE = "<span class=badge style='background:{}'>" + ICON.format("white") + "{}</span> "
PAGER = "<nav><form method=post><input type=hidden name={} value=25><input type=submit {}></form></nav>"
DRAWER = (
    "<div style='position:fixed;bottom:0;left:0;width:100%;overflow:{}'><div style=position:relative>Console"
    "<div style='position:absolute;left:100%;top:0;width:100%'>Some error occurred.</div></div></div>"
)
PAGES = {
    "repeated key": f"<label>Access token <input value={KEY}></label>"
    f"<textarea>curl -H 'Token {KEY}'</textarea><pre>login {KEY}</pre>"
    "<input name=secret_name value=orchard-database-2024><p>Uses orchard-database-2024.",
    "keys named from afar": "<table><tr><td>password<input type=hidden><td>varchar<td><input value=hMzz1>"
    "<tr><td><input value=DB_PASSWORD><td><input value=hMzz2><tr><td>Max tokens"
    "<td><input value=kept1></table>"
    "<table><thead><tr><th>Host<th>API key<tbody><tr><td><input value=kept2><td><input value=hMzz3></table>"
    "<div><div>Client secret</div><div><input value=hMzz4></div></div>"
    "<p><label for=k>Private key</label><textarea id=k>hMzz5</textarea>"
    "<p><label>Password <input type=password></label><input value=kept3>",
    "keys in columns": "<style>.row { display: flex } .row > * { width: 200px }</style>"
    "<table><tr><th>Host<th>API key<tr><td>a<td><input value=hMzz1><tr><td><input value=kept1><td></table>"
    "<div><div class=row><b>Host</b><b>Token</b></div>"
    "<div class=row><div><input value=kept2></div><div><input value=hMzz2></div></div></div>"
    "<div role=grid><div role=rowgroup><div role=row class=row><b role=columnheader>Host</b>"
    "<b role=columnheader>Secret</b></div></div><div role=rowgroup><div role=row class=row>"
    "<div role=gridcell><input value=kept3></div>"
    "<div role=gridcell><p><input value=hMzz3></div></div></div></div>"
    "<div><div><div>Access</div><div>Token</div></div><div><div>Team</div><input value=kept4></div></div>",
    "badges": "<p>"
    + "".join(
        BADGE.format(*each)
        for each in [("oklch(.5 .15 145)", "Database"), ("red", "Scheduler"), ("red", "Failed")]
    )
    + f"<a href=/run>{BADGE.format('red', '')}</a>{BADGE.format('blue', 'New')}",
    "posting pager": PAGER.format("pos", "value='>'"),
    "posting back": PAGER.format("pos", "value='<'"),
    "wizard": PAGER.format("step", "value=Next"),
    "scroller in a stretched panel": "<div style='height:300px;overflow:hidden;position:relative'>"
    f"<div style='height:290px;overflow:auto'>{'<div style=height:30px>Step done</div>' * 20}</div>"
    "<div style='position:absolute;top:0;width:1px;height:9000px'></div></div>",
    "drawer": DRAWER.format("visible"),
    "scrolling drawer": DRAWER.format("auto"),
    "cut cells": CUT + FACTS,
    "cut cells in a fold": f"{CUT}<button aria-expanded=false>Folder</button><div hidden>{FACTS}</div>",
    "shut column": "<table style='table-layout:fixed;width:400px'><tr><th>Fruit<th>Kilos"
    "<th style='width:0;padding:0;overflow:hidden'>Key<tr><td>Pear<td>4"
    "<td style='padding:0;overflow:hidden'>k9</table>",
    "icon with stray text": "<p>Status <svg height=15 viewBox='0 0 8 15'><text x=-60 y=12>Name</text></svg>"
    "<svg width=16 height=16><text y=12>7</text></svg>",
    "badge switched off": "<button class=panel-toggle>"
    "<svg width=9 height=9 class=toggle-icon style=cursor:pointer>"
    "<path d='M0 0h9v9z'/></svg><div hidden>None</div></button><p>Saved today.",
    "keys": "".join(
        f"<div><label>{label}</label><div><input value={value}></div></div>"
        for label, value in [("API Key", "hMzz1"), ("Access token:", "hMzz2"), ("Token name", "deploy")]
    ),
    "chips": "<style>abbr { margin-left: 8px }</style>"
    "<p><abbr>Broker 4.2</abbr><abbr>Erlang 27</abbr> <b>un</b><b>cut</b>",
    "drawn pdf": f"<div class=pdfViewer>{PDF_PAGE.format(PDF_TEXT)}</div>",
    "half-drawn pdf": f"<div class=pdfViewer>{PDF_PAGE.format(PDF_TEXT)}<div class=page></div></div>",
    "ligature": "<p><span style='font-family:\"Material Symbols Rounded\"'>keyboard_arrow_right</span>"
    "Method <span>snake_case</span></p>",
    "colours": "<table><tr><th>Run<th>Created"
    + "".join(f"<tr><td>{color} run<td>{ICON.format(color)} today" for color in ("green", "red", "gray"))
    + "</table>",
    "dated": "<table><tr><th>Run<th>Created<tr><td>One<td><span title='05/28/2026, 08:26:40 PM'>"
    f"<span role=img aria-hidden=true class=anticon>{ICON.format('red')}</span>7 months ago</span></table>",
    "half-empty panels": "<div style='height:200px;overflow:auto'>"
    + "<div style='height:230px'><div style='height:20px'>Metrics</div></div>" * 2
    + f"<div>{'<div>Created today</div>' * 12}</div></div>",
    "far spacer": f"<div style='height:200px;overflow:auto'><div>{'<div>Created today</div>' * 12}</div>"
    + "<div style='height:190px'>Metrics</div>" * 4
    + "<div style='height:500px'></div></div>",
    "links within the page": "<p><a href=#credits>View full credits</a><p>Pears keep."
    "<p><button>Show more sharing options</button><h2 id=credits>Credits</h2><p>Ann",
    "select": f"<select multiple style='height:200px'>{OPTIONS}</select>",
    "columns switched off": grid(600),
    "columns with room": grid(1000),
}


@pytest.fixture(scope="module")
def records(chain):
    urls = [serve(chain, f"details {name}", INTRO + body) for name, body in PAGES.items()]
    return dict(zip(PAGES, chain.read(*urls)))


def test_an_icon_fonts_name_for_a_picture_is_not_text(records):
    assert records["ligature"]["markdown"].endswith("\nMethod snake_case")


def test_a_nameless_icon_in_a_cell_gives_its_colour(records):
    assert records["colours"]["markdown"].splitlines()[-3:] == [
        "| green run | (green icon) today |",
        "| red run | (red icon) today |",
        "| gray run | today |",
    ]


def test_an_icon_stays_beside_a_real_date(records):
    assert records["dated"]["markdown"].endswith("| One | (red icon) 05/28/2026, 08:26:40 PM |")


@pytest.mark.parametrize(
    "name",
    [
        "select",
        "columns switched off",
        "half-empty panels",
        "far spacer",
        "links within the page",
        "scroller in a stretched panel",
    ],
)
def test_a_whole_reply_has_no_note(records, name):
    assert records[name]["notes"] == []


def test_columns_that_have_room_and_are_not_drawn_are_said(records):
    (note,) = records["columns with room"]["notes"]
    assert note.startswith("Not read: 2 of 5 columns")


@pytest.mark.parametrize("name", ["cut cells", "cut cells in a fold"])
def test_a_cell_that_is_cut_with_an_ellipsis_is_not_hidden(records, name):
    assert records[name]["markdown"].endswith("| Path | /srv/pears |\n| Scan | Hourly |")


def test_a_column_of_no_width_is_hidden(records):
    assert records["shut column"]["markdown"].endswith("| Fruit | Kilos |\n| --- | --- |\n| Pear | 4 |")


def test_text_beyond_an_icons_edge_is_hidden(records):
    assert records["icon with stray text"]["markdown"].endswith("\nStatus 7")


def test_a_buttons_hidden_badge_is_no_fold(records):
    assert "None" not in records["badge switched off"]["markdown"]


def test_a_field_labelled_as_a_key_is_left_out(records):
    assert "hMzz" not in records["keys"]["markdown"] and "deploy" in records["keys"]["markdown"]


def test_a_margin_parts_like_inline_elements(records):
    assert records["chips"]["markdown"].endswith("Broker 4.2 Erlang 27 **uncut**")


@pytest.mark.parametrize(("name", "is_said"), [("drawn pdf", False), ("half-drawn pdf", True)])
def test_a_pdf_viewer_gives_the_text_of_the_pages_that_it_has_drawn(records, name, is_said):
    assert "Quinces ripen  \nlate." in records[name]["markdown"]
    assert any("pages of a PDF" in note for note in records[name]["notes"]) == is_said


def test_a_secret_fields_key_is_left_out_wherever_it_is_repeated(records):
    markdown = records["repeated key"]["markdown"]
    assert KEY not in markdown and "login (secret)" in markdown and "Uses orchard-database-2024." in markdown


def test_a_field_is_secret_by_its_row_its_column_or_the_box_before_it(records):
    markdown = records["keys named from afar"]["markdown"]
    assert "hMzz" not in markdown and markdown.count("kept") == 3


def test_a_column_names_a_secret_in_a_table_of_any_make(records):
    markdown = records["keys in columns"]["markdown"]
    assert "hMzz" not in markdown and markdown.count("kept") == 4


def test_a_nameless_icon_gives_its_badges_colour(records):
    line = records["badges"]["markdown"].splitlines()[-1]
    assert line.startswith("(green icon) Database (red icon) Scheduler Failed [(red icon)](")
    assert line.endswith(") New")


@pytest.mark.parametrize("name", ["posting pager", "posting back", "wizard"])
def test_a_pager_that_posts_a_form_is_said(records, name):
    assert any("further pages" in note for note in records[name]["notes"]) == (name == "posting pager")


def test_a_card_parked_beside_a_fixed_bar_is_hidden(records):
    assert "Some error" not in records["drawer"]["markdown"]
    assert "Some error" in records["scrolling drawer"]["markdown"]
