"""Tables that only a style sheet makes, and the layouts that look like them."""

import json
import re

import pytest

from tests.support.capture_worlds import capture_scripts, evaluate, open_worlds
from tests.support.devtools import Page
from tests.support.rendering import INTRO, serve

STYLE = """<style>
.row { display: flex; align-items: center; color: black } .row > * { width: 120px; flex: none }
.cells { display: grid; grid-template-columns: repeat(3, 120px) }
.strong { font-weight: 600 } .tint { background: #eee }
</style>"""
HEAD = ("Number", "Paid", "Due")
BODY = (("INV-1", "120", ""), ("INV-2", "", "340"), ("INV-3", "75", "5"))
TOP = "| Number | Paid | Due |\n| --- | --- | --- |\n"
TABLE = TOP + "| INV-1 | 120 | |\n| INV-2 | | 340 |\n| INV-3 | 75 | 5 |"


def cells(texts, attributes=""):
    return "".join(f"<div {attributes}>{text}</div>" for text in texts)


def rows(lines=BODY, start="div class=row"):
    return "".join(f"<{start}>{cells(line)}</{start.split()[0]}>" for line in lines)


HEADER = rows([HEAD], "div class='row strong'")
FLAT_HEADER = cells(HEAD, "class=strong")
FLAT = "".join(map(cells, BODY))
LONG = " ".join(["The customer disputed this invoice in March."] * 6)

# Each page, and all that is written for it.
TABLES = {
    "flex rows": (HEADER + rows(), TABLE),
    "in wrappers": (
        f"<header><div>{HEADER}</div></header><ul style=padding:0>{rows(start='li class=row')}</ul>",
        TABLE,
    ),
    "grid rows": (rows([HEAD], "div class='cells tint'") + rows(start="div class=cells"), TABLE),
    "one grid": (f"<div class=cells>{FLAT_HEADER}{FLAT}</div>", TABLE),
    "rows with no box": (
        f"<div class=cells>{FLAT_HEADER}{rows(start='div style=display:contents')}</div>",
        TABLE,
    ),
    "a css table": (
        "<style>.line { display: table-row } .line > * { display: table-cell }</style>"
        + rows([HEAD], "div class='line strong'")
        + rows(start="div class=line"),
        TABLE,
    ),
    "right to left": (
        f"<div dir=rtl>{HEADER}{rows()}</div><div dir=rtl class=cells>{FLAT_HEADER}{FLAT}</div>",
        f"{TABLE}\n\n{TABLE}",
    ),
    "named as a header": (rows([HEAD], "div class='row list-head'") + rows(), TABLE),
    "a skipped column": (
        f"<div class=cells>{FLAT_HEADER}<div>INV-1</div><div style=grid-column:3>9</div>{cells(BODY[2])}",
        TOP + "| INV-1 | | 9 |\n| INV-3 | 75 | 5 |",
    ),
    "rows that are links": (
        HEADER + rows(BODY[:2], "a class=row href=https://pay.test/7"),
        TOP + "| [INV-1](https://pay.test/7) | 120 | |\n| [INV-2](https://pay.test/7) | | 340 |",
    ),
    "groups and a total": (
        f"{HEADER}<p>March</p>{rows(BODY[:2])}<p>April</p>{rows(BODY[2:])}"
        + rows([("Total", "195", "345")], "div class='row strong'")
        + "<p>In yen.</p>",
        TOP + "| March | | |\n| INV-1 | 120 | |\n| INV-2 | | 340 |\n| April | | |\n| INV-3 | 75 | 5 |\n"
        "| Total | 195 | 345 |\n\nIn yen.",
    ),
    "two tables": (
        f"{HEADER}{rows()}<h2>Last year</h2>{HEADER}{rows()}",
        f"{TABLE}\n\n## Last year\n\n{TABLE}",
    ),
    "opened details": (
        f"{HEADER}{rows(BODY[:1])}<div>{cells([LONG, 'A', 'B', 'C', 'D'])}</div>{rows(BODY[1:])}",
        TABLE.replace("| INV-2", f"| {LONG}<br>A<br>B<br>C<br>D | | |\n| INV-2"),
    ),
    "another section": (
        f"{HEADER}{rows()}<h2>Notes</h2><p>{LONG}</p>{rows([('Pear', 'Ripe', 'Green')])}",
        f"{TABLE}\n\n## Notes\n\n{LONG}\n\nPear\n\nRipe\n\nGreen",
    ),
    "loose words": (
        f"{HEADER}{rows()}Fruit{rows([('Pear', 'Ripe', 'Green')])}",
        f"{TABLE}\n\nFruit\n\nPear\n\nRipe\n\nGreen",
    ),
    "only fields": (
        HEADER + rows([[f"<input size=5 value='{text}'>" for text in line] for line in BODY]),
        TABLE,
    ),
    "a filtered row": (
        HEADER + rows([("Gone", "1", "2")], "div class=row style=display:none") + rows(),
        TABLE,
    ),
}
FULL = (("Pear", "Ripe", "Green"), ("Plum", "Hard", "Blue"), ("Fig", "Soft", "Brown"))
LAYOUTS = {
    "cards": f"<div class=cells>{cells(f'<h3>{name}</h3>Ripe' for line in FULL for name in line)}</div>",
    "tall cards": rows([HEAD], "div class='row strong' style=height:90px;align-items:stretch") + rows(FULL),
    "a chosen row in a list": "".join(
        f"<div>{rows([line], start)}</div>"
        for line, start in zip(FULL, ("div class=row", "div class='row strong'", "div class=row"))
    ),
    "rows with no header": rows(FULL),
    "stripes": rows(FULL[:1], "div class='row tint'")
    + rows(FULL[1:2])
    + rows(FULL[2:], "div class='row tint'"),
    "a chosen row": rows(FULL[:1]) + rows(FULL[1:2], "div class='row strong'") + rows(FULL),
    "names and values": "<div style='display:grid;grid-template-columns:9em 9em'>"
    + "".join(f"<b>{name}</b><span>{value}</span>" for name, value, _ in FULL)
    + "</div>",
    "links over columns": rows([[f"<a href=/{name}>{name}</a>" for name in HEAD]]) + rows(FULL),
    "choices over fields": rows([[f"<select><option>{name}</select>" for name in FULL[0]]])
    + rows([[f"<input size=5 value={text}>" for text in FULL[1]]]),
    "tags and their field": f"<div class=row style=flex-wrap:wrap;width:370px>{cells(FULL[0])}<input></div>",
    "tabs over a panel": rows([[f"<button>{name}</button>" for name in HEAD]]) + rows(FULL[:1]),
}


