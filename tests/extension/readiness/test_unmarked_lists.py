"""Grids, lists and pagers that only their layout explains."""

# A page's source is easier to follow unbroken.
# ruff: noqa: E501

import re

import pytest

from tests.extension.readiness.test_grids import COLUMNS, ROWS, page
from tests.support.rendering import serve

GRIDS = {
    "sticky header": page(
        """<div id=box style="height:300px;width:950px;overflow:auto"><div id=head class=header style="position:sticky;top:0;height:30px"></div>
        <div id=rows style="position:relative;height:1200px"></div></div>""",
        """const line = label => range(0, COLUMNS, COLUMNS).map(c => `<span ${at(c * 100, 0)}>${label}${c}</span>`).join('');
        head.innerHTML = line('Col');
        (box.onscroll = () => rows.innerHTML = range(box.scrollTop / 30, 12, ROWS).map(r => `<div ${at(0, r * 30)}>${line(`r${r}c`)}</div>`).join(''))();""",
    ),
    "moves by whole columns": page(
        """<div role=grid id=box style="height:300px;width:500px;overflow:auto"><div style="width:950px;height:1260px">
        <div id=cells style="position:sticky;left:0;top:0;width:480px;height:280px;overflow:hidden"></div></div></div>""",
        """const line = (role, label, top) => `<div role=row style=height:30px>${range(box.scrollLeft / 100, 5, COLUMNS).map((c, n) => `<div role=${role} ${at(n * 100, top)}>${label}${c}</div>`).join('')}</div>`;
        (box.onscroll = () => cells.innerHTML = line('columnheader', 'Col', 0) + range(box.scrollTop / 30, 9, ROWS).map((r, n) => line('gridcell', `r${r}c`, 30 + n * 30)).join(''))();""",
    ),
}
PARKED = page(
    "<div id=box style='height:300px;overflow:auto'><div id=rows style='position:relative;height:1200px'></div></div>",
    """(box.onscroll = () => rows.innerHTML = range(box.scrollTop / 30, 11, ROWS).map(r => `<p ${at(0, r * 30)}>Line ${r}.</p>`).join('')
      + `<p ${at(0, -9999)}>Line 25.</p>`)();""",
)
GROUPED = page(
    "<div id=box style='height:300px;overflow:auto'><div id=rows style='position:relative;height:1200px'></div></div>",
    """rows.innerHTML = '<div style="position:sticky;top:0">Crates</div><div id=lone></div><div id=rest></div>';
    (box.onscroll = () => {
      const [first, ...others] = range(box.scrollTop / 30, 12, ROWS).map(r => `<div ${at(0, r * 30)}>Line ${r}.</div>`);
      lone.outerHTML = first.replace('<div', '<div id=lone');
      rest.outerHTML = `<div id=rest>${others.join('')}</div>`;
    })();""",
)
WORDLESS_HEADER = page(
    """<div id=box style="height:260px;width:500px;overflow:auto"><div id=rows style="position:relative;height:1230px">
    <div id=head style="position:sticky;top:0;height:30px"></div></div></div>""",
    """const line = texts => texts.map((text, c) => `<span ${at(c * 100, 0)}>${text}</span>`).join('');
    head.innerHTML = line(['Name', '<svg width=9 height=9></svg>', 'Kind', 'Bay']);
    (box.onscroll = () => {
      while (head.nextSibling) head.nextSibling.remove();
      head.insertAdjacentHTML('afterend', range(Math.max(0, box.scrollTop / 30 - 2), 13, ROWS).map(r => `<div ${at(0, 24 + r * 30)}>${line([`Line ${r}`, `${r} kg`, 'Pear', 'B'])}</div>`).join(''));
    })();""",
)
NUMBERED = page(
    "<div><ul id=list></ul><ul id=numbers class=pagination></ul></div>",
    """function show(now) {
      list.innerHTML = range(now * 10, 10, ROWS).map(n => `<li>Line ${n}.`).join('');
      numbers.innerHTML = range(0, 4, 4).map(n => `<li class=${n == now ? 'active' : 'other'}><a href=# onclick="show(${n})">${n + 1}</a>`).join('');
    } show(0);""",
)


def lines(record):
    return [int(number) for number in re.findall(r"Line (\d+)", record["markdown"])]


@pytest.fixture(scope="module")
def records(chain):
    pages = {**GRIDS, "parked": PARKED, "numbered": NUMBERED, "grouped": GROUPED, "wordless": WORDLESS_HEADER}
    urls = [serve(chain, f"unmarked {name}", html) for name, html in pages.items()]
    return dict(zip(pages, chain.read(*urls)))


@pytest.mark.parametrize("name", GRIDS)
def test_every_cell_is_under_its_header(records, name):
    for label in ["Col", *(f"r{n}c" for n in range(ROWS))]:
        assert (
            "\n| " + " | ".join(f"{label}{n}" for n in range(COLUMNS)) + " |\n" in records[name]["markdown"]
        )
    assert records[name]["notes"] == []


def test_spare_rows_parked_out_of_reach_are_left_out(records):
    assert lines(records["parked"]) == list(range(ROWS))


def test_rows_in_and_beside_a_box_of_no_height_are_one_list(records):
    assert lines(records["grouped"]) == list(range(ROWS))


def test_a_wordless_header_cell_does_not_blank_the_row_under_it(records):
    assert all(f"| Line {n} | {n} kg |" in records["wordless"]["markdown"] for n in range(ROWS))


def test_a_pager_of_numbers_alone_is_said(records):
    (note,) = records["numbered"]["notes"]
    assert "further pages" in note


def test_expand_follows_a_pager_of_numbers_alone(chain):
    url = serve(chain, "unmarked expanded", NUMBERED)
    assert lines({"markdown": chain.cli("convert", "--browser", "--expand", url).stdout}) == list(range(ROWS))
