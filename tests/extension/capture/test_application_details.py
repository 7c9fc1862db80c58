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


PAGES = {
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
    "name", ["select", "columns switched off", "half-empty panels", "far spacer", "links within the page"]
)
def test_a_whole_reply_has_no_note(records, name):
    assert records[name]["notes"] == []


def test_columns_that_have_room_and_are_not_drawn_are_said(records):
    (note,) = records["columns with room"]["notes"]
    assert note.startswith("Not read: 2 of 5 columns")