def page(chain, name, body):
    return serve(chain, f"drawn {name}", f"<main>{INTRO}{STYLE}<p>Begin</p><section>{body}</section>")


@pytest.fixture(scope="module")
def written(chain):
    bodies = {**{name: body for name, (body, _) in TABLES.items()}, **LAYOUTS}
    records = chain.read(*(page(chain, name, body) for name, body in bodies.items()))
    return {name: record["markdown"].split("Begin\n\n", 1)[1] for name, record in zip(bodies, records)}


@pytest.mark.parametrize("name", TABLES)
def test_each_value_is_under_its_header(written, name):
    assert written[name] == TABLES[name][1]


@pytest.mark.parametrize("name", LAYOUTS)
def test_other_layouts_are_no_table(written, name):
    assert "Pear" in written[name]
    assert "|" not in written[name]


def test_a_selector_still_finds_the_rows(chain):
    url = page(chain, "selected", HEADER + rows())
    assert TABLE in chain.convert(url, selector="section > .row").text
    assert "Number" in chain.convert(url, selector="section > .strong").text


def test_a_fragment_still_finds_a_row(chain):
    many = [(f"INV-{number}", "1", "") for number in range(40)]
    body = HEADER + rows(many[:30]) + rows(many[30:31], "div class=row id=late") + rows(many[31:])
    text = chain.convert(page(chain, "fragment", body) + "#late").text
    assert "| INV-30 | 1 | |" in text
    assert "INV-3 " not in text


@pytest.mark.parametrize("kind", ["rows", "one grid"])
def test_a_late_capture_measures_only_the_start_and_leaves_no_cell_unplaced(chain, kind):
    many = [(f"INV-{number}", "1", "2") for number in range(20_000)]
    flat = f"<div class=cells>{FLAT_HEADER}{''.join(map(cells, many))}</div>"
    source = """const measured = new Set(), measure = Element.prototype.getBoundingClientRect;
        Element.prototype.getBoundingClientRect = function () {
            return measured.add(this), measure.call(this) };
        JSON.stringify([new Capture().page(new Cutoff(0)), measured.size])"""
    url = page(chain, f"late {kind}", HEADER + rows(many) if kind == "rows" else flat)
    with Page.dashboard(chain.browser) as tab:
        (world,) = open_worlds(tab, url, [capture_scripts(None)])
        html, measured = json.loads(evaluate(tab, world, source))
    assert 1000 < html.count("INV-") == len(re.findall(r'data-web2md-cell="\d+ 0">INV-', html))
    assert measured < len(many)
