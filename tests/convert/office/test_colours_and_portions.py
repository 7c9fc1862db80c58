"""What colour hides or marks in workbooks and decks, lettered lists, and workbooks read in several calls."""

import re

import pytest

from tests.support.drawings import converted, packed, relationships
from web2md.convert.converters import convert
from web2md.convert.formats import Content
from web2md.convert.office.excel import portion
from web2md.convert.options import Options
from web2md.core.http import Response

from .test_slides import DECK, shape, slide
from .test_workbooks import OPEN, rows_of, workbook

STYLES = """<x:styleSheet><x:fonts><x:font/><x:font><x:color rgb="FFFFFFFF"/></x:font></x:fonts><x:fills>
<x:fill><x:patternFill/></x:fill><x:fill><x:patternFill patternType="solid"/></x:fill></x:fills><x:cellXfs>
<x:xf/><x:xf fontId="1"/><x:xf fontId="1" fillId="1"/></x:cellXfs></x:styleSheet>"""


def fill(colour):
    return f'<a:solidFill><a:srgbClr val="{colour}"/></a:solidFill>'


def painted(rows, after=""):
    return converted(
        "xlsx",
        {
            **workbook(rows_of(*rows), after),
            "styles.xml": STYLES,
            "table.xml": '<x:table ref="A4:B5"/>',
            "_rels/1.xml.rels": relationships(r1=("table", "table.xml")),
        },
    )


def test_white_cells_stay_out_unless_something_may_colour_them():
    rows = [[f'<x:c s="{style}"><x:v>{n}</x:v></x:c>'] for n, style in zip((11, 22, 33, 44), "1211")]
    document = painted(rows, '<x:conditionalFormatting sqref="A3"/>')
    assert re.findall(r"\d+", document.markdown) == ["22", "33", "44"]
    assert "colour of their background (1)" in document.notes[-1]


@pytest.mark.parametrize("step", [0, 3])
def test_bars_get_a_note_and_coloured_columns_do_not(step):
    rows = [["Task", *["<x:c/>"] * (n * step), *['<x:c s="2"/>'] * 3] for n in range(4)]
    assert ("only by colour (12)" in painted(rows).notes[-1]) == bool(step)


@pytest.mark.parametrize(
    ("ground", "other", "is_seen"),
    [("FFFFFF", "", False), ("000000", "", True), ("FFFFFF", "<p:pic/>", True)],
)
def test_white_text_stays_out_only_on_a_bare_white_slide(ground, other, is_seen):
    white = shape(f"<a:p><a:r><a:rPr>{fill('FFFFFF')}</a:rPr><a:t>pale</a:t></a:r></a:p>", 10, 10)
    part = slide(other, white).replace("<p:cSld>", f"<p:cSld><p:bg><p:bgPr>{fill(ground)}</p:bgPr></p:bg>")
    document = converted("pptx", {**DECK, "b.xml": part})
    assert ("pale" in document.markdown) == is_seen
    assert ("their background (1)" in " ".join(document.notes)) != is_seen


def test_slide_lists_keep_their_letters():
    item = '<a:p><a:pPr><a:buAutoNum type="{}" startAt="2"/></a:pPr><a:r><a:t>Go</a:t></a:r></a:p>'
    part = slide(shape(item.format("alphaLcPeriod") + item.format("romanUcPeriod")))
    assert re.findall(r"(\w+)\W+Go", converted("pptx", {**DECK, "b.xml": part}).markdown) == ["b", "II"]


@pytest.mark.parametrize("limit", [("MAX_WORKBOOK_CELLS", 1), ("seconds_left", lambda: 0)])
@pytest.mark.parametrize(
    ("kind", "parts", "words"),
    [("xlsx", workbook(rows_of(["one"], ["two"])), ["one", "two", "salary"]), ("ods", OPEN, ["site"] * 2)],
)
def test_a_workbook_goes_on_where_it_stopped(monkeypatch, limit, kind, parts, words):
    def read(ending):
        return convert(
            Content(Response(f"f.{kind}{ending}", 200, {}, packed(parts)), kind), Options(full=True)
        )

    monkeypatch.setattr(portion, *limit)
    replies = [read("")]
    while len(replies) < 9 and (onward := re.search(r"ending in (#\S+)", " ".join(replies[-1].notes))):
        replies.append(read(onward[1]))
    assert len(replies) >= 3
    assert re.findall("|".join(words), " ".join(it.markdown for it in replies)) == words
    assert "no sheet 9" in str(read("#page=9").problem)
