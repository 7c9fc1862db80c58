"""A grid gives every cell under its header, or says what it lacks."""

# A page's source is easier to follow unbroken.
# ruff: noqa: E501

import pytest

from tests.support.rendering import INTRO, PROSE, serve

ROWS, COLUMNS = 40, 9
SETUP = f"""
const ROWS = {ROWS}, COLUMNS = {COLUMNS};
const range = (from, size, end) => Array.from({{ length: size }}, (_, n) => Math.floor(from) + n).filter(n => n < end);
const at = (left, top) => `style="position:absolute;left:${{left}}px;top:${{top}}px;width:100px;height:30px"`;
"""


def page(body, source=""):
    return f"{INTRO}{body}<p>After the grid.</p><script>{SETUP}{source}</script>"


def two_way(root="", cell="''", header="''"):
    """Draws only the cells in view. The header is outside the scroller, and the first and last columns are pinned."""
    return page(
        f"""<div {root} style="width:500px"><div id=head style="position:relative;height:30px"></div>
        <div id=box style="height:300px;overflow:auto"><div id=cells style="position:relative;width:900px;height:1200px"></div></div></div>""",
        f"""function draw() {{
          const x = box.scrollLeft, columns = [8, 0, ...range(x / 100 + 1, 4, 8)];
          const left = c => c == 0 ? x : c == 8 ? x + 385 : c * 100;
          head.innerHTML = columns.map(c => `<div role=columnheader ${{{header}}} ${{at(left(c) - x, 0)}}>Col${{c}}</div>`).join('');
          cells.innerHTML = range(box.scrollTop / 30, 11, ROWS).flatMap(r => columns.map(c => `<div ${{{cell}}} ${{at(left(c), r * 30)}}>r${{r}}c${{c}}</div>`)).join('');
        }}
        box.onscroll = draw; draw()""",
    )


def row(tag, label, columns=range(COLUMNS)):
    return "<tr>" + "".join(f"<{tag}>{label}{column}" for column in columns)


def half(columns):
    def cells(role, label):
        return "".join(
            f"<div role={role} aria-colindex={n + 1} style=width:60px>{label}{n}</div>" for n in columns
        )

    lines = [cells("columnheader", "Col"), *(cells("gridcell", f"r{n}c") for n in range(ROWS))]
    return "".join(
        f"<div role=row aria-rowindex={n + 1} style=display:flex>{line}</div>" for n, line in enumerate(lines)
    )


HEAD = f"<thead>{row('th', 'Col')}</thead>"
BODY = "<tbody>" + "".join(row("td", f"r{n}c") for n in range(ROWS))
WHOLE = {
    "indexed": two_way(
        "role=grid aria-rowcount=41 aria-colcount=9",
        "`role=gridcell aria-rowindex=${r + 2} aria-colindex=${c + 1}`",
        "`aria-colindex=${c + 1}`",
    ),
    "headers numbered as drawn": two_way(
        "role=grid",
        "`role=gridcell aria-rowindex=${r + 2} aria-colindex=${c + 1}`",
        "`aria-colindex=${c == 8 ? 9 : columns.indexOf(c)}`",
    ),
    "roles alone": two_way("role=grid", "'role=gridcell'"),
    "geometry alone": two_way(),
    "pinned halves": page(
        f"<div role=grid style=display:flex><div>{half(range(2))}</div><div>{half(range(2, 9))}</div></div>"
    ),
    "header apart": page(
        f"<div><div><table width=600>{HEAD}</table></div><div style='height:200px;overflow:auto'><table width=600>{BODY}</table></div></div>"
    ),
    "canvas": page(f"<canvas><table role=grid aria-rowcount=41>{HEAD}{BODY}</table></canvas>"),
    "wheel": page(
        "<div id=box role=grid aria-rowcount=41 style='position:relative;height:330px;overflow:clip'></div>",
        """let y = 0;
        const line = (role, label, top) => range(0, 9, 9).map(c => `<div role=${role} ${at(c * 100, top)}>${label}${c}</div>`).join('');
        const draw = () => box.innerHTML = line('columnheader', 'Col', 0) + range(y / 30, 11, ROWS).map(r => line('gridcell', `r${r}c`, 30 + r * 30 - y)).join('');
        box.onwheel = event => { y = Math.max(0, Math.min(900, y + event.deltaY)); draw() }; draw()""",
    ),
}
STUCK = "<div style='height:300px;overflow:auto'><div style='height:3000px'>{}</div></div>"
LINES = "".join(f"<div style='height:30px'>Line {n}</div>" for n in range(10))
LACKING = {
    "rows": (f"<table role=grid aria-rowcount=101>{HEAD}{BODY}</table>", "60 of 100 rows of a grid"),
    "columns": (f"<table role=grid aria-colcount=12>{HEAD}{BODY}</table>", "3 of 12 columns of a grid"),
    "canvas rows": (f"<canvas><table aria-rowcount=301>{HEAD}{BODY}</table></canvas>", "260 of 300 rows"),
    "items": ("<ul>" + "<li aria-setsize=50>An item" * 5 + "</ul>", "45 of a list's 50 items"),
    "room": (STUCK.format(LINES), "about 90% of a list or grid"),
}
OTHERS = {
    "wheeled list": page(
        "<div id=box style='height:300px;overflow:hidden'><div id=list style='position:relative;height:1200px'></div></div>",
        """let y = 0;
        const draw = () => list.innerHTML = range(y / 30, 11, ROWS).map(r => `<div ${at(0, r * 30 - y)}>Line ${r}.</div>`).join('');
        box.onwheel = event => { y = Math.max(0, Math.min(900, y + event.deltaY)); draw() }; draw()""",
    ),
    "article": page(
        f"<main style='height:300px;overflow:auto'>{PROSE * 30}<div style='height:280px'></div></main>"
    ),
}


@pytest.fixture(scope="module")
def records(chain):
    pages = {**WHOLE, **OTHERS, **{name: page(body) for name, (body, _) in LACKING.items()}}
    return dict(zip(pages, chain.read(*(serve(chain, f"grid {name}", html) for name, html in pages.items()))))


@pytest.mark.parametrize("name", WHOLE)
def test_every_cell_is_under_its_header(records, name):
    lines = [
        line for line in records[name]["markdown"].splitlines() if line.startswith("|") and "---" not in line
    ]
    labels = ["Col", *(f"r{n}c" for n in range(ROWS))]
    assert lines == ["| " + " | ".join(f"{label}{n}" for n in range(COLUMNS)) + " |" for label in labels]
    assert records[name]["notes"] == []


@pytest.mark.parametrize("name", LACKING)
def test_what_is_declared_and_not_drawn_is_said(records, name):
    (note,) = records[name]["notes"]
    assert note.startswith(f"Not read: {LACKING[name][1]}")


def test_a_list_that_only_a_wheel_moves_is_whole(records):
    record = records["wheeled list"]
    assert [line for line in record["markdown"].splitlines() if "Line" in line] == [
        f"Line {n}." for n in range(ROWS)
    ]
    assert record["notes"] == []


def test_an_article_in_a_scroller_has_no_note(records):
    assert records["article"]["notes"] == []
