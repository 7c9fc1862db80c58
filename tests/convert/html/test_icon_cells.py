"""A cell that holds only an icon never passes for an empty one."""

import pytest

from tests.support.rendering import INTRO, serve
from web2md.convert.html import convert_html
from web2md.convert.html.render.icon_cells import UNREAD_ICONS

SHAPE = "<svg width=16 height=16><path d='M0 0h9v9z'/></svg>"


def table(heading, *cells):
    rows = "".join(f"<tr><td>row{n}<td>{cell}" for n, cell in enumerate(cells))
    return f"{INTRO}<table><tr><th>Name<th>{heading}{rows}</table>"


@pytest.mark.parametrize(
    ("cell", "written"),
    [
        ("<i class='fa-solid fa-fw fa-lock'></i>", "(lock icon)"),
        (
            "<span><i class='bi bi-star-fill'></i><i class='bi bi-star'></i></span>",
            "(star-fill icon) (star icon)",
        ),
        ("<svg class='lucide lucide-arrow-up'><path/></svg>", "(arrow-up icon)"),
        ("<svg class='tabler-icon tabler-icon-lock'><path/></svg>", "(lock icon)"),
        ("<svg class='MuiSvgIcon-root css-1x' data-testid=LockIcon><path/></svg>", "(Lock icon)"),
        ("<svg><use href='/s.svg#icon-paperclip'/></svg>", "(paperclip icon)"),
        ("<span class=icon-text><i class='fa fa-lock'></i></span>", "(lock icon)"),
        ("<i class=material-icons>attach_file</i>", "(attach_file icon)"),
        (f"<span title='Private | internal'>{SHAPE}</span>", "Private \\| internal"),
        ("<img class=avatar width=20 height=20 src=/7.png alt='Ann *Lee*'>", "Ann \\*Lee\\*"),
    ],
)
def test_an_icon_gives_its_label_or_its_name(cell, written):
    document = convert_html(table("Kind", cell, ""))
    assert document.markdown.endswith(f"| row0 | {written} |\n| row1 | |")
    assert document.notes == []


@pytest.mark.parametrize(
    "cell",
    [
        SHAPE,
        "<i class='lock icon'></i>",
        "<img width=16 height=16 src=/p3.png>",
        "<span class='h-2 w-2 rounded-full bg-amber-500'></span>",
    ],
)
def test_an_icon_with_no_name_is_marked_and_noted(cell):
    document = convert_html(table("Kind", cell, ""))
    assert document.markdown.endswith("| row0 | (icon) |\n| row1 | |")
    assert document.notes == [UNREAD_ICONS]


def test_one_name_in_two_styles_is_noted():
    document = convert_html(table("Starred", "<i class='fas fa-star'></i>", "<i class='far fa-star'></i>"))
    assert document.notes == [UNREAD_ICONS]


def test_a_rows_own_heading_counts():
    page = f"{INTRO}<table><tr><th>Path<td>/srv<tr><th>Access<td><i class='fa fa-lock'></i></table>"
    assert convert_html(page).markdown.endswith("| Access | (lock icon) |")


@pytest.mark.parametrize(
    ("heading", "cell"),
    [
        ("", SHAPE),
        ("Actions", "<span><i class='fa fa-pencil'></i></span>"),
        ("Kind", f"<button><span><span>{SHAPE}</span></span></button>"),
        ("Kind", f"<div role=button>{SHAPE}</div>"),
        ("Kind", f"<span hidden>{SHAPE}</span>"),
        ("Kind", "<span class=status></span><i class=icon></i>"),
        ("Kind", "<img width=1 height=10 src=/s.gif><img width=9 height=9 src=/spacer.gif>"),
    ],
)
def test_handles_controls_and_spacers_stay_out(heading, cell):
    document = convert_html(table(heading, cell, cell))
    assert "icon" not in document.markdown and "row1" in document.markdown
    assert document.notes == []


def test_a_drawn_grid_says_so_through_the_browser(chain):
    def row(role, *cells):
        inside = "".join(f"<div role={role}>{cell}</div>" for cell in cells)
        return f"<div role=row style=display:flex>{inside}</div>"

    icons = [SHAPE, SHAPE.replace("<svg", "<svg aria-hidden=true data-icon=lock"), ""]
    head = row("columnheader", "Name", "Kind")
    rows = "".join(row("gridcell", f"row{n}", icon) for n, icon in enumerate(icons))
    [record] = chain.read(serve(chain, "icon cells", f"{INTRO}<div role=grid>{head}{rows}</div>"))
    assert record["markdown"].endswith("| row0 | (icon) |\n| row1 | (lock icon) |\n| row2 | |")
    assert record["notes"] == [UNREAD_ICONS]
